//! A game of Blocks as its rules say to show it: the well, and the panels on either side.

pub(super) mod cell;
mod garbage;

use std::time::Duration;

use eframe::egui::{
    Align2, Color32, Painter, Pos2, Rect, Role, Stroke, StrokeKind, Ui, Vec2, emath::GuiRounding,
    pos2, vec2,
};
use fourfive_blocks::{Cell, Game, Grid, Piece, Placement, Rules};

use crate::look::{
    palette, regions, stage,
    widgets::{self, Text},
};

const FLASH: Duration = Duration::from_millis(450);
const PANEL_WIDTH: f32 = 216.0;
const RIM: f32 = 4.0;
const GAP: f32 = 14.0;
const HEADING: f32 = 38.0;
/// How many hidden rows are drawn above the well, so that a new piece is seen whole.
const HEADROOM: u8 = 2;

/// The words on the panels, and the figures to show beside the well.
pub(crate) struct Panels<'a> {
    pub(crate) next: &'a str,
    pub(crate) hold: &'a str,
    pub(crate) figures: &'a [(&'a str, String)],
}

/// Where a game's parts are on the screen.
#[derive(Clone)]
pub(crate) struct View {
    pub(crate) well: Rect,
    /// Whether lines are drawn between the cells.
    pub(crate) grid: bool,
    /// What screen readers call the well.
    pub(crate) name: String,
    /// The side of a cell, in whole pixels.
    side: f32,
    /// The well and the hidden rows that are drawn.
    whole: Rect,
}

impl View {
    /// The largest well for `rules` in the middle of the stage.
    pub(crate) fn fit(ui: &Ui, rules: &Rules) -> Self {
        let area = Rect::from_center_size(stage::rect(ui).center(), vec2(400.0, 604.0));
        Self::within(ui, rules, area)
    }

    /// The largest well for `rules` in the middle of `area`.
    pub(crate) fn within(ui: &Ui, rules: &Rules, area: Rect) -> Self {
        let headroom = rules.hidden_rows.min(HEADROOM);
        let cells = vec2(rules.width.into(), (rules.height + headroom).into());
        let side = stage::whole_pixels(ui, (area.size() / cells).min_elem());
        let corner = area.center() - cells * side / 2.0;
        let whole =
            Rect::from_min_size(corner.round_to_pixels(ui.pixels_per_point()), cells * side);
        Self {
            well: whole.with_min_y(whole.top() + f32::from(headroom) * side),
            whole,
            side,
            grid: true,
            name: "Well".into(),
        }
    }

    pub(super) const fn side(&self) -> f32 {
        self.side
    }

    /// The room for panels on the left and on the right of the well.
    pub(super) fn columns(&self) -> [Rect; 2] {
        let height = self.whole.height().max(600.0) + 8.0;
        let offset = (self.well.width() + PANEL_WIDTH) / 2.0 + 28.0;
        [-offset, offset].map(|x| {
            Rect::from_center_size(
                self.whole.center() + vec2(x, 0.0),
                vec2(PANEL_WIDTH, height),
            )
        })
    }

    /// Row `y`, from 0 at the floor.
    pub(super) fn row(&self, y: u8) -> Rect {
        let bottom = self.well.bottom() - f32::from(y) * self.side;
        Rect::from_x_y_ranges(self.well.x_range(), bottom - self.side..=bottom)
    }

    pub(super) fn square(&self, Cell { x, y }: Cell) -> Rect {
        let corner = vec2(x.into(), -1.0 - f32::from(y)) * self.side;
        Rect::from_min_size(self.well.left_bottom() + corner, vec2(self.side, self.side))
    }

    /// The visible cell under `point`.
    pub(super) fn cell_at(&self, point: Pos2) -> Option<Cell> {
        let offset = (point - self.well.left_bottom()) / self.side;
        let (x, y) = (offset.x as i8, -offset.y as i8);
        self.well
            .shrink(0.5)
            .contains(point)
            .then_some(Cell { x, y })
    }

    /// The same view, out of its place by so many `cells`.
    pub(super) fn moved(&self, ui: &Ui, cells: Vec2) -> Self {
        let by = (cells * self.side).round_to_pixels(ui.pixels_per_point());
        Self {
            well: self.well.translate(by),
            whole: self.whole.translate(by),
            ..self.clone()
        }
    }

    /// A part of the well, for a card that is to leave the rest in sight.
    pub(super) fn part(&self, well: Rect) -> Self {
        Self {
            well,
            ..self.clone()
        }
    }

