//! A room's two seats, and its games of Blocks one after another.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{BlocksReport, BlocksState, Handling, contest::Contest};
use crate::{Member, Presence, RoomCode, RoomFault, RoomRefusal, RoomScore};

/// A room of Blocks, with no clock, socket or disk: the caller says who reports and how much time
/// has passed. Seats are held by keys, as in a [`Room`](crate::Room).
#[derive(Debug, Serialize, Deserialize)]
pub struct BlocksRoom {
    code: RoomCode,
    /// The maker's, and then the guest's.
    keys: Vec<String>,
    game: u32,
    contest: Option<Contest>,
    /// How many of the games before the present one each member won, and how many were drawn.
    earlier: [u32; 3],
    #[serde(skip)]
    ready: [Option<Handling>; 2],
}

impl BlocksRoom {
    /// A room that waits for its guest.
    pub fn new(code: RoomCode, maker_key: &str) -> Self {
        Self {
            code,
            keys: vec![maker_key.into()],
            game: 0,
            contest: None,
            earlier: [0; 3],
            ready: [None; 2],
        }
    }

    /// Says whose key this is. The first new key becomes the guest's.
    pub fn join(&mut self, key: &str) -> Result<Member, RoomRefusal> {
        if !self.has_guest() && self.keys[0] != key {
            self.keys.push(key.into());
        }
        let member = self
            .keys
            .iter()
            .zip(Member::BOTH)
            .find(|(held, _)| *held == key);
        let full = || RoomRefusal::new(RoomFault::Full, "this room already has two players");
        member.map(|(_, member)| member).ok_or_else(full)
    }

    /// Whether both seats are taken.
    pub const fn has_guest(&self) -> bool {
        self.keys.len() > 1
    }

    /// Whether a game has begun and not ended.
    pub fn is_in_play(&self) -> bool {
        self.contest.as_ref().is_some_and(|it| it.ending.is_none())
    }

    /// Says that a member's connection has ended or been replaced, which pauses the game.
    pub fn part(&mut self, member: Member) {
        self.ready[member.index()] = None;
        if let Some(contest) = &mut self.contest {
            contest.part(member.index());
        }
    }

    /// Lets time pass, and says whether that paused or ended the game.
    pub fn spend(&mut self, elapsed: Duration) -> bool {
        self.contest.as_mut().is_some_and(|it| it.spend(elapsed))
    }

    /// Takes in a report, and says whether a game began or ended.
    pub fn follow(&mut self, member: Member, report: &BlocksReport) -> bool {
        let was_in_play = self.is_in_play();
        if report.game != self.game {
            return false;
        }
        if let Some(contest) = &mut self.contest {
            contest.follow(member.index(), report);
        }
        self.ready[member.index()] = report.ready.filter(|_| !was_in_play);
        if let [Some(maker), Some(guest)] = self.ready {
            (self.earlier, self.ready) = (self.tally(), [None; 2]);
            self.game += 1;
            self.contest = Some(Contest::new(self.seed(), [maker, guest]));
        }
        self.is_in_play() != was_in_play
    }

    /// Neither player knows both keys, so neither can choose it. The hash is FNV-1a.
    fn seed(&self) -> u32 {
        let bytes = self
            .game
            .to_le_bytes()
            .into_iter()
            .chain(self.keys.iter().flat_map(|key| key.bytes()));
        bytes.fold(0x811c_9dc5, |hash, byte| {
            (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
        })
    }

    fn tally(&self) -> [u32; 3] {
        let mut tally = self.earlier;
        match self
            .contest
            .as_ref()
            .and_then(|it| it.ending)
            .map(|it| it.lost)
        {
            Some([false, _]) => tally[0] += 1,
            Some([_, false]) => tally[1] += 1,
            Some(_) => tally[2] += 1,
            None => {}
        }
        tally
    }

    /// What `member` is told. It has no link, which only a server knows.
    pub fn state(&self, member: Member, opponent_is_here: bool) -> BlocksState {
        let (own, other, tally) = (member.index(), member.other().index(), self.tally());
        BlocksState {
            code: self.code.clone(),
            link: None,
            opponent: Presence::of(self.has_guest(), opponent_is_here),
            ready: [own, other].map(|index| self.ready[index].is_some()),
            score: RoomScore {
                won: tally[own],
                lost: tally[other],
                drawn: tally[2],
            },
            game: self.game,
            play: self.contest.as_ref().map(|contest| contest.state(own)),
        }
    }
}
