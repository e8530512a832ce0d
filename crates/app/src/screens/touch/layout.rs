//! Where the parts of a game go on a touch screen, and the small panels beside its well.

use eframe::egui::{Align2, Rect, Role, Ui, Vec2, pos2, vec2};
use fourfive_blocks::{Action, Game, Piece, Rules};

use crate::{
    look::{
        regions, stage,
        widgets::{self, Text},
    },
    screens::well::{Panels, View, paint_piece},
};

pub(super) const GAP: f32 = 8.0;
/// Phones have their own gestures at the lower edge.
const FOOT: f32 = 16.0;
const CORNER: Vec2 = vec2(164.0, 56.0);
const COLUMN: f32 = 68.0;
const HEADING: f32 = 26.0;
const FIGURE: f32 = 46.0;

/// The buttons under the left thumb and under the right, the upper row first.
const THUMBS: [[[Action; 2]; 2]; 2] = [
    [
        [Action::Hold, Action::SoftDrop],
        [Action::Left, Action::Right],
    ],
    [
        [Action::HardDrop, Action::RotateHalf],
        [Action::RotateAnticlockwise, Action::RotateClockwise],
    ],
];

pub(in crate::screens) struct TouchLayout {
    pub(in crate::screens) view: View,
    /// Left free at the top right, for the screen's own buttons.
    pub(in crate::screens) corner: Rect,
    /// Under the left thumb and under the right.
    thumbs: [Rect; 2],
    /// For the held piece and the next ones.
    pieces: Rect,
    figures: Rect,
    upright: bool,
    /// Whether a card lies over the columns beside the well.
    covered: bool,
}

impl TouchLayout {
    /// Upright, the buttons are below the well. Otherwise they are on either side.
    pub(in crate::screens) fn fit(ui: &Ui, rules: &Rules) -> Self {
        let stage = stage::rect(ui);
        let stage = stage.with_min_y(stage.top().max(ui.max_rect().top()));
        let corner = Rect::from_min_size(stage.right_top() - vec2(CORNER.x, 0.0), CORNER);
        let area = stage.shrink(GAP).with_max_y(stage.bottom() - FOOT);
        let finger = stage::FINGER / ui.ctx().zoom_factor().min(1.0);
        let (upright, beside) = (area.width() < area.height(), COLUMN + 1.5 * GAP);
        let rows = |share: f32| 2.0 * (area.height() * share).min(80.0).max(finger) + GAP;
        let foot = area.with_min_y(area.bottom() - rows(if upright { 0.07 } else { 0.2 }));
        let room = if upright {
            let has_pieces = rules.hold || rules.previews > 0;
            let right = area.right() - if has_pieces { beside } else { GAP / 2.0 };
            let top_left = pos2(area.left() + GAP / 2.0, corner.bottom());
            Rect::from_min_max(top_left, pos2(right, foot.top() - 2.0 * GAP))
        } else {
            let sides = beside + (2.0 * finger + 2.0 * GAP).max(CORNER.x);
            area.shrink2(vec2(sides, 0.0))
                .with_max_y(stage.bottom() - GAP)
        };
        let view = View::within(ui, rules, room);
        let (well, top) = (view.well, view.well.top() - GAP / 2.0);
        let column =
            |left: f32| Rect::from_min_max(pos2(left, top), pos2(left + COLUMN, room.bottom()));
        let (figures, thumb) = if upright {
            let bar = Rect::from_min_max(area.min, corner.left_bottom() - vec2(0.0, GAP));
            (bar, area.width() / 2.0 - GAP)
        } else {
            let figures = column(well.left() - beside);
            (figures, figures.left() - area.left() - 2.0 * GAP)
        };
        Self {
            corner,
            thumbs: [
                foot.with_max_x(foot.left() + thumb),
                foot.with_min_x(foot.right() - thumb),
            ],
            pieces: column(well.right() + beside - COLUMN),
            figures,
            upright,
            covered: false,
            view,
        }
    }

    /// Leaves out the panels that a card of this `width` on the well would half hide.
    pub(in crate::screens) fn make_room(&mut self, width: f32) {
        self.covered = width > self.view.well.width() + 2.0 * GAP;
    }

    /// A button takes the room of a neighbour that is not `offered`.
    pub(super) fn buttons(&self, offered: &[Action]) -> Vec<(Action, Rect)> {
        let mut buttons = Vec::new();
        for (thumb, rows) in self.thumbs.into_iter().zip(THUMBS) {
            for (row, actions) in split(thumb, 2, Vec2::DOWN).zip(rows) {
                let actions = actions.into_iter().filter(|it| offered.contains(it));
                let actions: Vec<_> = actions.collect();
                let places = split(row, actions.len(), Vec2::RIGHT);
                buttons.extend(actions.into_iter().zip(places));
            }
        }
        buttons
    }

