//! What is kept of a game of Blocks, and its columns of the table `games`.

use std::collections::BTreeMap;

use fourfive_blocks::Piece;
use fourfive_study::{
    BlocksOpponent,
    log::{End, GameRecord, GameResult, Header, Reason},
};

use super::manipulation::Manipulation;
use crate::{
    column::{Kind, columns},
    task::interface::Summary,
};

/// The finest stretch of time for which the board's measures are kept, in seconds.
pub(super) const BIN_S: usize = 5;

/// Sums over the pieces that appeared in [`BIN_S`] seconds.
#[derive(Clone, Copy, Default)]
pub(super) struct TimeBin {
    pub(super) pieces: u32,
    pub(super) pile_height: u32,
    pub(super) bumpiness: u32,
    pub(super) holes: u32,
    pub(super) closed_holes: u32,
}

#[derive(Default)]
pub(super) struct BlocksSummary {
    pub(super) restarts_allowed: bool,
    pub(super) first_top_out_us: Option<u64>,
    /// In the order of [`Piece::ALL`].
    pub(super) dealt: [u32; Piece::ALL.len()],
    /// By their number from the game's start. Only those that have a piece.
    pub(super) bins: BTreeMap<usize, TimeBin>,
    pub(super) manipulation: Manipulation,
    dealer: String,
    width: u8,
    line_goal: Option<u32>,
    is_dig_race: bool,
    restarts: u32,
    /// The first and the latest, in milliseconds per row.
    speeds: Option<(f64, f64)>,
    end: Option<End>,
    pub(super) opponent: Option<BlocksOpponent>,
    /// In a game with garbage: the rows of attack, and those that came to wait.
    pub(super) garbage: Option<(u32, u32)>,
}

impl BlocksSummary {
    pub(super) fn new(header: &Header) -> Option<Self> {
        let blocks = header.blocks()?;
        Some(Self {
            restarts_allowed: blocks.rules.restart_on_top_out,
            manipulation: Manipulation::new(blocks),
            dealer: blocks.dealer.clone(),
            width: blocks.rules.width,
            line_goal: blocks.rules.line_goal,
            is_dig_race: blocks.rules.dig_rows > 0,
            opponent: blocks.opponent.clone(),
            garbage: blocks.has_garbage().then_some((0, 0)),
            ..Self::default()
        })
    }

    pub(super) const fn has_goal(&self) -> bool {
        self.line_goal.is_some() || self.is_dig_race
    }

    pub(super) fn ended_by(&self, reason: Reason) -> bool {
        self.end.as_ref().is_some_and(|end| end.reason == reason)
    }

    pub(super) fn lines(&self) -> Option<u32> {
        self.end.as_ref()?.lines
    }

    pub(super) fn score(&self) -> Option<u64> {
        self.end.as_ref()?.score
    }

    pub(super) fn reached_goal(&self) -> Option<bool> {
        self.has_goal().then_some(self.ended_by(Reason::Goal))
    }

    pub(super) fn length_us(&self) -> u64 {
        self.end.as_ref().map_or(0, |end| end.t_us)
    }

    pub(super) fn top_outs(&self) -> u32 {
        self.restarts + u32::from(self.ended_by(Reason::TopOut))
    }

    /// The time to the first top-out, or the game's length if there was none. A game with a goal
    /// or an opponent has none, since the best players end it soonest.
    pub(super) fn survival_s(&self) -> Option<f64> {
        (!self.has_goal() && self.opponent.is_none())
            .then(|| self.first_top_out_us.unwrap_or(self.length_us()) as f64 / 1e6)
    }

    pub(super) fn result(&self) -> Option<GameResult> {
        self.end.as_ref()?.result
    }

    pub(super) fn attack_per_minute(&self) -> Option<f64> {
        let (attack, _) = self.garbage.filter(|_| self.length_us() > 0)?;
        Some(f64::from(attack) * 60e6 / self.length_us() as f64)
    }

    pub(super) fn time_to_goal_s(&self) -> Option<f64> {
        self.ended_by(Reason::Goal)
            .then(|| self.length_us() as f64 / 1e6)
    }
}

