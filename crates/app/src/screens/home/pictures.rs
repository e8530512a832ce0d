//! The pictures on the menu's cards.

use eframe::egui::{Painter, Rect, Stroke, emath::GuiRounding, vec2};
use fourfive_blocks::Piece;
use fourfive_gomoku::Colour;

use crate::{
    look::palette,
    screens::{gomoku::stone, well::cell},
};

/// The pictures are drawn for this height, and scaled to another.
const HEIGHT: f32 = 210.0;

/// Each character of `rows` with its column and row.
fn marks<'a>(rows: &'a [&str]) -> impl Iterator<Item = (f32, f32, char)> + 'a {
    rows.iter().enumerate().flat_map(|(y, row)| {
        row.chars()
            .enumerate()
            .map(move |(x, mark)| (x as f32, y as f32, mark))
    })
}

pub(super) fn blocks(painter: &Painter, rect: Rect) {
    const ROWS: [&str; 7] = [
        "..TTT...", "...T....", "........", "I......L", "IZZ..LLL", "IJZZ..OO", "IJJJ..OO",
    ];
    painter.rect_filled(rect, 8.0, palette::well());
    let side = 26.0 * rect.height() / HEIGHT;
    let corner = rect.center_bottom() - vec2(4.0 * side, 7.46 * side);
    for (x, y, mark) in marks(&ROWS) {
        if let Ok(piece) = Piece::try_from(mark) {
            let at = Rect::from_min_size(corner + vec2(x, y) * side, vec2(side, side));
            cell::paint(
                painter,
                at.round_to_pixels(painter.pixels_per_point()),
                piece,
            );
        }
    }
}

pub(super) fn gomoku(painter: &Painter, rect: Rect) {
    const ROWS: [&str; 6] = [
        ".....x.", "..o.x..", "..ox...", ".oxxo..", ".x.o...", ".......",
    ];
    painter.rect_filled(rect, 8.0, palette::wood());
    let spacing = 32.0 * rect.height() / HEIGHT;
    let corner = rect.center() - vec2(3.0, 2.5) * spacing;
    let ink = Stroke::new(1.0, palette::ink());
    for column in 0..7 {
        painter.vline(corner.x + column as f32 * spacing, rect.y_range(), ink);
    }
    for row in 0..6 {
        painter.hline(rect.x_range(), corner.y + row as f32 * spacing, ink);
    }
    for (x, y, mark) in marks(&ROWS).filter(|&(.., mark)| mark != '.') {
        let colour = if mark == 'x' {
            Colour::Black
        } else {
            Colour::White
        };
        stone(
            painter,
            corner + vec2(x, y) * spacing,
            0.453 * spacing,
            colour,
        );
    }
}

/// A questionnaire of three filled-in scales.
#[cfg_attr(target_arch = "wasm32", expect(dead_code))]
pub(super) fn study(painter: &Painter, rect: Rect) {
    painter.rect_filled(rect, 8.0, palette::well());
    let scale = rect.height() / HEIGHT;
    for (row, (length, answer)) in [(150.0, 4), (110.0, 1), (170.0, 5)].into_iter().enumerate() {
        let top = rect.left_top() + vec2(22.0, 24.0 + row as f32 * 60.0) * scale;
        painter.rect_filled(
            Rect::from_min_size(top, vec2(length, 8.0) * scale),
            4.0,
            palette::outline(),
        );
        for point in 0..7 {
            let centre = top + vec2(9.0 + point as f32 * 28.3, 30.0) * scale;
            if point == answer {
                painter.circle_filled(centre, 10.0 * scale, palette::accent());
            } else {
                painter.circle_stroke(centre, 8.0 * scale, Stroke::new(1.5, palette::outline()));
            }
        }
    }
}
