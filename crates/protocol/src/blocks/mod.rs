//! Rooms of Blocks. Each player's game runs on their own machine and clock, so their piece never
//! waits. They report their steps; the server replays them, passes them on, and decides.

mod contest;
mod messages;
mod room;
mod track;

pub use self::{
    messages::{
        BlocksEnding, BlocksReport, BlocksState, COUNTDOWN, Handling, LossCause, PlayState,
    },
    room::BlocksRoom,
    track::{Deed, Step, Track},
};
