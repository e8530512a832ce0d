use fourfive_blocks::Rng;
use serde::{Deserialize, Serialize};

/// The order of a run of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    /// As listed, over again for each repeat.
    Fixed,
    /// Drawn without replacement from a bag that holds every repeat of every condition.
    Random,
    /// A row of a balanced Latin square (a Williams design), over again for each repeat.
    LatinSquare,
}

impl Order {
    /// How many participants of one group make the order of `count` conditions balanced.
    pub const fn rows(self, count: usize) -> usize {
        match self {
            // An odd square balances what follows what only together with its mirror image.
            Self::LatinSquare if count % 2 == 1 && count > 1 => 2 * count,
            Self::LatinSquare if count > 0 => count,
            _ => 1,
        }
    }

    /// The indexes of `count` conditions, `repeats` times each, for the group's `row`th participant.
    pub(super) fn arrange(self, count: usize, repeats: u32, row: usize, seed: u64) -> Vec<usize> {
        let mut once: Vec<usize> = (0..count).collect();
        if self == Self::LatinSquare {
            let row = row % self.rows(count);
            for (place, index) in once.iter_mut().enumerate() {
                // The first row is 0, 1, n-1, 2, n-2...; each further row adds one.
                let first = if place % 2 == 1 {
                    place.div_ceil(2)
                } else {
                    count - place / 2
                };
                *index = (first + row) % count;
            }
            if row >= count {
                once.reverse();
            }
        }
        let mut all = once.repeat(repeats as usize);
        if self == Self::Random {
            Rng::new(seed).shuffle(&mut all);
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn a_latin_square_balances_both_place_and_predecessor() {
        for count in 2..=9 {
            let rows = Order::LatinSquare.rows(count);
            let (mut places, mut pairs) = (BTreeMap::new(), BTreeMap::new());
            for row in 0..rows {
                let order = Order::LatinSquare.arrange(count, 1, row, 0);
                for (place, index) in order.iter().enumerate() {
                    *places.entry((place, *index)).or_insert(0) += 1;
                }
                for pair in order.windows(2) {
                    *pairs.entry((pair[0], pair[1])).or_insert(0) += 1;
                }
            }
            assert_eq!(
                (places.len(), pairs.len()),
                (count * count, count * (count - 1))
            );
            assert!(
                places
                    .values()
                    .chain(pairs.values())
                    .all(|times| *times == rows / count)
            );
        }
    }
}
