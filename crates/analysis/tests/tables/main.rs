//! Sessions played by script, and the tables that they give.

mod devices;
#[path = "../../../study/tests/study/driver.rs"]
#[expect(dead_code, reason = "the study's own tests use the rest")]
mod driver;
mod equipment;
mod format_1;
mod garbage;
mod gaze;
mod manual;
mod pieces;
mod probes;
mod real_time;
mod rule_sets;
mod scanner;
mod script;
mod sessions;
mod timed;
