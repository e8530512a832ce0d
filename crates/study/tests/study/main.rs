//! Sessions and their logs, seen from outside.

mod protocol;
mod session;
mod sitting;
mod verify;
