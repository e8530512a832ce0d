//! Moves with their spins, and the keys that make them.

use std::iter::successors;

use crate::{
    Action, Board, Placement, Spin,
    route::{STEERING, Seen},
};

/// Where a piece locks, and whether it gets there by a T-spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_structs, reason = "bots in other crates make it")]
pub struct Move {
    /// The place. A piece other than the current one means a hold.
    pub rest: Placement,
    /// The kind of spin.
    pub spin: Option<Spin>,
}

impl Move {
    /// The fewest taps that lead from `from` to this move, with soft drop going one row. The
    /// final hard drop is not among them.
    pub fn keys(self, board: &Board, from: Placement) -> Option<Vec<Action>> {
        way_to(board, from, self.rest, |spin| spin == self.spin)
    }
}

impl Placement {
    /// Taps that lead from here to `rest`, as [`Move::keys`] gives them, with the best spin that
    /// it can have there.
    ///
    /// ```
    /// # use fourfive_blocks::{Board, Piece, Rules};
    /// let (board, start) = (Board::new(10, 40), Rules::modern().spawn(Piece::T));
    /// let mut rests = start.resting_places(&board).into_iter();
    /// assert!(rests.all(|rest| start.keys_to(&board, rest).is_some()));
    /// ```
    pub fn keys_to(self, board: &Board, rest: Self) -> Option<Vec<Action>> {
        let with = |spin| Move { rest, spin }.keys(board, self);
        if Spin::of(rest, (0, 0), board).is_some() {
            return [Some(Spin::Full), Some(Spin::Mini), None]
                .into_iter()
                .find_map(with);
        }
        self.straight_keys_to(board, rest).or_else(|| with(None))
    }

    /// Most places need no search: turn, shift, drop.
    fn straight_keys_to(self, board: &Board, rest: Self) -> Option<Vec<Action>> {
        use Action::{Left, Right, RotateAnticlockwise as Back, RotateClockwise as On};
        let tapped = |keys: &[Action]| keys.iter().try_fold(self, |at, key| at.tapped(board, *key));
        [&[][..], &[On], &[Back], &[On, On]]
            .into_iter()
            .find_map(|turns| {
                let shift = rest.cells()[0].x - tapped(turns)?.cells()[0].x;
                let mut keys = turns.to_vec();
                keys.resize(
                    turns.len() + usize::from(shift.unsigned_abs()),
                    if shift < 0 { Left } else { Right },
                );
                let at = tapped(&keys).filter(|at| is_above(*at, rest))?;
                (at.dropped(board).cells() == rest.cells()).then_some(keys)
            })
    }
}

/// Whether `at` has the columns of `rest`, and its shape.
fn is_above(at: Placement, rest: Placement) -> bool {
    at.offset(0, rest.bottom() - at.bottom()).cells() == rest.cells()
}

/// The fewest taps after which a hard drop covers the cells of `rest`, with a spin that is
/// `wanted`. This breadth-first search is the plain twin of the bot's move generator.
pub(super) fn way_to(
    board: &Board,
    from: Placement,
    rest: Placement,
    mut wanted: impl FnMut(Option<Spin>) -> bool,
) -> Option<Vec<Action>> {
    let mut seen = [Seen::default(), Seen::default(), Seen::default()];
    seen[0].insert(from);
    // Each entry has the key that led to it, and the index of the entry before.
    let mut trail = vec![(from, None::<Spin>, None::<(Action, usize)>)];
    for index in 0.. {
        let (at, spin, last) = *trail.get(index)?;
        if is_above(at, rest)
            && at.dropped(board).cells() == rest.cells()
            && wanted(spin.filter(|_| at.cells() == rest.cells()))
        {
            let back = successors(last, |(_, before)| trail[*before].2);
            let mut keys: Vec<_> = back.map(|(key, _)| key).collect();
            keys.reverse();
            return Some(keys);
        }
        for key in STEERING {
            let to = match key.turn() {
                Some(turn) => {
                    (at.kicked(board, turn)).map(|(to, kick)| (to, Spin::of(to, kick, board)))
                }
                None => at.tapped(board, key).map(|to| (to, None)),
            };
            if let Some((to, spin)) = to
                && seen[spin.map_or(0, |spin| spin as usize + 1)].insert(to)
            {
                trail.push((to, spin, Some((key, index))));
            }
        }
    }
    None
}
