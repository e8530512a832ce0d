//! A seat in a room of Blocks. The player's own game runs here, and the server hears of it.

use std::{rc::Rc, time::Duration};

use fourfive_blocks::{Action, Event, Game, Input};
use fourfive_protocol::{
    BlocksReport, BlocksState, COUNTDOWN, Deed, Handling, PlayState, RoomCode, RoomTarget,
    SeatSecret, Step, ToRoom, Track,
};

use super::{
    Network, Trouble,
    connection::{Connection, Received},
};

/// The least time between two reports, which keeps within the server's 20 a second.
const BUSY: Duration = Duration::from_millis(60);
/// The most, while a game runs and while none does.
const QUIET: Duration = Duration::from_millis(120);
const IDLE: Duration = Duration::from_millis(500);
/// The game stands if the room has been silent for this long, or nobody has advanced it.
const SILENCE: Duration = Duration::from_secs(3);
const STALL: Duration = Duration::from_secs(1);

/// Keeps a player's game and seat through breaks of the connection. It reads no clock.
pub struct BlocksClient {
    connection: Connection,
    network: Rc<dyn Network>,
    state: Option<Box<BlocksState>>,
    /// The player's game and the opponent's.
    tracks: Option<[Track; 2]>,
    ready: Option<Handling>,
    resigns: bool,
    /// The run that was last counted down to, and what is left of that.
    countdown: (u32, Duration),
    /// The keys that are down, and those that the game knows to be.
    pressed: Vec<Action>,
    held: Vec<Action>,
    now: Duration,
    heard_at: Duration,
    reported_at: Duration,
}

impl BlocksClient {
    /// Connects at the first [`Self::advance`].
    pub fn new(
        network: Rc<dyn Network>,
        url: String,
        secret: SeatSecret,
        door: RoomTarget,
    ) -> Self {
        Self {
            connection: Connection::new(Rc::clone(&network), url, secret, door),
            network,
            state: None,
            tracks: None,
            ready: None,
            resigns: false,
            countdown: (0, Duration::ZERO),
            pressed: Vec::new(),
            held: Vec::new(),
            now: Duration::ZERO,
            heard_at: Duration::ZERO,
            reported_at: Duration::ZERO,
        }
    }

    /// What the room last said.
    pub fn state(&self) -> Option<&BlocksState> {
        self.state.as_deref()
    }

    /// What it said of the latest game.
    pub fn play(&self) -> Option<&PlayState> {
        self.state()?.play.as_ref()
    }

    /// The player's game, and the opponent's as far as it is known.
    pub const fn tracks(&self) -> Option<&[Track; 2]> {
        self.tracks.as_ref()
    }

    /// What those have done since the last call.
    pub fn take_events(&mut self) -> Option<[(&Game, Vec<Event>); 2]> {
        Some(self.tracks.as_mut()?.each_mut().map(|track| {
            let events = track.game.take_events();
            (&track.game, events)
        }))
    }

    /// What proves the seat to be the player's.
    pub const fn secret(&self) -> &SeatSecret {
        &self.connection.secret
    }

    /// The room's code, unless it is still being made.
    pub const fn code(&self) -> Option<&RoomCode> {
        self.connection.door.code()
    }

    /// Why the connection is down, from a break until the room is heard from again.
    pub const fn trouble(&self) -> Option<&Trouble> {
        self.connection.trouble.as_ref()
    }

    /// Whether nothing but [`Self::reconnect`] will try again.
    pub const fn has_given_up(&self) -> bool {
        self.connection.has_given_up()
    }

    /// Makes a new connection, for the seat of another `secret` if one is given.
    pub fn reconnect(&mut self, secret: Option<SeatSecret>) {
        if let Some(secret) = secret {
            (self.connection.secret, self.state, self.tracks) = (secret, None, None);
        }
        self.connection.connect(self.now);
    }

    /// Whether the player has said that they are ready for the next game.
    pub const fn is_ready(&self) -> bool {
        self.ready.is_some()
    }

