//! The simplified game that published bots are measured on.

mod bound;
mod columns;
mod fast;
mod moves;
mod tall;

use fearless_simd::{Level, dispatch};

use crate::{Board, Cell, Dealer, Piece, Rng, RulesError, Weights, rules::within};

/// Chooses where pieces go in a [`Simulation`].
pub trait Policy {
    /// One of [`Board::drops`]. Any other answer ends the game, as does a drop that sticks out
    /// above the board.
    fn choose(&mut self, board: &Board, piece: Piece) -> Option<[Cell; 4]>;
}

/// The plain way to play by weights: rate every drop, and take the first of the best.
impl Policy for Weights {
    fn choose(&mut self, board: &Board, piece: Piece) -> Option<[Cell; 4]> {
        let rated = board
            .drops(piece)
            .filter_map(|cells| Some((self.rate(board, cells)?, cells)));
        rated
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
            .map(|(_, cells)| cells)
    }
}

/// The simplified game of Scherrer et al. (JMLR 16, 2015): ten columns, no preview and no clock.
/// A move is an orientation and a column, dropped straight down. A piece that sticks out above
/// the board ends the game before any row clears.
///
/// Game `k` depends only on the seed and `k`, so games can be played in any order, anywhere.
///
/// ```
/// use fourfive_blocks::{DealerSpec, Simulation, Weights};
///
/// let simulation = Simulation::new(10, 1)?.with_max_pieces(500);
/// let mut dealer = DealerSpec::GrabBag.build()?;
/// let game = simulation.play_weights(0, &Weights::BCTS, &mut dealer, &mut |_| true);
/// assert_eq!((game.placements, game.topped_out), (500, false));
/// # Ok::<(), fourfive_blocks::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simulation {
    height: u8,
    seed: u64,
    max_pieces: u64,
}

/// How a simulated game went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// The rows cleared.
    pub lines: u64,
    /// The pieces placed. The one that ended the game is not among them.
    pub placements: u64,
    /// Whether it was lost. If not, it was cut short.
    pub topped_out: bool,
    /// Whether it was cut short because the dealer [failed](crate::DealerFailed).
    pub dealer_failed: bool,
}

const WIDTH: u8 = 10;
/// Placements between two questions whether to go on: few enough for a slow dealer too.
const STRETCH: u64 = 1 << 13;

impl Simulation {
    /// Games on a board of `height` rows, from 4 to 64. Each row makes a good bot's games several
    /// times as long: on 20 they take tens of millions of pieces.
    ///
    /// # Errors
    /// If the height is outside that range.
    pub fn new(height: u8, seed: u64) -> Result<Self, RulesError> {
        within("height", height, 4..=Board::MAX_HEIGHT)?;
        Ok(Self {
            height,
            seed,
            max_pieces: u64::MAX,
        })
    }

    /// Cuts each game short after this many placements.
    #[must_use]
    pub const fn with_max_pieces(self, max_pieces: u64) -> Self {
        Self { max_pieces, ..self }
    }

    /// Plays game number `game` with any policy and a fresh dealer. For [`Weights`],
    /// [`play_weights`](Self::play_weights) is far faster.
    pub fn play(&self, game: u64, policy: &mut dyn Policy, dealer: &mut dyn Dealer) -> Played {
        let mut simulated = SimulatedGame::new(self, game, dealer);
        while simulated.goes_on(self.max_pieces) {
            let Some(piece) = simulated.deal() else { break };
            let drop = policy.choose(&simulated.board, piece);
            simulated.place(
                drop.filter(|cells| simulated.board.drops(piece).any(|legal| legal == *cells)),
            );
        }
        simulated.played
    }

    /// The same game as [`play`](Self::play) with `weights` as the policy, many times faster.
    ///
    /// `go_on` is told of the game so far every few milliseconds, and cuts it short with false.
    pub fn play_weights(
        &self,
        game: u64,
        weights: &Weights,
        dealer: &mut dyn Dealer,
        go_on: &mut dyn FnMut(Played) -> bool,
    ) -> Played {
        let (mut simulated, level) = (SimulatedGame::new(self, game, dealer), Level::new());
        while simulated.goes_on(self.max_pieces) && go_on(simulated.played) {
            let until = self
                .max_pieces
                .min(simulated.played.placements.saturating_add(STRETCH));
            dispatch!(level, simd => fast::play(simd, &mut simulated, weights, until));
        }
        simulated.played
    }
}

/// A game in progress.
struct SimulatedGame<'a> {
    board: Board,
    dealer: &'a mut dyn Dealer,
    rng: Rng,
    played: Played,
}

impl<'a> SimulatedGame<'a> {
    fn new(simulation: &Simulation, game: u64, dealer: &'a mut dyn Dealer) -> Self {
        let (board, rng) = (
            Board::new(WIDTH, simulation.height),
            Rng::for_game(simulation.seed, game),
        );
        Self {
            board,
            dealer,
            rng,
            played: Played::default(),
        }
    }

    #[inline]
    const fn goes_on(&self, until: u64) -> bool {
        !(self.played.topped_out | self.played.dealer_failed) && self.played.placements < until
    }

    #[inline]
    fn deal(&mut self) -> Option<Piece> {
        let Ok(deal) = self
            .dealer
            .try_deal(&self.board, self.played.lines, &mut self.rng)
        else {
            self.played.dealer_failed = true;
            return None;
        };
        Some(deal.piece)
    }

    fn place(&mut self, cells: Option<[Cell; 4]>) {
        match cells.and_then(|cells| self.board.place(cells)) {
            Some(cleared) => self.count(cleared.count_ones()),
            None => self.played.topped_out = true,
        }
    }

    #[inline]
    fn count(&mut self, lines: u32) {
        self.played.lines += u64::from(lines);
        self.played.placements += 1;
    }
}

#[cfg(test)]
mod tests;
