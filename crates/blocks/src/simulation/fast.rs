//! The fast way to play by weights. It bounds all moves at once, and rates exactly only those that
//! could still be the best. It always chooses the move that [`Policy::choose`] does.
//!
//! Everything here is inlined into one function per instruction set.

use fearless_simd::prelude::*;

use super::{
    Policy, SimulatedGame,
    bound::{HIGHEST_PILE, Scale, Screened, Surface},
    columns::Columns,
    moves::{LANES, MOVES, Move, Moves},
    tall,
};
use crate::{Board, Weights};

#[inline(always)]
pub(super) fn play<S: Simd>(simd: S, game: &mut SimulatedGame<'_>, weights: &Weights, until: u64) {
    let (scale, moves) = (Scale::new(weights), &*MOVES);
    let too_high = |board: &Board| board.low_rows()[HIGHEST_PILE] != 0;
    while game.goes_on(until) {
        let mut pile = Pile::new(simd, &game.board, weights);
        while game.goes_on(until) && !too_high(&game.board) {
            let Some(piece) = game.deal() else { return };
            let moves = &moves[piece as usize];
            let Some(best) = pile.choose(&game.board, moves, weights, &scale) else {
                return game.place(None);
            };
            let (piece, y) = (&moves.each[best.index()], best.y());
            let columns = pile.columns.with(piece, y);
            let cleared = game.board.place_rows(piece.rows, y);
            pile = Pile {
                columns: columns.without(cleared),
                rating: best.board_rating,
            };
            game.count(cleared.count_ones());
        }
        while game.goes_on(until) && too_high(&game.board) {
            let Some(piece) = game.deal() else { return };
            let board = &game.board;
            let cells = match board.rows().get(tall::HIGHEST_PILE) {
                None | Some(0) => tall::choose(simd, board, &moves[piece as usize], weights)
                    .and_then(|index| board.drops(piece).nth(index)),
                Some(_) => { *weights }.choose(board, piece),
            };
            game.place(cells);
        }
    }
}

/// A board with its rating.
pub(super) struct Pile<S: Simd> {
    columns: Columns<S>,
    rating: i32,
}

#[derive(Clone, Copy)]
pub(super) struct Rated {
    /// The rating, then the move's index reversed so that the first move wins a tie, then its row.
    key: i64,
    board_rating: i32,
}

impl Rated {
    const NONE: Self = Self {
        key: (i32::MIN as i64 / 2) << 16,
        board_rating: 0,
    };

    const fn rating(self) -> i32 {
        (self.key >> 16) as i32
    }

    pub(super) const fn index(self) -> usize {
        (!self.key >> 8) as usize % (2 * LANES)
    }

    pub(super) const fn y(self) -> u8 {
        self.key as u8
    }

    #[inline(always)]
    fn keep_better(&mut self, other: Self) {
        *self = std::hint::select_unpredictable(other.key > self.key, other, *self);
    }
}

impl<S: Simd> Pile<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, board: &Board, weights: &Weights) -> Self {
        let columns = Columns::of(simd, board);
        Self {
            columns,
            rating: columns.rate(weights),
        }
    }

    #[inline(always)]
    pub(super) fn choose(
        &self,
        board: &Board,
        moves: &Moves,
        weights: &Weights,
        scale: &Scale,
    ) -> Option<Rated> {
        let (surface, mut best) = (Surface::new(self.columns, board), Rated::NONE);
        for (number, batch) in moves.batches.iter().enumerate() {
            let screened = if moves.long {
                surface.screen::<4>(batch, scale)
            } else {
                surface.screen::<3>(batch, scale)
            };
            // The likeliest moves go first, so that the bar is high for the rest.
            let mut waiting = screened.clearing;
            if number == 0 {
                waiting |= screened.reaching(screened.highest_bound());
            }
            let likeliest = waiting;
            self.rate_all(waiting, number, &screened, moves, weights, &mut best);
            waiting = screened.reaching(scale.needed(best.rating() - 2 * self.rating)) & !likeliest;
            self.rate_all(waiting, number, &screened, moves, weights, &mut best);
        }
        (best.key != Rated::NONE.key).then_some(best)
    }

    #[inline(always)]
    fn rate_all(
        &self,
        mut lanes: u64,
        batch: usize,
        screened: &Screened<S>,
        moves: &Moves,
        weights: &Weights,
        best: &mut Rated,
    ) {
        let rows = screened.rows.to_array();
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % LANES;
            lanes &= lanes - 1;
            let index = (batch * LANES + lane) % (2 * LANES);
            let (rating, board_rating) = self.rate(
                &moves.each[index],
                rows[lane],
                screened.clearing >> lane & 1 == 1,
                weights,
            );
            let key =
                i64::from(rating) << 16 | i64::from(!(index as u8)) << 8 | i64::from(rows[lane]);
            best.keep_better(Rated { key, board_rating });
        }
    }

    /// The move's rating in two-hundredths, and that of the board after it in hundredths.
    #[inline(always)]
    fn rate(&self, piece: &Move, y: u8, clears: bool, weights: &Weights) -> (i32, i32) {
        let (mut after, mut rest) = (self.columns.with(piece, y), 0);
        if clears {
            let full = after.full_rows();
            let own: u32 = (0..4)
                .map(|row| u32::from(full >> y >> row & 1) * piece.rows[row].count_ones())
                .sum();
            rest = (full.count_ones() * own) as i32 * weights.eroded_cells;
            after = after.without(full);
        }
        if weights.diversity != 0 {
            rest += after.diversity() * weights.diversity;
        }
        let board_rating = after.rate(weights);
        let landing = i32::from(2 * y + piece.height - 1) * weights.landing_height;
        (2 * (board_rating + rest) + landing, board_rating)
    }
}
