//! A dealer's script: it is refused, fails or deals, and a fork of it does the same.
#![no_main]

use fourfive_blocks::{Board, Dealer, Rng};
use fourfive_script::{Script, Settings};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| deal(bytes));

fn deal(bytes: &[u8]) {
    let text = Script::decode("fuzz.rhai", bytes);
    let Ok(script) = text.and_then(|text| Script::new("fuzz.rhai", &text, Settings::new())) else {
        return;
    };
    let (mut dealer, board) = (script.dealer(), Board::new(10, 20));
    for seed in 0..3 {
        let mut fork = dealer.clone();
        let [dealt, forked] = [&mut dealer, &mut fork].map(|dealer| {
            let rng = &mut Rng::new(seed);
            (
                dealer.try_deal(&board, 0, rng),
                dealer.speed(&board, 0, rng),
            )
        });
        assert_eq!(dealt, forked);
    }
}
