use std::{collections::VecDeque, iter, time::Duration};

use crate::{Action, Board, Placement};

/// The fewest presses that put a piece above a resting place, from where it falls straight down.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// Where the piece comes to rest.
    pub rest: Placement,
    /// The presses, in order. The final drop is not among them.
    pub actions: Vec<Action>,
}

/// The keys that steer a piece. Of equally short routes, the one with earlier keys is taken.
pub(crate) const STEERING: [Action; 5] = [
    Action::RotateAnticlockwise,
    Action::RotateClockwise,
    Action::Left,
    Action::Right,
    Action::SoftDrop,
];

/// How a piece falls while it is steered. By default it waits for each key.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fall {
    /// The time from one press to the next.
    pub(crate) pace: Duration,
    /// The time until gravity's next step.
    pub(crate) first: Duration,
    pub(crate) per_row: Duration,
    /// Whether a piece that cannot fall locks before the next press.
    pub(crate) locks: bool,
    /// Whether one press of soft drop goes all the way down.
    pub(crate) plunges: bool,
}

impl Fall {
    /// Gravity's steps between the press that follows `presses` others, and the next one.
    fn rows_after(&self, presses: u32) -> u128 {
        let steps = |presses: u32| match (self.pace * presses).checked_sub(self.first) {
            Some(time) if presses > 0 => 1 + time.as_micros() / self.per_row.as_micros().max(1),
            _ => 0,
        };
        if self.pace.is_zero() {
            return 0;
        }
        steps(presses + 1) - steps(presses)
    }
}

impl Route {
    /// A route to each place that turns, sideways moves and one drop can reach, shortest first.
    /// Places that cover the same cells count once.
    pub fn all(board: &Board, from: Placement) -> Vec<Self> {
        Self::search(board, from, &STEERING[..4], Fall::default()).collect()
    }

    /// A breadth-first search with `keys`. It is the plain twin of the bitboard move generator.
    pub(crate) fn search(
        board: &Board,
        from: Placement,
        keys: &[Action],
        fall: Fall,
    ) -> impl Iterator<Item = Self> {
        let mut seen = Seen::new(from);
        // Each entry is a press, and the index of the press before it.
        let mut trail: Vec<(Action, Option<usize>)> = Vec::new();
        let mut queue = VecDeque::from([(from, None, 0, false)]);
        let mut covered = Vec::new();
        iter::from_fn(move || {
            loop {
                let (at, last, presses, locked) = queue.pop_front()?;
                let rows = fall.rows_after(presses);
                for &key in keys.iter().filter(|_| !locked) {
                    let Some(to) = press(board, at, key, fall.plunges) else {
                        continue;
                    };
                    let lower = (0..rows).try_fold(to, |at, _| at.moved(board, 0, -1).ok_or(at));
                    let (Ok(to) | Err(to)) = lower;
                    let locked = fall.locks && lower.is_err();
                    if locked || seen.insert(to) {
                        queue.push_back((to, Some(trail.len()), presses + 1, locked));
                        trail.push((key, last));
                    }
                }
                if last.is_some_and(|last| trail[last].0 == Action::SoftDrop) {
                    continue;
                }
                let rest = at.dropped(board);
                if !covered.contains(&rest.cells()) {
                    covered.push(rest.cells());
                    let back = iter::successors(last, |index| trail[*index].1);
                    let mut actions: Vec<_> = back.map(|index| trail[index].0).collect();
                    actions.reverse();
                    return Some(Self { rest, actions });
                }
            }
        })
    }
}

fn press(board: &Board, at: Placement, key: Action, plunges: bool) -> Option<Placement> {
    let to = at.tapped(board, key)?;
    Some(if plunges && key == Action::SoftDrop {
        to.dropped(board)
    } else {
        to
    })
}

/// A set of one piece's placements, by orientation and by the row and column of the first cell.
pub(crate) struct Seen([[u16; Board::MAX_HEIGHT as usize]; 4]);

impl Default for Seen {
    fn default() -> Self {
        Self([[0; _]; 4])
    }
}

impl Seen {
    fn new(first: Placement) -> Self {
        let mut seen = Self::default();
        seen.insert(first);
        seen
    }

    /// Returns whether `at` is new. A place off the board never is.
    pub(crate) fn insert(&mut self, at: Placement) -> bool {
        let cell = at.cells()[0];
        let rows = &mut self.0[usize::from(at.orientation())];
        let (Some(row), Some(bit)) = (
            rows.get_mut(cell.y as usize),
            1_u16.checked_shl(cell.x as u32),
        ) else {
            return false;
        };
        std::mem::replace(row, *row | bit) & bit == 0
    }
}
