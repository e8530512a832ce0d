//! How the inputs of Gomoku become records, and what its rules allow in a log.

use std::time::Duration;

use fourfive_gomoku::{Colour, Game, IllegalMove, Outcome, Point, Request};

use super::{GomokuHeader, GomokuSetup, MoveRecord, Mover};
use crate::{
    Input,
    jsonl::micros,
    task::{End, GameRecord, GameResult, Reason, ScriptUse, TaskPlay, difference},
};

const RESULT_SHOWN: Duration = Duration::from_secs(3);

/// A game of Gomoku between a participant and the computer, with its clock.
#[derive(Clone, Debug)]
pub struct GomokuPlay {
    setup: GomokuSetup,
    game: Game,
    now: Duration,
    /// When the last move was made, or zero.
    turn_began: Duration,
    seed: u64,
    end: Option<End>,
    end_handed_over: bool,
}

impl TaskPlay for GomokuPlay {
    fn now(&self) -> Duration {
        self.now
    }

    fn next_change(&self) -> Option<Duration> {
        self.setup.time_limit().filter(|_| self.end.is_none())
    }

    fn advance(&mut self, to: Duration) {
        match self.next_change() {
            Some(limit) if limit <= to => {
                self.now = limit;
                self.finish(Reason::Time, GameResult::Undecided);
            }
            _ if self.end.is_none() => self.now = self.now.max(to),
            _ => {}
        }
    }

    fn record_of(&self, input: &Input) -> Option<GameRecord> {
        let record = |point| self.move_record(point).ok().map(GameRecord::Move);
        match (input, self.to_move()?) {
            (&Input::Stone(point), Mover::Participant) => record(point),
            // Asking again would bring the same reply, so an illegal one gives up as none does.
            (&Input::ComputerMove(point), Mover::Computer) => {
                let t_us = micros(self.now);
                point.and_then(record).or(Some(GameRecord::Resign { t_us }))
            }
            _ => None,
        }
    }

    fn apply(&mut self, input: &GameRecord, paused: bool) -> Result<(), String> {
        match input {
            GameRecord::Move(_) | GameRecord::Resign { .. } if paused => {
                return Err("a turn is taken during a pause".into());
            }
            GameRecord::Move(logged) => {
                let illegal = |why| format!("move {} is illegal: {why}", logged.number);
                let replayed = self.move_record(logged.point).map_err(illegal)?;
                if replayed != *logged {
                    return Err(difference(input, &GameRecord::Move(replayed)));
                }
                self.game.play(logged.point).map_err(illegal)?;
                self.turn_began = self.now;
                self.judge();
            }
            GameRecord::Resign { .. } if self.to_move() != Some(Mover::Computer) => {
                return Err("the computer resigns out of turn".into());
            }
            GameRecord::Resign { .. } => self.finish(Reason::NoMove, GameResult::Win),
            GameRecord::Steer { .. } => return Err("a game of Gomoku cannot be steered".into()),
            GameRecord::Script { .. } => return Err("a game of Gomoku has no script".into()),
            GameRecord::Cut { .. } => self.finish(Reason::Cut, GameResult::Undecided),
            GameRecord::Withdraw { .. } => self.finish(Reason::Withdrawn, GameResult::Undecided),
            _ => {}
        }
        Ok(())
    }

    fn next_derived(&mut self) -> Option<GameRecord> {
        let end = self.end.clone().filter(|_| !self.end_handed_over)?;
        self.end_handed_over = true;
        Some(GameRecord::End(end))
    }

    fn request(&self) -> Option<Request> {
        (self.to_move()? == Mover::Computer).then(|| Request::Move {
            game: self.game.clone(),
            level: self.setup.level,
            seed: self.seed.wrapping_add(self.game.moves().len() as u64),
        })
    }

    fn result_shown(&self) -> Option<Duration> {
        Some(RESULT_SHOWN)
    }
}

impl GomokuPlay {
    pub(in crate::task) fn start(
        header: &GomokuHeader,
        seed: u64,
        _: ScriptUse,
    ) -> Result<Self, String> {
        let setup = header.rules;
        Ok(Self {
            setup,
            game: Game::with_rule(setup.size, setup.rule),
            now: Duration::ZERO,
            turn_began: Duration::ZERO,
            seed,
            end: None,
            end_handed_over: false,
        })
    }

    /// Its settings.
    pub const fn setup(&self) -> &GomokuSetup {
        &self.setup
    }

    /// The stones.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// The time on its clock.
    pub const fn now(&self) -> Duration {
        self.now
    }

    /// Whose turn it is; `None` once it has ended.
    pub fn to_move(&self) -> Option<Mover> {
        let colour = self.game.to_move().filter(|_| self.end.is_none())?;
        Some(self.player_of(colour))
    }

    /// How it went, once it has ended.
    pub fn result(&self) -> Option<GameResult> {
        self.end.as_ref()?.result
    }

    fn player_of(&self, colour: Colour) -> Mover {
        if colour == self.setup.colour {
            Mover::Participant
        } else {
            Mover::Computer
        }
    }

    /// The record of a stone that the side to move puts on `point` now.
    fn move_record(&self, point: Point) -> Result<MoveRecord, IllegalMove> {
        let colour = self.game.to_move().filter(|_| self.end.is_none());
        let (colour, mut after) = (colour.ok_or(IllegalMove::GameOver)?, self.game.clone());
        after.play(point)?;
        Ok(MoveRecord {
            t_us: micros(self.now),
            number: after.moves().len() as u32,
            by: self.player_of(colour),
            colour,
            point,
            think_us: micros(self.now - self.turn_began),
            grid: grid(&after),
        })
    }

    fn judge(&mut self) {
        let won_by = |winner| match self.player_of(winner) {
            Mover::Participant => GameResult::Win,
            Mover::Computer => GameResult::Loss,
        };
        let (reason, result) = match self.game.outcome() {
            Some(Outcome::Win { winner, .. }) => (Reason::Five, won_by(*winner)),
            Some(Outcome::Draw) => (Reason::FullBoard, GameResult::Draw),
            None if self.black_is_stuck() => (Reason::NoMove, won_by(Colour::White)),
            None => return,
        };
        self.finish(reason, result);
    }

    /// Renju may forbid Black every point that is left.
    fn black_is_stuck(&self) -> bool {
        let (mut trial, mut points) = (self.game.clone(), self.setup.size.points());
        trial.to_move() == Some(Colour::Black) && points.all(|point| trial.play(point).is_err())
    }

    fn finish(&mut self, reason: Reason, result: GameResult) {
        self.end.get_or_insert(End {
            t_us: micros(self.now),
            reason,
            lines: None,
            pieces: None,
            score: None,
            result: Some(result),
            moves: Some(self.game.moves().len() as u32),
        });
    }
}

/// A string per row, top first.
fn grid(game: &Game) -> Vec<String> {
    let board = game.board();
    let letter = |point| match board.stone(point) {
        Some(Colour::Black) => 'B',
        Some(Colour::White) => 'W',
        None => '.',
    };
    let letters: Vec<char> = board.size().points().map(letter).collect();
    let rows = letters.chunks(board.size().lines().into());
    rows.rev().map(String::from_iter).collect()
}
