//! One cell of a piece. Each piece has a colour and a mark of its own, so that
//! either is enough to tell it from the others.

use eframe::egui::{Color32, Painter, Rect, Shape, Stroke, StrokeKind, emath::GuiRounding, vec2};
use fourfive_blocks::{Piece, Tile};

use crate::look::palette;

/// The cell's face within its square, on whole pixels.
fn face(painter: &Painter, square: Rect) -> Rect {
    let pixels = painter.pixels_per_point();
    square.shrink(
        (square.width() * 0.035)
            .round_to_pixels(pixels)
            .max(1.0 / pixels),
    )
}

pub(crate) fn paint(painter: &Painter, square: Rect, piece: Piece) {
    let (face, colour) = (face(painter, square), palette::piece(piece));
    let radius = square.width() * 0.14;
    painter.rect_filled(face, radius, colour.lerp_to_gamma(Color32::BLACK, 0.26));
    let top = face.with_max_y(face.bottom() - square.height() * 0.09);
    painter.rect_filled(top, radius, colour);
    mark(
        painter,
        Rect::from_center_size(top.center(), square.size() * 0.34),
        piece,
        palette::piece_mark(piece),
    );
}

/// A locked cell. Garbage has no colour and no mark.
pub(crate) fn paint_tile(painter: &Painter, square: Rect, tile: Tile) {
    match tile {
        Tile::Piece(piece) => paint(painter, square, piece),
        _ => {
            _ = painter.rect_filled(
                face(painter, square),
                square.width() * 0.14,
                palette::outline(),
            )
        }
    }
}

/// The outline that shows where a piece would land.
pub(super) fn paint_ghost(painter: &Painter, square: Rect, piece: Piece) {
    let stroke = Stroke::new(
        square.width() * 0.06,
        palette::piece(piece).gamma_multiply(0.6),
    );
    painter.rect_stroke(
        face(painter, square),
        square.width() * 0.14,
        stroke,
        StrokeKind::Inside,
    );
}

fn mark(painter: &Painter, area: Rect, piece: Piece, ink: Color32) {
    let (centre, side) = (area.center(), area.width());
    let stroke = Stroke::new(side * 0.24, ink);
    let polygon = |points| Shape::convex_polygon(points, ink, Stroke::NONE);
    let bar =
        |x, y| Shape::rect_filled(Rect::from_center_size(centre, vec2(x, y) * side), 0.0, ink);
    painter.add(match piece {
        Piece::I => bar(0.28, 1.1),
        Piece::J => Shape::circle_filled(centre, side * 0.34, ink),
        Piece::L => polygon(vec![
            area.center_top(),
            area.right_bottom(),
            area.left_bottom(),
        ]),
        Piece::O => Shape::circle_stroke(centre, side * 0.36, stroke),
        Piece::S => Shape::line_segment([area.left_bottom(), area.right_top()], stroke),
        Piece::T => Shape::Vec(vec![bar(0.26, 1.1), bar(1.1, 0.26)]),
        Piece::Z => Shape::rect_stroke(area, 0.0, stroke, StrokeKind::Inside),
    });
}
