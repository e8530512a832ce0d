//! The fast path against the plain one.

use fearless_simd::{Level, Simd, dispatch};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::{
    Policy, Simulation,
    bound::{HIGHEST_PILE, Scale},
    fast::Pile,
    moves::MOVES,
    tall,
};
use crate::{Board, Cell, DealerSpec, Piece, Weights};

fn weights() -> impl Strategy<Value = Weights> {
    let any = |most: i32| prop::array::uniform10(-most..=most);
    let bounded = any(Weights::LARGEST).prop_map(|mut weights| {
        [2, 5, 6]
            .into_iter()
            .for_each(|index| weights[index] = -weights[index].abs());
        weights
    });
    let published = select(Weights::NAMED.map(|(_, weights)| weights).to_vec());
    // Small weights make many ties.
    prop_oneof![3 => published, 2 => bounded.prop_map(Weights::new), 1 => any(Weights::LARGEST).prop_map(Weights::new), 1 => any(1).prop_map(Weights::new)]
}

/// Piles from solid to riddled with holes, and from flat to jagged, with no full row.
fn boards(highest: usize) -> impl Strategy<Value = Board> {
    let columns = prop::array::uniform10((0..=highest, any::<[u32; 3]>()));
    (
        4..=highest as u8 + 8,
        0..=highest,
        1..=highest + 1,
        0..=3usize,
        columns,
    )
        .prop_map(move |(height, base, spread, solidity, columns)| {
            let mut board = Board::new(10, height);
            let mut cells: Vec<Cell> = Vec::new();
            for (x, (top, noise)) in (0..).zip(columns) {
                let top = (base + top % spread).min(highest).min(height.into()) as i8;
                let solid = if solidity == 3 {
                    !0
                } else {
                    noise[..=solidity].iter().fold(0, |all, bits| all | bits)
                };
                cells.extend(
                    (0..top)
                        .filter(|y| solid >> y & 1 == 1)
                        .map(|y| Cell { x, y }),
                );
            }
            for cell in &cells {
                let full = cells.iter().filter(|other| other.y == cell.y).count() == 10;
                if !full || cell.x as usize != (columns[0].1[0] as usize + cell.y as usize / 5) % 10
                {
                    board.fill(*cell);
                }
            }
            board
        })
}

#[inline(always)]
fn choose_fast<S: Simd>(
    simd: S,
    board: &Board,
    piece: Piece,
    weights: &Weights,
) -> Option<[Cell; 4]> {
    let best = Pile::new(simd, board, weights).choose(
        board,
        &MOVES[piece as usize],
        weights,
        &Scale::new(weights),
    )?;
    board.drops(piece).nth(best.index())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(45),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_fast_and_the_portable_path_choose_the_plain_one_s_move(board in boards(HIGHEST_PILE), mut weights in weights()) {
        for piece in Piece::ALL {
            let plain = weights.choose(&board, piece);
            for level in [Level::new(), Level::baseline()] {
                prop_assert_eq!(dispatch!(level, simd => choose_fast(simd, &board, piece, &weights)), plain);
            }
        }
    }

    #[test]
    fn on_a_tall_pile_too(board in boards(tall::HIGHEST_PILE), mut weights in weights(), piece in select(Piece::ALL.to_vec())) {
        let plain = weights.choose(&board, piece);
        for level in [Level::new(), Level::baseline()] {
            let index = dispatch!(level, simd => tall::choose(simd, &board, &MOVES[piece as usize], &weights));
            prop_assert_eq!(index.and_then(|index| board.drops(piece).nth(index)), plain);
        }
    }
}

#[test]
fn whole_games_agree_under_every_dealer_also_above_the_fast_path_s_height() {
    for (game, dealer) in (0..).zip(DealerSpec::presets()) {
        for (height, (_, mut weights)) in [4, 10, 14, 20, 40]
            .into_iter()
            .flat_map(|height| Weights::NAMED.map(|named| (height, named)))
        {
            let simulation = Simulation::new(height, 7).unwrap().with_max_pieces(1500);
            let fast =
                simulation
                    .play_weights(game, &weights, &mut *dealer.build().unwrap(), &mut |_| true);
            assert_eq!(
                fast,
                simulation.play(game, &mut weights, &mut *dealer.build().unwrap()),
                "{dealer}"
            );
        }
    }
}