impl Summary for BlocksSummary {
    fn follow(&mut self, record: &GameRecord) {
        self.manipulation.follow(record);
        match record {
            GameRecord::Piece(piece) => {
                self.dealt[piece.piece as usize] += u32::from(!piece.from_hold);
                let number = (piece.t_us / 1_000_000) as usize / BIN_S;
                let bin = self.bins.entry(number).or_default();
                bin.pieces += 1;
                bin.pile_height += piece.pile_height;
                bin.bumpiness += piece.bumpiness;
                bin.holes += piece.holes;
                bin.closed_holes += piece.closed_holes;
            }
            GameRecord::Speed(speed) => {
                let first = self
                    .speeds
                    .filter(|_| speed.t_us > 0)
                    .map(|(first, _)| first);
                self.speeds = Some((first.unwrap_or(speed.ms_per_row), speed.ms_per_row));
            }
            GameRecord::Lock(lock) => {
                if let Some((attack, _)) = &mut self.garbage {
                    *attack = attack.saturating_add(lock.attack.unwrap_or(0));
                }
            }
            GameRecord::Incoming { rows, .. } => {
                if let Some((_, received)) = &mut self.garbage {
                    *received = received.saturating_add(*rows);
                }
            }
            GameRecord::Restart { t_us } => {
                self.restarts += 1;
                self.first_top_out_us.get_or_insert(*t_us);
            }
            GameRecord::End(end) => {
                if end.reason == Reason::TopOut {
                    self.first_top_out_us.get_or_insert(end.t_us);
                }
                self.end = Some(end.clone());
            }
            _ => {}
        }
    }

    fn dealer(&self) -> Option<&str> {
        Some(&self.dealer)
    }

    fn board_width(&self) -> Option<u8> {
        Some(self.width)
    }

    fn notes(&self) -> Option<Vec<(String, Kind)>> {
        let Manipulation { spec, notes, .. } = &self.manipulation;
        spec.is_none().then(|| notes.kinds())
    }

    fn script_error(&self) -> Option<&str> {
        self.manipulation.script_error.as_deref()
    }
}

columns!(TOTALS of row: BlocksSummary {
    /// The rows cleared in the game. Empty for Gomoku, and if no end was read.
    lines: Integer = row.lines();
    /// The pieces locked in the game. Empty for Gomoku, and if no end was read.
    pieces: Integer = row.end.as_ref().and_then(|end| end.pieces);
    /// The points at the game's end. Empty for Gomoku, and if no end was read.
    score: Integer = row.score();
});

columns!(GOAL_AND_TOP_OUTS of row: BlocksSummary {
    /// The rows to clear, at which the game ends with the `reason` `goal`. Empty if the game has no
    /// such goal.
    line_goal: Integer = row.line_goal;
    /// When the pile first reached the top, on the game's clock. Empty if it never did.
    first_top_out_us: Integer "us" = row.first_top_out_us;
    /// How often a top-out reset the board. Empty for Gomoku.
    restarts: Integer = row.restarts;
    /// The time in which a piece fell one row at the game's start. Empty for Gomoku.
    start_ms_per_row: Number "ms" = row.speeds.map(|(first, _)| first);
    /// The time in which a piece fell one row at the game's end. Empty for Gomoku, and if no end
    /// was read.
    end_ms_per_row: Number "ms" = row.end.as_ref().and(row.speeds).map(|(_, last)| last);
    /// How versus in Blocks went for the participant: `win`, `draw`, `loss`, or `undecided` if it
    /// ended with no top-out. Empty without an opponent in Blocks, and if no end was read.
    versus_result: Text = row.result().map(|result| match result {
        GameResult::Win => "win",
        GameResult::Draw => "draw",
        GameResult::Loss => "loss",
        GameResult::Undecided => "undecided",
    });
    /// The computer's level in Blocks. Empty without a computer opponent in Blocks.
    versus_level: Integer = row.opponent.as_ref().and_then(BlocksOpponent::level);
    /// The revision of the computer opponent in Blocks. Revisions may differ in strength. Empty
    /// without a computer opponent in Blocks.
    versus_revision: Integer = row.opponent.as_ref().and_then(BlocksOpponent::revision);
    /// The rows of garbage that the game's clears sent or cancelled. Empty if the game has no garbage.
    attack_rows: Integer = row.garbage.map(|(attack, _)| attack);
    /// The rows of garbage that came to wait in the game, whether or not they rose. Empty if the
    /// game has no garbage.
    garbage_received: Integer = row.garbage.map(|(_, received)| received);
});
