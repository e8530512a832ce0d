//! A dealer of your own, rated by a published bot and then dealt into a real game.
//!
//! `cargo run --release -p fourfive-blocks --example custom_dealer`

use fourfive_blocks::{
    Board, Deal, Dealer, Game, Piece, PieceSet, Rng, Rules, RulesError, Simulation, Weights,
};

/// Holds back the I piece while the pile is at least `from_height` high.
struct Drought {
    from_height: u32,
}

impl Dealer for Drought {
    fn deal(&mut self, board: &Board, rng: &mut Rng) -> Deal {
        let withheld = (board.pile_height() >= self.from_height).then_some(Piece::I);
        rng.pick(PieceSet::from_iter(withheld).complement()).into()
    }
}

fn main() -> Result<(), RulesError> {
    const GAMES: u64 = 200;
    let simulation = Simulation::new(10, 1)?;
    for from_height in [0, 4, 6, 11] {
        let play = |game| {
            simulation.play_weights(
                game,
                &Weights::BCTS,
                &mut Drought { from_height },
                &mut |_| true,
            )
        };
        let lines: u64 = (0..GAMES).map(|game| play(game).lines).sum();
        println!(
            "no I from height {from_height:2}: {:5} lines a game",
            lines / GAMES
        );
    }

    let game = Game::with_dealer(Rules::classic(), Box::new(Drought { from_height: 4 }), 1)?;
    println!(
        "a real game starts with {:?}",
        game.falling().map(|piece| piece.piece())
    );
    Ok(())
}
