use fourfive_blocks::{
    Action, Autopilot, DealerSpec, Game, Input, Piece, Rotation, Rules, Weights, hint,
};

use crate::by_hand::{assert_board, ms, start, tap};

/// Taps every `pace` milliseconds until `done` or the end. Returns the keys.
fn fly(
    game: &mut Game,
    mut autopilot: Autopilot,
    pace: u64,
    done: impl Fn(&Game) -> bool,
) -> Vec<Action> {
    let mut keys = Vec::new();
    while game.ended().is_none() && !done(game) {
        if let Some(action) = autopilot.next_input(game) {
            game.apply(Input::press(action), game.now());
            game.apply(Input::release(action), game.now());
            keys.push(action);
        }
        game.advance(game.now() + ms(pace));
        game.take_events();
    }
    keys
}

fn bcts() -> Autopilot {
    Autopilot::new(Weights::BCTS)
}

fn presets() -> [Rules; 3] {
    [Rules::classic(), Rules::modern(), Rules::nes()]
}

const OVERHANG: &str = "..##......
                        ....######
                        ....######";

#[test]
fn it_clears_hundreds_of_lines_under_every_rule_set() {
    for (rules, pace) in presets().into_iter().zip([50, 50, 20]) {
        let mut game = Game::new(rules, &DealerSpec::TrueRandom, 1).unwrap();
        fly(&mut game, bcts(), pace, |game| game.lines() >= 250);
        assert_eq!(game.ended(), None, "after {} lines", game.lines());
    }
}

#[test]
fn it_sprints_through_forty_lines_within_a_minute_without_waste() {
    let mut game = Game::new(Rules::modern(), &DealerSpec::GrabBag, 2).unwrap();
    let keys = fly(&mut game, bcts(), 80, |game| game.lines() >= 40);
    assert!(game.lines() >= 40 && game.pieces() <= 115 && game.now() < ms(60_000));
    assert!(keys.contains(&Action::Hold));
}

#[test]
fn it_tucks_a_piece_under_an_overhang() {
    for rules in presets() {
        let mut game = start(rules, OVERHANG, "O");
        fly(&mut game, bcts(), 20, |game| game.pieces() == 1);
        assert_board(&game, "..##...... ..OO###### ..OO######");
    }
}

#[test]
fn with_straight_drops_it_neither_tucks_nor_holds() {
    let mut game = start(Rules::modern(), OVERHANG, "OI");
    let keys = fly(&mut game, bcts().with_straight_drops(), 20, |game| {
        game.pieces() == 10
    });
    assert!(!keys.contains(&Action::SoftDrop) && !keys.contains(&Action::Hold));
}

#[test]
fn it_spins_a_t_into_a_slot() {
    let board = "####...... ###...#### ####.#####";
    let mut game = start(Rules::modern(), board, "T");
    let rest = hint(&game, &Weights::BCTS).unwrap().rest;
    let cells = rest.cells().map(|cell| (cell.x, cell.y));
    assert_eq!(cells, [(3, 1), (4, 1), (5, 1), (4, 0)]);
    fly(&mut game, bcts(), 20, |game| game.pieces() == 1);
    assert_board(&game, "####......");
}

#[test]
fn a_hint_suggests_hold_once_and_only_for_a_better_piece() {
    let well = "#########. #########. #########. #########.";
    let advice = |game: &Game| hint(game, &Weights::BCTS).map(|h| (h.hold, h.rest.piece()));
    let game = start(Rules::modern(), well, "SI");
    assert_eq!(advice(&game), Some((true, Piece::I)));
    let mut game = start(Rules::modern(), well, "IS");
    assert_eq!(advice(&game), Some((false, Piece::I)));
    tap(&mut game, "h");
    assert_eq!(advice(&game), Some((false, Piece::S)));
    game.withdraw(game.now());
    assert_eq!(advice(&game), None);
}

#[test]
fn a_hint_leaves_out_places_that_the_piece_has_fallen_past() {
    let board = "..#####... ..#####... ..#####... ..#####... ..#####... ..########";
    let mut game = start(Rules::classic(), board, "O");
    let left = |game: &Game| hint(game, &Weights::BCTS).unwrap().rest.cells()[0].x;
    assert_eq!(left(&game), 0);
    tap(&mut game, ">>>> vvvvvvvvvvvvvvv");
    assert!(left(&game) >= 7);
}

#[test]
fn it_does_without_a_key_that_it_lacks() {
    let mut game = Game::new(Rules::classic(), &DealerSpec::GrabBag, 3).unwrap();
    let lacking = [Action::RotateAnticlockwise, Action::HardDrop];
    let mut autopilot = bcts();
    while game.lines() < 20 {
        let action = autopilot.next_input_with(&game, |key| !lacking.contains(&key));
        let action = action.expect("the game goes on");
        assert!(!lacking.contains(&action));
        game.apply(Input::press(action), game.now());
        game.apply(Input::release(action), game.now());
    }
}

#[test]
fn every_piece_locks_soon_whatever_the_rules_and_the_pace() {
    for case in 0..48 {
        let pick = |bit: u64| (case >> bit & 1) as usize;
        let mut rules = Rules::modern();
        rules.rotation = [Rotation::Classic, Rotation::Srs, Rotation::Nintendo][case as usize / 16];
        rules.level = [1, 20][pick(0)];
        rules.lock_delay = ms([0, 500][pick(1)]);
        rules.soft_drop = ms([0, 30][pick(2)]);
        rules.hard_drop = pick(3) == 1;
        let mut game = Game::new(rules, &DealerSpec::TrueRandom, case).unwrap();
        let autopilot = bcts().with_noise(40_000, case);
        let keys = fly(&mut game, autopilot, 10 + case * 7 % 200, |game| {
            game.pieces() >= 40 || game.now() > ms(600_000)
        });
        assert!(game.pieces() >= 40 || game.ended().is_some(), "case {case}");
        assert!(keys.len() < 40 * game.pieces() as usize, "case {case}");
    }
}
