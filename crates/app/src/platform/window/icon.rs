//! The window's icon: three cells of a piece, and a stone.

use eframe::egui::{Color32, IconData, Pos2, Rect, pos2, vec2};

use crate::look::palette;

const SIDE: u32 = 128;

pub(super) fn draw() -> IconData {
    let rgba = (0..SIDE * SIDE)
        .map(|i| pos2((i % SIDE) as f32 + 0.5, (i / SIDE) as f32 + 0.5))
        .flat_map(|pixel| colour(pixel).to_srgba_unmultiplied())
        .collect();
    IconData {
        rgba,
        width: SIDE,
        height: SIDE,
    }
}

fn colour(pixel: Pos2) -> Color32 {
    // Centre, side, corner radius and colour of each rounded square, from back to front.
    let squares = [
        (pos2(64.0, 64.0), 128.0, 26.0, palette::PANEL),
        (pos2(40.0, 40.0), 44.0, 7.0, palette::ACCENT),
        (pos2(40.0, 88.0), 44.0, 7.0, palette::ACCENT),
        (pos2(88.0, 88.0), 44.0, 7.0, palette::ACCENT),
        (pos2(88.0, 40.0), 44.0, 22.0, palette::TEXT),
    ];
    squares.into_iter().fold(
        Color32::TRANSPARENT,
        |below, (centre, side, radius, colour)| {
            let core = Rect::from_center_size(centre, vec2(side, side)).shrink(radius);
            let coverage = (radius + 0.5 - core.distance_to_pos(pixel)).clamp(0.0, 1.0);
            below.lerp_to_gamma(colour, coverage)
        },
    )
}
