//! The screens, driven by keys and clicks on a platform whose clock the test moves.

mod appearance;
mod audit;
mod bench;
mod blocks;
mod fingers;
mod gomoku;
mod home;
mod network;
mod replay;
mod shortcuts;
mod study;
