//! How the inputs of Blocks become derived records.

use std::{collections::VecDeque, time::Duration};

use fourfive_blocks::{
    Action, Bindings, Brain, DealerSpec, Event, EventKind, Game, Input, Lock, RulesError,
};

use super::{BlocksHeader, DealerChoice, ScriptRecord, opponent::OtherSide, scripted::Scripted};
use crate::{
    jsonl::micros,
    stream::StreamValues,
    task::{GameRecord, ScriptUse, TaskPlay},
};

/// A game of Blocks under way.
pub struct BlocksPlay {
    pub(super) header: BlocksHeader,
    pub(super) game: Game,
    pub(super) other: Option<Box<OtherSide>>,
    script: Option<Scripted>,
    /// The seed of a scripted game until it can begin: with the first pieces in a replay, and
    /// with the first values of its streams in play.
    unbegun: Option<u64>,
    /// What has happened, and has not been handed over yet.
    pending: VecDeque<Pending>,
    /// The one behind the last derived record.
    pub(crate) event: Option<Event>,
    last_clear: Option<(Duration, Lock)>,
    last_restart: Option<Duration>,
    /// Whether the session stopped the game. The rules take that for a withdrawal.
    pub(super) is_cut: bool,
}

enum Pending {
    Event(Event),
    /// A script's result, or what the computer did.
    Input(GameRecord),
}

impl TaskPlay for BlocksPlay {
    fn now(&self) -> Duration {
        self.game.now()
    }

    fn next_change(&self) -> Option<Duration> {
        let theirs = self.other.as_ref().and_then(|other| other.next_change());
        let own = self.game.next_change()?;
        Some(theirs.map_or(own, |theirs| theirs.min(own)))
    }

    fn advance(&mut self, to: Duration) {
        self.begin();
        // A script's results are logged before the step that used them, and the computer looks at
        // its game between steps, so each is taken alone.
        let is_live = self.script.as_ref().is_some_and(Scripted::is_live)
            || self.other.as_ref().is_some_and(|it| it.has_computer());
        while is_live && let Some(next) = self.next_change().filter(|next| *next <= to) {
            self.collect_events();
            self.advance_boards(next);
            let results = self.take_fetched();
            self.pending.extend(results.into_iter().map(Pending::Input));
            if let Some(record) = self.other.as_mut().and_then(|it| it.computers_act()) {
                self.collect_events();
                let applied = self.apply(&record, false);
                applied.expect("the computer only taps and resigns");
                self.pending.push_back(Pending::Input(record));
            }
        }
        self.advance_boards(to);
    }

    fn action(&self, code: &str) -> Option<Action> {
        self.header.keys.action(code)
    }

    fn apply(&mut self, input: &GameRecord, paused: bool) -> Result<(), String> {
        if let GameRecord::Script { result, .. } = input {
            let script = self.script.as_ref();
            return script
                .ok_or("the game's dealer is no script")?
                .supply(result);
        }
        self.begin();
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
            GameRecord::Cut { .. } if self.game.ended().is_none() => {
                self.is_cut = true;
                self.game.withdraw(self.now());
            }
            GameRecord::Withdraw { t_us } => self.game.withdraw(Duration::from_micros(t_us)),
            GameRecord::Opponent { act, .. } => {
                let other = self.other.as_mut().ok_or("the game has no opponent")?;
                other.apply(&mut self.game, act)?;
            }
            GameRecord::Move(_) | GameRecord::Resign { .. } => {
                return Err("a game of Blocks has a record of Gomoku".into());
            }
            _ => {}
        }
        if let Some(other) = &mut self.other {
            let now = self.game.now();
            other.advance(&mut self.game, now);
        }
        Ok(())
    }

    fn set_streams(&mut self, values: &StreamValues) {
        if let Some(script) = &self.script {
            script.set_streams(values);
        }
        self.begin();
    }

    fn take_fetched(&mut self) -> Vec<GameRecord> {
        let t_us = micros(self.now());
        let results = self.script.iter().flat_map(Scripted::take_results);
        results
            .map(|result| GameRecord::Script { t_us, result })
            .collect()
    }

    fn check_fetched(&self, whole_step: bool) -> Result<(), String> {
        let script = self.script.as_ref();
        script.map_or(Ok(()), |script| script.check(whole_step))
    }

    fn next_derived(&mut self) -> Option<GameRecord> {
        self.begin();
        self.collect_events();
        while let Some(pending) = self.pending.pop_front() {
            let event = match pending {
                Pending::Event(event) => event,
                Pending::Input(record) => return Some(record),
            };
            match &event.kind {
                EventKind::Lock(lock) if !lock.rows.is_empty() => {
                    self.last_clear = Some((event.at, lock.clone()));
                }
                EventKind::Restart => self.last_restart = Some(event.at),
                _ => {}
            }
            let notes = self.script.as_ref().map(|script| script.notes(&event.kind));
            if let Some(record) = self.derive(&event, notes.unwrap_or_default()) {
                self.event = Some(event);
                return Some(record);
            }
        }
        None
    }
}

