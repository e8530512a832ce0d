//! What a deal costs with a simple script, on one thread. It fails above the target.

use std::{error::Error, hint::black_box, time::Instant};

use fourfive_blocks::{Board, Dealer, Rng};
use fourfive_script::{Script, Settings};

const TARGET_US: f64 = 10.0;
const DEALS: u32 = 100_000;
const SCRIPT: &str = r#"
fn deal(game) {
    if game.board.pile_height > 8 { game.pick(["J", "L", "O", "S", "T", "Z"]) }
    else { game.pick(["I", "J", "L", "O", "S", "T", "Z"]) }
}"#;

fn main() -> Result<(), Box<dyn Error>> {
    let script = Script::new("withhold.rhai", SCRIPT, Settings::new())?;
    let (mut dealer, mut rng, board) = (script.dealer(), Rng::new(1), Board::new(10, 20));
    let mut rounds = [0.0; 5];
    for round in &mut rounds {
        let started = Instant::now();
        for _ in 0..DEALS {
            black_box(dealer.try_deal(&board, 0, &mut rng)?);
        }
        *round = started.elapsed().as_secs_f64() * 1e6 / f64::from(DEALS);
    }
    rounds.sort_by(f64::total_cmp);
    let [least, _, median, _, most] = rounds;
    println!("{median:.2} µs a deal (five rounds, {least:.2} to {most:.2})");
    if median > TARGET_US {
        return Err(format!("the target is {TARGET_US} µs, in a release build").into());
    }
    Ok(())
}
