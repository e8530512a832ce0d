//! The game's rules, dealers and measures, seen from outside.

mod autopilot;
mod by_hand;
mod classic;
mod dealers;
mod frames;
mod measures;
mod modern;
mod nes;
mod options;
mod perft;
mod speed;
mod srs;
mod steering;
mod weights;