impl BlocksPlay {
    pub(crate) fn new(
        header: &BlocksHeader,
        seed: u64,
        usage: ScriptUse,
    ) -> Result<Self, RulesError> {
        let is_this_engine = header.script_engine.as_deref() == Some(fourfive_script::ENGINE);
        let usage = match usage {
            ScriptUse::Check if !is_this_engine => ScriptUse::Replay,
            usage => usage,
        };
        let source = header.dealer_settings.script();
        let script = source.map(|source| Scripted::new(source, usage));
        let waits = source.is_some_and(|it| usage != ScriptUse::Play || !it.streams.is_empty());
        let unbegun = waits.then_some(seed);
        let dealer = match (&header.dealer_settings, &script) {
            (DealerChoice::BuiltIn(spec), _) => spec.build()?,
            (_, Some(script)) if unbegun.is_none() => Box::new(script.clone()),
            // This game only shows the empty well until `begin` replaces it.
            _ => DealerSpec::GrabBag.build()?,
        };
        let other = |who| OtherSide::new(who, seed, usage == ScriptUse::Play).map(Box::new);
        Ok(Self {
            game: Game::with_dealer(header.rules.clone(), dealer, seed)?,
            other: header.opponent.as_ref().map(other).transpose()?,
            script,
            unbegun,
            header: header.clone(),
            pending: VecDeque::new(),
            event: None,
            last_clear: None,
            last_restart: None,
            is_cut: false,
        })
    }

    pub(in crate::task) fn start(
        header: &BlocksHeader,
        seed: u64,
        usage: ScriptUse,
    ) -> Result<Self, String> {
        let (said, set) = (&header.dealer, header.dealer_settings.name());
        if said != set {
            return Err(format!(
                "dealer is {said:?}, but dealer_settings are those of {set:?}"
            ));
        }
        Self::new(header, seed, usage).map_err(|error| format!("the header's {error}"))
    }

    /// A copy of a logged game, for a reader that drives [the game](Self::game_mut) itself.
    /// It has no opponent, so the reader must also give it the garbage that one sent.
    pub fn copy_of(header: &BlocksHeader, seed: u64) -> Result<Self, RulesError> {
        let mut copy = Self::new(header, seed, ScriptUse::Replay)?;
        copy.other = None;
        Ok(copy)
    }

    /// Gives such a copy a result of its script, from a log that has been verified so far.
    pub fn supply(&mut self, result: &ScriptRecord) {
        if let Some(script) = &self.script {
            let _ = script.supply(result);
        }
    }

    /// The game of such a copy.
    pub fn game_mut(&mut self) -> &mut Game {
        self.begin();
        &mut self.game
    }

    /// Starts a scripted game that waited for what follows its header.
    pub(super) fn begin(&mut self) {
        if let (Some(seed), Some(script)) = (self.unbegun.take(), &self.script) {
            let game = Game::with_dealer(self.header.rules.clone(), Box::new(script.clone()), seed);
            self.game = game.expect("a game with these rules was started before");
        }
    }

    fn advance_boards(&mut self, to: Duration) {
        match &mut self.other {
            Some(other) => other.advance(&mut self.game, to),
            None => self.game.advance(to),
        }
    }

    /// The opponent's game as it stands.
    pub fn opponent(&self) -> Option<&Game> {
        self.other.as_ref().map(|other| &other.game)
    }

    pub(crate) fn take_opponent_events(&mut self) -> Vec<Event> {
        let other = self.other.as_mut();
        other.map_or_else(Vec::new, |other| other.game.take_events())
    }

    pub(crate) fn set_brain(&mut self, brain: Box<dyn Brain>) {
        if let Some(other) = &mut self.other {
            other.set_brain(brain);
        }
    }

    /// Whether garbage can rise in the game.
    pub fn has_garbage(&self) -> bool {
        self.header.has_garbage()
    }

    fn collect_events(&mut self) {
        let events = self.game.take_events();
        self.pending.extend(events.into_iter().map(Pending::Event));
    }

    /// The game as it stands.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// Which key does what.
    pub const fn keys(&self) -> &Bindings {
        &self.header.keys
    }

    /// The last lock that cleared rows, and its time on the game's clock.
    pub const fn last_clear(&self) -> Option<&(Duration, Lock)> {
        self.last_clear.as_ref()
    }

    /// When a top-out last emptied the board, on the game's clock.
    pub const fn last_restart(&self) -> Option<Duration> {
        self.last_restart
    }
}
