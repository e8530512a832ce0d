//! A logged game of Gomoku, as its moves.

use std::time::Duration;

use fourfive_gomoku::Game;

use super::{GomokuPlay, GomokuSetup, MoveRecord};
use crate::{
    jsonl::micros,
    task::{GameRecord, GameResult, TaskPlayback},
};

/// The moves of a game of Gomoku.
pub struct GomokuPlayback {
    /// Its settings.
    pub setup: GomokuSetup,
    /// Its moves, in order.
    pub moves: Vec<MoveRecord>,
    /// How it went, if its log runs to the end.
    pub result: Option<GameResult>,
}

impl GomokuPlayback {
    /// The moves up to and at `time`.
    pub fn played(&self, time: Duration) -> &[MoveRecord] {
        &self.moves[..self
            .moves
            .partition_point(|record| record.t_us <= micros(time))]
    }

    /// The game after those moves.
    pub fn game(&self, time: Duration) -> Game {
        let mut game = Game::with_rule(self.setup.size, self.setup.rule);
        for record in self.played(time) {
            game.play(record.point).expect("each move was verified");
        }
        game
    }
}

impl From<GomokuPlay> for GomokuPlayback {
    fn from(play: GomokuPlay) -> Self {
        Self {
            setup: *play.setup(),
            moves: Vec::new(),
            result: None,
        }
    }
}

impl TaskPlayback for GomokuPlayback {
    fn follow(&mut self, record: &GameRecord, _: Duration) {
        match record {
            GameRecord::Move(record) => self.moves.push(record.clone()),
            GameRecord::End(end) => self.result = end.result,
            _ => {}
        }
    }
}
