//! What a study's screens have in common: a heading, a body, and buttons at the foot.

use eframe::egui::{Align2, Rect, Ui, Vec2, vec2};
use fourfive_study::Text as Word;

use crate::{
    look::{
        palette,
        scroll::Scroll,
        stage, typeset,
        widgets::{Button, Text},
    },
    platform::Refusal,
    screens::words::Words,
};

const GAP: f32 = 20.0;
/// What screens leave free at the top right, for the button to leave the study.
pub(super) const CORNER: Vec2 = vec2(152.0, 40.0);

pub(super) fn corner(ui: &Ui) -> Rect {
    Rect::from_min_size(
        stage::rect(ui).right_top() + vec2(-CORNER.x - 6.0, 6.0),
        CORNER,
    )
}

pub(super) struct Layout {
    pub(super) body: Rect,
    /// What the buttons have left of the foot.
    foot: Rect,
}

impl Layout {
    /// Draws the heading of a screen that is as large as the stage allows.
    pub(super) fn wide(ui: &Ui, heading: &str) -> Self {
        Self::new(ui, heading, 820.0, 600.0)
    }

    /// Draws the heading of a narrow screen that is `height` high.
    pub(super) fn narrow(ui: &Ui, heading: &str, height: f32) -> Self {
        Self::new(ui, heading, 620.0, height)
    }

    fn new(ui: &Ui, heading: &str, width: f32, height: f32) -> Self {
        if stage::is_compact(ui) {
            return Self::compact(ui, heading);
        }
        let area = Rect::from_center_size(stage::rect(ui).center(), vec2(width, height));
        let foot = area.with_min_y(area.bottom() - 52.0);
        let mut body = area.with_max_y(foot.top() - 30.0);
        let corner = corner(ui).expand(8.0);
        body.min.y = body.top().max(corner.bottom());
        if !heading.is_empty() {
            // One that begins at the right lies below the corner, and any other beside it.
            let (at, room) = if typeset::is_right_to_left(heading) {
                (body.min, vec2(width, 72.0))
            } else {
                (area.min, vec2(width.min(corner.left() - area.left()), 72.0))
            };
            let heading = Text::bold(heading, 34.0).marked().fit(room);
            body.min.y = heading.announce(ui, Align2::LEFT_TOP, at).bottom() + 24.0;
        }
        Self { body, foot }
    }

    fn compact(ui: &Ui, heading: &str) -> Self {
        let mut area = stage::rect(ui).shrink2(vec2(16.0, 10.0));
        let mut room = vec2(area.width(), CORNER.y);
        if area.width() < area.height() {
            (area.min.y, room.y) = (area.top() + CORNER.y + 4.0, 64.0);
        } else {
            room.x -= CORNER.x;
        }
        let heading = Text::bold(heading, 26.0).marked().fit(room);
        let below = heading.announce(ui, Align2::LEFT_TOP, area.min).bottom() + 12.0;
        let foot = area.with_min_y(area.bottom() - stage::FINGER);
        let body = area.with_min_y(below).with_max_y(foot.top() - 28.0);
        Self { body, foot }
    }

    /// Draws a button at the right of what is left of the foot, and says whether it was clicked.
    pub(super) fn button(&mut self, ui: &Ui, button: Button<'_>) -> bool {
        let half = (self.body.width() - GAP) / 2.0;
        let width = button.width(ui).max(200.0).min(half);
        let rect = self.foot.with_min_x(self.foot.right() - width);
        self.foot.max.x = rect.left() - GAP;
        button.show(ui, rect)
    }

    /// The same at the left.
    pub(super) fn other_button(&mut self, ui: &Ui, button: Button<'_>) -> bool {
        let width = button.width(ui).max(200.0).min(self.foot.width());
        let rect = self.foot.with_max_x(self.foot.left() + width);
        self.foot.min.x = rect.right() + GAP;
        button.show(ui, rect)
    }

    /// Writes in what the buttons have left of the foot, if long labels have left any room.
    pub(super) fn aside(&self, ui: &Ui, text: Text<'_>) {
        if self.foot.width() < 100.0 {
            return;
        }
        text.fit(self.foot.size())
            .announce(ui, Align2::LEFT_CENTER, self.foot.left_center());
    }

    /// Says so under the body while there is more to scroll to.
    pub(super) fn scroll_hint(&self, ui: &Ui, scroll: &Scroll, words: Words<'_>) {
        if scroll.has_more() {
            let hint = Text::body(words.get(Word::ScrollHint), 14.0).colour(palette::accent());
            hint.show(
                ui,
                Align2::CENTER_TOP,
                self.body.center_bottom() + vec2(0.0, 6.0),
            );
        }
    }
}

/// Draws `text` at the top of `area`, which then begins `gap` below it.
pub(super) fn paragraph(ui: &Ui, area: &mut Rect, text: Text<'_>, gap: f32) {
    let taken = text.wrap(area.width()).show(ui, Align2::LEFT_TOP, area.min);
    area.min.y = taken.bottom() + gap;
}

/// The same for what is wrong with an answer, which a screen reader reads out.
pub(super) fn complaint(ui: &Ui, area: &mut Rect, words: &str, size: f32) {
    let text = Text::body(words, size)
        .colour(palette::alert())
        .wrap(area.width());
    area.min.y = text.announce(ui, Align2::LEFT_TOP, area.min).bottom();
}

/// Says at the top of `area` why something was refused.
pub(super) fn explain(ui: &Ui, area: &mut Rect, refusal: &Refusal, words: Words<'_>) {
    paragraph(ui, area, Text::body(words.get(refusal.text), 19.0), 12.0);
    if !refusal.detail.is_empty() {
        paragraph(ui, area, Text::muted(&refusal.detail, 15.0), 14.0);
    }
}
