//! A game in a room: the screen's commands, and what the player's files keep of it.

use std::{rc::Rc, time::Duration};

use fourfive_client::{Network, RoomClient, RoomEvent};
use fourfive_gomoku::{Colour, Contest, Ending, Phase, Seat};
use fourfive_player::{GomokuState, HeldSeat, PastGame, PlayerFiles, Setup, next_second};
use fourfive_protocol::{
    Proposal, RoomCommand, RoomFault, RoomGame, RoomLink, RoomSetup, RoomState,
};
use fourfive_sound::Effect;

use crate::{
    platform::Platform,
    screens::{
        gomoku::{command::Command, opening},
        rooms::{self, Location, Way},
        words::sentence,
    },
};

pub(crate) struct OnlineGame {
    pub(super) location: Location,
    pub(crate) room: RoomClient,
    network: Rc<dyn Network>,
    /// What the board shows until there is a state.
    blank: Contest,
    /// On the platform's clock.
    now: Duration,
    pub(crate) moved_at: Option<Duration>,
    /// As it is saved.
    held_seat: Option<HeldSeat>,
}

/// What the room has said.
#[derive(Default)]
pub(crate) struct News {
    pub(crate) game_changed: bool,
    /// Why a command was refused, or that a proposal was.
    pub(crate) remark: Option<String>,
}

impl OnlineGame {
    pub(crate) fn new(
        Way {
            location,
            door,
            secret,
        }: Way,
        files: &PlayerFiles,
        network: Rc<dyn Network>,
    ) -> Self {
        let held_seat = files
            .seats(RoomGame::Gomoku)
            .seats
            .into_iter()
            .find(|held_seat| held_seat.secret == secret);
        let mut game = Self {
            room: RoomClient::new(Rc::clone(&network), location.socket_url(), secret, door),
            location,
            network,
            blank: Setup::default().contest(),
            now: Duration::ZERO,
            moved_at: None,
            held_seat,
        };
        let in_play = game
            .held_seat
            .as_ref()
            .is_some_and(|held_seat| held_seat.in_play);
        game.keep_seat(in_play, files);
        game
    }

    pub(crate) fn contest(&self) -> &Contest {
        self.room
            .state()
            .map_or(&self.blank, |state| &state.contest)
    }

    /// The link by which the player came, or that was made here.
    fn own_link(&self) -> Option<RoomLink> {
        Some(self.location.server.link(self.room.code()?.clone()))
    }

    /// The link to share.
    pub(crate) fn link(&self) -> Option<RoomLink> {
        let told = self.room.state()?.link.as_deref();
        Some(self.location.link_to_share(self.own_link()?, told))
    }

    /// Whether `command` can be given, unless it is the same here as at one screen.
    pub(crate) fn allows(&self, command: Command) -> Option<bool> {
        use Command::*;
        let (live, contest) = (self.room.live(), self.contest());
        let is_over = contest.ending().is_some();
        let offer_is_own = live.and_then(|state| Some(state.offer?.by == state.seat));
        let has_moved =
            |state: &RoomState| contest.steps().iter().any(|step| step.seat == state.seat);
        Some(match command {
            Place(_) => self.room.is_own_turn(),
            Take(_) | Swap | Declare(_) => {
                self.room.is_own_turn() && opening::allows(contest, command)
            }
            Undo if contest.ending().is_some_and(Ending::is_off_the_board) => false,
            Undo => live.is_some_and(has_moved) && offer_is_own.is_none(),
            Resign => live.is_some() && !is_over,
            Rematch => live.is_some() && offer_is_own != Some(true),
            Accept | Decline => offer_is_own == Some(false),
            Withdraw => offer_is_own == Some(true),
            CopyLink => self.room.state().is_some(),
            Retry => self.room.has_given_up(),
            OtherSeat => self.room.fault() == Some(RoomFault::Replaced),
            Leave => true,
            Hint | Analyse if !is_over => false,
            Redo | GoOn | PlayOn | NewGame | SetUp | Computer | ResetScore | Open | Paste
            | History | Puzzles | Online => false,
            _ => return None,
        })
    }

    /// Carries out a command that is allowed, and says whether it was one for the room.
    pub(crate) fn obey(
        &mut self,
        command: Command,
        files: &PlayerFiles,
        platform: &mut dyn Platform,
    ) -> bool {
        let offer = self.room.live().and_then(|state| state.offer);
        let command = match (command, offer) {
            (Command::Place(point), _) if self.contest().phase() == Phase::Fifths => {
                RoomCommand::Offer(point)
            }
            (Command::Place(point), _) => RoomCommand::Play(point),
            (Command::Take(colour), _) => RoomCommand::Take(colour),
            (Command::Swap, _) => RoomCommand::Swap,
            (Command::Declare(number), _) => RoomCommand::Declare(number),
            (Command::Resign, _) => RoomCommand::Resign,
            (Command::Undo, _) => RoomCommand::Propose(Proposal::Undo),
            (Command::Rematch, _) => RoomCommand::Propose(Proposal::Rematch),
            (Command::Accept, Some(offer)) => RoomCommand::Accept(offer.proposal),
            (Command::Decline | Command::Withdraw, _) => RoomCommand::Decline,
            (Command::Retry | Command::OtherSeat, _) => {
                if let Some(link) = self.own_link().filter(|_| command == Command::OtherSeat) {
                    let secret = rooms::other_secret(&link, self.room.secret(), files, platform);
                    self.room.change_seat(secret);
                    self.keep_seat(false, files);
                }
                self.room.reconnect(platform.now());
                return true;
            }
            _ => return false,
        };
        self.room.send(command, platform.now());
        true
    }

