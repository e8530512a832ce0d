//! A game between two seats, with what a club adds to the rules of the board.

mod controller;
mod step;

use std::time::Duration;

pub use self::{
    controller::Controller,
    step::{Act, Seat, Step},
};
use crate::{Colour, Game, IllegalMove, Rule, Size};

/// The time that each seat has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct TimeControl {
    /// For the whole game.
    pub main_seconds: u32,
    /// Added after each move that follows the opening.
    pub increment_seconds: u32,
}

impl TimeControl {
    /// So many seconds for the game, and so many more after each move.
    pub const fn new(main_seconds: u32, increment_seconds: u32) -> Self {
        Self {
            main_seconds,
            increment_seconds,
        }
    }
}

/// What a contest waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Swap2: the first seat puts down black, white and black.
    Opening,
    /// Swap2: the second seat takes a colour, or puts down the fourth stone.
    Offer,
    /// Swap2: the second seat puts down the fifth stone.
    Extension,
    /// Swap2: the first seat takes a colour.
    Choice,
    /// The seats move in turn.
    Play,
}

/// How a contest ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The seat won on the board.
    Won(Seat),
    /// The board filled up.
    Drawn,
    /// The seat gave up.
    Resigned(Seat),
    /// The seat's time ran out.
    OutOfTime(Seat),
}

impl Ending {
    /// Whether a player resigned or ran out of time, so that no move ended the contest.
    pub const fn is_off_the_board(self) -> bool {
        matches!(self, Self::Resigned(_) | Self::OutOfTime(_))
    }

    /// The winner, unless it is a draw.
    pub const fn winner(self) -> Option<Seat> {
        match self {
            Self::Won(seat) => Some(seat),
            Self::Drawn => None,
            Self::Resigned(seat) | Self::OutOfTime(seat) => Some(seat.other()),
        }
    }
}

/// Why an act was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalAct {
    /// The board refuses the stone, or the contest is over.
    #[error(transparent)]
    Move(#[from] IllegalMove),
    /// The other seat is to act.
    #[error("it is the other player's turn")]
    OutOfTurn,
    /// Five stones are down in Swap2.
    #[error("a colour must be taken first")]
    ColourFirst,
    /// Swap2 offers no choice now.
    #[error("no colour can be taken now")]
    NoChoice,
    /// A loss on time is claimed of a seat that has some.
    #[error("the clock has not run out")]
    TimeLeft,
}

/// A [`Game`] with seats, Swap2, clocks, resignation and take-back. It reads no clock: the caller
/// says how much time has passed.
///
/// ```
/// use fourfive_gomoku::{Act, Colour, Contest, Rule, Seat, Size};
///
/// let size = Size::default();
/// let mut contest = Contest::swap2(size, Rule::Standard, None);
/// for name in ["h8", "h9", "j10"] {
///     contest.act(Seat::First, Act::Play(size.parse_point(name)?))?;
/// }
/// contest.act(Seat::Second, Act::Take(Colour::Black))?;
/// assert_eq!(contest.colour_of(Seat::First), Some(Colour::White));
/// assert_eq!(contest.to_act(), Some(Seat::First));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contest {
    pub(crate) start: Game,
    pub(crate) swap2: bool,
    pub(crate) time: Option<TimeControl>,
    steps: Vec<Step>,
    /// Since the last step.
    pub(crate) spent: Duration,
    // The rest follows from the steps.
    game: Game,
    black: Option<Seat>,
    /// As of the last step.
    clocks: [Duration; 2],
}

impl Contest {
    /// Goes on from `start`, whose moves cannot be taken back. The first seat has Black.
    pub fn new(start: Game, time: Option<TimeControl>) -> Self {
        Self::begin(start, false, time)
    }

    /// Begins with the Swap2 opening, which settles the colours.
    pub fn swap2(size: Size, rule: Rule, time: Option<TimeControl>) -> Self {
        Self::begin(Game::with_rule(size, rule), true, time)
    }

    pub(crate) fn begin(start: Game, swap2: bool, time: Option<TimeControl>) -> Self {
        let main = Duration::from_secs(time.map_or(0, |time| time.main_seconds.into()));
        Self {
            game: start.clone(),
            start,
            swap2,
            time,
            steps: Vec::new(),
            spent: Duration::ZERO,
            black: (!swap2).then_some(Seat::First),
            clocks: [main; 2],
        }
    }

    /// The board and its moves.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// What the seats have done, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// What the contest waits for, or waited for when it ended.
    pub fn phase(&self) -> Phase {
        match (self.black, self.game.turns().len()) {
            (Some(_), _) => Phase::Play,
            (None, ..3) => Phase::Opening,
            (None, 3) => Phase::Offer,
            (None, 4) => Phase::Extension,
            (None, _) => Phase::Choice,
        }
    }

