use crate::{Action, Board, Placement, Turn};

/// The fewest presses that put a piece above a resting place, from where it falls straight down.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// Where the piece comes to rest.
    pub rest: Placement,
    /// The turns and sideways moves, in order. The drop is not among them.
    pub actions: Vec<Action>,
}

impl Route {
    /// A route to each place that turns, sideways moves and one drop can reach, shortest first.
    /// Places that cover the same cells count once.
    pub fn all(board: &Board, from: Placement) -> Vec<Self> {
        let mut reached = vec![(from, Vec::new())];
        let mut routes: Vec<Self> = Vec::new();
        let mut covered = Vec::new();
        let mut next = 0;
        while let Some((at, actions)) = reached.get(next).cloned() {
            next += 1;
            for (action, to) in [
                (
                    Action::RotateAnticlockwise,
                    at.turned(board, Turn::Anticlockwise),
                ),
                (Action::RotateClockwise, at.turned(board, Turn::Clockwise)),
                (Action::Left, at.moved(board, -1, 0)),
                (Action::Right, at.moved(board, 1, 0)),
            ] {
                if let Some(to) = to.filter(|to| reached.iter().all(|(seen, _)| seen != to)) {
                    reached.push((to, [actions.as_slice(), &[action]].concat()));
                }
            }
            let rest = at.dropped(board);
            if !covered.contains(&rest.cells()) {
                covered.push(rest.cells());
                routes.push(Self { rest, actions });
            }
        }
        routes
    }
}
