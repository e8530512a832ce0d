//! The default game, on boards drawn as text.

use fourfive_gomoku::{Colour, Game, IllegalMove, Outcome, Point, Size};

/// Plays the stones of a drawing (`x` black, `o` white, a capital for the last
/// move) on a 9x9 board. The drawing's bottom left is `a1`.
fn play(drawing: &str) -> Game {
    let size = Size::new(9).unwrap();
    let rows: Vec<_> = drawing.split_whitespace().rev().collect();
    let mark = |p: Point| {
        rows.get(usize::from(p.row()))?
            .chars()
            .nth(p.column().into())
    };
    let stones = |marks: [char; 2]| {
        marks
            .into_iter()
            .flat_map(move |m| size.points().filter(move |&p| mark(p) == Some(m)))
    };
    let (mut black, mut white) = (stones(['x', 'X']), stones(['o', 'O']));
    let mut game = Game::new(size);
    while let Some(point) = [&mut black, &mut white][game.moves().len() % 2].next() {
        game.play(point).unwrap();
    }
    assert_eq!(
        black.chain(white).count(),
        0,
        "the drawing has spare stones"
    );
    game
}

fn names(points: &[Point]) -> String {
    points
        .iter()
        .map(Point::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

fn result(drawing: &str) -> String {
    match play(drawing).outcome() {
        Some(Outcome::Win { winner, lines, .. }) => {
            let lines: Vec<_> = lines.iter().map(|line| names(line)).collect();
            format!("{winner}: {}", lines.join(", "))
        }
        Some(Outcome::Draw) => "draw".into(),
        None => "open".into(),
    }
}

#[test]
fn black_starts_on_a_board_of_15_and_turns_alternate() {
    let mut game = Game::default();
    let size = game.board().size();
    assert_eq!((size.lines(), game.to_move()), (15, Some(Colour::Black)));
    game.play(size.centre()).unwrap();
    assert_eq!(game.board().stone(size.centre()), Some(Colour::Black));
    assert_eq!(game.to_move(), Some(Colour::White));
}

#[test]
fn five_win_in_each_direction() {
    let across = "oooo.....
                  ....xxXxx";
    assert_eq!(result(across), "Black: e1 f1 g1 h1 i1");
    let up = "O.x
              ox.
              ox.
              ox.
              ox.";
    assert_eq!(result(up), "White: a1 a2 a3 a4 a5");
    let rising = "....x
                  ...X.
                  ..x..
                  .x...
                  xoooo";
    assert_eq!(result(rising), "Black: a1 b2 c3 d4 e5");
    let falling = "X....
                   .x...
                   ..x..
                   ...x.
                   oooox";
    assert_eq!(result(falling), "Black: a5 b4 c3 d2 e1");
}

#[test]
fn six_in_a_row_win() {
    let board = "oooo.o
                 xxXxxx";
    assert_eq!(result(board), "Black: a1 b1 c1 d1 e1 f1");
}

#[test]
fn one_stone_can_complete_two_lines() {
    let board = "x....
                 x....
                 xoooo
                 xoooo
                 Xxxxx";
    assert_eq!(result(board), "Black: a1 b1 c1 d1 e1, a1 a2 a3 a4 a5");
}

#[test]
fn a_row_crosses_no_gap_enemy_stone_or_edge() {
    assert_eq!(result("xxxx.x oooo.."), "open");
    assert_eq!(result("xxxxox ooo..."), "open");
    let wrapped = "xx.......
                   oooo..xxx";
    assert_eq!(result(wrapped), "open");
}

#[test]
fn a_full_board_is_a_draw_unless_its_last_stone_wins() {
    let top = "xxooxxoox
               ooxxooxxo
               xxooxxoox
               ooxxooxxo
               xxooxxoox
               ooxxooxxo
               xxooxxoox
               ooxxooxxo";
    assert_eq!(result(&format!("{top} xxooxxoox")), "draw");
    assert_eq!(result(&format!("{top} ooxxXxxoo")), "Black: c1 d1 e1 f1 g1");
}

#[test]
fn a_refused_move_changes_nothing() {
    let point = |name| Size::default().parse_point(name).unwrap();
    for (drawing, name, why) in [
        ("x", "a1", IllegalMove::Taken(point("a1"))),
        ("x", "j1", IllegalMove::OffBoard(point("j1"))),
        ("oooo xxxxX", "e2", IllegalMove::GameOver),
    ] {
        let mut game = play(drawing);
        assert_eq!(game.play(point(name)), Err(why));
        assert_eq!(game, play(drawing));
    }
}

#[test]
fn the_default_board_has_five_star_points() {
    assert_eq!(names(&Size::default().star_points()), "d4 d12 l4 l12 h8");
}

#[test]
fn every_point_reads_back_from_its_name_in_either_case() {
    let size = Size::new(22).unwrap();
    for point in size.points() {
        assert_eq!(size.parse_point(&point.to_string()), Ok(point));
        assert_eq!(
            size.parse_point(&point.to_string().to_uppercase()),
            Ok(point)
        );
    }
    assert_eq!(size.parse_point("i1").unwrap().column(), 8);
}

#[test]
fn bad_points_and_sizes_are_refused_with_the_valid_range() {
    for text in ["", "h", "8", "p1", "a0", "a16", "a+1", "a-1", "é1", "a999"] {
        let error = Size::default().parse_point(text).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("{text:?} is not a point from a1 to o15")
        );
    }
    assert_eq!(
        Size::new(23).unwrap_err().to_string(),
        "a board has 9 to 22 lines, not 23"
    );
    assert!(Size::new(8).is_err());
}
