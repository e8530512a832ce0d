use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng as _, SeedableRng as _},
};

use crate::{Piece, PieceSet};

/// A portable random source: the same seed gives the same values on every machine and in every
/// release, because stored logs replay through it.
///
/// It is ChaCha8, keyed with the seed's eight little-endian bytes followed by zeros.
#[derive(Clone, Debug)]
pub struct Rng(ChaCha8Rng);

impl Rng {
    /// A generator for `seed`. Zero is a seed like any other.
    pub fn new(seed: u64) -> Self {
        Self::for_game(seed, 0)
    }

    /// One of a seed's independent generators: `game` fills the key's next eight bytes.
    pub(crate) fn for_game(seed: u64, game: u64) -> Self {
        let mut key = [0; 32];
        key[8..16].copy_from_slice(&game.to_le_bytes());
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A uniform number from 0 up to but not including `bound`.
    ///
    /// # Panics
    /// If `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        // Words in the last, incomplete run of `bound` values would favour the small results.
        let limit = u32::MAX - u32::MAX % bound;
        loop {
            let word = self.0.next_u32();
            if word < limit {
                return word % bound;
            }
        }
    }

    /// A uniform choice among `pieces`, or among all seven if the set is empty.
    pub fn pick(&mut self, pieces: PieceSet) -> Piece {
        let pieces = if pieces.is_empty() {
            PieceSet::ALL
        } else {
            pieces
        };
        let index = self.below(pieces.len() as u32) as usize;
        pieces
            .iter()
            .nth(index)
            .expect("the index is below the set's size")
    }

    /// Puts `items` in a uniformly random order (Fisher-Yates, from the back).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_gives_the_published_chacha8_stream() {
        // The ChaCha8 test vector for an all-zero key begins 3e 00 ef 2f 89 5f 40 d6.
        let mut rng = Rng::new(0);
        assert_eq!(rng.below(u32::MAX), 0x2fef_003e);
        assert_eq!(rng.below(1000), 0xd640_5f89_u32 % 1000);
    }

    #[test]
    fn ranges_and_shuffles_never_change() {
        let mut rng = Rng::new(2014);
        let draws: Vec<u32> = (0..8).map(|_| rng.below(7)).collect();
        let mut items = [0, 1, 2, 3, 4, 5, 6];
        rng.shuffle(&mut items);
        assert_eq!(
            (draws, items),
            (vec![4, 5, 0, 2, 2, 0, 6, 2], [1, 3, 0, 5, 6, 4, 2])
        );
    }
}
