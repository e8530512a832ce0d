//! DAS cut, soft-drop factor, initial hold and initial rotation.

use fourfive_blocks::{Action, Game, Input, Piece, Rules};

use crate::by_hand::{ms, position, start, tap};

fn game(change: impl FnOnce(&mut Rules)) -> Game {
    let mut rules = Rules::modern();
    change(&mut rules);
    start(rules, "", "TJL")
}

#[test]
fn a_das_cut_keeps_a_new_piece_from_following_a_held_key_at_once() {
    for (cut, columns) in [(0, [0, 0, 0]), (50, [3, 3, 0])] {
        let mut game = game(|rules| (rules.arr, rules.das_cut) = (ms(0), ms(cut)));
        game.apply(Input::press(Action::Left), ms(0));
        game.apply(Input::press(Action::HardDrop), ms(300));
        let seen = [300, 349, 350].map(|at| {
            game.advance(ms(at));
            position(&game).0
        });
        assert_eq!(seen, columns);
    }
}

#[test]
fn a_soft_drop_factor_multiplies_gravity() {
    for (level, rows) in [(1, 5), (3, 7)] {
        let mut game = game(|rules| (rules.soft_drop_factor, rules.level) = (10, level));
        game.apply(Input::press(Action::SoftDrop), ms(0));
        game.advance(ms(420));
        assert_eq!(position(&game).1, 19 - rows);
    }
}

#[test]
fn a_held_key_turns_or_holds_a_new_piece_only_under_those_rules() {
    for on in [false, true] {
        let mut turning = game(|rules| rules.initial_rotation = on);
        turning.apply(Input::press(Action::RotateClockwise), ms(0));
        tap(&mut turning, "!");
        assert_eq!(turning.falling().unwrap().orientation(), u8::from(on));
        turning.apply(Input::release(Action::RotateClockwise), ms(0));
        tap(&mut turning, "!");
        assert_eq!(turning.falling().unwrap().orientation(), 0);

        let mut holding = game(|rules| rules.initial_hold = on);
        holding.apply(Input::press(Action::Hold), ms(0));
        tap(&mut holding, "!");
        assert_eq!(holding.held(), Some(if on { Piece::L } else { Piece::T }));
        assert_eq!(holding.may_hold(), !on);
    }
}

#[test]
fn rules_without_them_are_stored_without_their_names() {
    let stored = serde_json::to_string(&Rules::modern()).unwrap();
    for name in ["das_cut", "factor", "initial", "garbage", "dig"] {
        assert!(!stored.contains(name), "{name}");
    }
}
