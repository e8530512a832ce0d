//! The program's colours, in the theme and palette of the frame that is being drawn.

#[cfg(test)]
mod tests;

use std::cell::Cell;

use eframe::egui::Color32;
use fourfive_blocks::Piece;
use fourfive_study::{Appearance, Palette, Theme};

thread_local! {
    /// A window is drawn by one thread, and tests run many windows at once.
    static APPEARANCE: Cell<Appearance> = Cell::default();
}

pub(crate) fn appearance() -> Appearance {
    APPEARANCE.get()
}

pub(super) fn set(appearance: Appearance) {
    APPEARANCE.set(appearance);
}

/// Each colour is `0xRRGGBB`, or those of the two themes or the two palettes.
macro_rules! colours {
    ($($(#[$doc:meta])* $name:ident = $rgb:expr;)*) => {$(
        $(#[$doc])*
        pub(crate) fn $name() -> Color32 {
            colour($rgb)
        }
    )*};
}

colours! {
    /// Also of what is written on [`accent`] or [`alert`].
    background = by_theme(0x13161f, 0xf1f3f7);
    panel = by_theme(0x1d222f, 0xffffff);
    raised = by_theme(0x2a3143, 0xdee2eb);
    outline = by_theme(0x3c455c, 0xb0b8ca);
    well = by_theme(0x0b0d13, 0xffffff);
    grid = by_theme(0x1e2331, 0xe4e7ee);

    text = by_theme(0xeceef4, 0x181c28);
    muted = by_theme(0x9ea7bc, 0x50596e);
    /// Fonts for other scripts come in one weight, so colour marks bold as well.
    strong = by_theme(0xffe8b8, 0x6e3400);
    /// As far from the background as can be.
    glow = by_theme(0xffffff, 0x000000);
    accent = by_palette(by_theme(0xf0c468, 0x8a5400), by_theme(0x5ab4ff, 0x0653cc));
    alert = by_palette(by_theme(0xff8c7a, 0xb4142d), by_theme(0xff9628, 0xaa3c00));

    wood = 0xdcb35c;
    wood_edge = 0x967030;
    ink = 0x463114;
    marker = by_palette(0xe84a35, 0xdb1481);
    foul = by_palette(0xb01c1c, 0x722505);
    cursor = by_palette(0x1654c8, 0x133ce6);
    advice = by_palette(0x0a7648, 0x00141a);
}

pub(crate) fn piece(piece: Piece) -> Color32 {
    let [dark, light, dark_apart, light_apart] = match piece {
        Piece::I => [0xf46e3a, 0xa92502, 0xdb6516, 0x8d0600],
        Piece::J => [0xfddf44, 0xbb8c00, 0xffda04, 0xca8500],
        Piece::L => [0x309a76, 0x417350, 0x186d45, 0x8d8e77],
        Piece::O => [0x9776f8, 0x815af0, 0x8958fd, 0x3215be],
        Piece::S => [0xb23a98, 0xa21d81, 0x87478a, 0x6e2075],
        Piece::T => [0x65defc, 0x299ece, 0x1ec9ff, 0x2299ee],
        Piece::Z => [0xe0fbd9, 0x293534, 0xe2fdfa, 0x06000b],
    };
    let apart = by_theme(dark_apart, light_apart);
    colour(by_palette(by_theme(dark, light), apart))
}

/// Of the mark on a piece's cells.
pub(crate) fn piece_mark(of: Piece) -> Color32 {
    let (towards, amount) = by_theme((Color32::BLACK, 0.48), (Color32::WHITE, 0.7));
    piece(of).lerp_to_gamma(towards, amount)
}

/// Whether words in `ink` lie on a ground like the page's, and not on a highlight.
pub(crate) fn suits_the_page(ink: Color32) -> bool {
    (ink.intensity() > 0.5) == by_theme(true, false)
}

fn by_theme<T>(dark: T, light: T) -> T {
    match appearance().theme {
        Theme::Dark => dark,
        Theme::Light => light,
    }
}

fn by_palette(standard: u32, colour_blind: u32) -> u32 {
    match appearance().palette {
        Palette::Standard => standard,
        Palette::ColourBlind => colour_blind,
    }
}

const fn colour(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}
