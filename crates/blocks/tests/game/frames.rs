use std::time::Duration;

use fourfive_blocks::{Action, DealerSpec, Game, Input, RuleSet, Rules, Speed};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::by_hand::ms;

fn preset() -> impl Strategy<Value = Rules> {
    (select(RuleSet::ALL), select(&[0, 8, 19])).prop_map(|(set, higher)| {
        let mut rules = set.rules();
        rules.level += higher;
        rules
    })
}

fn rules() -> impl Strategy<Value = Rules> {
    let time = || select(vec![ms(0), ms(40), ms(160)]);
    let times = [time(), time(), time(), time(), time()];
    (preset(), any::<[bool; 6]>(), times).prop_map(|(mut rules, flags, times)| {
        [
            rules.das,
            rules.arr,
            rules.soft_drop,
            rules.lock_delay,
            rules.entry_delay,
        ] = times;
        [rules.key_repeat, rules.hold, rules.restart_on_top_out] = [flags[0], flags[1], flags[2]];
        [
            rules.soft_drop_carries_over,
            rules.soft_drop_replaces_gravity,
        ] = [flags[3], flags[4]];
        if flags[5] {
            rules.speed = Speed::Ramp {
                start: ms(200),
                step: ms(20),
                every: ms(400),
                min: ms(20),
            };
        }
        rules.key_repeat &= rules.first_repeat() != Some(Duration::ZERO);
        (rules.lock_resets, rules.time_limit) = (3, Some(ms(30_000)));
        rules
    })
}

/// Inputs with the wait before each. Most waits are round, so that they often meet a timer.
fn inputs() -> impl Strategy<Value = Vec<(Duration, Input)>> {
    use Action::*;
    let action = select(vec![
        Left,
        Right,
        RotateClockwise,
        RotateAnticlockwise,
        RotateHalf,
        SoftDrop,
        HardDrop,
        Hold,
    ]);
    let wait = prop_oneof![9 => (0..12u64).prop_map(|n| n * 40_000), 1 => 0..400_000u64];
    let input = (wait, action, any::<bool>())
        .prop_map(|(wait, action, down)| (Duration::from_micros(wait), Input { action, down }));
    prop::collection::vec(input, 0..150)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(45),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_game_is_the_same_however_time_is_cut_into_frames(
        rules in prop_oneof![preset(), rules()],
        dealer in select(DealerSpec::presets()),
        seed: u64,
        inputs in inputs(),
        frames in prop::collection::vec(1_000..300_000u64, 1..20),
    ) {
        let mut whole = Game::new(rules.clone(), &dealer, seed).unwrap();
        let mut framed = Game::new(rules, &dealer, seed).unwrap();
        let mut frames = frames.into_iter().map(Duration::from_micros).cycle();
        let (mut at, mut frame_at) = (Duration::ZERO, Duration::ZERO);
        let last = (ms(40_000), Input::release(Action::Left));
        for (wait, input) in inputs.into_iter().chain([last]) {
            at += wait;
            while frame_at <= at {
                framed.advance(frame_at);
                frame_at += frames.next().unwrap();
            }
            whole.apply(input, at);
            framed.apply(input, at);
            prop_assert_eq!(whole.falling(), framed.falling());
            prop_assert_eq!(whole.score(), framed.score());
        }
        prop_assert_eq!(whole.take_events(), framed.take_events());
    }
}