    /// Takes in what the room has said.
    pub(crate) fn listen(
        &mut self,
        saved: &GomokuState,
        files: &PlayerFiles,
        platform: &mut dyn Platform,
    ) -> News {
        self.now = platform.now();
        let mut news = News::default();
        self.room.advance(self.now);
        while let Some(event) = self.room.next_event() {
            let (before, declined, missed) = match event {
                RoomEvent::State {
                    before,
                    declined,
                    missed,
                } => (before, declined, missed),
                RoomEvent::Refused(refusal) => {
                    news.remark.get_or_insert_with(|| sentence(refusal));
                    continue;
                }
            };
            let state = self.room.state().expect("a state has just come");
            if before
                .as_ref()
                .is_none_or(|old| old.revision != state.revision)
            {
                (news.game_changed, news.remark) = (true, None);
                let effect = before.and_then(|old| effect(&old.contest, &state.contest));
                self.moved_at = effect.map(|_| self.now);
                if let Some(effect) = effect.filter(|_| !saved.muted) {
                    platform.play_effect(effect);
                }
                save_to_history(state, files, platform);
            }
            if declined {
                news.remark = Some("Your opponent declined.".into());
            }
            if let Some(point) = missed {
                news.remark = Some(format!("Your move {point} came too late to be played."));
            }
            let in_play = state.contest.ending().is_none();
            self.keep_seat(in_play, files);
        }
        if matches!(self.room.fault(), Some(RoomFault::NoRoom | RoomFault::Full))
            && let Some(HeldSeat { secret, .. }) = self.held_seat.take()
        {
            files.edit_seats(RoomGame::Gomoku, move |held_seats| {
                held_seats.forget(&secret)
            });
        }
        news
    }

    fn keep_seat(&mut self, in_play: bool, files: &PlayerFiles) {
        let Some(link) = self.own_link() else { return };
        if self.network.page().as_ref() == Some(&link.server) {
            self.network.show_room(Some(&link));
        }
        self.network.keep_seat(self.room.secret());
        let told = self.room.state().map(|state| state.setup);
        let held_seat = HeldSeat {
            setup: told.or(self
                .held_seat
                .as_ref()
                .and_then(|held_seat| held_seat.setup)),
            link: link.to_string(),
            secret: self.room.secret().clone(),
            hosted: self.location.hosted,
            in_play,
        };
        if self.held_seat.replace(held_seat.clone()).as_ref() != Some(&held_seat) {
            files.edit_seats(RoomGame::Gomoku, |held_seats| held_seats.keep(held_seat));
        }
    }

    /// The seat stays the player's, but is not returned to unasked.
    pub(crate) fn leave(mut self, files: &PlayerFiles) {
        if self.held_seat.is_some() {
            self.keep_seat(false, files);
        }
    }

    pub(crate) fn deadline(&self) -> Option<Duration> {
        let left = self
            .room
            .running_clock()
            .and_then(|seat| self.room.time_left(seat));
        let tick = left.map(|left| self.now + next_second(left));
        tick.into_iter().chain(self.room.deadline()).min()
    }
}

impl Drop for OnlineGame {
    fn drop(&mut self) {
        self.network.show_room(None);
    }
}

fn effect(old: &Contest, new: &Contest) -> Option<Effect> {
    match new.ending() {
        Some(Ending::Resigned(_) | Ending::OutOfTime(_)) => Some(Effect::GameOver),
        _ if new.offered().len() > old.offered().len() && new.game() == old.game() => {
            Some(Effect::Stone)
        }
        _ => (new.game().turns().len() > old.game().turns().len()).then_some(Effect::Stone),
    }
}

/// Keeps a game in the history for as long as it is finished, as the room's score does.
fn save_to_history(state: &RoomState, files: &PlayerFiles, platform: &dyn Platform) {
    let name = format!("room-{}-{}", state.code, state.game);
    if state.contest.ending().is_none() {
        return files.forget_past_game(name);
    }
    let setup = Setup {
        rule: state.setup.rule,
        size: state.setup.size,
        opening: state.setup.opening,
        level: None,
        seat: state.seat,
        time: state.setup.time,
    };
    let game = PastGame {
        online: true,
        ..PastGame::new(&platform.wall_clock(), setup, state.contest.clone())
    };
    files.save_past_game(name, game);
}

pub(crate) const fn room_setup(setup: Setup) -> RoomSetup {
    RoomSetup {
        rule: setup.rule,
        size: setup.size,
        opening: setup.opening,
        time: setup.time,
        colour: match setup.seat {
            Seat::First => Colour::Black,
            Seat::Second => Colour::White,
        },
    }
}