    /// The seat's colour, once Swap2 has settled it.
    pub fn colour_of(&self, seat: Seat) -> Option<Colour> {
        Some(match self.black? == seat {
            true => Colour::Black,
            false => Colour::White,
        })
    }

    fn seat_of(&self, colour: Colour) -> Option<Seat> {
        let has_it = |seat: &Seat| self.colour_of(*seat) == Some(colour);
        Seat::BOTH.into_iter().find(has_it)
    }

    /// Whose turn it is; `None` once the contest has ended.
    pub fn to_act(&self) -> Option<Seat> {
        match self.phase() {
            _ if self.ending().is_some() => None,
            Phase::Opening | Phase::Choice => Some(Seat::First),
            Phase::Offer | Phase::Extension => Some(Seat::Second),
            Phase::Play => self.seat_of(self.game.to_move()?),
        }
    }

    /// How the contest ended; `None` while it goes on.
    pub fn ending(&self) -> Option<Ending> {
        match self.steps.last().map(|step| (step.act, step.seat)) {
            Some((Act::Resign, seat)) => Some(Ending::Resigned(seat)),
            Some((Act::RunOut, seat)) => Some(Ending::OutOfTime(seat)),
            _ => match self.game.outcome()?.winner() {
                Some(colour) => self.seat_of(colour).map(Ending::Won),
                None => Some(Ending::Drawn),
            },
        }
    }

    /// What the seat's clock shows, if there are clocks.
    pub fn time_left(&self, seat: Seat) -> Option<Duration> {
        let clock = self.time.map(|_| self.clocks[seat.index()])?;
        Some(match self.to_act() == Some(seat) {
            true => clock.saturating_sub(self.spent),
            false => clock,
        })
    }

    /// Charges `elapsed` to the seat that is to act, which loses if that uses up its clock.
    pub fn spend(&mut self, elapsed: Duration) {
        let Some(seat) = self.to_act() else { return };
        self.spent = self.spent.saturating_add(elapsed);
        if self.time_left(seat) == Some(Duration::ZERO) {
            self.spent = self.clocks[seat.index()];
            self.charge(seat, seat, Act::RunOut);
        }
    }

    /// Does what a seat asks. Either may resign at any time.
    ///
    /// # Errors
    /// If the contest is over, or the turn, the phase or the board forbids the act. Nothing changes.
    pub fn act(&mut self, seat: Seat, act: Act) -> Result<(), IllegalAct> {
        let to_act = self.to_act().ok_or(IllegalMove::GameOver)?;
        let phase = self.phase();
        match (act, phase) {
            (Act::Resign, _) => {}
            _ if seat != to_act => return Err(IllegalAct::OutOfTurn),
            (Act::RunOut, _) => return Err(IllegalAct::TimeLeft),
            (Act::Play(_), Phase::Choice) => return Err(IllegalAct::ColourFirst),
            (Act::Play(point), _) => self.game.play(point)?,
            (Act::Take(colour), Phase::Offer | Phase::Choice) => {
                self.black = Some(match colour {
                    Colour::Black => seat,
                    Colour::White => seat.other(),
                });
            }
            (Act::Take(_), _) => return Err(IllegalAct::NoChoice),
        }
        self.charge(to_act, seat, act);
        if let (Act::Play(_), Phase::Play, Some(time)) = (act, phase, self.time) {
            self.clocks[seat.index()] += Duration::from_secs(time.increment_seconds.into());
        }
        Ok(())
    }

    /// Ends the turn of `thinker` with a step.
    fn charge(&mut self, thinker: Seat, seat: Seat, act: Act) {
        let took = step::whole_millis(std::mem::take(&mut self.spent));
        let clock = &mut self.clocks[thinker.index()];
        *clock = clock.saturating_sub(took);
        self.steps.push(Step { seat, act, took });
    }

    /// Takes back the last step, also after the end, and puts the clocks back to where they
    /// stood when its turn began.
    pub fn take_back(&mut self) -> Option<Step> {
        let (&last, earlier) = self.steps.split_last()?;
        let mut contest = Self::begin(self.start.clone(), self.swap2, self.time);
        for &step in earlier {
            contest.redo(step).ok()?;
        }
        *self = contest;
        Some(last)
    }

    /// Makes one of the [`steps`](Self::steps) again, with the time that it took then.
    ///
    /// # Errors
    /// As for [`act`](Self::act).
    pub fn redo(&mut self, step: Step) -> Result<(), IllegalAct> {
        let mut next = self.clone();
        next.spent = Duration::ZERO;
        next.spend(step.took);
        if next.steps.get(self.steps.len()) != Some(&step) {
            next.act(step.seat, step.act)?;
        }
        *self = next;
        Ok(())
    }
}
