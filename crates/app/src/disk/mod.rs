//! Participants' logs and the file dialog, on this computer's disk.

pub(crate) mod dialog;
mod logs;
mod note;

pub(crate) use self::logs::claim;
