//! Writes the table of gaze. It is a CSV file in every format, since no sheet would hold it.

use std::collections::HashSet;

use fourfive_store::Sitting;

use super::{Exported, Format, destination::Destination, error::ExportError};
use crate::{
    column::Heading,
    gaze::{Covered, Gaze, gaze_headings, join_file},
    rows::{Dialect, Rows},
};

/// Adds the file, and its rows of the `codebook`.
pub(super) fn write(
    gaze: &Gaze,
    sittings: &[Sitting],
    format: Format,
    codebook: &mut Rows,
    to: &mut Destination,
) -> Result<Exported, ExportError> {
    let mut exported = Exported::default();
    if gaze.files.is_empty() {
        return Ok(exported);
    }
    // The formats may share a folder.
    let mut file = to.create(match format {
        Format::Csv | Format::MarkedCsv => "gaze.csv",
        Format::Xlsx => "tables-gaze.csv",
        Format::Bids => "derivatives/gaze.csv",
    })?;
    let headings = gaze_headings();
    let mut names = Rows::new(Dialect::Csv);
    names.row(|row| headings.iter().for_each(|it| row.cell((*it.name).into())));
    file.append(names.bytes())?;
    for it @ Heading { name, kind, .. } in &headings {
        let cells: [&str; 5] = ["gaze", name, kind.name(), it.unit, it.description];
        codebook.row(|row| cells.into_iter().for_each(|text| row.cell(text.into())));
    }
    let mut count = 0;
    let (mut read, mut covered) = (HashSet::new(), Covered::default());
    for path in &gaze.files {
        // Overlapping patterns name a file twice.
        if !read.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
            continue;
        }
        let fail = |cause| ExportError::Gaze {
            path: path.clone(),
            cause,
        };
        let notes = join_file(path, gaze, sittings, &mut covered, fail, |rows| {
            count += rows.count();
            file.append(rows.bytes())
        });
        exported.notes.extend(notes?);
    }
    exported.tables.push(("gaze", count));
    Ok(exported)
}
