//! Placing a piece with the fewest presses.

use std::collections::{HashSet, VecDeque};

use crate::{Action, Board, Event, EventKind, Game, Lock, Placement, Rules};

/// One press of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_enums, reason = "a key is let go or held")]
pub enum Press {
    /// One step or turn.
    Tap(Action),
    /// Left or Right, held until the piece stops.
    ToWall(Action),
}

/// A piece that took more presses than it needed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FinesseFault {
    /// Where it locked.
    pub placement: Placement,
    /// How many it took.
    pub presses: u32,
    /// A shortest way there.
    pub shorter: Vec<Press>,
}

/// Counts the finesse faults of a game, from its events. A tap, a hold to the wall and a turn
/// cost one press each, and places with the same cells are the same. Tucks and spins are not judged.
///
/// ```
/// # use fourfive_blocks::{Action, DealerSpec, Finesse, Game, Input, Piece, Press, Rules};
/// let mut game = Game::new(Rules::modern(), &DealerSpec::Sequence { pieces: vec![Piece::O] }, 0)?;
/// for key in [Action::Left, Action::Left, Action::Left, Action::Left, Action::HardDrop] {
///     game.apply(Input::press(key), game.now());
///     game.apply(Input::release(key), game.now());
/// }
/// let (mut finesse, events) = (Finesse::default(), game.take_events());
/// let fault = events.iter().find_map(|event| finesse.follow(game.rules(), event));
/// assert_eq!(fault.unwrap().shorter, [Press::ToWall(Action::Left)]);
/// # Ok::<(), fourfive_blocks::RulesError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Finesse {
    /// Under the piece in play.
    board: Option<Board>,
    faults: u32,
}

impl Finesse {
    /// Begins with the piece that is in play in `game`.
    pub const fn on(game: &Game) -> Self {
        Self {
            board: Some(*game.board()),
            faults: 0,
        }
    }

    /// Takes the next event, and returns the fault that it shows.
    pub fn follow(&mut self, rules: &Rules, event: &Event) -> Option<FinesseFault> {
        match &event.kind {
            EventKind::Piece { grid, .. } => self.board = Some(*grid.board()),
            EventKind::Lock(lock) if lock.spin.is_none() => {
                let fault = fault(rules, &self.board.take()?, lock)?;
                self.faults += 1;
                return Some(fault);
            }
            _ => {}
        }
        None
    }

    /// How many pieces so far took more presses than they needed.
    pub const fn faults(&self) -> u32 {
        self.faults
    }
}

fn fault(rules: &Rules, board: &Board, lock: &Lock) -> Option<FinesseFault> {
    use Action::{Left, Right, RotateAnticlockwise, RotateClockwise, RotateHalf};
    let walls = [Left, Right]
        .map(Press::ToWall)
        .into_iter()
        .filter(|_| rules.key_repeat);
    let taps = [
        RotateClockwise,
        RotateAnticlockwise,
        RotateHalf,
        Left,
        Right,
    ]
    .into_iter();
    let presses: Vec<_> = (taps.filter(|key| rules.allows(*key)).map(Press::Tap))
        .chain(walls)
        .collect();
    let start = rules.spawn(lock.placement.piece());
    let (mut seen, mut queue) = (
        HashSet::from([start]),
        VecDeque::from([(start, Vec::new())]),
    );
    loop {
        let (at, way) = queue
            .pop_front()
            .filter(|(_, way)| way.len() < lock.presses as usize)?;
        if at.dropped(board).cells() == lock.placement.cells() {
            return Some(FinesseFault {
                placement: lock.placement,
                presses: lock.presses,
                shorter: way,
            });
        }
        for &press in &presses {
            let to = match press {
                Press::Tap(key) => at.tapped(board, key),
                Press::ToWall(key) => {
                    std::iter::successors(Some(at), |at| at.tapped(board, key)).last()
                }
            };
            if let Some(to) = to.filter(|to| seen.insert(*to)) {
                queue.push_back((to, [&way[..], &[press]].concat()));
            }
        }
    }
}
