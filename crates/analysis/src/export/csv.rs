//! A CSV file per table, the codebook, and a script that reads them into R.

use serde_json::json;

use super::{
    destination::{Destination, NewFile},
    error::ExportError,
    output::Output,
};
use crate::tables::{Layout, SittingRows, SummaryTable, Table};

pub(super) struct Csv {
    files: Vec<(Table, NewFile)>,
    codebook: NewFile,
}

impl Csv {
    pub(super) fn new(layout: Layout<'_>, to: &mut Destination) -> Result<Self, ExportError> {
        let mut codebook = to.create("codebook.csv")?;
        codebook.append(layout.codebook().bytes())?;
        // R reads a string as JSON writes it.
        let planned = layout
            .primary
            .map_or("NA".into(), |name| json!(name).to_string());
        let script = include_str!("../../templates/analysis.R");
        to.give(
            "analysis.R",
            &script.replace("planned <- NA", &format!("planned <- {planned}")),
        )?;
        let mut files = Vec::new();
        for table in Table::all().filter(|table| layout.has(*table)) {
            let mut file = to.create(&format!("{}.csv", table.name()))?;
            file.append(layout.header(table).bytes())?;
            files.push((table, file));
        }
        Ok(Self { files, codebook })
    }
}

impl Output for Csv {
    fn add(&mut self, rows: &SittingRows, _: &mut Destination) -> Result<(), ExportError> {
        for (table, file) in &mut self.files {
            rows.parts(*table)
                .iter()
                .try_for_each(|part| file.append(part.bytes()))?;
        }
        Ok(())
    }

    fn finish(
        mut self: Box<Self>,
        summary: &SummaryTable,
        to: &mut Destination,
    ) -> Result<(), ExportError> {
        let mut file = to.create(&format!("{}.csv", SummaryTable::NAME))?;
        file.append(summary.header.bytes())?;
        file.append(summary.rows.bytes())?;
        self.codebook.append(summary.codebook.bytes())
    }
}
