//! Sessions played by script, and the tables that they give.

mod manual;
mod pieces;
mod script;
mod sessions;