    /// Rings the cells of a piece.
    pub(super) fn outline(&self, ui: &Ui, piece: Placement, ink: Color32) {
        for at in piece.cells() {
            let painter = ui.painter().with_clip_rect(self.whole);
            // The gap inside the ring keeps it apart from a cell of a like colour.
            for stroke in [Stroke::new(5.5, palette::well()), Stroke::new(3.0, ink)] {
                painter.rect_stroke(self.square(at), 4.0, stroke, StrokeKind::Inside);
            }
        }
    }

    pub(crate) fn paint_empty_well(&self, ui: &Ui) {
        let painter = ui.painter();
        let edge = Stroke::new(2.0, palette::outline());
        let frame = self.well.expand(RIM);
        painter.rect(frame, 8.0, palette::well(), edge, StrokeKind::Inside);
        let line = Stroke::new(1.0, palette::grid());
        let count = if self.grid {
            (self.well.size() / self.side).round()
        } else {
            vec2(0.0, 0.0)
        };
        for x in 1..count.x as u8 {
            let x = self.well.left() + f32::from(x) * self.side;
            painter.vline(x, self.well.y_range(), line);
        }
        for y in 1..count.y as u8 {
            painter.hline(self.well.x_range(), self.row(y).bottom(), line);
        }
        regions::note_cells("well", self.well, Some(self.side));
        if self.whole.top() < self.well.top() {
            regions::note("above-well", self.whole.with_max_y(self.well.top()));
        }
        widgets::describe(ui, self.well, Role::Canvas, &self.name);
    }

    /// Dims what has been painted in the well and above it.
    pub(super) fn dim(&self, ui: &Ui) {
        let (painter, frame) = (ui.painter(), self.well.expand(RIM));
        painter.rect_filled(frame, 8.0, palette::well().gamma_multiply(0.6));
        let above = self.whole.with_max_y(frame.top());
        painter.rect_filled(above, 0.0, palette::background().gamma_multiply(0.6));
    }

    /// The well, the locked cells, the falling piece and its ghost if the rules have one.
    pub(crate) fn paint_well(&self, ui: &Ui, game: &Game) {
        self.paint_empty_well(ui);
        self.paint_cells(ui, game.rules(), game.grid(), game.falling());
    }

    /// What lies and falls in the well.
    pub(crate) fn paint_cells(
        &self,
        ui: &Ui,
        rules: &Rules,
        grid: &Grid,
        falling: Option<Placement>,
    ) {
        let painter = ui.painter().with_clip_rect(self.whole);
        for (at, tile) in grid.tiles() {
            cell::paint_tile(&painter, self.square(at), tile);
        }
        let Some(falling) = falling else {
            return;
        };
        if rules.ghost {
            for at in falling.dropped(grid.board()).cells() {
                cell::paint_ghost(&painter, self.square(at), falling.piece());
            }
        }
        for at in falling.cells() {
            cell::paint(&painter, self.square(at), falling.piece());
        }
    }

    /// The well while `rows` are wiped from the middle outwards, before the rest falls to where
    /// `grid` has it. `progress` runs from 0 to 1.
    pub(super) fn paint_clearing(&self, ui: &Ui, grid: &Grid, rows: &[u8], progress: f32) {
        self.paint_empty_well(ui);
        let painter = ui.painter().with_clip_rect(self.whole);
        for (Cell { x, y }, tile) in grid.tiles() {
            let y = rows.iter().fold(y, |y, &row| y + i8::from(row as i8 <= y));
            cell::paint_tile(&painter, self.square(Cell { x, y }), tile);
        }
        let wiped = (self.well.width() / 2.0 * progress / self.side).round() * self.side;
        for &y in rows {
            let row = self.row(y).shrink2(vec2(0.0, 1.0));
            let middle = row.center().x;
            for half in [
                row.with_max_x(middle - wiped),
                row.with_min_x(middle + wiped),
            ] {
                painter.rect_filled(half, 4.0, palette::text());
            }
        }
        ui.ctx().request_repaint();
    }

    /// Marks where the bot would put a piece, which may have to come out of `hold` first.
    pub(super) fn paint_hint(&self, ui: &Ui, rest: Placement, hold: bool) {
        let painter = ui.painter().with_clip_rect(self.whole);
        // Plain and dotted, as no piece's ghost is.
        let (fill, edge) = (
            palette::text().gamma_multiply(0.15),
            Stroke::new(2.0, palette::text()),
        );
        let squares = rest.cells().map(|at| self.square(at));
        for square in squares {
            painter.rect(square.shrink(1.0), 4.0, fill, edge, StrokeKind::Inside);
            painter.circle_filled(square.center(), self.side / 7.0, palette::text());
        }
        let area = squares.into_iter().fold(Rect::NOTHING, Rect::union);
        widgets::describe(ui, area, Role::Image, "The hinted place");
        if hold {
            let at = pos2(self.well.center().x, self.well.top() + 3.0 * self.side);
            let words = Text::bold("Hold first", 20.0).colour(palette::accent());
            widgets::panel(ui, Rect::from_center_size(at, words.size(ui)).expand(6.0));
            words.show(ui, Align2::CENTER_CENTER, at);
        }
    }

