//! What differs between systems: clock, keys, sound and storage.

pub(crate) mod sound;
