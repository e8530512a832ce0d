//! What several targets share.

pub mod json;
pub mod records;
pub mod sessions;
