//! What holds at every level, including the faults that other programs are known for.

use std::collections::HashSet;

use fourfive_gomoku::{
    Board,
    Colour::{self, Black, White},
    Game, Level, Outcome, Point, Reply, Request, Rule, Size, Swap2Choice,
    record::{self, Options},
};

/// Rows from the top, parted by spaces, with the last one's first point on a1.
fn drawn(lines: u8, rule: Rule, to_move: Colour, rows: &str) -> Game {
    let size = Size::new(lines).unwrap();
    let mut board = Board::new(size);
    for (row, text) in (0..).zip(rows.split_whitespace().rev()) {
        for (column, mark) in (0..).zip(text.chars()).filter(|(_, mark)| *mark != '.') {
            let colour = if mark == 'x' { Black } else { White };
            board
                .place(size.point(column, row).unwrap(), colour)
                .unwrap();
        }
    }
    Game::from_position(board, to_move, rule)
}

fn played(moves: &str) -> Game {
    record::from_move_list(moves, Options::default()).unwrap()
}

/// The one reply, when the engine is stopped at question number `patience`; and the questions.
fn ask(request: Request, patience: u32) -> (Reply, u32) {
    let (mut replies, mut questions) = (Vec::new(), 0);
    let mut go_on = || {
        questions += 1;
        questions < patience
    };
    request.answer(&mut go_on, &mut |reply| replies.push(reply));
    assert_eq!(replies.len(), 1);
    (replies.remove(0), questions)
}

fn hurried(game: &Game, level: Level, seed: u64, patience: u32) -> Option<Point> {
    let game = game.clone();
    match ask(Request::Move { game, level, seed }, patience).0 {
        Reply::Move(point) => point,
        other => panic!("{other:?}"),
    }
}

fn moved(game: &Game, level: Level, seed: u64) -> Option<Point> {
    hurried(game, level, seed, u32::MAX)
}

fn answers(game: &Game, level: Level, seeds: u64, patience: u32) -> HashSet<String> {
    let name = |seed| hurried(game, level, seed, patience).unwrap().to_string();
    (0..seeds).map(name).collect()
}

#[track_caller]
fn every_level_plays(game: &Game, name: &str) {
    for level in Level::all() {
        for patience in [1, u32::MAX] {
            assert_eq!(
                answers(game, level, 8, patience),
                [name.to_owned()].into(),
                "{level}"
            );
        }
    }
}

#[test]
fn every_level_makes_its_five_rather_than_block() {
    for &rule in Rule::ALL {
        every_level_plays(&drawn(15, rule, Black, ".oooo. ...... ...... xx.xx."), "c1");
    }
}

#[test]
fn no_level_takes_an_overline_for_a_five() {
    every_level_plays(
        &drawn(15, Rule::Standard, Black, "oooo... ....... xxx.xx."),
        "e3",
    );
}

#[test]
fn every_level_blocks_a_four_after_odd_earlier_moves() {
    every_level_plays(&played("a1 h8 o15 i9 b2 a15 o1 j10 d4 pass e5"), "c3");
    every_level_plays(&played("o1 a1 o2 a15 o3 h8 o4"), "o5");
}

#[test]
fn when_the_only_block_is_forbidden_every_level_moves_elsewhere() {
    let rows = "...x... ...o... ...o... ...o... ...o... xxx.xx.";
    let game = drawn(15, Rule::Renju, Black, rows);
    assert_eq!(game.forbidden()[0].to_string(), "d1");
    for level in Level::all() {
        assert_eq!(game.clone().play(moved(&game, level, 0).unwrap()), Ok(()));
    }
}

#[test]
fn with_only_a_forbidden_point_left_every_level_resigns() {
    let rows = "
        xxooxxoox
        ooxxooxxo
        xxooxxoox
        ooxxooxxo
        xxooxxoox
        ooxxooxxo
        xxooxxoox
        ooxxooxxo
        xxx.xxoox";
    let game = drawn(9, Rule::Renju, Black, rows);
    assert_eq!((game.to_move(), game.forbidden().len()), (Some(Black), 1));
    for level in Level::all() {
        assert_eq!(moved(&game, level, 0), None);
    }
}

#[test]
fn every_level_plays_legally_until_a_crowded_board_is_full() {
    let rows = "
        .xooxx.o.
        oo.xooxxo
        xxoo.xo.x
        o.xxoo.xo
        xx.oxxoo.
        .oxx.oxxo
        xxo.xx.ox
        o.xxoo.xo
        .xo.xxoo.";
    for level in Level::all() {
        for (seed, &rule) in (0..).zip(Rule::ALL) {
            let mut game = drawn(9, rule, White, rows);
            while let Some(point) = hurried(&game, level, seed, 20) {
                game.play(point).unwrap();
            }
            let mut points = game.board().size().points();
            assert!(
                points.all(|point| game.clone().play(point).is_err()),
                "{level} {rule}"
            );
            assert!(game.moves().len() > 10, "{level} {rule}");
        }
    }
}