    /// At least six places, and at least `count`, for other buttons while nothing is steered.
    pub(in crate::screens) fn menu(&self, count: usize) -> Vec<Rect> {
        let ([left, right], half) = (self.thumbs, count.div_ceil(2).max(3));
        if self.upright {
            let rows = split(left.union(right), 2, Vec2::DOWN);
            return rows.flat_map(|row| split(row, half, Vec2::RIGHT)).collect();
        }
        let taller =
            |thumb: Rect| thumb.with_min_y(thumb.top() - thumb.height() * (half - 2) as f32 / 2.0);
        let columns = self.thumbs.into_iter().map(taller);
        columns.flat_map(|it| split(it, half, Vec2::DOWN)).collect()
    }

    /// The panels that `rules` and `panels` call for. They are empty until there is a game.
    /// Returns the room that is left under the pieces, unless a card covers it.
    pub(in crate::screens) fn paint_panels(
        &self,
        ui: &Ui,
        rules: &Rules,
        game: Option<&Game>,
        panels: &Panels,
    ) -> Option<Rect> {
        let mut column = self.pieces;
        if rules.hold && !self.covered {
            let held = Vec::from_iter(game.and_then(Game::held));
            let (rect, _) = piece_panel(ui, &mut column, panels.hold, rules, 1, &held);
            regions::note("hold", rect);
        }
        if rules.previews > 0 && !self.covered {
            let next = Vec::from_iter(game.into_iter().flat_map(Game::previews));
            let (rect, slot) =
                piece_panel(ui, &mut column, panels.next, rules, rules.previews, &next);
            regions::note_previews(rect, HEADING, slot, rules.previews);
        }
        let (count, room) = (panels.figures.len(), self.figures);
        let places = match self.upright {
            true => split(room, count, Vec2::RIGHT),
            false if self.covered => return None,
            false => {
                let bottom = room.top() + count as f32 * (FIGURE + GAP);
                split(room.with_max_y(bottom), count, Vec2::DOWN)
            }
        };
        for ((name, value), place) in panels.figures.iter().zip(places) {
            regions::note("figure", place);
            let (top, bottom) = place.split_top_bottom_at_fraction(0.42);
            for (text, line) in [
                (Text::muted(name, 12.0), top),
                (Text::bold(value, 19.0), bottom),
            ] {
                text.fit(line.size())
                    .show(ui, Align2::CENTER_CENTER, line.center());
            }
        }
        Some(column).filter(|rest| !self.covered && rest.height() > 60.0)
    }
}

/// `count` equal parts of `rect`, one after another in the direction `way`.
fn split(rect: Rect, count: usize, way: Vec2) -> impl Iterator<Item = Rect> {
    let pitch = (rect.size() + Vec2::splat(GAP)) * way / count.max(1) as f32;
    let size = rect.size() - pitch * (count as f32 - 1.0);
    (0..count).map(move |index| Rect::from_min_size(rect.min + pitch * index as f32, size))
}

/// At the top of `column`, which then begins below it. Returns the panel, and the height of a place.
pub(in crate::screens) fn piece_panel(
    ui: &Ui,
    column: &mut Rect,
    name: &str,
    rules: &Rules,
    places: u8,
    all: &[Piece],
) -> (Rect, f32) {
    let rows = |piece| {
        let cells = rules.spawn(piece).cells();
        f32::from(cells[0].y - cells[3].y + 1)
    };
    let tallest = Piece::ALL.map(rows).into_iter().fold(1.0, f32::max) + 0.7;
    let room = (column.height() - HEADING - GAP) / f32::from(places);
    let side = stage::whole_pixels(ui, (room / tallest).min(column.width() * 13.0 / COLUMN));
    let slot = side * tallest;
    let rect = column.with_max_y(column.top() + HEADING + slot * f32::from(places) + GAP / 2.0);
    column.min.y = rect.bottom() + GAP;
    widgets::panel(ui, rect);
    let heading = rect.with_max_y(rect.top() + HEADING).shrink(3.0);
    let text = Text::muted(name, 12.0).fit(heading.size());
    text.show(ui, Align2::CENTER_CENTER, heading.center());
    for (place, &piece) in all.iter().enumerate() {
        let centre = rect.center_top() + vec2(0.0, HEADING + (place as f32 + 0.5) * slot);
        let cells = rules.spawn(piece).cells();
        paint_piece(ui.painter(), centre, side, cells, piece);
        let area = Rect::from_center_size(centre, vec2(COLUMN, slot));
        let name = format!("{name}: {}", piece.letter());
        widgets::describe(ui, area, Role::Image, &name);
    }
    (rect, slot)
}
