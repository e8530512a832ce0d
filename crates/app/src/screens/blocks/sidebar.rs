//! The buttons, keys and figures beside the well.

use eframe::egui::{Align2, Rect, Ui, pos2, vec2};
use fourfive_blocks::{Bindings, Rules};
use fourfive_player::Best;
use fourfive_study::Texts;

use super::{MUTE_KEY, Profile};
use crate::{
    look::widgets::{self, Button, Text, keycap},
    platform::Platform,
    screens::words::{Words, clock, thousands},
};

const BUTTON: f32 = 36.0;
const LINE: f32 = 24.0;

/// A button's label, its key, and whether it works.
pub(super) type Command = (&'static str, &'static str, bool);

/// There is no such button without sound.
pub(super) fn mute(profile: &Profile, platform: &dyn Platform) -> Option<Command> {
    let label = if profile.muted { "Unmute" } else { "Mute" };
    platform
        .sound_problem()
        .is_none()
        .then_some((label, MUTE_KEY, true))
}

/// Draws buttons at the foot of `column`, and returns the key of one that was clicked. A key that
/// is `taken` for play is not shown.
pub(super) fn buttons(
    ui: &Ui,
    column: &mut Rect,
    commands: &[Command],
    taken: impl Fn(&str) -> bool,
    platform: &dyn Platform,
) -> Option<&'static str> {
    let mut clicked = None;
    column.max.y -= commands.len() as f32 * (BUTTON + 6.0);
    let mut rect = Rect::from_min_size(
        column.left_bottom() + vec2(0.0, 6.0),
        vec2(column.width(), BUTTON),
    );
    for &(label, key, enabled) in commands {
        let cap = if taken(key) {
            String::new()
        } else {
            platform.key_label(key)
        };
        if Button::new(label, &cap).enabled(enabled).show(ui, rect) {
            clicked = Some(key);
        }
        rect = rect.translate(vec2(0.0, BUTTON + 6.0));
    }
    clicked
}

/// What the keys do, at the foot of `column`.
pub(super) fn keys(ui: &Ui, column: Rect, keys: &Bindings, rules: &Rules, platform: &dyn Platform) {
    let texts = &Texts::default();
    let mut lines = Words { texts, platform }.legend(keys, rules, false);
    lines.retain(|(_, keys)| !keys.is_empty());
    lines.iter_mut().for_each(|(_, keys)| keys.truncate(2));
    let rect = column.with_min_y(column.bottom() - lines.len() as f32 * keycap::LINE - 24.0);
    widgets::panel(ui, rect);
    keycap::legend(ui, rect.shrink2(vec2(14.0, 12.0)), &lines);
}

/// A panel at the top of `column` with one large figure, and small ones below it.
pub(super) fn figures(ui: &Ui, column: &mut Rect, figures: &[(&str, String)]) {
    let Some(((name, value), rest)) = figures.split_first() else {
        return;
    };
    let rect = column.with_max_y(column.top() + 86.0 + rest.len() as f32 * LINE);
    column.min.y = rect.bottom();
    widgets::panel(ui, rect);
    let inner = rect.shrink2(vec2(18.0, 12.0));
    Text::muted(name, 15.0).show(ui, Align2::LEFT_TOP, inner.min);
    Text::bold(value, 32.0).fit(vec2(inner.width(), 40.0)).show(
        ui,
        Align2::LEFT_TOP,
        inner.min + vec2(0.0, 20.0),
    );
    table(ui, inner.with_min_y(inner.top() + 64.0), rest);
}

/// Names and values, from the top of `area`.
pub(super) fn table(ui: &Ui, area: Rect, lines: &[(&str, String)]) {
    for (line, (name, value)) in lines.iter().enumerate() {
        let y = area.top() + (line as f32 + 0.5) * LINE;
        Text::muted(name, 15.0).show(ui, Align2::LEFT_CENTER, pos2(area.left(), y));
        Text::bold(value, 15.0).show(ui, Align2::RIGHT_CENTER, pos2(area.right(), y));
    }
}

/// The figure by which a result is ranked.
pub(super) fn merit(best: &Best) -> String {
    match best.game.mode.is_race() {
        true => clock(best.time()),
        false => thousands(best.score),
    }
}
