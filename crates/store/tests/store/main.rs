//! Participants' folders on a real disk.

mod collection;
mod enrol;
mod lab;
mod player;
