//! A bot of your own, against a published one on the same pieces.
//!
//! `cargo run --release -p fourfive-blocks --example custom_bot`

use fourfive_blocks::{Board, Cell, DealerSpec, Piece, Policy, RulesError, Simulation, Weights};

/// Keeps the pile low, smooth and free of holes.
struct Tidy;

impl Policy for Tidy {
    fn choose(&mut self, board: &Board, piece: Piece) -> Option<[Cell; 4]> {
        let mess = |cells| {
            let mut after = *board;
            after.place(cells)?;
            Some(8 * after.holes() + after.bumpiness() + 2 * after.pile_height())
        };
        let rated = board
            .drops(piece)
            .filter_map(|cells| Some((mess(cells)?, cells)));
        rated.min_by_key(|(mess, _)| *mess).map(|(_, cells)| cells)
    }
}

fn main() -> Result<(), RulesError> {
    const GAMES: u64 = 20;
    let simulation = Simulation::new(10, 1)?;
    let mut dellacherie = Weights::DELLACHERIE;
    let bots: [(&str, &mut dyn Policy); 2] =
        [("tidy", &mut Tidy), ("dellacherie", &mut dellacherie)];
    for (name, bot) in bots {
        let mut lines = 0;
        for game in 0..GAMES {
            lines += simulation
                .play(game, bot, &mut *DealerSpec::TrueRandom.build()?)
                .lines;
        }
        println!("{name:12} {:5} lines a game", lines / GAMES);
    }
    Ok(())
}
