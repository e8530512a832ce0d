//! A room's two seats, its games and what its players have agreed.

use std::time::Duration;

use fourfive_gomoku::{Act, Colour, Contest, Ending, Seat};
use serde::{Deserialize, Serialize};

use crate::{
    Offer, Presence, Proposal, RoomCode, RoomCommand, RoomFault, RoomRefusal, RoomScore, RoomSetup,
    RoomState,
};

const MOST_MAIN_SECONDS: u32 = 24 * 60 * 60;
const MOST_INCREMENT_SECONDS: u32 = 60 * 60;

/// One of a room's two players, whichever seat they have in the present game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Member {
    /// Made the room.
    Maker,
    /// Joined it.
    Guest,
}

impl Member {
    /// In order.
    pub const BOTH: [Self; 2] = [Self::Maker, Self::Guest];

    /// The opponent.
    pub const fn other(self) -> Self {
        match self {
            Self::Maker => Self::Guest,
            Self::Guest => Self::Maker,
        }
    }

    /// Its place in [`Member::BOTH`].
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// A room, with no clock, socket or disk: the caller says who asks and how much time has passed.
///
/// A seat is held by a key, which is any text that only its player can bring.
///
/// ```
/// use fourfive_protocol::{Member, Room, RoomCommand, RoomSetup};
///
/// let setup = RoomSetup::default();
/// let mut room = Room::new("7k2m9qxw4hbd".parse()?, setup, "the maker's key")?;
/// let guest = room.join("the guest's key")?;
/// room.obey(Member::Maker, 0, RoomCommand::Play(setup.size.parse_point("h8")?))?;
/// let state = room.state(guest, true);
/// assert_eq!(state.contest.to_act(), Some(state.seat));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    code: RoomCode,
    setup: RoomSetup,
    maker_key: String,
    guest_key: Option<String>,
    revision: u64,
    game: u32,
    /// The revision at which the present game began.
    began: u64,
    contest: Contest,
    offer: Option<Offer>,
    /// Of the games before the present one, from the maker's side.
    earlier: RoomScore,
    /// From the start of a timed game until both players have been there.
    #[serde(default)]
    clocks_wait: bool,
}

impl Room {
    /// A room that waits for its guest.
    pub fn new(code: RoomCode, setup: RoomSetup, maker_key: &str) -> Result<Self, RoomRefusal> {
        if let Some(time) = setup.time
            && (!(1..=MOST_MAIN_SECONDS).contains(&time.main_seconds)
                || time.increment_seconds > MOST_INCREMENT_SECONDS)
        {
            let reason = "a clock holds 1 second to 24 hours, and gains at most an hour a move";
            return Err(RoomRefusal::new(RoomFault::Malformed, reason));
        }
        Ok(Self {
            code,
            setup,
            maker_key: maker_key.into(),
            guest_key: None,
            revision: 0,
            game: 1,
            began: 0,
            contest: new_contest(setup),
            offer: None,
            earlier: RoomScore::default(),
            clocks_wait: setup.time.is_some(),
        })
    }

    /// Says whose key this is. The first new key becomes the guest's.
    pub fn join(&mut self, key: &str) -> Result<Member, RoomRefusal> {
        if key == self.maker_key {
            Ok(Member::Maker)
        } else if !self.has_guest() {
            (self.guest_key, self.clocks_wait) = (Some(key.into()), self.setup.time.is_some());
            Ok(Member::Guest)
        } else if self.guest_key.as_deref() == Some(key) {
            Ok(Member::Guest)
        } else {
            let reason = "this room already has two players";
            Err(RoomRefusal::new(RoomFault::Full, reason))
        }
    }

    /// Rises with each change of the game: a step, an undo or a rematch.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether both seats are taken.
    pub const fn has_guest(&self) -> bool {
        self.guest_key.is_some()
    }

    /// Says that both players have the game before them, which starts its clocks. So does each
    /// having made a move.
    pub const fn meet(&mut self) {
        self.clocks_wait = false;
    }

    const fn has_begun(&self) -> bool {
        self.has_guest() && !self.clocks_wait
    }

    /// Whether the clock of `member` is running.
    pub fn is_on_the_clock(&self, member: Member) -> bool {
        self.time_to_flag().is_some() && self.contest.to_act() == Some(self.seat_of(member))
    }

    /// How long until a player loses on time, if a clock is running.
    pub fn time_to_flag(&self) -> Option<Duration> {
        let seat = self.contest.to_act().filter(|_| self.has_begun())?;
        self.contest.time_left(seat)
    }

    /// Lets time pass, and says whether a player lost on time.
    pub fn spend(&mut self, elapsed: Duration) -> bool {
        if !self.has_begun() || self.contest.ending().is_some() {
            return false;
        }
        self.contest.spend(elapsed);
        let flag_fell = self.contest.ending().is_some();
        if flag_fell {
            self.revise();
        }
        flag_fell
    }

