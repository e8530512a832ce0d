//! Standard and renju, undo, passes and set-up stones.

use fourfive_gomoku::{Board, Colour, Foul, Game, IllegalMove, Outcome, Point, Rule, Size};

/// Rows from the top, parted by spaces and set two points in from the corner; `?` is the point in
/// question.
fn drawn(rows: &str) -> (Board, Point) {
    let size = Size::default();
    let (mut board, mut asked) = (Board::new(size), None);
    for (row, text) in (2..).zip(rows.split_whitespace().rev()) {
        for (column, mark) in (2..).zip(text.chars()) {
            let point = size.point(column, row).unwrap();
            match mark {
                'x' => board.place(point, Colour::Black).unwrap(),
                'o' => board.place(point, Colour::White).unwrap(),
                '?' => asked = Some(point),
                _ => {}
            }
        }
    }
    (board, asked.unwrap())
}

fn winner(game: &Game) -> Option<Colour> {
    game.outcome().and_then(Outcome::winner)
}

#[test]
fn an_overline_wins_only_in_freestyle_and_for_white_in_renju() {
    for (rule, colour, row, wins) in [
        (Rule::Freestyle, Colour::Black, "xxx?xx", true),
        (Rule::Standard, Colour::Black, "xxx?xx", false),
        (Rule::Standard, Colour::White, "ooo?oo", false),
        (Rule::Standard, Colour::White, "ooo?o", true),
        (Rule::Renju, Colour::White, "ooo?oo", true),
        (Rule::Renju, Colour::Black, "xxx?x", true),
    ] {
        let (board, point) = drawn(row);
        let mut game = Game::from_position(board, colour, rule);
        game.play(point).unwrap();
        assert_eq!(winner(&game), wins.then_some(colour), "{rule} {row}");
    }
}

#[test]
fn black_may_not_make_an_overline_two_fours_or_two_threes() {
    for (rows, foul) in [
        ("xxx?xx", Foul::Overline),
        ("x x x ?xxx", Foul::DoubleFour),
        ("x.x?x.x", Foul::DoubleFour),
        ("xx.?x.xx", Foul::DoubleFour),
        ("xxx.?.xxx", Foul::DoubleFour),
        ("x x ?xx", Foul::DoubleThree),
        ("x . x ?.xx", Foul::DoubleThree),
    ] {
        let (board, point) = drawn(rows);
        assert_eq!(board.forbidden(point), Some(foul), "{rows}");
    }
}

#[test]
fn a_five_a_four_three_and_a_false_three_are_allowed() {
    for rows in [
        "xx?x",
        "x x ?xxx",
        "x x ?xxo",
        "..x ..x ..x xx?xx ..x ..x",
        // The row can only become a four that has an overline at one end.
        "...x ...x x..?xx..x",
        // The row's one way to a straight four makes two fours.
        "x.x
         x.x
         ?x.x
         ..x",
    ] {
        let (board, point) = drawn(rows);
        assert_eq!(board.forbidden(point), None, "{rows}");
    }
}

#[test]
fn a_forbidden_move_is_refused_in_play_and_loses_in_a_record() {
    let (board, point) = drawn("x x ?xx");
    let start = Game::from_position(board, Colour::Black, Rule::Renju);
    assert_eq!(start.forbidden(), [point]);
    let mut game = start.clone();
    let refusal = IllegalMove::Forbidden(point, Foul::DoubleThree);
    assert_eq!((game.play(point), &game), (Err(refusal), &start));
    game.play_recorded(point).unwrap();
    assert_eq!(winner(&game), Some(Colour::White));
}

#[test]
fn play_stops_at_a_five_and_undo_still_works() {
    let (board, point) = drawn("oooo?");
    let start = Game::from_position(board, Colour::Black, Rule::Renju);
    let mut game = start.clone();
    game.pass().unwrap();
    game.play(point).unwrap();
    assert_eq!(game.turns(), [None, Some(point)]);
    assert_eq!(game.pass(), Err(IllegalMove::GameOver));
    assert_eq!(
        game.play(Size::default().centre()),
        Err(IllegalMove::GameOver)
    );
    assert_eq!([game.undo(), game.undo(), game.undo()], [true, true, false]);
    assert_eq!(game, start);
}

#[test]
fn set_up_stones_with_a_five_have_already_won() {
    let game = Game::from_position(drawn("ooooo?").0, Colour::White, Rule::Standard);
    assert!(matches!(
        game.outcome(),
        Some(Outcome::Win { winner: Colour::White, lines, .. }) if lines.len() == 1
    ));
}
