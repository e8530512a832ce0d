//! The report, made from sessions whose results are known.

mod data;
mod exclusions;
mod results;
