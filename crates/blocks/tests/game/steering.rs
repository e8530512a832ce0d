//! Commands from outside, and forks.

use std::time::Duration;

use fourfive_blocks::{
    Action, Board, Command, Deal, Dealer, DealerSpec, Event, EventKind, Game, Input, Piece, Rng,
    Rules, Speed,
};
use proptest::{
    prelude::{Just, ProptestConfig, Strategy, any},
    prop_assert_eq, prop_oneof, proptest,
    sample::select,
    test_runner::RngSeed,
};

use crate::by_hand::{classic, ms, position, speeds, start, tap};

fn set_speed(per_row: Duration) -> Command {
    Command::SetSpeed { per_row }
}

#[test]
fn a_set_speed_holds_until_it_is_reset_and_the_rules_go_on_beneath_it() {
    let mut rules = Rules::classic();
    rules.speed = Speed::Ramp {
        start: ms(500),
        step: ms(100),
        every: ms(1000),
        min: ms(100),
    };
    let mut game = start(rules, "", "O");
    game.steer(set_speed(ms(100)), ms(10)).unwrap();
    tap(&mut game, "!");
    game.steer(Command::ResetSpeed, ms(2500)).unwrap();
    game.advance(ms(3000));
    assert_eq!(
        speeds(&mut game),
        [(0, 500), (10, 100), (2500, 300), (3000, 200)]
    );
}

#[test]
fn a_command_may_hasten_the_next_step_but_never_puts_it_off() {
    let mut game = classic("", "O");
    let top = position(&game).1;
    game.steer(set_speed(ms(50)), ms(10)).unwrap();
    game.steer(set_speed(ms(9000)), ms(59)).unwrap();
    assert_eq!(position(&game).1, top);
    game.advance(ms(60));
    assert_eq!(position(&game).1, top - 1);
    assert_eq!(game.next_change(), Some(ms(9060)));
}

#[test]
fn a_refused_command_and_one_after_the_end_change_nothing() {
    let mut game = classic("", "O");
    game.take_events();
    for per_row in [Duration::ZERO, Duration::MAX] {
        assert!(game.steer(set_speed(per_row), ms(10)).is_err());
    }
    assert_eq!((game.now(), game.take_events()), (ms(0), vec![]));
    game.withdraw(ms(20));
    game.take_events();
    game.steer(set_speed(ms(50)), ms(30)).unwrap();
    assert_eq!(game.take_events(), []);
}

#[test]
fn the_stored_form_of_a_command_never_changes() {
    assert_eq!(
        serde_json::to_string(&[set_speed(ms(250)), Command::ResetSpeed]).unwrap(),
        r#"[{"command":"set-speed","ms_per_row":250},{"command":"reset-speed"}]"#
    );
}

#[test]
fn a_dealer_that_cannot_fork_is_told_apart_and_can_be_stood_in_for() {
    struct Squares;
    impl Dealer for Squares {
        fn deal(&mut self, _: &Board, _: &mut Rng) -> Deal {
            Piece::O.into()
        }
    }
    let game = Game::with_dealer(Rules::classic(), Box::new(Squares), 0).unwrap();
    assert!(game.fork().is_none());
    let pieces = vec![Piece::T];
    let mut trial = game.fork_with_dealer(DealerSpec::Sequence { pieces }.build().unwrap(), 0);
    tap(&mut trial, "!");
    assert_eq!(trial.falling().unwrap().piece(), Piece::O, "the preview");
    tap(&mut trial, "!");
    assert_eq!(trial.falling().unwrap().piece(), Piece::T);
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Key(Input),
    Steer(Command),
}

/// Steps, each with the milliseconds since the one before.
fn steps() -> impl Strategy<Value = Vec<(u64, Step)>> {
    let key = (select(Action::ALL), any::<bool>());
    let nanos = 5_000_000..900_000_000_u64;
    let step = prop_oneof![
        8 => key.prop_map(|(action, down)| Step::Key(Input { action, down })),
        1 => nanos.prop_map(|nanos| Step::Steer(set_speed(Duration::from_nanos(nanos)))),
        1 => Just(Step::Steer(Command::ResetSpeed)),
    ];
    proptest::collection::vec((0..400_u64, step), 0..120)
}

fn setups() -> impl Strategy<Value = (Rules, DealerSpec, u64)> {
    let mut dealers = DealerSpec::presets();
    dealers.push(DealerSpec::Sequence {
        pieces: Piece::ALL.into(),
    });
    let rules = vec![Rules::classic(), Rules::modern(), Rules::nes()];
    (select(rules), select(dealers), any::<u64>())
}

fn play(game: &mut Game, steps: &[(u64, Step)]) -> Vec<Event> {
    for &(wait, step) in steps {
        let at = game.now() + ms(wait);
        match step {
            Step::Key(input) => game.apply(input, at),
            Step::Steer(command) => game.steer(command, at).unwrap(),
        }
    }
    game.take_events()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn after_an_undo_the_same_inputs_give_the_same_events(
        (rules, dealer, seed) in setups(), before in steps(), detour in steps(), after in steps(),
    ) {
        let [mut straight, mut game] =
            [(); 2].map(|()| Game::new(rules.clone(), &dealer, seed).unwrap());
        play(&mut straight, &before);
        play(&mut game, &before);
        let mut undone = game.fork().unwrap();
        play(&mut game, &detour);
        prop_assert_eq!(play(&mut undone, &after), play(&mut straight, &after));
    }

    #[test]
    fn a_steered_game_replays_from_the_stored_commands_of_its_events(
        (rules, dealer, seed) in setups(), mut steps in steps(),
    ) {
        let new = || Game::new(rules.clone(), &dealer, seed).unwrap();
        let events = play(&mut new(), &steps);
        let mut stored = events.iter().filter_map(|event| match event.kind {
            EventKind::Command(command) => serde_json::to_string(&command).ok(),
            _ => None,
        });
        for (_, step) in &mut steps {
            if let Step::Steer(command) = step && let Some(text) = stored.next() {
                *command = serde_json::from_str(&text).unwrap();
            }
        }
        prop_assert_eq!(play(&mut new(), &steps), events);
    }
}
