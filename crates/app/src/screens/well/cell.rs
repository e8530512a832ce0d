//! One cell of a piece. Each piece has a colour and a mark of its own, so that
//! either is enough to tell it from the others.

use eframe::egui::{Color32, Painter, Rect, Shape, Stroke, StrokeKind, emath::GuiRounding, vec2};
use fourfive_blocks::Piece;

use crate::look::palette;

const fn colour(piece: Piece) -> Color32 {
    match piece {
        Piece::I => Color32::from_rgb(244, 110, 58),
        Piece::J => Color32::from_rgb(253, 223, 68),
        Piece::L => Color32::from_rgb(48, 154, 118),
        Piece::O => Color32::from_rgb(151, 118, 248),
        Piece::S => Color32::from_rgb(178, 58, 152),
        Piece::T => Color32::from_rgb(101, 222, 252),
        Piece::Z => Color32::from_rgb(224, 251, 217),
    }
}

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
    let (face, colour) = (face(painter, square), colour(piece));
    let radius = square.width() * 0.14;
    let shade = |amount| colour.lerp_to_gamma(Color32::BLACK, amount);
    painter.rect_filled(face, radius, shade(0.26));
    let top = face.with_max_y(face.bottom() - square.height() * 0.09);
    painter.rect_filled(top, radius, colour);
    mark(
        painter,
        Rect::from_center_size(top.center(), square.size() * 0.34),
        piece,
        shade(0.48),
    );
}

/// A cell of a starting board that belongs to no piece.
pub(super) fn paint_rubble(painter: &Painter, square: Rect) {
    painter.rect_filled(
        face(painter, square),
        square.width() * 0.14,
        palette::outline(),
    );
}

/// The outline that shows where a piece would land.
pub(super) fn paint_ghost(painter: &Painter, square: Rect, piece: Piece) {
    let stroke = Stroke::new(square.width() * 0.06, colour(piece).gamma_multiply(0.6));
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

#[cfg(test)]
mod tests {
    use eframe::egui::Rgba;

    use super::*;

    /// Matrices on linear RGB from Machado, Oliveira and Fernandes (2009), at full severity.
    const VISIONS: [(&str, [[f32; 3]; 3]); 4] = [
        (
            "normal",
            [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        ),
        (
            "protan",
            [
                [0.152, 1.053, -0.205],
                [0.115, 0.786, 0.099],
                [-0.004, -0.048, 1.052],
            ],
        ),
        (
            "deutan",
            [
                [0.367, 0.861, -0.228],
                [0.280, 0.673, 0.047],
                [-0.012, 0.043, 0.969],
            ],
        ),
        (
            "tritan",
            [
                [1.256, -0.077, -0.179],
                [-0.078, 0.931, 0.148],
                [0.005, 0.691, 0.304],
            ],
        ),
    ];
    /// To XYZ, relative to the white of D65.
    const TO_XYZ: [[f32; 3]; 3] = [
        [0.434, 0.376, 0.190],
        [0.213, 0.715, 0.072],
        [0.018, 0.109, 0.873],
    ];

    fn cielab(colour: Color32, vision: [[f32; 3]; 3]) -> [f32; 3] {
        let apply = |matrix: [[f32; 3]; 3], [a, b, c]: [f32; 3]| {
            matrix.map(|[x, y, z]| (x * a + y * b + z * c).clamp(0.0, 1.0))
        };
        let linear = Rgba::from(colour);
        let [x, y, z] =
            apply(TO_XYZ, apply(vision, [linear.r(), linear.g(), linear.b()])).map(|t| {
                if t > 0.008_856 {
                    t.cbrt()
                } else {
                    7.787 * t + 16.0 / 116.0
                }
            });
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    }

    #[test]
    fn pieces_differ_from_each_other_and_the_well_under_every_dichromacy() {
        let colours = [&Piece::ALL.map(colour)[..], &[palette::well()]].concat();
        for (name, vision) in VISIONS {
            for (index, &one) in colours.iter().enumerate() {
                for &other in &colours[..index] {
                    let (a, b) = (cielab(one, vision), cielab(other, vision));
                    let distance = (0..3).map(|i| (a[i] - b[i]).powi(2)).sum::<f32>().sqrt();
                    assert!(
                        distance > 25.0,
                        "{name}: {one:?} and {other:?} are {distance} apart"
                    );
                }
            }
        }
    }
}
