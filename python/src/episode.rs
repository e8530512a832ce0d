//! One game, stepped by an agent's actions.

use std::time::Duration;

use fourfive_blocks::{Action, EndReason, Game, Input, Rng};
use pyo3::{exceptions::PyRuntimeError, prelude::*};

use crate::{
    bad_value,
    config::{Config, Reward},
    dealer::Failure,
    log_file::LoggedGame,
    sight::{self, Offer, Slot},
};

enum Runner {
    Plain(Box<Game>, Failure),
    Logged(Box<LoggedGame>),
}

/// What a step came to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outcome {
    pub(crate) reward: f64,
    pub(crate) terminated: bool,
    pub(crate) truncated: bool,
    /// Whether the action was a masked placement.
    pub(crate) illegal: bool,
}

pub(crate) struct Episode {
    runner: Runner,
    /// These two make it again, as for a pickle.
    pub(crate) seed: u64,
    pub(crate) actions: Vec<u16>,
    /// If actions are placements, those that can be made now, by their numbers.
    pub(crate) offers: Vec<Offer>,
    pub(crate) last: Outcome,
}

impl Episode {
    pub(crate) fn new(config: &Config, seed: u64) -> PyResult<Self> {
        let runner = match &config.logs {
            Some(folder) => Runner::Logged(LoggedGame::start(config, folder, seed)?.into()),
            None => {
                let failure = Failure::default();
                let game =
                    Game::with_dealer(config.rules.clone(), config.dealer.build(&failure)?, seed);
                Runner::Plain(game.map_err(bad_value)?.into(), failure)
            }
        };
        let mut episode = Self {
            runner,
            seed,
            actions: Vec::new(),
            offers: Vec::new(),
            last: Outcome::default(),
        };
        episode.find_offers(config);
        episode.check_dealer()?;
        Ok(episode)
    }

    /// That of the episode after this one, unless another is given.
    pub(crate) fn next_seed(&self) -> u64 {
        // Apart from the numbers that deal this game's pieces.
        let mut rng = Rng::new(!self.seed);
        u64::from(rng.below(u32::MAX)) << 32 | u64::from(rng.below(u32::MAX))
    }

    pub(crate) fn game(&self) -> &Game {
        match &self.runner {
            Runner::Plain(game, _) => game,
            Runner::Logged(logged) => logged.recording.game(),
        }
    }

    pub(crate) const fn is_over(&self) -> bool {
        self.last.terminated || self.last.truncated
    }

    fn tap(&mut self, action: Action) {
        match &mut self.runner {
            Runner::Plain(game, _) => {
                game.apply(Input::press(action), game.now());
                game.apply(Input::release(action), game.now());
            }
            Runner::Logged(logged) => logged.tap(action),
        }
    }

    fn advance(&mut self, to: Duration) {
        match &mut self.runner {
            Runner::Plain(game, _) => {
                game.advance(to);
                game.take_events();
            }
            Runner::Logged(logged) => {
                logged.recording.advance(to);
                logged.recording.take_events();
            }
        }
    }

    fn total(&self, reward: Reward) -> u64 {
        match reward {
            Reward::Lines => self.game().lines().into(),
            Reward::Score => self.game().score(),
            Reward::Attack => self.game().attack().into(),
        }
    }

    /// `action` is within the action space. After the end it changes nothing.
    pub(crate) fn step(&mut self, config: &Config, action: usize) -> PyResult<()> {
        if self.is_over() {
            self.last.reward = 0.0;
            return Ok(());
        }
        self.actions.push(action as u16);
        let (before, mut illegal) = (self.total(config.reward), false);
        match (
            config.step,
            self.offers
                .binary_search_by_key(&action, |offer| offer.number),
        ) {
            (Some(step), _) => {
                action
                    .checked_sub(1)
                    .into_iter()
                    .for_each(|key| self.tap(Action::ALL[key]));
                self.advance(self.game().now() + step);
            }
            (None, Ok(index)) => self.place(self.offers[index]),
            (None, Err(_)) => illegal = true,
        }
        self.find_offers(config);
        let is_log_full = match &mut self.runner {
            Runner::Logged(logged) => logged.write()?,
            Runner::Plain(..) => false,
        };
        let ended = self.game().ended();
        let is_stuck = config.step.is_none() && self.offers.is_empty();
        let is_out_of_time = ended == Some(EndReason::Time);
        self.last = Outcome {
            reward: (self.total(config.reward) - before) as f64,
            terminated: (ended.is_some() || is_stuck) && !is_out_of_time || illegal,
            truncated: is_out_of_time || is_log_full || self.actions.len() >= config.max_steps,
            illegal,
        };
        if self.is_over() {
            self.offers.clear();
            self.close()?;
        }
        self.check_dealer()
    }

    /// Presses the keys that lead there, and waits for the next piece.
    fn place(&mut self, offer: Offer) {
        if offer.held {
            self.tap(Action::Hold);
        }
        let (game, locked) = (self.game(), self.game().pieces());
        let keys = game
            .falling()
            .and_then(|from| from.keys_to(game.board(), offer.rest));
        keys.into_iter().flatten().for_each(|key| self.tap(key));
        self.tap(Action::HardDrop);
        // Without a hard drop it is pushed down, and locks at the last push or after its delay.
        let is_up = |game: &Game| {
            game.pieces() == locked
                && game
                    .falling()
                    .is_some_and(|at| at.dropped(game.board()) != at)
        };
        while is_up(self.game()) {
            self.tap(Action::SoftDrop);
        }
        if self.game().pieces() == locked {
            self.tap(Action::SoftDrop);
        }
        while let Some(next) = self.game().next_change()
            && (self.game().pieces() == locked || self.game().falling().is_none())
        {
            self.advance(next);
        }
    }

    fn find_offers(&mut self, config: &Config) {
        if config.step.is_none() {
            let game = self.game();
            let other = game
                .held()
                .or_else(|| game.previews().next())
                .filter(|_| game.may_hold());
            let starts = [game.falling(), other.map(|piece| game.rules().spawn(piece))];
            self.offers = sight::offers(config.layout, game.board(), starts);
        }
    }

    fn check_dealer(&self) -> PyResult<()> {
        let cause = match &self.runner {
            _ if self.game().ended() != Some(EndReason::DealerFailed) => return Ok(()),
            Runner::Logged(logged) => logged.recording.script_error(),
            Runner::Plain(_, failure) => failure.get().map(String::as_str),
        };
        Err(PyRuntimeError::new_err(
            cause.unwrap_or("the dealer failed").to_owned(),
        ))
    }

    pub(crate) fn close(&mut self) -> PyResult<()> {
        if let Runner::Logged(logged) = &mut self.runner {
            logged.close()?;
        }
        Ok(())
    }

    pub(crate) fn show(&self, config: &Config, mut slot: Slot<'_>) {
        let (game, layout) = (self.game(), config.layout);
        layout.draw(game.board(), slot.board);
        slot.set_pieces(
            game.falling().map(|at| at.piece()),
            game.held(),
            game.previews(),
        );
        slot.set_status(
            game.may_hold(),
            game.back_to_back(),
            game.combo(),
            game.incoming(),
        );
        self.offers
            .iter()
            .for_each(|offer| slot.marks[offer.number] = 1);
        for cell in game
            .falling()
            .filter(|_| config.step.is_some())
            .iter()
            .flat_map(|at| at.cells())
        {
            if let Some(row) = layout.rows.checked_sub(cell.y as usize + 1) {
                slot.marks[row * layout.width + cell.x as usize] = 1;
            }
        }
    }
}
