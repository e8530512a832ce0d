//! What each format provides.

use super::{destination::Destination, error::ExportError};
use crate::tables::{SittingRows, SummaryTable};

/// One format's files.
pub(super) trait Output: Send {
    /// Takes the sittings in order.
    fn add(&mut self, rows: &SittingRows, to: &mut Destination) -> Result<(), ExportError>;
    fn finish(
        self: Box<Self>,
        summary: &SummaryTable,
        to: &mut Destination,
    ) -> Result<(), ExportError>;
}
