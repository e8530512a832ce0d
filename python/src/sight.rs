//! What an agent sees of a game, as arrays, and how its placements are numbered.

use fourfive_blocks::{Board, Features, Piece, Placement, Rules};
use numpy::{Element, IntoPyArray, ndarray::ArrayD};
use pyo3::{intern, prelude::*, types::PyDict};

/// As many hidden rows are shown as a piece that locks partly in sight can reach.
const HIDDEN_SHOWN: u8 = 3;
pub(crate) const STATUS: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) rows: usize,
    pub(crate) width: usize,
    /// The current one, the held one and the previews.
    pub(crate) pieces: usize,
    /// 2 with hold, and else 1.
    pub(crate) hands: usize,
}

impl Layout {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self {
            rows: usize::from(rules.height + rules.hidden_rows.min(HIDDEN_SHOWN)),
            width: rules.width.into(),
            pieces: 2 + usize::from(rules.previews),
            hands: 1 + usize::from(rules.hold),
        }
    }

    pub(crate) const fn cells(self) -> usize {
        self.rows * self.width
    }

    pub(crate) const fn placements(self) -> usize {
        self.hands * 4 * self.cells()
    }

    /// By hold, orientation, top row and left column, unless it reaches above the rows shown. Of
    /// orientations that look alike, the lowest counts.
    pub(crate) fn number(self, held: bool, rest: Placement) -> Option<usize> {
        let looks = match rest.piece() {
            Piece::O => 1,
            Piece::I | Piece::S | Piece::Z => 2,
            _ => 4,
        };
        let (cells, plane) = (
            rest.cells(),
            4 * usize::from(held) + usize::from(rest.orientation() % looks),
        );
        let row = self.rows.checked_sub(cells[0].y as usize + 1)?;
        let column = cells.iter().map(|cell| cell.x).min()? as usize;
        Some((plane * self.rows + row) * self.width + column)
    }

    /// Sets the filled cells of `out`, which has the top row first and is empty.
    pub(crate) fn draw(self, board: &Board, out: &mut [u8]) {
        const SPREAD: [[u8; 8]; 256] = {
            let (mut table, mut index) = ([[0; 8]; 256], 0);
            while index < 256 * 8 {
                table[index / 8][index % 8] = ((index / 8) >> (index % 8)) as u8 & 1;
                index += 1;
            }
            table
        };
        let rows = board.rows().iter().zip(out.rchunks_exact_mut(self.width));
        for (row, out) in rows.filter(|(row, _)| **row != 0) {
            let cells = row.to_le_bytes().map(|byte| SPREAD[usize::from(byte)]);
            out.copy_from_slice(&cells.as_flattened()[..self.width]);
        }
    }
}

/// A place for the current piece or, after a hold, for the other.
#[derive(Clone, Copy)]
pub(crate) struct Offer {
    pub(crate) number: usize,
    pub(crate) held: bool,
    pub(crate) rest: Placement,
}

/// Every placement from `starts`, which are where the current and the other piece appear.
pub(crate) fn offers(layout: Layout, board: &Board, starts: [Option<Placement>; 2]) -> Vec<Offer> {
    let mut offers = Vec::new();
    for (held, start) in [false, true].into_iter().zip(starts) {
        let rests = start
            .into_iter()
            .flat_map(|start| start.resting_places(board));
        offers.extend(rests.filter_map(|rest| {
            let number = layout.number(held, rest)?;
            Some(Offer { number, held, rest })
        }));
    }
    offers.sort_unstable_by_key(|offer| offer.number);
    offers
}

/// The records of `afterstate_type` in `_spaces.py`.
pub(crate) fn afterstates(layout: Layout, board: &Board, offers: &[Offer]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for offer in offers {
        let (mut after, cells) = (*board, offer.rest.cells());
        let Some((cleared, it)) = after.place(cells).zip(Features::of_move(board, cells)) else {
            continue;
        };
        bytes.extend(
            [offer.number as u32, cleared.count_ones()]
                .map(u32::to_ne_bytes)
                .as_flattened(),
        );
        bytes.extend((it.landing_height_twice as f32 / 2.0).to_ne_bytes());
        let counts = [
            it.eroded_cells,
            it.row_transitions,
            it.column_transitions,
            it.holes,
            it.wells,
            it.well_runs,
            it.hole_depth,
            it.rows_with_holes,
            it.diversity,
        ];
        bytes.extend(
            counts
                .map(|count| (count as f32).to_ne_bytes())
                .as_flattened(),
        );
        let start = bytes.len();
        bytes.resize(start + layout.cells(), 0);
        layout.draw(&after, &mut bytes[start..]);
    }
    bytes
}

