//! The table of pieces.

use std::borrow::Cow;

use fourfive_blocks::{Action, Board, Features, Piece, Spin};
use fourfive_study::{
    TouchControl,
    log::{Key, LockRecord, PieceRecord},
};

use super::{
    choice::{Choice, MoveCounts, Ranking},
    notes,
};
use crate::{
    column::{Heading, Kind, Value, columns},
    real_time::{GameTime, Span},
};

pub(super) struct PieceRow {
    pub(super) number: u32,
    pub(super) fate: Fate,
    pub(super) entered: GameTime,
    pub(super) left: Option<GameTime>,
    pub(super) real: Span,
    pub(super) lsl_s: Option<f64>,
    pub(super) handling: Handling,
    pub(super) level: u32,
    /// In a game with garbage: the rows that waited as it appeared, and that rose after it.
    pub(super) garbage: Option<(u32, u32)>,
    next_piece: String,
    /// Without its grid.
    record: PieceRecord,
    piece: String,
    fits: String,
    grid: String,
    ms_per_row: f64,
    restarts: u32,
    features: Features,
    heights: Vec<u8>,
    lock: Option<Lock>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Locked,
    Held,
    NoRoom,
    Unfinished,
}

/// What the player did with a piece. Times are keys' `event_us`.
#[derive(Default)]
pub(super) struct Handling {
    pub(super) moves: MoveCounts,
    presses: u32,
    touch_presses: u32,
    gesture_presses: u32,
    first_and_last_us: Option<(i64, i64)>,
    first_drop_us: Option<i64>,
}

struct Lock {
    record: LockRecord,
    cells: String,
    choice: Choice,
}

impl Handling {
    pub(super) fn press(&mut self, action: Action, key: &Key) {
        let (event_us, touch) = (key.event_us, TouchControl::of_key(&key.key));
        self.touch_presses += u32::from(touch.is_some());
        self.gesture_presses += u32::from(touch == Some(TouchControl::Gesture));
        self.moves.count(action);
        self.presses += 1;
        self.first_and_last_us.get_or_insert((event_us, event_us)).1 = event_us;
        if matches!(action, Action::SoftDrop | Action::HardDrop) {
            self.first_drop_us.get_or_insert(event_us);
        }
    }

    fn mean_interval_us(&self) -> Option<f64> {
        let (first, last) = self.first_and_last_us.filter(|_| self.presses > 1)?;
        Some((last.checked_sub(first)? as f64 / f64::from(self.presses - 1) * 1e3).round() / 1e3)
    }
}

impl PieceRow {
    pub(super) fn new(
        number: u32,
        record: &PieceRecord,
        entered: GameTime,
        board: &Board,
        ms_per_row: f64,
        restarts: u32,
    ) -> Self {
        Self {
            number,
            fate: Fate::Unfinished,
            entered,
            left: None,
            real: Span::default(),
            lsl_s: None,
            handling: Handling::default(),
            level: 0,
            garbage: None,
            next_piece: String::new(),
            record: PieceRecord {
                grid: Vec::new(),
                notes: record.notes.clone(),
                ..*record
            },
            piece: record.piece.to_string(),
            fits: record.fits.to_string(),
            grid: record.grid.join("/"),
            ms_per_row,
            restarts,
            features: Features::of_board(board),
            heights: board.heights(),
            lock: None,
        }
    }

    pub(super) fn set_next(&mut self, piece: Option<Piece>) {
        self.next_piece = piece.map(|piece| piece.to_string()).unwrap_or_default();
    }

    pub(super) fn lock(&mut self, record: &LockRecord, choice: Choice) {
        let [[a, b], [c, d], [e, f], [g, h]] = record.cells;
        self.lock = Some(Lock {
            record: record.clone(),
            cells: format!("{a}:{b} {c}:{d} {e}:{f} {g}:{h}"),
            choice,
        });
    }

