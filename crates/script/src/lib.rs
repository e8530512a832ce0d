//! Researchers' scripts, in Rhai.