    /// Says so, with their handling, or takes it back.
    pub const fn set_ready(&mut self, handling: Option<Handling>) {
        self.ready = handling;
    }

    /// Gives up the game, and tells the room at once.
    pub fn resign(&mut self) {
        self.resigns = true;
        self.report();
    }

    /// Whether the game neither waits for a player nor is over.
    pub fn is_on(&self) -> bool {
        self.play().is_some_and(|play| play.run.is_some())
            && self.trouble().is_none()
            && self.now < self.heard_at + SILENCE
            && !self.resigns
    }

    /// What is left of the countdown, while there is one.
    pub fn countdown(&self) -> Option<Duration> {
        Some(self.countdown.1).filter(|left| self.is_on() && !left.is_zero())
    }

    fn running_track(&mut self) -> Option<&mut Track> {
        let is_running = self.is_on() && self.countdown.1.is_zero();
        let own = &mut self.tracks.as_mut()?[0];
        (is_running && own.game.ended().is_none()).then_some(own)
    }

    /// Applies a key at once. While the game stands, only one that
    /// [counts early](fourfive_blocks::Rules::counts_early) is kept for afterwards.
    pub fn key(&mut self, input: Input, at: Duration) {
        self.pass_time(at);
        self.pressed.retain(|action| *action != input.action);
        let handling = self.ready.or(self.play().map(|play| play.handling[0]));
        let counts_early = handling.is_some_and(|it| it.rules().counts_early(input.action));
        if input.down && (counts_early || self.running_track().is_some()) {
            self.pressed.push(input.action);
        }
        self.catch_up();
    }

    /// Tells a running game of the keys that have moved, and of the garbage that has come.
    fn catch_up(&mut self) {
        let sent = self
            .tracks
            .as_ref()
            .map_or(0, |[_, theirs]| theirs.game.sent());
        let (pressed, held) = (self.pressed.clone(), self.held.clone());
        let Some(track) = self.running_track() else {
            return;
        };
        for &action in Action::ALL {
            let down = pressed.contains(&action);
            if down != held.contains(&action) {
                let (at, deed) = (track.game.now(), Deed::Key(Input { action, down }));
                track.push(Step { at, deed });
            }
        }
        track.take(sent.saturating_sub(track.game.received()));
        self.held = pressed;
    }

    fn pass_time(&mut self, now: Duration) {
        let micros = now.saturating_sub(self.now).as_micros() as u64;
        let mut elapsed = Duration::from_micros(micros);
        self.now += elapsed;
        if elapsed > STALL || !self.is_on() || self.network.is_hidden() {
            return;
        }
        let counted = elapsed.min(self.countdown.1);
        (self.countdown.1, elapsed) = (self.countdown.1 - counted, elapsed - counted);
        if let Some(track) = self.running_track() {
            track.game.advance(track.game.now() + elapsed);
        }
    }

    /// Lets time pass, takes in what the room has said, and reports to it. Returns whether the
    /// games were made anew, so that their events tell of the past.
    pub fn advance(&mut self, now: Duration) -> bool {
        self.pass_time(now);
        let mut is_anew = false;
        while let Some(received) = self.connection.receive(self.now) {
            if let Received::Blocks(state) = received {
                is_anew |= self.follow(state);
            }
        }
        self.catch_up();
        if self.report_at() <= self.now && !self.network.is_hidden() {
            self.report();
        }
        is_anew
    }

