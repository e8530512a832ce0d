//! The beam search.

use std::{fmt, sync::Arc};

use fearless_simd::{Level, Simd, dispatch};

use super::{
    beam::{Beam, Node},
    network::{BUILT_IN, Network, Sums},
    well::{ROWS, Well},
};
use crate::{
    Move, Piece, PieceSet, Placement, Position,
    movegen::{
        flood::{Boards, Flood, LANES},
        shapes::SHAPES,
    },
    versus::position::{self, VISIBLE_ROWS, usual_spawn},
};

/// What a row of attack is worth if it comes one piece later.
pub(super) const DISCOUNT: f32 = 0.97;
/// The cost of each piece, in rows. It only keeps values near zero.
pub(super) const PAR: f32 = 0.8;
/// The value of a top-out, in rows.
pub(super) const TOP_OUT: f32 = -45.0;
/// The most pieces that are looked at.
const DEEPEST: usize = 12;

/// What can be varied of a search, apart from its width.
#[derive(Clone)]
pub(super) struct Style {
    pub(super) network: Arc<Network>,
    pub(super) depth: usize,
    /// How much of a line's rank is left to the wells after each one. Below 1, a line that passes
    /// through danger ranks lower, as it should when garbage can come at any time.
    pub(super) trust: f32,
    /// What a row of attack counts against the network's values.
    pub(super) greed: f32,
}

impl Style {
    pub(super) fn new(network: Arc<Network>) -> Self {
        Self {
            network,
            depth: DEEPEST,
            trust: 0.95,
            greed: 1.0,
        }
    }
}

/// What a [`Search`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The move to play now.
    pub first: Move,
    /// What it is worth, in rows of attack. Only differences between searches of one position
    /// and one width mean something.
    pub value: f32,
}

/// The versus bot's search for one move. It tries every place of the current and the held piece,
/// keeps the `width` best boards, and goes on so through the previews. It counts spins,
/// back-to-back, combos, perfect clears and the garbage that waits.
///
/// The same position and width give the same move on every machine. The time grows with the
/// width: 1,000 takes some tens of milliseconds. [`Position`] has an example.
pub struct Search {
    style: Style,
    position: Position,
    /// The pieces that follow the root's reserve, as far as they are known.
    queue: Vec<Piece>,
    bag: Option<PieceSet>,
    only: Option<Move>,
    to_the_end: bool,
    first_moves: Vec<Move>,
    /// The last finished depth, and how many of its nodes have been expanded.
    parents: Vec<Node>,
    expanded: usize,
    children: Beam,
    depth: usize,
    context: Sums,
    best: Option<Choice>,
    nodes: u64,
    generator: Box<(Boards, Flood)>,
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Search");
        fields.field("best", &self.best).finish_non_exhaustive()
    }
}

impl Search {
    /// Prepares a search that keeps `width` boards, at least one, at each depth.
    pub fn new(position: &Position, width: usize) -> Self {
        Self::in_style(position, width, Style::new(BUILT_IN.clone()))
    }

    pub(super) fn in_style(position: &Position, width: usize, style: Style) -> Self {
        let (mut queue, mut bag) = (Vec::from(position.queue.clone()), position.bag);
        // The last piece of a bag is as good as seen.
        if let Some(last) = bag.filter(|bag| bag.len() == 1 && !queue.is_empty()) {
            queue.extend(last.iter());
            bag = Some(PieceSet::ALL);
        }
        let reserve = (!queue.is_empty()).then(|| position.hold.unwrap_or_else(|| queue.remove(0)));
        let root = reserve.map(|reserve| Node {
            well: Well::new(position, reserve),
            first: 0,
            earned: 0.0,
            settled: 0.0,
            rank: 0.0,
        });
        Self {
            context: style.network.context(queue.get(1..).unwrap_or(&[]), bag),
            style,
            position: position.clone(),
            queue,
            bag,
            only: None,
            to_the_end: false,
            first_moves: Vec::new(),
            parents: root.into_iter().collect(),
            expanded: 0,
            children: Beam::new(width.max(1)),
            depth: 0,
            best: None,
            nodes: 0,
            generator: Box::new((Boards::new(position::WIDTH, position::ROWS), Flood::new())),
        }
    }

    /// Looks at most `pieces` ahead, the current one included.
    #[must_use]
    pub fn with_depth(mut self, pieces: usize) -> Self {
        self.style.depth = pieces.min(DEEPEST);
        self
    }

    /// Values `first` alone. Unlike a search for the best move, it does not stop early when that
    /// is settled, so the values of two moves can be compared.
    #[must_use]
    pub fn of_move(mut self, first: Move) -> Self {
        (self.only, self.to_the_end) = (Some(first), true);
        self
    }

    /// Searches on for a fraction of a millisecond, and returns whether more is left.
    pub fn step(&mut self) -> bool {
        let Some(first) = self.parents.get(self.expanded) else {
            return false;
        };
        let rest = self.parents[self.expanded..].iter().take(LANES);
        let batch = rest
            .take_while(|node| node.well.reserve == first.well.reserve)
            .count();
        dispatch!(Level::new(), simd => self.expand(simd, batch));
        self.expanded += batch;
        if self.expanded == self.parents.len() {
            self.descend();
        }
        !self.parents.is_empty()
    }

