//! Attack, cancelling, rising, schedules and the dig race.

use fourfive_blocks::{
    Autopilot, DealerSpec, EndReason, EventKind, Game, Input, Mode, Rules, Spin, Versus, Weights,
};

use crate::by_hand::{last_lock, modern, ms, start, tap};

const FOUR_READY: &str = "#......... #########. #########. #########. #########.";
const FOUR: &str = "c>>>>>!";

fn risen(game: &mut Game) -> Vec<Vec<u8>> {
    let holes = |event: fourfive_blocks::Event| match event.kind {
        EventKind::Garbage(holes) => Some(holes),
        _ => None,
    };
    game.take_events().into_iter().filter_map(holes).collect()
}

#[test]
fn clears_attack_by_the_usual_table() {
    let mut game = modern(FOUR_READY, "I");
    tap(&mut game, FOUR);
    let four = last_lock(&mut game);
    let attack = |rows: u8, spin, back_to_back, combo, perfect_clear| {
        let mut lock = four.clone();
        (lock.rows, lock.spin, lock.back_to_back) = ((0..rows).collect(), spin, back_to_back);
        (lock.combo, lock.perfect_clear) = (combo, perfect_clear);
        lock.attack()
    };
    assert_eq!(
        [0, 1, 2, 3, 4].map(|rows| attack(rows, None, false, 0, false)),
        [0, 0, 1, 2, 4]
    );
    let (full, mini) = (Some(Spin::Full), Some(Spin::Mini));
    assert_eq!(
        [0, 1, 2, 3].map(|rows| attack(rows, full, false, 0, false)),
        [0, 2, 4, 6]
    );
    assert_eq!(
        [1, 2].map(|rows| attack(rows, mini, false, 0, false)),
        [0, 1]
    );
    assert_eq!(attack(2, full, true, 2, false), 6);
    let combos: Vec<_> = (0..14)
        .map(|combo| attack(1, None, false, combo, false))
        .collect();
    assert_eq!(combos, [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]);
    assert_eq!(attack(4, None, true, 5, true), 10);
}

#[test]
fn an_attack_cancels_first_and_only_the_rest_rises_or_is_sent() {
    for (waiting, sent, rises) in [(1, 3, 0), (4, 0, 0), (7, 0, 3)] {
        let mut game = modern(FOUR_READY, "I");
        game.receive(waiting, ms(0));
        tap(&mut game, FOUR);
        assert_eq!((game.attack(), game.sent(), game.incoming()), (4, sent, 0));
        assert_eq!(game.board().pile_height(), 1 + rises);
    }
}

#[test]
fn at_most_ten_rows_rise_after_a_lock_and_about_a_quarter_move_their_hole() {
    let (mut moved, mut pairs) = (0, 0);
    for seed in 0..200 {
        let mut game = Game::new(Rules::versus(), &DealerSpec::GrabBag, seed).unwrap();
        game.receive(13, ms(0));
        tap(&mut game, "!");
        let holes = risen(&mut game).remove(0);
        assert_eq!((holes.len(), game.incoming()), (10, 3));
        assert_eq!(game.board().rows()[0], 0x3ff ^ 1 << holes[9]);
        moved += holes.windows(2).filter(|pair| pair[0] != pair[1]).count();
        pairs += 9;
    }
    // A new draw in 30 of 100 rows finds the same column once in ten.
    assert!(
        (24..=30).contains(&(100 * moved / pairs)),
        "{moved} of {pairs}"
    );
}

#[test]
fn garbage_does_not_change_the_pieces() {
    let pieces = |rows| {
        let mut game = Game::new(Rules::versus(), &DealerSpec::GrabBag, 5).unwrap();
        game.receive(rows, ms(0));
        tap(&mut game, "<<<! ! >>>!");
        game.previews().collect::<Vec<_>>()
    };
    assert_eq!(pieces(0), pieces(6));
}

#[test]
fn garbage_that_pushes_the_pile_out_of_a_well_without_hidden_rows_is_a_top_out() {
    let mut game = start(Rules::classic(), &"#......... ".repeat(15), "O");
    game.receive(6, ms(0));
    tap(&mut game, "!");
    assert_eq!(game.ended(), Some(EndReason::TopOut));
}

#[test]
fn a_schedule_adds_rows_at_its_times() {
    let mut rules = Rules::versus();
    (rules.garbage_rows, rules.garbage_every) = (2, ms(3000));
    let mut game = start(rules, "", "O");
    let waiting = [2999, 3000, 9000].map(|at| {
        game.advance(ms(at));
        game.incoming()
    });
    assert_eq!(waiting, [0, 2, 6]);
}

#[test]
fn what_one_side_sends_waits_for_the_other_only_on_one_machine() {
    for (versus, waiting) in [(Versus::Local, 4), (Versus::Remote, 0)] {
        let (mut one, mut other) = (modern(FOUR_READY, "I"), modern("", "I"));
        tap(&mut one, FOUR);
        versus.advance([&mut one, &mut other], ms(100));
        assert_eq!(
            (one.incoming(), other.incoming(), other.now()),
            (0, waiting, ms(100))
        );
    }
}

#[test]
fn two_top_outs_in_one_instant_are_a_draw() {
    let (mut one, mut other) = (modern("", "O"), modern("", "O"));
    Versus::Local.advance([&mut one, &mut other], ms(3_600_000));
    assert_eq!([one.ended(), other.ended()], [Some(EndReason::TopOut); 2]);
}

#[test]
fn a_dig_race_shows_ten_rows_at_most_and_ends_with_its_last() {
    let rules = Mode::Dig18.applied_to(Rules::modern());
    let mut game = Game::new(rules, &DealerSpec::GrabBag, 3).unwrap();
    assert_eq!(
        (game.board().pile_height(), game.dig_left()),
        (10, Some(18))
    );
    assert!(
        game.board().rows()[..10]
            .windows(2)
            .all(|pair| pair[0] != pair[1])
    );
    let mut autopilot = Autopilot::new(Weights::BCTS);
    while game.ended().is_none() {
        if let Some(key) = autopilot.next_input(&game) {
            game.apply(Input::press(key), game.now());
            game.apply(Input::release(key), game.now());
        }
    }
    assert_eq!(
        (game.ended(), game.dig_left()),
        (Some(EndReason::Goal), Some(0))
    );
    assert_eq!(risen(&mut game).concat().len(), 8);
    assert!(!game.grid().to_string().contains('#'));
}
