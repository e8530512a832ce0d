//! The game's rules, dealers and measures, seen from outside.

mod autopilot;
mod by_hand;
mod classic;
mod dealers;
mod frames;
mod garbage;
mod handling;
mod measures;
mod modern;
mod nes;
mod options;
mod perft;
mod practice;
mod speed;
mod srs;
mod steering;
mod versus_bot;
mod weights;
