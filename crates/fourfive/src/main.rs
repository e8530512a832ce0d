//! The `fourfive` program.

fn main() {}
