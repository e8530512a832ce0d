//! Sessions and their logs, seen from outside.

mod allocation;
mod analysis;
mod bots;
mod check;
mod designs;
mod devices;
mod driver;
mod factors;
mod gomoku;
mod languages;
mod limits;
mod markdown;
mod media;
mod mistakes;
mod online;
mod protocol;
mod resume;
mod rule_sets;
mod scripts;
mod session;
mod steering;
mod timed;
mod timeline;
mod unseen;
mod verify;
mod versions;
