//! A bot that meets a published one on the same pieces, and then plays a timed game.

use std::time::Duration;

use fourfive_blocks::{
    Action, Board, Cell, DealerSpec, Game, Input, Piece, Policy, Route, Rules, RulesError,
    Simulation, Weights,
};

/// Keeps the pile low, smooth and free of holes.
struct Tidy;

/// How bad it is to lock a piece in `cells`. Having no room is worst.
fn mess(board: &Board, cells: [Cell; 4]) -> u32 {
    let mut after = *board;
    match after.place(cells) {
        Some(_) => 8 * after.holes() + after.bumpiness() + 2 * after.pile_height(),
        None => u32::MAX,
    }
}

impl Policy for Tidy {
    fn choose(&mut self, board: &Board, piece: Piece) -> Option<[Cell; 4]> {
        board.drops(piece).min_by_key(|cells| mess(board, *cells))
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
            let mut dealer = DealerSpec::TrueRandom.build()?;
            lines += simulation.play(game, bot, &mut dealer).lines;
        }
        println!("{name:12} {:5} lines a game", lines / GAMES);
    }

    // A minute on the game's own clock, at two pieces a second.
    let mut rules = Rules::modern();
    rules.time_limit = Some(Duration::from_secs(60));
    let mut game = Game::new(rules, &DealerSpec::GrabBag, 1)?;
    while game.ended().is_none() {
        let board = game.board();
        let routes = game
            .falling()
            .into_iter()
            .flat_map(|piece| Route::all(board, piece));
        if let Some(route) = routes.min_by_key(|route| mess(board, route.rest.cells())) {
            for action in route.actions.into_iter().chain([Action::HardDrop]) {
                game.apply(Input::press(action), game.now());
                game.apply(Input::release(action), game.now());
            }
        }
        game.advance(game.now() + Duration::from_millis(500));
    }
    println!("{} lines in {:?}", game.lines(), game.now());
    Ok(())
}
