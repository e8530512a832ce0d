//! How a piece's resting place compares with the others that were open.

use fourfive_blocks::{Action, Board, Cell, Features, Placement, Route, Weights};

pub(super) struct Choice {
    /// `None` if turns and sideways moves at the top, and then one drop, cannot get there.
    pub(super) shortest: Option<Moves>,
    /// `None` if no straight drop gets there.
    pub(super) standing: Option<Standing>,
    pub(super) features: Option<Features>,
    pub(super) bcts_score: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Moves {
    pub(super) rotations: i64,
    pub(super) translations: i64,
}

/// A place's standing among the straight drops, by BCTS.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Standing {
    pub(super) rank: usize,
    pub(super) options: usize,
    pub(super) distance: f64,
}

impl Moves {
    pub(super) const fn count(&mut self, action: Action) {
        match action {
            Action::Left | Action::Right => self.translations += 1,
            Action::RotateClockwise | Action::RotateAnticlockwise => self.rotations += 1,
            _ => {}
        }
    }
}

impl Choice {
    /// `board` is as it was before the piece locked.
    pub(super) fn new(board: &Board, spawn: Placement, rest: Placement) -> Self {
        let cells = rest.cells();
        let rating = Weights::BCTS.rate(board, cells);
        let routes = Route::all(board, spawn);
        let route = routes.iter().find(|route| route.rest.cells() == cells);
        Self {
            shortest: route.map(|route| {
                let mut moves = Moves::default();
                route.actions.iter().for_each(|action| moves.count(*action));
                moves
            }),
            standing: rating.and_then(|rating| Standing::of(board, rest, rating)),
            features: Features::of_move(board, cells),
            bcts_score: rating.map(published),
        }
    }
}

impl Standing {
    fn of(board: &Board, rest: Placement, rating: i64) -> Option<Self> {
        let chosen = rest.cells();
        let is_chosen = |drop: [Cell; 4]| drop.iter().all(|cell| chosen.contains(cell));
        let (mut straight, mut better, mut options, mut best) = (false, 0, 0, rating);
        for drop in board.drops(rest.piece()) {
            straight |= is_chosen(drop);
            options += 1;
            // A drop that sticks out above the board has no rating, and is worse than any other.
            if let Some(other) = Weights::BCTS.rate(board, drop) {
                better += usize::from(other > rating);
                best = best.max(other);
            }
        }
        straight.then(|| Self {
            rank: better + 1,
            options,
            distance: published(best - rating),
        })
    }
}

fn published(rating: i64) -> f64 {
    rating as f64 / Weights::SCALE as f64
}
