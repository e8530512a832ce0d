//! One recorded game on the platform's clock, played by keys or by the bot.

use std::time::Duration;

use fourfive_blocks::{Action, Autopilot, Bindings, Event, Game, RulesError, Weights};
use fourfive_study::log::{Header, OpponentRecord, Recording};

use super::clock::Clock;
use crate::{
    platform::{KeyEvent, TouchEvent},
    screens::{blocks::feedback::Feedback, touch::TouchControls},
};

/// The time that each number of a countdown is shown.
const BEAT: Duration = Duration::from_millis(500);
const BEATS: u32 = 3;
/// The bot's time between taps, on the game's clock, when gravity allows as much.
const BOT_TAP: Duration = Duration::from_millis(80);
/// The most that the bot catches up at once, so that a slow machine stays responsive.
const BOT_TAPS_AT_ONCE: usize = 200;
/// A running game is woken every second. After this long without, nobody has seen it, as when the
/// computer has slept.
const STALL: Duration = Duration::from_secs(3);

pub(super) struct Round {
    pub(super) recording: Recording,
    pub(super) feedback: Feedback,
    pub(super) opponent_feedback: Feedback,
    /// All that a person's game has done, and a friend's, for their reviews.
    pub(super) events: [Vec<Event>; 2],
    pub(super) keys: Bindings,
    /// Those of a second person at the keyboard.
    pub(super) friend_keys: Option<Bindings>,
    pub(super) controls: TouchControls,
    /// Whether a key has reached the game.
    pub(super) was_steered: bool,
    /// `None` during a pause.
    clock: Option<Clock>,
    rate: u32,
    counts_down: bool,
    /// The platform's time at the last advance.
    now: Duration,
    /// The keys that the game knows to be down.
    held: Vec<String>,
    /// Keys that went down while the clock stood, and count once it runs.
    early: Vec<KeyEvent>,
    /// With the time of its next tap.
    bot: Option<(Autopilot, Duration)>,
}

impl Round {
    pub(super) fn start(
        header: Header,
        bot: bool,
        friend_keys: Option<Bindings>,
        now: Duration,
    ) -> Result<Self, RulesError> {
        let blocks = header.blocks().expect("a round is a game of Blocks");
        let timed = blocks.rules.line_goal.is_some()
            || blocks.rules.time_limit.is_some()
            || blocks.has_garbage();
        let feedback = |is_bot| Feedback::new(is_bot, blocks.opponent.is_some());
        let mut round = Self {
            keys: blocks.keys.clone(),
            friend_keys,
            feedback: feedback(bot),
            opponent_feedback: feedback(
                blocks
                    .opponent
                    .as_ref()
                    .is_some_and(|it| it.level().is_some()),
            ),
            events: Default::default(),
            recording: Recording::start(header)?,
            controls: TouchControls::default(),
            was_steered: false,
            clock: None,
            rate: Clock::REAL_TIME,
            counts_down: timed && !bot,
            now,
            held: Vec::new(),
            early: Vec::new(),
            bot: bot.then(|| (Autopilot::new(Weights::BCTS), BOT_TAP)),
        };
        round.start_clock();
        round.observe(None);
        Ok(round)
    }

    pub(super) fn game(&self) -> &Game {
        self.recording.game()
    }

    /// What the key with this W3C code does, for either person.
    pub(super) fn action(&self, code: &str) -> Option<Action> {
        self.keys
            .action(code)
            .or_else(|| self.friend_keys.as_ref()?.action(code))
    }

    pub(super) const fn is_paused(&self) -> bool {
        self.clock.is_none()
    }

    pub(super) fn is_running(&self) -> bool {
        !self.is_paused() && self.game().ended().is_none()
    }

    /// The number that the countdown shows.
    pub(super) fn count(&self) -> Option<u32> {
        let wait = self.clock?.wait(self.now);
        Some(wait.as_nanos().div_ceil(BEAT.as_nanos()) as u32).filter(|count| *count > 0)
    }

    /// In quarters of real time.
    pub(super) const fn rate(&self) -> u32 {
        self.rate
    }

    pub(super) fn set_rate(&mut self, rate: u32, now: Duration) {
        self.advance(now);
        self.rate = rate;
        if !self.is_paused() {
            self.start_clock();
        }
    }

    fn start_clock(&mut self) {
        let wait = if self.counts_down {
            BEAT * BEATS
        } else {
            Duration::ZERO
        };
        self.clock = Some(Clock::new(self.now + wait, self.game().now(), self.rate));
    }