    fn follow(&mut self, state: Box<BlocksState>) -> bool {
        self.heard_at = self.now;
        let before = self.state.replace(state);
        let Some((game, play)) = self
            .state
            .as_ref()
            .and_then(|it| Some((it.game, it.play.as_ref()?)))
        else {
            return false;
        };
        if before.as_ref().is_none_or(|before| before.game != game) {
            (self.tracks, self.ready, self.resigns) = (None, None, false);
            self.countdown = (0, Duration::ZERO);
        }
        let was_paused = before
            .as_ref()
            .and_then(|it| it.play.as_ref()?.run)
            .is_none();
        if let Some(run) = play
            .run
            .filter(|run| was_paused || *run != self.countdown.0)
        {
            self.countdown = (run, COUNTDOWN);
        }
        let edition = before
            .and_then(|before| before.play)
            .map(|before| before.edition);
        let [own, theirs] = self
            .tracks
            .take()
            .map_or([None, None], |tracks| tracks.map(Some));
        // Steps that go on from the server's are kept, and reported again.
        let own = own.filter(|own| {
            edition == Some(play.edition)
                && own
                    .steps()
                    .starts_with(play.own.as_deref().unwrap_or_default())
        });
        let theirs = theirs.filter(|it| {
            it.steps()
                .get(play.from..)
                .is_some_and(|known| play.theirs.starts_with(known))
        });
        let is_anew = own.is_none() || theirs.is_none();
        let [own_until, their_until] = play.until_us.map(Duration::from_micros);
        let made = |side: usize, steps, until| {
            Track::new(play.handling[side], play.seed.into(), steps, until)
        };
        let own = own.unwrap_or_else(|| {
            let steps = play.own.as_deref().unwrap_or_default();
            self.held = held_after(steps);
            made(0, steps, own_until)
        });
        let mut theirs = theirs.unwrap_or_else(|| made(1, &[], Duration::ZERO));
        let known = theirs.steps().len().checked_sub(play.from);
        if let Some(new) = known.and_then(|known| play.theirs.get(known..)) {
            new.iter().for_each(|step| theirs.push(*step));
            theirs.game.advance(their_until);
        }
        self.tracks = Some([own, theirs]);
        is_anew
    }

    fn unaccepted(&self) -> &[Step] {
        let steps = self.tracks.as_ref().map_or(&[][..], |[own, _]| own.steps());
        let play = self.play().filter(|play| play.ending.is_none());
        play.and_then(|play| steps.get(play.accepted..))
            .unwrap_or_default()
    }

    fn report_at(&self) -> Duration {
        let is_in_play = self.play().is_some_and(|play| play.ending.is_none());
        self.reported_at
            + match (self.unaccepted(), is_in_play) {
                ([_, ..], _) => BUSY,
                ([], true) => QUIET,
                ([], false) => IDLE,
            }
    }

    fn report(&mut self) {
        self.reported_at = self.now;
        let Some(state) = self.state() else { return };
        let (steps, tracks) = (self.unaccepted(), self.tracks.as_ref());
        let is_whole = |_: &_| steps.len() <= BlocksReport::MOST_STEPS;
        let report = BlocksReport {
            game: state.game,
            ready: self.ready,
            resigns: self.resigns,
            edition: self.play().map_or(0, |play| play.edition),
            from: self.play().map_or(0, |play| play.accepted),
            steps: steps
                .iter()
                .take(BlocksReport::MOST_STEPS)
                .copied()
                .collect(),
            until_us: tracks
                .filter(is_whole)
                .map(|[own, _]| own.game.now().as_micros() as u64),
            seen: tracks.map_or(0, |[_, theirs]| theirs.steps().len()),
        };
        self.connection
            .send_if_seated(&ToRoom::Blocks(Box::new(report)));
    }

    /// When to advance at the latest, even if nothing comes.
    pub fn deadline(&self) -> Option<Duration> {
        let own = self
            .tracks
            .as_ref()
            .filter(|_| self.is_on())
            .map(|[own, _]| &own.game);
        let change = own.and_then(|game| {
            Some(self.now + self.countdown.1 + (game.next_change()? - game.now()))
        });
        let report = (!self.has_given_up() && !self.network.is_hidden()).then(|| self.report_at());
        [change, report, self.connection.deadline()]
            .into_iter()
            .flatten()
            .min()
    }
}

/// The keys that are down after `steps`.
fn held_after(steps: &[Step]) -> Vec<Action> {
    let is_down = |key: &Action| {
        let moves = steps.iter().rev().find_map(|step| match step.deed {
            Deed::Key(input) if input.action == *key => Some(input.down),
            _ => None,
        });
        moves == Some(true)
    };
    Action::ALL.iter().copied().filter(is_down).collect()
}
