//! The fonts, and the style of egui's own widgets.

use std::sync::Arc;

use eframe::egui::{
    Context, FontData, FontDefinitions, FontFamily, FontId, Stroke, Theme, Visuals,
};

use super::palette;

const REGULAR: &str = "Inter Regular";
const SEMIBOLD: &str = "Inter SemiBold";

pub(crate) fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(SEMIBOLD.into()))
}

/// Takes effect from the next frame.
pub(crate) fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.set_theme(Theme::Dark);
    ctx.set_visuals_of(Theme::Dark, visuals());
    ctx.options_mut(|options| {
        // The scale follows the window's size, and no shortcut may end a study.
        options.zoom_with_keyboard = false;
        options.quit_shortcuts.clear();
    });
}

/// Puts a font, which must be a sound one, before all others from the next frame.
pub(crate) fn prefer_font(ctx: &Context, bytes: Arc<[u8]>) {
    const NAME: &str = "The study's font";
    let mut fonts = fonts();
    let data = FontData::from_blob(Arc::new(bytes), 0);
    fonts.font_data.insert(NAME.into(), Arc::new(data));
    for (family, names) in &mut fonts.families {
        let place = if *family == FontFamily::Monospace {
            names.len()
        } else {
            0
        };
        names.insert(place, NAME.into());
    }
    ctx.set_fonts(fonts);
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts
        .families
        .get(&FontFamily::Proportional)
        .cloned()
        .unwrap_or_default();
    let faces: [(_, _, &[u8]); 2] = [
        (
            REGULAR,
            FontFamily::Proportional,
            include_bytes!("../../assets/Inter-Regular.otf"),
        ),
        (
            SEMIBOLD,
            FontFamily::Name(SEMIBOLD.into()),
            include_bytes!("../../assets/Inter-SemiBold.otf"),
        ),
    ];
    for (name, family, bytes) in faces {
        fonts
            .font_data
            .insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts
            .families
            .insert(family, [vec![name.into()], fallbacks.clone()].concat());
    }
    fonts
}

fn visuals() -> Visuals {
    let mut visuals = Visuals::dark();
    visuals.override_text_color = Some(palette::text());
    visuals.selection.bg_fill = palette::outline();
    visuals.selection.stroke = Stroke::new(2.0, palette::accent());
    visuals.text_cursor.stroke = Stroke::new(2.0, palette::accent());
    // A blinking cursor would redraw a screen on which nothing happens.
    visuals.text_cursor.blink = false;
    visuals
}