    /// Does what a player asked while looking at `revision`. A refused command changes nothing.
    pub fn obey(
        &mut self,
        member: Member,
        revision: u64,
        command: RoomCommand,
    ) -> Result<(), RoomRefusal> {
        if !self.has_guest() {
            return Err(illegal("the other player has not joined yet"));
        }
        // These mean the same after a move that crossed them on the way.
        let oldest = match command {
            RoomCommand::Resign | RoomCommand::Propose(Proposal::Rematch) => self.began,
            _ => self.revision,
        };
        if !(oldest..=self.revision).contains(&revision) {
            let reason = "the game changed before that arrived";
            return Err(RoomRefusal::new(RoomFault::Stale, reason));
        }
        let seat = self.seat_of(member);
        match command {
            RoomCommand::Play(point) => self.act(seat, Act::Play(point)),
            RoomCommand::Take(colour) => self.act(seat, Act::Take(colour)),
            RoomCommand::Swap => self.act(seat, Act::Swap),
            RoomCommand::Declare(number) => self.act(seat, Act::Declare(number)),
            RoomCommand::Offer(point) => self.act(seat, Act::Offer(point)),
            RoomCommand::Resign => self.act(seat, Act::Resign),
            RoomCommand::Propose(proposal) => self.propose(seat, proposal),
            RoomCommand::Accept(proposal) => self.accept(seat, proposal),
            RoomCommand::Decline => self.offer.take().map(drop).ok_or_else(no_offer),
        }
    }

    /// What `member` is told. It has no link, which only a server knows.
    pub fn state(&self, member: Member, opponent_is_here: bool) -> RoomState {
        let mut score = self.makers_score();
        if member == Member::Guest {
            (score.won, score.lost) = (score.lost, score.won);
        }
        RoomState {
            code: self.code.clone(),
            link: None,
            setup: self.setup,
            revision: self.revision,
            game: self.game,
            seat: self.seat_of(member),
            contest: self.contest.clone(),
            opponent: Presence::of(self.has_guest(), opponent_is_here),
            clocks_wait: self.clocks_wait,
            offer: self.offer,
            score,
        }
    }

    fn seat_of(&self, member: Member) -> Seat {
        let maker_is_first = (self.setup.colour == Colour::Black) == (self.game % 2 == 1);
        match maker_is_first == (member == Member::Maker) {
            true => Seat::First,
            false => Seat::Second,
        }
    }

    fn makers_score(&self) -> RoomScore {
        let mut score = self.earlier;
        match self.contest.ending().map(Ending::winner) {
            Some(Some(seat)) if seat == self.seat_of(Member::Maker) => score.won += 1,
            Some(Some(_)) => score.lost += 1,
            Some(None) => score.drawn += 1,
            None => {}
        }
        score
    }

    fn act(&mut self, seat: Seat, act: Act) -> Result<(), RoomRefusal> {
        self.contest.act(seat, act).map_err(illegal)?;
        self.revise();
        if self.has_acted(seat.other()) {
            self.meet();
        }
        Ok(())
    }

    fn has_acted(&self, seat: Seat) -> bool {
        self.contest.steps().iter().any(|step| step.seat == seat)
    }

    fn propose(&mut self, by: Seat, proposal: Proposal) -> Result<(), RoomRefusal> {
        let theirs = self.offer.filter(|offer| offer.by != by);
        match (proposal, theirs.map(|offer| offer.proposal)) {
            (Proposal::Rematch, Some(Proposal::Rematch)) => return self.accept(by, proposal),
            (Proposal::Undo, _) if self.contest.ending().is_some_and(Ending::is_off_the_board) => {
                return Err(illegal(
                    "a resignation or a loss on time cannot be taken back",
                ));
            }
            (Proposal::Undo, _) if !self.has_acted(by) => {
                return Err(illegal("you have no move to take back"));
            }
            _ => self.offer = Some(Offer { by, proposal }),
        }
        Ok(())
    }

    fn accept(&mut self, seat: Seat, proposal: Proposal) -> Result<(), RoomRefusal> {
        let by = seat.other();
        if self.offer != Some(Offer { by, proposal }) {
            return Err(no_offer());
        }
        self.revise();
        match proposal {
            Proposal::Undo => while self.contest.take_back().is_some_and(|step| step.seat != by) {},
            Proposal::Rematch => {
                self.earlier = self.makers_score();
                self.game += 1;
                self.began = self.revision;
                self.contest = new_contest(self.setup);
                self.clocks_wait = self.setup.time.is_some();
            }
        }
        Ok(())
    }

    fn revise(&mut self) {
        self.revision += 1;
        self.offer = None;
    }
}

fn new_contest(setup: RoomSetup) -> Contest {
    Contest::with_opening(setup.opening, setup.size, setup.rule, setup.time)
}

fn illegal(reason: impl ToString) -> RoomRefusal {
    RoomRefusal::new(RoomFault::Illegal, reason)
}

fn no_offer() -> RoomRefusal {
    illegal("no such proposal is waiting for an answer")
}
