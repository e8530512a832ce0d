//! Sessions played by script, and the tables that they give.

mod format_1;
mod manual;
mod pieces;
mod rule_sets;
mod script;
mod sessions;
