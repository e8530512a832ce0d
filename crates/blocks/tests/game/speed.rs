use fourfive_blocks::{Rules, Speed};

use crate::by_hand::{ms, position, speeds, start, tap};

fn at(speed: Speed) -> Rules {
    let mut rules = Rules::classic();
    rules.speed = speed;
    rules
}

#[test]
fn each_line_takes_a_step_off_down_to_the_least() {
    let rules = at(Speed::PerLine {
        start: ms(400),
        step: ms(5),
        min: ms(372),
    });
    let mut game = start(rules, &"####.##### ".repeat(11), "I");
    tap(&mut game, "!!!");
    assert_eq!(speeds(&mut game), [(0, 400), (0, 380), (0, 372)]);
}

#[test]
fn the_level_rises_with_lines_where_the_rules_say_so() {
    let mut rules = Rules::classic();
    rules.lines_per_level = 2;
    let mut game = start(rules, &"####.##### ".repeat(4), "I");
    tap(&mut game, "!");
    assert_eq!(
        (game.level(), speeds(&mut game)),
        (3, vec![(0, 480), (0, 160)])
    );
}

#[test]
fn a_ramp_follows_the_clock_even_when_its_step_meets_gravity() {
    let rules = at(Speed::Ramp {
        start: ms(500),
        step: ms(200),
        every: ms(1000),
        min: ms(200),
    });
    let mut game = start(rules, "", "O");
    game.advance(ms(1300));
    assert_eq!(position(&game).1, 15);
    game.advance(ms(3500));
    assert_eq!(speeds(&mut game), [(0, 500), (1000, 300), (2000, 200)]);
}

#[test]
fn adaptive_speed_rises_on_a_low_pile_and_falls_on_a_high_one() {
    let rules = at(Speed::Adaptive {
        start: ms(300),
        step: ms(50),
        every_pieces: 2,
        faster_below: 5,
        slower_above: 8,
        min: ms(100),
        max: ms(320),
    });
    let mut game = start(rules, "", "O");
    tap(&mut game, "!! !! !! !!");
    assert_eq!(speeds(&mut game), [(0, 300), (0, 250), (0, 300), (0, 320)]);
}

#[test]
fn a_speed_that_could_hang_the_game_is_refused() {
    assert!(at(Speed::Fixed { per_row: ms(0) }).check().is_err());
    assert!(
        at(Speed::PerLevel {
            first_level: 1,
            per_row: vec![]
        })
        .check()
        .is_err()
    );
    let ramp = Speed::Ramp {
        start: ms(9),
        step: ms(1),
        every: ms(0),
        min: ms(1),
    };
    assert!(at(ramp).check().is_err());
}