    /// Searches to the end. It finds nothing only if no piece has room.
    pub fn finish(&mut self) -> Option<Choice> {
        while self.step() {}
        self.best
    }

    /// The best move of the last depth that was finished.
    pub const fn best(&self) -> Option<Choice> {
        self.best
    }

    /// How many placements it has looked at.
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How many pieces ahead it has finished looking.
    pub const fn depth(&self) -> usize {
        self.depth
    }

    /// The moves that it has tried for the current and the other piece.
    pub fn first_moves(&self) -> &[Move] {
        &self.first_moves
    }

    fn descend(&mut self) {
        (self.parents, self.expanded) = (self.children.take(), 0);
        let Some(&best) = self.parents.first() else {
            return;
        };
        self.depth += 1;
        self.best = Some(Choice {
            first: self.first_moves[usize::from(best.first)],
            value: best.rank,
        });
        let agreed = self.parents.iter().all(|node| node.first == best.first);
        if self.depth >= self.style.depth.min(self.queue.len()) || (agreed && !self.to_the_end) {
            return self.parents.clear();
        }
        self.parents.sort_by_key(|node| node.well.reserve);
        self.context = self
            .style
            .network
            .context(&self.queue[self.depth + 1..], self.bag);
    }

    /// Plays both pieces on the next `batch` parents, which have the same reserve.
    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, batch: usize) {
        let boards = &mut self.generator.0;
        boards.clear();
        if self.depth == 0 {
            let board = self.position.grid.board();
            boards.push(&board.rows()[..board.pile_height() as usize]);
        } else {
            let mut rows = [0; 32];
            for parent in &self.parents[self.expanded..][..batch] {
                let pile = parent.well.rows(&mut rows);
                boards.push(&rows[..pile]);
            }
        }
        let reserve = self.parents[self.expanded].well.reserve;
        let next = self.queue.get(self.depth).copied();
        let plays = [
            Some((reserve, next.unwrap_or(reserve))),
            next.filter(|next| *next != reserve)
                .map(|next| (next, reserve)),
        ];
        for (piece, kept) in plays.into_iter().flatten() {
            if let Some(from) = self.start(piece) {
                let (boards, flood) = &mut *self.generator;
                self.nodes += flood.fill(simd.level(), boards, from);
                for lane in 0..batch {
                    self.add_children(simd, lane, from, kept);
                }
            }
        }
    }

    fn start(&self, piece: Piece) -> Option<Placement> {
        if self.depth > 0 {
            return Some(usual_spawn(piece));
        }
        let allowed = self.position.may_hold || self.position.queue[0] == piece;
        self.position.spawn(piece).filter(|_| allowed)
    }

    #[inline(always)]
    fn add_children<S: Simd>(&mut self, simd: S, lane: usize, from: Placement, kept: Piece) {
        let (boards, flood) = &*self.generator;
        let parent = self.parents[self.expanded + lane];
        let (style, depth) = (&self.style, self.depth);
        let power = |base: f32| (0..depth).fold(1.0, |power, _| power * base);
        let (discount, share) = (power(DISCOUNT), power(style.trust));
        flood.each_rest(
            lane,
            #[inline(always)]
            |orientation, x, y| {
                let shape = &SHAPES[from.piece as usize][orientation];
                let spin = match from.piece {
                    Piece::T => flood.t_spin(boards, lane, orientation, x, y),
                    _ => None,
                };
                let (mut well, mut first) = (parent.well, parent.first);
                well.reserve = kept;
                let attack = well.lock(shape, x, y.min(ROWS), spin);
                let locked_out = y + usize::from(well.raised) >= VISIBLE_ROWS.into();
                if depth == 0 {
                    let rest = Placement {
                        orientation: orientation as u8,
                        corner: shape.corner(x, y),
                        ..from
                    };
                    if self
                        .only
                        .is_some_and(|only| only.rest.cells() != rest.cells())
                    {
                        return;
                    }
                    first = self.first_moves.len() as u16;
                    self.first_moves.push(Move { rest, spin });
                    well.raised = self.position.incoming.saturating_sub(attack).min(20) as u8;
                }
                let cost = match (locked_out, well.is_blocked()) {
                    (true, _) => 2.0 * TOP_OUT,
                    (_, true) => TOP_OUT,
                    _ => 0.0,
                };
                let earned = parent.earned + discount * (style.greed * attack as f32 - PAR + cost);
                self.children.offer(
                    &well,
                    #[inline(always)]
                    || style.network.value(simd, &well, &self.context),
                    #[inline(always)]
                    |value| {
                        let worth = share * (earned + discount * DISCOUNT * value);
                        Node {
                            well,
                            first,
                            earned,
                            settled: parent.settled + (1.0 - style.trust) * worth,
                            rank: parent.settled + worth,
                        }
                    },
                );
            },
        );
    }
}
