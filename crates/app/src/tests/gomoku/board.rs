use eframe::egui::{Color32, Shape, vec2};

use super::{Bench, start};
use crate::look::palette;

/// Clicks a little off the point, which counts from the centre to the right and up.
fn place(bench: &mut Bench, x: i8, y: i8) {
    let board = bench.place_of("Board");
    let spacing = board.width() / 16.3;
    bench.click_at(board.center() + vec2(f32::from(x) + 0.3, 0.3 - f32::from(y)) * spacing);
}

#[test]
fn a_click_takes_the_nearest_point_unless_it_is_taken() {
    let mut bench = Bench::open(start());
    place(&mut bench, 1, 2);
    place(&mut bench, 1, 2);
    assert!(bench.shows("Move 1: i10") && bench.shows("White to move"));
}

#[test]
fn five_in_a_row_end_the_game_until_a_new_one_starts() {
    let mut bench = Bench::open(start());
    for x in 0..5 {
        place(&mut bench, x, 0);
        place(&mut bench, x, 1);
    }
    assert!(bench.shows("Black wins") && bench.shows("9. l8") && !bench.shows("10. l9"));
    assert!(!bench.rests(), "the winning line is being drawn");
    bench.wait(500);
    assert!(bench.rests());
    let discs = bench
        .harness
        .output()
        .shapes
        .iter()
        .filter_map(|clipped| match &clipped.shape {
            Shape::Circle(disc) => Some(disc.fill),
            _ => None,
        });
    let discs: Vec<_> = discs.collect();
    let mark = [Color32::WHITE, palette::marker()];
    assert!(
        discs.windows(2).any(|pair| pair == mark),
        "the last move stands out from the line"
    );
    bench.click("New game");
    assert!(bench.shows("No moves yet"));
}
