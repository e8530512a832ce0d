//! How the inputs of Blocks become derived records.

use std::{collections::VecDeque, time::Duration};

use fourfive_blocks::{Action, Event, EventKind, Game, Input, Lock, RulesError};

use super::{BlocksHeader, LockRecord, PieceRecord, SpeedRecord};
use crate::{
    jsonl::micros,
    task::{End, GameRecord, TaskPlay},
};

/// A game of Blocks under way.
pub struct BlocksPlay {
    pub(super) header: BlocksHeader,
    pub(super) game: Game,
    /// Those that the game has reported, and that have not been made records yet.
    events: VecDeque<Event>,
    /// The one behind the last derived record.
    pub(crate) event: Option<Event>,
    last_clear: Option<(Duration, Lock)>,
    last_restart: Option<Duration>,
}

impl TaskPlay for BlocksPlay {
    fn now(&self) -> Duration {
        self.game.now()
    }

    fn next_change(&self) -> Option<Duration> {
        self.game.next_change()
    }

    fn advance(&mut self, to: Duration) {
        self.game.advance(to);
    }

    fn action(&self, code: &str) -> Option<Action> {
        self.header.keys.action(code)
    }

    fn apply(&mut self, input: &GameRecord, paused: bool) -> Result<(), String> {
        match *input {
            GameRecord::Key(ref key) => {
                // A release counts during a pause too, or the key would stick.
                if let Some(action) = key.action.filter(|_| !(paused && key.down)) {
                    let down = key.down;
                    self.game.apply(Input { action, down }, self.now());
                }
            }
            GameRecord::Steer { .. } if !self.header.steerable => {
                return Err("the game is steered, but its header does not say steerable".into());
            }
            GameRecord::Steer { command, .. } => {
                let steered = self.game.steer(command, self.now());
                steered.map_err(|error| format!("the command's {error}"))?;
            }
            GameRecord::Withdraw { t_us } => self.game.withdraw(Duration::from_micros(t_us)),
            GameRecord::Move(_) | GameRecord::Resign { .. } => {
                return Err("a game of Blocks has a record of Gomoku".into());
            }
            _ => {}
        }
        Ok(())
    }

    fn next_derived(&mut self) -> Option<GameRecord> {
        if self.events.is_empty() {
            self.events = self.game.take_events().into();
        }
        while let Some(event) = self.events.pop_front() {
            match &event.kind {
                EventKind::Lock(lock) if !lock.rows.is_empty() => {
                    self.last_clear = Some((event.at, lock.clone()));
                }
                EventKind::Restart => self.last_restart = Some(event.at),
                _ => {}
            }
            if let Some(record) = self.derive(&event) {
                self.event = Some(event);
                return Some(record);
            }
        }
        None
    }
}

impl BlocksPlay {
    pub(crate) fn new(header: &BlocksHeader, seed: u64) -> Result<Self, RulesError> {
        Ok(Self {
            game: Game::new(header.rules.clone(), &header.dealer_settings, seed)?,
            header: header.clone(),
            events: VecDeque::new(),
            event: None,
            last_clear: None,
            last_restart: None,
        })
    }

    pub(in crate::task) fn start(header: &BlocksHeader, seed: u64) -> Result<Self, String> {
        let (said, set) = (&header.dealer, header.dealer_settings.name());
        if said != set {
            return Err(format!(
                "dealer is {said:?}, but dealer_settings are those of {set:?}"
            ));
        }
        Self::new(header, seed).map_err(|error| format!("the header's {error}"))
    }

    /// The game as it stands.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// The last lock that cleared rows, and its time on the game's clock.
    pub const fn last_clear(&self) -> Option<&(Duration, Lock)> {
        self.last_clear.as_ref()
    }

    /// When a top-out last emptied the board, on the game's clock.
    pub const fn last_restart(&self) -> Option<Duration> {
        self.last_restart
    }

    fn derive(&self, event: &Event) -> Option<GameRecord> {
        let (game, t_us) = (&self.game, micros(event.at));
        Some(match event.kind {
            EventKind::Speed(per_row) => GameRecord::Speed(SpeedRecord {
                t_us,
                ms_per_row: micros(per_row) as f64 / 1000.0,
            }),
            EventKind::Piece {
                deal,
                from_hold,
                ref grid,
                lines,
                ..
            } => {
                let board = grid.board();
                GameRecord::Piece(PieceRecord {
                    t_us,
                    piece: deal.piece,
                    lines,
                    pile_height: board.pile_height(),
                    bumpiness: board.bumpiness(),
                    holes: board.holes(),
                    closed_holes: board.closed_holes(),
                    fits: board.fits(),
                    fallback: deal.fell_back,
                    from_hold,
                    grid: grid.text_rows(game.rules().height),
                })
            }
            EventKind::Lock(ref lock) => GameRecord::Lock(LockRecord {
                t_us,
                piece: lock.placement.piece(),
                orientation: lock.placement.orientation(),
                cells: lock
                    .placement
                    .cells()
                    .map(|cell| [cell.x as u8 + 1, cell.y as u8 + 1]),
                cleared: lock.rows.len() as u32,
                rows: lock.rows.iter().map(|y| y + 1).collect(),
                spin: lock.spin,
                combo: lock.combo,
                back_to_back: lock.back_to_back,
                perfect_clear: lock.perfect_clear,
                points: lock.points,
                score: lock.score,
            }),
            EventKind::Restart => GameRecord::Restart { t_us },
            EventKind::End(reason) => GameRecord::End(End {
                t_us,
                reason: reason.into(),
                lines: Some(game.lines()),
                pieces: Some(game.pieces()),
                score: Some(game.score()),
                result: None,
                moves: None,
            }),
            _ => return None,
        })
    }
}