#[test]
fn there_is_no_move_and_no_hint_after_a_five() {
    let game = played("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    for level in Level::all() {
        assert_eq!(moved(&game, level, 0), None);
    }
    assert_eq!(ask(Request::Hint { game }, u32::MAX).0, Reply::Move(None));
}

#[test]
fn a_stopped_engine_asks_no_more_and_still_answers() {
    for moves in ["h8", "h8 i9", "h8 i9 j8 i8 i7 h6"] {
        let game = played(moves);
        let requests = Level::all().map(|level| Request::Move {
            game: game.clone(),
            level,
            seed: 0,
        });
        for request in requests.chain([Request::Hint { game: game.clone() }]) {
            let (Reply::Move(Some(point)), ..=2) = ask(request, 2) else {
                panic!("it went on, or gave no move, after {moves}");
            };
            assert_eq!(game.clone().play(point), Ok(()));
        }
    }
}

#[test]
fn a_seed_fixes_the_move_and_other_seeds_vary_the_opening() {
    for level in Level::all() {
        let game = played("h8 i9 j8 i8 i7 h6");
        assert_eq!(moved(&game, level, 7), moved(&game, level, 7));
        assert!(
            answers(&played(""), level, 8, u32::MAX).len() > 1,
            "{level}"
        );
        assert!(
            answers(&played("h8"), level, 4, u32::MAX).len() > 1,
            "{level}"
        );
    }
}

/// A study that names a level relies on this, so a change here is a change to its opponent.
#[test]
fn a_level_without_a_search_plays_this_game_on_every_machine() {
    let mut game = Game::default();
    for _ in 0..10 {
        game.play(moved(&game, Level::new(2).unwrap(), 45).unwrap())
            .unwrap();
    }
    assert_eq!(
        record::to_move_list(&game).unwrap(),
        "g7 f6 f7 e7 d8 d6 e6 c5 b4 d5"
    );
}

#[test]
fn a_beginner_overlooks_a_broken_diagonal_three_more_often_than_a_plain_one() {
    let misses = |moves: &str, blocks: &[&str], level: u8| {
        let (game, level) = (played(moves), Level::new(level).unwrap());
        let name = |seed| moved(&game, level, seed).unwrap().to_string();
        (0..100)
            .filter(|seed| !blocks.contains(&&*name(*seed)))
            .count()
    };
    let plain = |level| misses("h8 d12 i8 d11 j8", &["f8", "g8", "k8", "l8"], level);
    let hidden = |level| misses("h8 d12 i9 d11 k11", &["g7", "j10", "l12"], level);
    assert!(
        plain(1) < 30 && hidden(1) > 50,
        "{} {}",
        plain(1),
        hidden(1)
    );
    assert_eq!((plain(3), hidden(3)), (0, 0));
}

#[test]
fn a_hint_begins_a_forced_win() {
    let mut game = played("h8 g8 i8 a1 j8 a3 k9 a5 k10 o1");
    while let (Reply::Move(Some(point)), _) = ask(Request::Hint { game: game.clone() }, u32::MAX) {
        game.play(point).unwrap();
    }
    assert_eq!(game.outcome().and_then(Outcome::winner), Some(Black));
    assert_eq!(game.moves().len(), 15);
}

fn swap2(game: &Game, level: Level, seed: u64, patience: u32) -> Swap2Choice {
    let game = game.clone();
    match ask(Request::Swap2 { game, level, seed }, patience).0 {
        Reply::Swap2(choice) => choice,
        other => panic!("{other:?}"),
    }
}

#[test]
fn swap2_runs_to_a_colour_on_the_smallest_and_the_largest_board_even_when_stopped() {
    let mut openings = HashSet::new();
    for (seed, level) in (0..).zip(Level::all()) {
        for (lines, patience) in [(9, u32::MAX), (22, 1)] {
            let mut game = Game::with_rule(Size::new(lines).unwrap(), Rule::Renju);
            while let Swap2Choice::Place(points) = swap2(&game, level, seed, patience) {
                points.iter().for_each(|point| game.play(*point).unwrap());
                assert!([3, 5].contains(&game.moves().len()));
            }
            openings.insert(game.moves()[..3].to_vec());
        }
    }
    assert!(openings.len() > 8);
}

#[test]
fn swap2_takes_the_colour_that_stands_better() {
    for level in Level::all() {
        let choice = |moves| swap2(&played(moves), level, 0, u32::MAX);
        assert_eq!(choice("h8 a1 i8"), Swap2Choice::Take(Black));
        assert_eq!(choice("a1 h8 o1 i8 a15"), Swap2Choice::Take(White));
    }
}

#[test]
fn a_level_is_read_by_its_number() {
    assert_eq!(" 3".parse().ok(), Level::new(3));
    for text in ["0", "8", "-1", "master", ""] {
        let error = text.parse::<Level>().unwrap_err().to_string();
        assert!(error.ends_with("choose from 1 to 7"), "{error}");
    }
}
