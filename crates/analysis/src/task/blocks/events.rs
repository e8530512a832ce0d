//! Follows a log of Blocks, and gathers a row for each piece.

use fourfive_blocks::{EventKind, Grid, Placement, Turn};
use fourfive_study::log::{GameRecord, Header, Key, Reason, Replay};

use super::{
    choice::{ChoiceRater, rows_in_use},
    pieces::{self, Fate, PieceRow},
    repeats::KeyRepeats,
};
use crate::{
    real_time::{GameClock, GameTime, RealTime, Span},
    rows::{Rows, SharedCells},
    task::interface::{EventShape, Events},
};

#[derive(Default)]
pub(super) struct Pieces {
    pieces: Vec<PieceRow>,
    /// The cells under the last of `pieces` and where that appeared, while it is in play.
    in_play: Option<(Grid, Placement)>,
    rater: ChoiceRater,
    repeats: Option<KeyRepeats>,
    ms_per_row: f64,
    restarts: u32,
    lines_since_restart: u32,
    /// The rows of garbage that wait, in a game that has any.
    waiting: Option<u32>,
}

impl Events for Pieces {
    fn follow(&mut self, record: &GameRecord, replay: &Replay, clock: &GameClock) {
        let Some(game) = replay.blocks() else { return };
        match (record, replay.event().map(|event| &event.kind)) {
            (GameRecord::Speed(speed), _) => self.ms_per_row = speed.ms_per_row,
            (GameRecord::Key(key), _) => self.key(key, replay),
            (GameRecord::Piece(piece), Some(EventKind::Piece { grid, turn, .. })) => {
                self.leave(Fate::Held, clock.at(piece.t_us));
                let rules = game.rules();
                let (board, spawn) = (rows_in_use(grid, rules.height), rules.spawn(piece.piece));
                let number = self.pieces.len() as u32 + 1;
                // The replay may be a piece ahead, so the piece that comes has the last word.
                if let Some(last) = self.pieces.last_mut()
                    && rules.previews > 0
                    && !piece.from_hold
                {
                    last.set_next(Some(piece.piece));
                }
                let mut row = PieceRow::new(
                    number,
                    piece,
                    clock.at(piece.t_us),
                    &board,
                    self.ms_per_row,
                    self.restarts,
                );
                row.level = rules.level_after(self.lines_since_restart);
                row.garbage = self.waiting.map(|waiting| (waiting, 0));
                row.set_next(game.previews().next());
                row.handling.moves.rotations +=
                    turn.map_or(0, |it| 1 + i64::from(it == Turn::Half));
                self.pieces.push(row);
                self.in_play = Some((grid.clone(), spawn));
                if let Some(repeats) = &mut self.repeats {
                    repeats.enter(
                        turn.and_then(|it| spawn.turned(grid.board(), it))
                            .unwrap_or(spawn),
                    );
                }
            }
            (GameRecord::Lock(record), Some(EventKind::Lock(lock))) => {
                if let Some(((grid, spawn), row)) =
                    self.in_play.as_ref().zip(self.pieces.last_mut())
                {
                    if let Some(repeats) = &mut self.repeats {
                        row.handling.moves.translations += repeats.steps_to(lock.placement);
                    }
                    let visible = game.rules().height;
                    row.lock(
                        record,
                        self.rater.rate(grid, visible, *spawn, lock.placement),
                    );
                }
                self.lines_since_restart += record.cleared;
                self.take_garbage(lock.attack() - lock.sent);
                self.leave(Fate::Locked, clock.at(record.t_us));
            }
            (&GameRecord::Incoming { t_us, rows }, _) => {
                self.waiting = self.waiting.map(|waiting| waiting.saturating_add(rows));
                self.repeats
                    .iter_mut()
                    .for_each(|it| it.receive(rows, t_us));
            }
            (GameRecord::Garbage { holes, .. }, _) => {
                self.take_garbage(holes.len() as u32);
                if let Some((_, risen)) =
                    self.pieces.last_mut().and_then(|row| row.garbage.as_mut())
                {
                    *risen = holes.len() as u32;
                }
            }
            (GameRecord::Restart { t_us }, _) => {
                self.leave(Fate::NoRoom, clock.at(*t_us));
                self.take_garbage(u32::MAX);
                self.restarts += 1;
                self.lines_since_restart = 0;
            }
            (GameRecord::End(end), _) if end.reason == Reason::TopOut => {
                self.leave(Fate::NoRoom, clock.at(end.t_us));
            }
            (GameRecord::End(end), _) => self.leave(Fate::Unfinished, clock.at(end.t_us)),
            (GameRecord::Script { result, .. }, _) => {
                self.repeats.iter_mut().for_each(|it| it.supply(result));
            }
            _ => {}
        }
    }

    fn spans(&self) -> Vec<(&'static str, Span)> {
        self.pieces.iter().map(|it| ("piece", it.real)).collect()
    }

    fn piece_in_play(&self) -> Option<u32> {
        self.in_play
            .as_ref()
            .and(self.pieces.last())
            .map(|row| row.number)
    }

    fn write(
        &mut self,
        rows: &mut Rows,
        real: &RealTime,
        shared: &SharedCells,
        shape: &EventShape,
    ) {
        for piece in &mut self.pieces {
            piece.real = real.span(piece.entered, piece.left);
            piece.lsl_s = real.lsl_s(piece.entered, 0);
            rows.row(|row| {
                row.bids_cells(pieces::BIDS_EVENT, piece);
                shared.around(row, |row| {
                    row.cells(pieces::COLUMNS, piece);
                    piece
                        .per_column(shape.width)
                        .for_each(|value| row.cell(value));
                    shape
                        .notes
                        .keys()
                        .for_each(|name| row.cell(piece.note(name)));
                });
            });
        }
    }
}

impl Pieces {
    pub(super) fn new(header: &Header) -> Self {
        Self {
            repeats: KeyRepeats::new(header),
            waiting: header.blocks().filter(|it| it.has_garbage()).map(|_| 0),
            ..Self::default()
        }
    }

    fn take_garbage(&mut self, rows: u32) {
        self.waiting = self.waiting.map(|waiting| waiting.saturating_sub(rows));
    }

    fn leave(&mut self, fate: Fate, left: GameTime) {
        if let Some((_, row)) = self.in_play.take().zip(self.pieces.last_mut()) {
            row.fate = fate;
            row.left = Some(left);
        }
    }

    fn key(&mut self, key: &Key, replay: &Replay) {
        let paused = replay.paused();
        let row = self.pieces.last_mut().filter(|_| self.in_play.is_some());
        let acts = |action: &_| {
            replay
                .blocks()
                .is_some_and(|game| game.rules().allows(*action))
                && !(paused && key.down)
        };
        let Some(action) = key.action.filter(acts) else {
            return;
        };
        let steps = self
            .repeats
            .as_mut()
            .map_or(0, |repeats| repeats.key(key, action));
        if let Some(row) = row {
            row.handling.moves.translations += steps;
            if key.down {
                row.handling.press(action, key);
            }
        }
    }
}
