//! Writes the tables as CSV files, as a workbook or as a BIDS data set.

mod bids;
mod csv;
mod destination;
mod error;
mod gaze;
mod output;
mod workbook;

use std::path::Path;

use fourfive_store::Sitting;
use rayon::prelude::*;

pub use self::error::ExportError;
use self::{bids::Bids, csv::Csv, destination::Destination, output::Output, workbook::Workbook};
pub use crate::gaze::{Gaze, GazeClock, GazeColumns, GazeUnits, TimeUnit};
use crate::{
    cohort::{Cohort, Member, Opponents, Options, notes::without_music},
    report::measures,
    rows::{Dialect, Rows},
    tables::{FactorColumns, Layout, SittingRows, SummaryTable, Table, event_shape, link_names},
};

/// The most sittings that are read at once. Their rows, and those being written, are in memory.
const LARGEST_BATCH: usize = 12;

/// The form that the tables take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A file per table, and a codebook.
    Csv,
    /// The same for a program to read, with an apostrophe before every text, headings included.
    MarkedCsv,
    /// One workbook, without the keys.
    Xlsx,
    /// A BIDS data set.
    Bids,
}

/// What an export wrote.
#[derive(Debug, Default)]
pub struct Exported {
    /// Each table's name, and its number of rows.
    pub tables: Vec<(&'static str, usize)>,
    /// The logs that are damaged or missing, each with the cause.
    pub problems: Vec<String>,
    /// How many people count, and why the others do not.
    pub summary: String,
    /// What to know before the tables are used.
    pub notes: Vec<String>,
    /// What may make an analysis of them wrong.
    pub warnings: Vec<String>,
}

/// Writes the tables of `sittings` into `folder`, in place of an earlier export in that format,
/// and calls `progress` after each sitting. A damaged log is no error: it is among the problems.
pub fn export(
    sittings: &[Sitting],
    folder: &Path,
    format: Format,
    options: Options,
    progress: impl Fn() + Sync,
) -> Result<Exported, ExportError> {
    export_with_gaze(
        sittings,
        folder,
        format,
        options,
        &Gaze::default(),
        progress,
    )
}

/// As [`export`], with a table that joins an eye tracker's samples to what was on the screen.
pub fn export_with_gaze(
    sittings: &[Sitting],
    folder: &Path,
    format: Format,
    options: Options,
    gaze: &Gaze,
    progress: impl Fn() + Sync,
) -> Result<Exported, ExportError> {
    let (name, dialect) = match format {
        Format::Csv => ("csv", Dialect::Csv),
        Format::MarkedCsv => ("csv", Dialect::Marked),
        Format::Xlsx => ("xlsx", Dialect::Sheet),
        Format::Bids => ("bids", Dialect::Tsv),
    };
    let mut destination = Destination::open(folder, name)?;
    // First, so that a mistake in its flags is told at once.
    let mut gaze_codebook = Rows::new(dialect);
    let joined = gaze::write(gaze, sittings, format, &mut gaze_codebook, &mut destination)?;
    let link_names = link_names(sittings);
    let cohort = Cohort::new(sittings, options);
    let [game_factors, person_factors] = &FactorColumns::new(&cohort.versions);
    let equipment: Vec<_> = (cohort.members.iter())
        .flat_map(|member| member.session.equipment_tables.iter().copied())
        .collect();
    let layout = Layout {
        dialect,
        shape: &event_shape(sittings),
        primary: (cohort.versions.iter())
            .find_map(|it| Some(&*it.study.as_ref()?.analysis.as_ref()?.primary)),
        link_names: &link_names,
        has_media: (cohort.versions.iter().flat_map(|it| &it.study))
            .any(|it| !it.media().is_empty()),
        equipment: &equipment,
        has_probes: (cohort.versions.iter().flat_map(|it| &it.study)).any(|it| it.has_probes()),
        game_factors,
        person_factors,
    };
    let mut output: Box<dyn Output> = match format {
        Format::Csv | Format::MarkedCsv => Box::new(Csv::new(layout, &mut destination)?),
        Format::Xlsx => Box::new(Workbook::new(layout, &mut destination)?),
        Format::Bids => Box::new(Bids::new(layout, sittings, &mut destination)?),
    };
    let written = Table::all().filter(|table| layout.has(*table));
    let mut counts: Vec<_> = written.map(|table| (table, 0)).collect();
    let mut problems = Vec::new();
    let mut silent_games = 0;
    let mut opponents = Opponents::default();
    in_order(&cohort.members, layout, |rows| {
        output.add(&rows, &mut destination)?;
        for (table, count) in &mut counts {
            *count += rows
                .parts(*table)
                .into_iter()
                .map(Rows::count)
                .sum::<usize>();
        }
        silent_games += rows.silent_games;
        opponents.append(rows.opponents);
        problems.extend(rows.problems);
        progress();
        Ok(())
    })?;
    // BIDS has no place for a table that is derived from the others.
    let versions = if format == Format::Bids {
        Vec::new()
    } else {
        measures(&cohort)
    };
    let mut summary = SummaryTable::new(dialect, person_factors, &versions);
    summary.codebook.append(&gaze_codebook);
    output.finish(&summary, &mut destination)?;
    destination.commit()?;
    let tables = counts
        .into_iter()
        .map(|(table, count)| (table.name(), count))
        .chain((format != Format::Bids).then(|| (SummaryTable::NAME, summary.rows.count())))
        .chain(joined.tables)
        .collect();
    Ok(Exported {
        tables,
        problems,
        summary: cohort.summary(),
        notes: (cohort.notes().into_iter())
            .chain(without_music(silent_games))
            .chain(opponents.note())
            .chain(joined.notes)
            .collect(),
        warnings: Vec::from_iter(opponents.warning()),
    })
}

/// Reads a batch of sittings on all cores while the batch before it is written.
fn in_order(
    members: &[Member],
    layout: Layout<'_>,
    mut write: impl FnMut(SittingRows) -> Result<(), ExportError> + Send,
) -> Result<(), ExportError> {
    let mut ready = Vec::new();
    for batch in members.chunks((2 * rayon::current_num_threads()).min(LARGEST_BATCH)) {
        let (written, read) = rayon::join(
            || ready.into_iter().try_for_each(&mut write),
            || {
                batch
                    .par_iter()
                    .map(|member| SittingRows::read(member, layout))
                    .collect()
            },
        );
        written?;
        ready = read;
    }
    ready.into_iter().try_for_each(write)
}