/// One game's part of the [`Arrays`], all zero at first.
pub(crate) struct Slot<'a> {
    pub(crate) board: &'a mut [u8],
    /// The falling piece's cells or, if actions are placements, their mask.
    pub(crate) marks: &'a mut [u8],
    pub(crate) pieces: &'a mut [i64],
    pub(crate) status: &'a mut [u8],
}

impl Slot<'_> {
    pub(crate) fn set_pieces(
        &mut self,
        current: Option<Piece>,
        held: Option<Piece>,
        previews: impl Iterator<Item = Piece>,
    ) {
        let all = [current, held].into_iter().chain(previews.map(Some));
        for (out, piece) in self.pieces.iter_mut().zip(all) {
            *out = piece.map_or(0, |piece| piece as i64 + 1);
        }
    }

    pub(crate) fn set_status(
        &mut self,
        may_hold: bool,
        back_to_back: bool,
        combo: u32,
        incoming: u32,
    ) {
        let [combo, incoming] = [combo, incoming].map(|count| count.min(20) as u8);
        self.status
            .copy_from_slice(&[may_hold.into(), back_to_back.into(), combo, incoming]);
    }
}

/// The observations of some games, one after another.
pub(crate) struct Arrays {
    layout: Layout,
    by_placement: bool,
    board: Vec<u8>,
    marks: Vec<u8>,
    pieces: Vec<i64>,
    status: Vec<u8>,
}

/// `values` with this `shape`, after an axis for the games if there is one.
pub(crate) fn array<'py, T: Element>(
    py: Python<'py>,
    games: Option<usize>,
    shape: &[usize],
    values: Vec<T>,
) -> Bound<'py, PyAny> {
    let shape: Vec<_> = games.into_iter().chain(shape.iter().copied()).collect();
    let array = ArrayD::from_shape_vec(shape, values).expect("it was made in this size");
    array.into_pyarray(py).into_any()
}

impl Arrays {
    pub(crate) fn new(layout: Layout, by_placement: bool, games: usize) -> Self {
        let marks = if by_placement {
            layout.placements()
        } else {
            layout.cells()
        };
        Self {
            layout,
            by_placement,
            board: vec![0; games * layout.cells()],
            marks: vec![0; games * marks],
            pieces: vec![0; games * layout.pieces],
            status: vec![0; games * STATUS],
        }
    }

    pub(crate) fn slots(&mut self) -> impl Iterator<Item = Slot<'_>> {
        let marks = self.marks.len() / (self.status.len() / STATUS);
        let boards = self
            .board
            .chunks_exact_mut(self.layout.cells())
            .zip(self.marks.chunks_exact_mut(marks));
        let rest = self
            .pieces
            .chunks_exact_mut(self.layout.pieces)
            .zip(self.status.chunks_exact_mut(STATUS));
        boards
            .zip(rest)
            .map(|((board, marks), (pieces, status))| Slot {
                board,
                marks,
                pieces,
                status,
            })
    }

    /// The observation, and the mask if actions are placements.
    pub(crate) fn into_python(
        self,
        py: Python<'_>,
        games: Option<usize>,
    ) -> PyResult<(Bound<'_, PyDict>, Option<Bound<'_, PyAny>>)> {
        let (layout, seen, mut mask) = (self.layout, PyDict::new(py), None);
        let cells = [layout.rows, layout.width];
        seen.set_item(intern!(py, "board"), array(py, games, &cells, self.board))?;
        if self.by_placement {
            // Gymnasium takes masks as int8.
            let marks = self.marks.into_iter().map(u8::cast_signed).collect();
            mask = Some(array(py, games, &[layout.placements()], marks));
        } else {
            seen.set_item(intern!(py, "falling"), array(py, games, &cells, self.marks))?;
        }
        seen.set_item(
            intern!(py, "pieces"),
            array(py, games, &[layout.pieces], self.pieces),
        )?;
        seen.set_item(
            intern!(py, "status"),
            array(py, games, &[STATUS], self.status),
        )?;
        Ok((seen, mask))
    }
}