    /// The values under [`per_column_headings`].
    pub(super) fn per_column(&self, width: u8) -> impl Iterator<Item = Value<'_>> {
        let columns = 0..usize::from(width);
        let heights = columns.clone().map(|x| self.heights.get(x).copied());
        heights
            .chain(columns.map(|x| self.well_depth(x)))
            .map(Value::from)
    }

    pub(super) fn note(&self, name: &str) -> Value<'_> {
        self.record.notes.get(name).map(notes::value).into()
    }

    fn well_depth(&self, x: usize) -> Option<u8> {
        let beside = [x.wrapping_sub(1), x + 1]
            .into_iter()
            .filter_map(|x| self.heights.get(x));
        Some(beside.min()?.saturating_sub(*self.heights.get(x)?))
    }

    /// A piece with no room gave the player no chance, which differs from making no press.
    fn handled(&self) -> Option<&Handling> {
        (self.fate != Fate::NoRoom).then_some(&self.handling)
    }

    fn duration_us(&self) -> Option<u64> {
        self.handled()?;
        Some(self.left?.t_us - self.record.t_us)
    }

    fn latency_us(&self, event_us: Option<i64>) -> Option<i64> {
        event_us?.checked_sub_unsigned(self.record.t_us)
    }

    fn locked(&self) -> Option<&LockRecord> {
        Some(&self.lock.as_ref()?.record)
    }

    fn shortest(&self) -> Option<MoveCounts> {
        self.lock.as_ref()?.choice.shortest
    }

    fn ranking(&self) -> Option<Ranking> {
        self.lock.as_ref()?.choice.ranking
    }

    fn move_features(&self) -> Option<Features> {
        self.lock.as_ref()?.choice.features
    }
}

/// The columns that come once for each column of the board.
pub(super) fn per_column_headings(width: u8) -> impl Iterator<Item = Heading> {
    let series = [
        (
            "height",
            "On the board as the piece appeared: the height of the column with this number, from 1 at the left. Empty on a narrower board.",
        ),
        (
            "well_depth",
            "On the board as the piece appeared: how far the top of the column with this number, from 1 at the left, lies below the lower of its neighbours, or 0. A wall is higher than any column. Empty on a narrower board.",
        ),
    ];
    series.into_iter().flat_map(move |(name, description)| {
        (1..=width).map(move |x| Heading {
            name: Cow::Owned(format!("{name}_{x}")),
            kind: Kind::Integer,
            unit: "",
            description,
        })
    })
}

columns!(BIDS_EVENT of row: PieceRow {
    /// When the piece appeared, in real time with pauses: from the game's `trigger_us` if the game
    /// has one, and otherwise from the game's start. In a scanner's run, from its first stored volume.
    onset: Number "s" = row.real.onset;
    /// The real time for which the piece was in play.
    duration: Number "s" = row.handled().and(row.real.duration);
    /// The piece's letter.
    trial_type: Text = &row.piece;
});