    /// A fading band on the `rows` that cleared `age` ago. While it lasts, returns how far it has
    /// come, from 0 to 1, which is also the range of `strength`.
    pub(crate) fn flash(&self, ui: &Ui, rows: &[u8], age: Duration, strength: f32) -> Option<f32> {
        let progress = Some(age.div_duration_f32(FLASH)).filter(|&progress| progress < 1.0)?;
        let light = palette::glow().gamma_multiply(0.85 * strength * (1.0 - progress));
        for &y in rows {
            let band = self.row(y).shrink2(vec2(0.0, self.side / 2.0 * progress));
            ui.painter()
                .with_clip_rect(self.well)
                .rect_filled(band, 0.0, light);
        }
        ui.ctx().request_repaint();
        Some(progress)
    }

    /// The panels that `rules` and `panels` call for. They are empty until there is a game.
    /// Returns the room that remains on the left.
    pub(crate) fn paint_panels(
        &self,
        ui: &Ui,
        rules: &Rules,
        game: Option<&Game>,
        panels: &Panels,
    ) -> Rect {
        let [mut left, right] = self.columns();
        if rules.previews > 0 {
            let pieces = game.into_iter().flat_map(Game::previews);
            let (rect, slot) = piece_panel(ui, right, panels.next, rules, rules.previews, pieces);
            regions::note_previews(rect, HEADING, slot, rules.previews);
        }
        if rules.hold {
            let held = game.and_then(Game::held).into_iter();
            let (rect, _) = piece_panel(ui, left, panels.hold, rules, 1, held);
            regions::note("hold", rect);
            left.min.y = rect.bottom() + GAP;
        }
        for (name, value) in panels.figures {
            let rect = headed_panel(ui, left, name, 46.0);
            regions::note("figure", rect);
            let at = rect.left_top() + vec2(18.0, HEADING + 16.0);
            Text::bold(value, 32.0).show(ui, Align2::LEFT_CENTER, at);
            left.min.y = rect.bottom() + GAP;
        }
        left
    }
}

/// A panel at the top of `column`, with `height` of room below its heading.
fn headed_panel(ui: &Ui, column: Rect, heading: &str, height: f32) -> Rect {
    let rect = column.with_max_y(column.top() + HEADING + height);
    widgets::panel(ui, rect);
    Text::muted(heading, 15.0)
        .fit(vec2(rect.width() - 36.0, 24.0))
        .show(ui, Align2::LEFT_TOP, rect.min + vec2(18.0, 14.0));
    rect
}

/// Returns the panel, and the height of each piece's place in it.
fn piece_panel(
    ui: &Ui,
    column: Rect,
    heading: &str,
    rules: &Rules,
    places: u8,
    pieces: impl Iterator<Item = Piece>,
) -> (Rect, f32) {
    let rows = |piece| {
        let cells = rules.spawn(piece).cells();
        cells[0].y - cells[3].y + 1
    };
    let tallest = Piece::ALL.map(rows).into_iter().max().unwrap_or(4);
    let small = if tallest > 2 { 16.0 } else { 19.0 };
    let side = stage::whole_pixels(ui, if places == 1 { 28.0 } else { small });
    let slot = side * (f32::from(tallest) + 0.5);
    let rect = headed_panel(ui, column, heading, slot * f32::from(places) + 18.0);
    for (place, piece) in pieces.enumerate() {
        let y = rect.top() + HEADING + (place as f32 + 0.5) * slot;
        let centre = pos2(rect.center().x, y);
        paint_piece(
            ui.painter(),
            centre,
            side,
            rules.spawn(piece).cells(),
            piece,
        );
        let area = Rect::from_center_size(centre, vec2(slot, slot));
        let name = format!("{heading}: {}", piece.letter());
        widgets::describe(ui, area, Role::Image, &name);
    }
    (rect, slot)
}

/// A piece outside the well, with cells `side` wide.
pub(crate) fn paint_piece(
    painter: &Painter,
    centre: Pos2,
    side: f32,
    cells: [Cell; 4],
    piece: Piece,
) {
    let corners = cells.map(|Cell { x, y }| pos2(x.into(), -f32::from(y)) * side);
    let shift = centre - Rect::from_points(&corners).center() - vec2(side, side) / 2.0;
    let shift = shift.round_to_pixels(painter.pixels_per_point());
    for corner in corners {
        let square = Rect::from_min_size(corner + shift, vec2(side, side));
        cell::paint(painter, square, piece);
    }
}