    pub(super) fn advance(&mut self, now: Duration) {
        if self.bot.is_none() && self.now + STALL < now {
            self.interrupt(self.now);
        }
        self.now = self.now.max(now);
        let Some(clock) = self.clock.filter(|_| self.count().is_none()) else {
            return;
        };
        for key in std::mem::take(&mut self.early) {
            self.apply(&key.code, true, self.game().now(), key.clock);
        }
        let to = clock.read(self.now);
        for _ in 0..BOT_TAPS_AT_ONCE {
            if !self.tap_for_bot(to) {
                self.recording.advance(to);
                return self.observe(None);
            }
        }
        self.start_clock();
    }

    /// Lets the bot act if it is due to by `to`, and says whether it was.
    fn tap_for_bot(&mut self, to: Duration) -> bool {
        let ended = self.game().ended().is_some();
        let Some((bot, due)) = self.bot.as_mut().filter(|(_, due)| *due <= to && !ended) else {
            return false;
        };
        self.recording.advance(*due);
        let game = self.recording.game();
        let action = bot.next_input(game);
        *due += if game.rules().lock_delay.is_zero() {
            BOT_TAP.min(game.time_per_row() / 4)
        } else {
            BOT_TAP
        };
        let code = action.and_then(|action| self.keys.keys(action).next().map(str::to_owned));
        self.observe(None);
        if let Some(code) = code {
            for down in [true, false] {
                self.apply(&code, down, self.game().now(), "bot");
            }
        }
        // Nothing is kept of a game that may go on for days.
        self.recording.take_text();
        true
    }

    /// Takes a bound key. A release counts while the clock stands too, or the key would stick.
    pub(super) fn key(&mut self, key: &KeyEvent) {
        self.advance(key.at);
        self.early.retain(|early| early.code != key.code);
        let clock = self.clock.filter(|_| self.count().is_none());
        let counts_early =
            (self.action(&key.code)).is_some_and(|it| self.game().rules().counts_early(it));
        if clock.is_some() || !key.down {
            let moved = clock.map_or(self.game().now(), |clock| clock.read(key.at));
            self.apply(&key.code, key.down, moved, key.clock);
        } else if counts_early {
            self.early.push(key.clone());
        }
    }

    pub(super) fn touch(&mut self, touch: &TouchEvent) {
        self.advance(touch.at);
        let game = self.is_running().then_some(self.recording.game());
        self.controls.touch(touch, game);
        while let Some(key) = self.controls.next_key(Some(self.recording.game())) {
            self.key(&key);
        }
    }

    fn apply(&mut self, code: &str, down: bool, moved: Duration, clock: &str) {
        if self.held.iter().any(|held| held == code) == down {
            return;
        }
        self.held.retain(|held| held != code);
        self.held.extend(down.then(|| code.to_owned()));
        self.was_steered = true;
        match self.friend_keys.as_ref().and_then(|keys| keys.action(code)) {
            Some(action) => self
                .recording
                .opponent_act(OpponentRecord::Key { action, down }),
            None => self.recording.key(code, down, moved, clock),
        }
        self.observe(self.action(code).filter(|_| down));
    }

    fn observe(&mut self, pressed: Option<Action>) {
        let events = self.recording.take_events();
        if self.bot.is_none() {
            self.events[0].extend_from_slice(&events);
        }
        self.feedback
            .observe(self.recording.game(), events, pressed);
        let events = self.recording.take_opponent_events();
        if self.friend_keys.is_some() {
            self.events[1].extend_from_slice(&events);
        }
        if let Some(game) = self.recording.opponent() {
            self.opponent_feedback.observe(game, events, pressed);
        }
        // A friend is heard too, but the game has one ending.
        let is_heard = self.friend_keys.is_some() && self.game().ended().is_none();
        let theirs = self.opponent_feedback.sounds.drain(..);
        self.feedback.sounds.extend(theirs.filter(|_| is_heard));
    }

    pub(super) fn set_paused(&mut self, on: bool, now: Duration) {
        self.advance(now);
        if self.game().ended().is_none() && on != self.is_paused() {
            self.recording.pause(on);
            self.clock = None;
            if !on {
                self.start_clock();
            }
        }
    }

    /// Pauses, and lets go of every key, whose release another page or window may get.
    pub(super) fn interrupt(&mut self, now: Duration) {
        self.set_paused(true, now);
        self.early.clear();
        self.controls = TouchControls::default();
        for code in self.held.clone() {
            self.apply(&code, false, self.game().now(), "focus");
        }
    }

    /// When the game, or a timer that shows every `tick`, next changes on the platform's clock.
    pub(super) fn deadline(&self, tick: Duration) -> Option<Duration> {
        let (clock, game) = (self.clock?, self.game());
        if let Some(count) = self.count() {
            return Some(self.now + clock.wait(self.now) - BEAT * (count - 1));
        }
        let ticks = (game.now().as_nanos() / tick.as_nanos()) as u32;
        let next = self.recording.next_change()?.min(tick * (ticks + 1));
        Some(clock.when(self.bot.as_ref().map_or(next, |(_, due)| next.min(*due))))
    }
}
