//! Internal to fourfive, with no promise of stability: the messages that app and server share.
#![warn(unreachable_pub)]

mod blocks;
mod room;
mod room_code;
mod room_link;
mod room_link_error;
mod room_messages;

pub use blocks::{
    BlocksEnding, BlocksReport, BlocksRoom, BlocksState, COUNTDOWN, Deed, Handling, LossCause,
    PlayState, Step, Track,
};
pub use room::{Member, Room};
pub use room_code::{RoomCode, SeatSecret};
pub use room_link::{HOST_PORT, ROOM_SOCKET_PATH, Reach, RoomGame, RoomLink, RoomServer};
pub use room_link_error::RoomLinkError;
pub use room_messages::{
    FromRoom, Offer, Presence, Proposal, ROOM_HEARTBEAT, ROOM_SILENCE, ROOM_VERSION, RoomCommand,
    RoomFault, RoomRefusal, RoomScore, RoomSetup, RoomState, RoomTarget, ToRoom,
};

mod hosted;
mod study;
mod study_refusal;

pub use hosted::{PackedStudy, Parcel, ParcelPart};
pub use study::{
    Admission, Application, Chunk, Delivery, Earlier, Lines, Receipt, STUDY_PROTOCOL, Secret,
    SessionEnd, StudyOffer, VisitAccess,
};
pub use study_refusal::Refusal;
