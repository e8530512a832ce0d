//! Internal to fourfive, with no promise of stability: a participant's and a player's side of the
//! talk with a server.
//!
//! A [`StudyClient`] reaches the world only through a [`Page`] and, in a pack, a [`Site`], and a [`RoomClient`] only through a
//! [`Network`], so both run in a test as they do in a browser.
#![warn(unreachable_pub)]

#[cfg(feature = "desktop")]
mod desktop;
mod room;
mod study;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(feature = "desktop")]
pub use desktop::DesktopNetwork;
pub use room::{
    BlocksClient, Host, Hosted, Network, Outage, RoomClient, RoomEvent, Socket, Trouble,
};
pub use study::{
    Answer, Enrolled, Failure, Keeping, Pace, Page, Site, Storage, StorageError, StorageKeys,
    StudyClient, StudyError, Terms, UploadQueue, UploadTask,
};
#[cfg(target_arch = "wasm32")]
pub use web::{IndexedDb, WebNetwork, WebPack, WebPage, WebSite, room_in_address};
