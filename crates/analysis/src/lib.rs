//! Internal to fourfive, with no promise of stability: from logs to tables, BIDS and a report.
//! Logs are only ever read.

mod report;

pub use report::Report;
