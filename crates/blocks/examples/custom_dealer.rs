//! A dealer that is rated beside two built-in ones, and then dealt into a timed game.

use std::{error::Error, time::Duration};

use fourfive_blocks::{
    Autopilot, Board, Deal, Dealer, DealerSpec, Game, Input, Piece, PieceSet, Rng, Rules,
    Simulation, Weights,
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

fn main() -> Result<(), Box<dyn Error>> {
    // A low board keeps games short. The cap is for dealers that never let one end.
    let simulation = Simulation::new(8, 1)?.with_max_pieces(100_000);
    let games = 200;
    for name in ["drought", "true-random", "bust-head"] {
        let mut lines = 0;
        for game in 0..games {
            // A dealer may remember what it dealt, so each game gets a new one.
            let mut dealer = match name {
                "drought" => Box::new(Drought { from_height: 4 }),
                built_in => built_in.parse::<DealerSpec>()?.build()?,
            };
            let played = simulation.play_weights(game, &Weights::BCTS, &mut dealer, &mut |_| true);
            lines += played.lines;
        }
        println!("{name:12} {:6.1} lines a game", lines as f64 / games as f64);
    }

    // A minute on the game's own clock, at ten taps a second.
    let mut rules = Rules::classic();
    rules.time_limit = Some(Duration::from_secs(60));
    let mut game = Game::with_dealer(rules, Box::new(Drought { from_height: 4 }), 1)?;
    let mut autopilot = Autopilot::new(Weights::BCTS);
    while game.ended().is_none() {
        if let Some(action) = autopilot.next_input(&game) {
            game.apply(Input::press(action), game.now());
            game.apply(Input::release(action), game.now());
        }
        game.advance(game.now() + Duration::from_millis(100));
    }
    println!(
        "{}\n{} lines in {:?}",
        game.grid(),
        game.lines(),
        game.now()
    );
    Ok(())
}
