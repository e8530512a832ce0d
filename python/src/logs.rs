//! A study's logs, as tables and as the placements that were chosen.

use std::path::{Path, PathBuf};

use fourfive_analysis::{Options, export::Format};
use fourfive_blocks::{Moment, Rules};
use fourfive_store::{Collection, Log};
use fourfive_study::log::{GameRecord, Header, read_game};
use pyo3::{
    exceptions::{PyOSError, PyStopIteration},
    prelude::*,
    types::{PyByteArray, PyDict},
};
use rayon::ThreadPoolBuilder;

use crate::{
    bad_value,
    sight::{self, Arrays, Layout, Offer},
};

/// Runs `work` without the GIL, on threads of its own: a forked process has none of those of
/// rayon's global pool, and would wait for them forever.
fn on_all_cores<T: Send>(py: Python<'_>, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    py.detach(|| {
        let pool = ThreadPoolBuilder::new().build();
        pool.map_err(|error| PyOSError::new_err(error.to_string()))?
            .install(work)
    })
}

/// The sittings under `path`, and the warnings about them. Data that cannot be read is an error.
fn scan(path: &Path, study: Option<&str>) -> PyResult<(Collection, Vec<String>)> {
    let mut found =
        Collection::scan(path).map_err(|error| PyOSError::new_err(error.to_string()))?;
    if !found.unread.is_empty() {
        return Err(bad_value(format!(
            "somebody's data may be missing: {}",
            found.unread.join("; ")
        )));
    }
    found
        .choose_study(study)
        .map_err(|error| bad_value(error.to_string().replace("--study ", "the argument study ")))?;
    if found.sittings.is_empty() {
        return Err(bad_value(format!(
            "{} holds no log that can be read",
            path.display()
        )));
    }
    let warnings = [found.problems.clone(), found.flags()].concat();
    Ok((found, warnings))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Selection {
    study: Option<String>,
    keep_withdrawn: bool,
    keep_replaced: bool,
    keep_no_music: bool,
    allowed_failures: Option<u32>,
    pool_versions: bool,
    opponent_revision: Option<u32>,
}

/// Writes the tables into `folder` with every text marked. Returns their names, and the warnings.
#[pyfunction]
pub(crate) fn export(
    py: Python<'_>,
    path: PathBuf,
    folder: PathBuf,
    selection: Selection,
) -> PyResult<(Vec<&'static str>, Vec<String>)> {
    on_all_cores(py, || {
        let (found, mut warnings) = scan(&path, selection.study.as_deref())?;
        let options = Options {
            keep_withdrawn: selection.keep_withdrawn,
            keep_replaced: selection.keep_replaced,
            keep_no_music: selection.keep_no_music,
            allowed_failures: selection.allowed_failures,
            pool_versions: selection.pool_versions,
            opponent_revision: selection.opponent_revision,
        };
        let written = fourfive_analysis::export::export(
            &found.sittings,
            &folder,
            Format::MarkedCsv,
            options,
            || {},
        );
        let written = written.map_err(|error| PyOSError::new_err(error.to_string()))?;
        warnings.extend(
            written
                .problems
                .into_iter()
                .filter(|it| !found.problems.contains(it)),
        );
        warnings.extend(written.warnings);
        Ok((
            written.tables.into_iter().map(|(name, _)| name).collect(),
            warnings,
        ))
    })
}

struct PlayedGame {
    subject: String,
    header: Header,
    rules: Rules,
    /// Each with the number of its piece in the table `pieces`.
    moments: std::vec::IntoIter<(u32, Moment)>,
}

/// Replays a log. It is `None` for a game of Gomoku.
fn replay(subject: String, log: &Log) -> Result<Option<PlayedGame>, String> {
    log.fault().map_or(Ok(()), |fault| Err(fault.to_owned()))?;
    let (mut header, mut events, mut last) = (None, Vec::new(), None);
    let (mut entered, mut numbers) = (0, Vec::new());
    let read = log.read(|input| {
        read_game(input, |record, replay| {
            events.extend(replay.event().cloned());
            match record {
                GameRecord::Header(first) => header = Some(Header::clone(first)),
                GameRecord::Piece(_) => entered += 1,
                GameRecord::Lock(_) => numbers.push(entered),
                _ => return,
            }
            // Its previews are the end of the last queue.
            last = replay
                .blocks()
                .map(|game| (game.rules().clone(), game.previews().collect::<Vec<_>>()));
        })
    });
    read.map_err(|error| error.to_string())?;
    Ok(header
        .zip(last)
        .map(|(header, (rules, previews))| PlayedGame {
            moments: Vec::from_iter(
                numbers
                    .into_iter()
                    .zip(Moment::of_events(&rules, &events, &previews)),
            )
            .into_iter(),
            subject,
            header,
            rules,
        }))
}

/// Walks through the placements of all games under a path.
#[pyclass(module = "fourfive._native")]
pub(crate) struct Logs {
    logs: std::vec::IntoIter<(String, Log)>,
    game: Option<PlayedGame>,
    warnings: Vec<String>,
    /// Those that have been given, so that none comes twice.
    given: usize,
}

#[pymethods]
impl Logs {
    #[new]
    fn new(py: Python<'_>, path: PathBuf, study: Option<String>) -> PyResult<Self> {
        let (found, warnings) = on_all_cores(py, || scan(&path, study.as_deref()))?;
        let logs = found
            .sittings
            .iter()
            .flat_map(|it| it.games.iter().map(|log| (it.subject.clone(), log.clone())));
        Ok(Self {
            logs: Vec::from_iter(logs).into_iter(),
            game: None,
            warnings,
            given: 0,
        })
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.warnings[std::mem::replace(&mut self.given, self.warnings.len())..].into()
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    /// The fields of `Decision` in `_decisions.py`, with the afterstates as bytes.
    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        loop {
            if let Some(game) = &mut self.game
                && let Some((number, moment)) = game.moments.next()
            {
                match decision(py, game, number, &moment)? {
                    Some(fields) => return Ok(fields),
                    None => continue,
                }
            }
            let (subject, log) = self
                .logs
                .next()
                .ok_or_else(|| PyStopIteration::new_err(()))?;
            self.game = py.detach(|| replay(subject, &log)).unwrap_or_else(|fault| {
                self.warnings
                    .extend(Some(fault).filter(|it| !self.warnings.contains(it)));
                None
            });
        }
    }
}

/// It is `None` for a piece that locked above the rows that are shown, which ended its game.
fn decision<'py>(
    py: Python<'py>,
    game: &PlayedGame,
    number: u32,
    moment: &Moment,
) -> PyResult<Option<Bound<'py, PyDict>>> {
    let (rules, layout, mut seen) = (
        &game.rules,
        Layout::new(&game.rules),
        moment.position.clone(),
    );
    let (held, rest) = (moment.held, moment.played.rest);
    let Some(action) = layout.number(held, rest) else {
        return Ok(None);
    };
    seen.queue.truncate(1 + usize::from(rules.previews));
    let (board, current) = (seen.grid.board(), seen.queue.front().copied());
    let mut offers = sight::offers(
        layout,
        board,
        [current, seen.other_piece()].map(|piece| piece.map(|piece| rules.spawn(piece))),
    );
    // A half turn, or a hold without previews, can lead where no offer does.
    if let Err(place) = offers.binary_search_by_key(&action, |offer| offer.number) {
        offers.insert(
            place,
            Offer {
                number: action,
                held,
                rest,
            },
        );
    }
    let mut arrays = Arrays::new(layout, true, 1);
    for mut slot in arrays.slots() {
        layout.draw(board, slot.board);
        slot.set_pieces(current, seen.hold, seen.queue.iter().copied().skip(1));
        slot.set_status(seen.may_hold, seen.back_to_back, seen.combo, seen.incoming);
        offers.iter().for_each(|offer| slot.marks[offer.number] = 1);
    }
    let ((observation, mask), fields, header) =
        (arrays.into_python(py, None)?, PyDict::new(py), &game.header);
    fields.set_item("observation", observation)?;
    fields.set_item("action_mask", mask)?;
    fields.set_item("action", action)?;
    fields.set_item(
        "afterstates",
        PyByteArray::new(py, &sight::afterstates(layout, board, &offers)),
    )?;
    fields.set_item(
        "chosen",
        offers.iter().position(|offer| offer.number == action),
    )?;
    fields.set_item("subject", &game.subject)?;
    fields.set_item("game", header.game)?;
    fields.set_item("attempt", header.attempt)?;
    fields.set_item("piece_number", number)?;
    fields.set_item("condition", &header.condition)?;
    fields.set_item("t_us", moment.time.start.as_micros() as u64)?;
    fields.set_item(
        "duration_us",
        (moment.time.end - moment.time.start).as_micros() as u64,
    )?;
    Ok(Some(fields))
}
