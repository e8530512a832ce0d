use fourfive_blocks::{Board, Cell, Features, Piece, Route, Rules, Weights};

fn board(drawing: &str) -> Board {
    drawing.parse().unwrap()
}

#[test]
fn heights_and_holes_are_counted_from_column_tops() {
    let board = board(
        "..........
         .#........
         .#.###....
         ##.#.#..#.
         #.####...#",
    );
    assert_eq!(board.heights(), [2, 4, 1, 3, 3, 3, 0, 0, 2, 1]);
    assert_eq!((board.pile_height(), board.bumpiness()), (4, 13));
    assert_eq!((board.holes(), board.closed_holes()), (3, 2));
}

#[test]
fn a_hole_is_open_along_a_winding_path_but_not_diagonally() {
    let winding = board(
        ".#####
         .#...#
         .#.#.#
         ...#.#",
    );
    assert_eq!((winding.holes(), winding.closed_holes()), (8, 0));
    assert_eq!(board(".# #.").closed_holes(), 1);
}

#[test]
fn pieces_fit_where_they_rest_flush() {
    for (drawing, fits) in [
        ("..........", "IJLOT"),
        ("...#......", "IJLOSTZ"),
        (".#", "ITZ"),
        ("#.", "IST"),
        (".# .#", "IJ"),
        ("#. #.", "IL"),
        ("#.#. #.#. #.#.", "I"),
        ("..# ..#", "IJLO"),
    ] {
        assert_eq!(board(drawing).fits().to_string(), fits, "{drawing}");
    }
}

#[test]
fn bot_features_follow_their_definitions() {
    let features = Features::of_board(&board(
        "....
         #.##
         #.#.
         #..#",
    ));
    assert_eq!(
        (features.row_transitions, features.column_transitions),
        (10, 8)
    );
    assert_eq!(
        (
            features.holes,
            features.rows_with_holes,
            features.hole_depth
        ),
        (2, 2, 3)
    );
    assert_eq!(
        (features.wells, features.well_runs, features.diversity),
        (6, 7, 1)
    );
}

#[test]
fn a_move_is_rated_after_its_rows_clear() {
    let board = board(".... .... ##..");
    let cells = [(2, 1), (3, 1), (2, 0), (3, 0)].map(|(x, y)| Cell { x, y });
    let features = Features::of_move(&board, cells).unwrap();
    assert_eq!(
        (features.landing_height_twice, features.eroded_cells),
        (1, 2)
    );
    // -0.5 landing + 2 eroded - 6 row and 4 column transitions.
    assert_eq!(
        Weights::DELLACHERIE.rate(&board, cells),
        Some(-17 * Weights::SCALE / 2)
    );
}

#[test]
fn routes_reach_every_straight_drop_on_an_empty_board() {
    let board = Board::new(10, 20);
    for (piece, count) in Piece::ALL.into_iter().zip([17, 34, 34, 9, 17, 34, 17]) {
        let routes = Route::all(&board, Rules::classic().spawn(piece));
        assert_eq!((routes.len(), board.drops(piece).count()), (count, count));
        assert!(
            board
                .drops(piece)
                .all(|cells| routes.iter().any(|r| r.rest.cells() == cells))
        );
    }
}

#[test]
fn a_bad_drawing_names_its_row() {
    let error = |text: &str| text.parse::<Board>().unwrap_err().to_string();
    assert_eq!(
        error("... .."),
        "row 2 of the board has 2 cells, but the first has 3"
    );
    assert!(error("..x").starts_with("row 1 of the board holds 'x'"));
    assert!(error("").starts_with("a board has 1 to 16 columns"));
}

#[test]
fn on_every_surface_a_piece_fits_exactly_if_some_drop_makes_no_hole() {
    for code in 0..4usize.pow(5) {
        let row = |y| {
            (0..5)
                .map(|x| if code >> (2 * x) & 3 > y { '#' } else { '.' })
                .collect::<String>()
        };
        let board = board(&[2, 1, 0].map(row).join(" "));
        let heights = board.heights();
        let flush = |cells: [Cell; 4]| {
            let held = |cell: &Cell| {
                cell.y as u8 == heights[cell.x as usize]
                    || cells.contains(&Cell {
                        y: cell.y - 1,
                        ..*cell
                    })
            };
            cells.iter().all(held)
        };
        assert_eq!(
            board.fits(),
            Piece::ALL
                .into_iter()
                .filter(|piece| board.drops(*piece).any(flush))
                .collect(),
            "{board:?}"
        );
    }
}