columns!(COLUMNS of row: PieceRow {
    /// The piece's place in its game, from 1.
    piece_number: Integer = row.number;
    /// When the piece appeared, on the game's clock.
    t_us: Integer "us" = row.record.t_us;
    /// When the piece appeared, on LSL's clock. Empty without `[lsl]`.
    lsl_s: Number "s" = row.lsl_s;
    /// The piece's letter.
    piece: Text = &row.piece;
    /// The letter of the first piece in the previews while this one was in play. Empty if the game
    /// has no previews.
    next_piece: Text = &row.next_piece;
    /// The dealer's rule gave no piece, so the dealer chose this one by its fallback.
    fallback: Boolean = row.record.fallback;
    /// The piece came out of hold.
    from_hold: Boolean = row.record.from_hold;
    /// The rows cleared before the piece appeared.
    lines: Integer = row.record.lines;
    /// The level when the piece appeared. A top-out that resets the board resets the level too.
    level: Integer = row.level;
    /// How often a top-out had reset the board before the piece appeared.
    restarts: Integer = row.restarts;
    /// Gravity's time per row when the piece appeared.
    ms_per_row: Number "ms" = row.ms_per_row;
    /// What became of the piece: `locked`, `held` (put aside), `no-room` (a top-out) or
    /// `unfinished` (the game or its log ended first).
    fate: Text = match row.fate {
        Fate::Locked => "locked",
        Fate::Held => "held",
        Fate::NoRoom => "no-room",
        Fate::Unfinished => "unfinished",
    };
    /// How long the piece was in play. Empty if it had no room, or the log ends first.
    duration_us: Integer "us" = row.duration_us();
    /// The key presses while the piece was in play, but for those during a pause and of keys that
    /// the rules give no action. Empty if the piece had no room.
    presses: Integer = row.handled().map(|handling| handling.presses);
    /// Those of `presses` that a finger made, on a button or by a gesture. Empty if the piece had no room.
    touch_presses: Integer = row.handled().map(|handling| handling.touch_presses);
    /// Those of `touch_presses` that a gesture made: one for each tap, flick or swipe, and for each
    /// column or row of a drag. Empty if the piece had no room.
    gesture_presses: Integer = row.handled().map(|handling| handling.gesture_presses);
    /// The presses of a turn key while the piece was in play, refused ones included, plus an
    /// initial rotation. A half turn counts as two. Empty if the piece had no room.
    rotations: Integer = row.handled().map(|handling| handling.moves.rotations);
    /// The presses of Left or Right while the piece was in play, refused ones included, plus each
    /// further column that a held key moved it. Meta-T's `trans` also counts a held key's repeats
    /// against a wall or the pile. Empty if the piece had no room.
    translations: Integer = row.handled().map(|handling| handling.moves.translations);
    /// The turns on the shortest path to where the piece locked. Empty if the piece did not lock,
    /// or if turns and steps from where it appeared, then one drop, cannot reach its place.
    min_rotations: Integer = row.shortest().map(|least| least.rotations);
    /// The sideways steps on the shortest path to where the piece locked. Empty if the piece did
    /// not lock, or if turns and steps from where it appeared, then one drop, cannot reach its
    /// place.
    min_translations: Integer = row.shortest().map(|least| least.translations);
    /// The turns beyond the shortest path: `rotations` minus `min_rotations`. Empty if
    /// `min_rotations` is.
    excess_rotations: Integer = row.shortest().map(|least| row.handling.moves.rotations - least.rotations);
    /// The sideways steps beyond the shortest path: `translations` minus `min_translations`. Unlike
    /// Meta-T's, this count leaves out a held key's repeats that moved nothing. Empty if
    /// `min_translations` is.
    excess_translations: Integer = row.shortest().map(|least| row.handling.moves.translations - least.translations);
    /// The time from the piece's appearance to the `event_us` of the first press. Below 0 if the
    /// key moved before the piece appeared and was applied after. Meta-T's `initial_lat` also ends
    /// at a key's release, and not at a hard drop or hold.
    first_key_latency_us: Integer "us" = row.latency_us(row.handling.first_and_last_us.map(|(first, _)| first));
    /// The time from the piece's appearance to the `event_us` of the first press of soft or hard
    /// drop. Meta-T's `drop_lat` takes only soft drops.
    first_drop_latency_us: Integer "us" = row.latency_us(row.handling.first_drop_us);
    /// The mean time from one press to the next while the piece was in play. Empty with fewer than
    /// two presses. Meta-T's `avg_lat` also counts the wait for the first press, and leaves out
    /// hard drop and hold.
    mean_key_interval_us: Number "us" = row.handling.mean_interval_us();
    /// The piece's orientation when it locked, from 0 as it appears. Empty if the piece did not
    /// lock.
    orientation: Integer = row.locked().map(|lock| lock.orientation);
    /// Where the piece locked: four `column:row` pairs, from 1 at the left and at the floor. Empty
    /// if the piece did not lock.
    cells: Text = row.lock.as_ref().map(|lock| &lock.cells);
    /// The rows that the piece cleared. Empty if the piece did not lock.
    cleared: Integer = row.locked().map(|lock| lock.cleared);
    /// The piece's T-spin: `none`, `mini` or `full`. Counted only under modern scoring. Empty if
    /// the piece did not lock.
    spin: Text = row.locked().map(|lock| lock.spin.map_or("none", |spin| if spin == Spin::Full { "full" } else { "mini" }));
    /// If the piece cleared rows, how many pieces directly before it did too. Counted only under
    /// modern scoring. Empty if the piece did not lock.
    combo: Integer = row.locked().map(|lock| lock.combo);
    /// Both the piece's clear and the clear before were four rows or a T-spin. Counted only under
    /// modern scoring. Empty if the piece did not lock.
    back_to_back: Boolean = row.locked().map(|lock| lock.back_to_back);
    /// The piece left the board empty. Empty if the piece did not lock.
    perfect_clear: Boolean = row.locked().map(|lock| lock.perfect_clear);
    /// The points that the piece won, apart from those for dropping it. Empty if the piece did not
    /// lock.
    points: Integer = row.locked().map(|lock| lock.points);
    /// The game's points after the piece locked. Empty if the piece did not lock.
    score: Integer = row.locked().map(|lock| lock.score);
    /// The mean of the locked piece's lowest and highest row, from 0 at the floor, before rows
    /// clear. Empty if the piece did not lock.
    landing_height: Number = row.move_features().map(|features| f64::from(features.landing_height_twice) / 2.0);
    /// The rows that the piece cleared, times its own cells in them. Empty if the piece did not
    /// lock.
    eroded_cells: Integer = row.move_features().map(|features| features.eroded_cells);
    /// The BCTS evaluation of the piece's placement. Higher is better. Empty if the piece did not
    /// lock.
    bcts_score: Number = row.lock.as_ref().and_then(|lock| lock.choice.bcts_score);
    /// The rank by BCTS of the piece's placement among all straight drops. 1 is best, and ties
    /// share the better rank. Empty if the piece did not lock, or was slid under another.
    bcts_rank: Integer = row.ranking().map(|ranking| ranking.rank);
    /// How many straight drops the piece had: every distinct orientation in every column. Empty if
    /// the piece did not lock, or was slid under another.
    bcts_options: Integer = row.ranking().map(|ranking| ranking.options);
    /// The BCTS evaluation of the piece's best straight drop, minus `bcts_score`. Empty if the
    /// piece did not lock, or was slid under another.
    bcts_distance: Number = row.ranking().map(|ranking| ranking.distance);
    /// On the board as the piece appeared: the greatest column height.
    pile_height: Integer = row.record.pile_height;
    /// On the board as the piece appeared: the sum of the absolute height differences between
    /// neighbouring columns.
    bumpiness: Integer = row.record.bumpiness;
    /// On the board as the piece appeared: empty cells below their column's top.
    holes: Integer = row.record.holes;
    /// On the board as the piece appeared: empty cells with no path of empty cells to the space
    /// above the board.
    closed_holes: Integer = row.record.closed_holes;
    /// On the board as the piece appeared: the pieces that can rest flush on the pile, as letters
    /// in alphabetical order.
    fits: Text = &row.fits;
    /// On the board as the piece appeared: changes between filled and empty along the visible rows,
    /// and hidden ones up to the top of the pile. Walls are filled, so an empty row adds 2.
    row_transitions: Integer = row.features.row_transitions;
    /// On the board as the piece appeared: changes between filled and empty up all columns. The
    /// floor is filled, and the space above the board empty.
    column_transitions: Integer = row.features.column_transitions;
    /// On the board as the piece appeared: the sum over the well cells (empty, with both sides
    /// filled) of 1 plus the run of empty cells beneath.
    wells: Integer = row.features.wells;
    /// On the board as the piece appeared: the sum of d (d + 1) / 2 over the runs of empty cells
    /// that have a well cell (empty, with both sides filled), where d is the depth from the topmost
    /// well cell down.
    well_runs: Integer = row.features.well_runs;
    /// On the board as the piece appeared: filled cells with an empty cell anywhere below.
    hole_depth: Integer = row.features.hole_depth;
    /// On the board as the piece appeared: rows that have a hole.
    rows_with_holes: Integer = row.features.rows_with_holes;
    /// On the board as the piece appeared: how many of -2 to 2 occur as a height difference between
    /// neighbouring columns.
    diversity: Integer = row.features.diversity;
    /// On the board as the piece appeared: the visible rows, top first, joined by `/`. A cell is
    /// `.`, a piece's letter or `#`.
    grid: Text = &row.grid;
    /// The rows of garbage that the piece's clear sent or cancelled. Empty if the piece did not
    /// lock, or the game has no garbage.
    attack_rows: Integer = row.locked().and_then(|lock| lock.attack);
    /// The rows of garbage that waited to rise as the piece appeared. Empty if the game has no garbage.
    garbage_waiting: Integer = row.garbage.map(|(waiting, _)| waiting);
    /// The rows of garbage that rose after the piece locked. Empty if the game has no garbage.
    garbage_risen: Integer = row.garbage.map(|(_, risen)| risen);
});
