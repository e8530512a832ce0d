//! The settings that hold for every game: the theme and the palette.

use eframe::egui::{Align2, Rect, Role, Ui, emath::GuiRounding, vec2};
use fourfive_blocks::Piece;
use fourfive_player::PlayerFiles;
use fourfive_study::{Appearance, Palette, Theme};

use super::{Colours, Screen, TabOrder, well::cell};
use crate::{
    Start,
    look::{
        list::{List, ListLayout},
        palette,
        row::{self, Control, Row, RowInput},
        widgets::{self, Button, Text},
    },
    platform::{Event, Platform},
};

const ROWS: usize = 2;

pub(super) struct AppearanceMenu {
    files: PlayerFiles,
    appearance: Appearance,
    list: List,
    /// What last went wrong with the file.
    notice: Option<String>,
}

impl AppearanceMenu {
    pub(super) fn new(platform: &mut dyn Platform) -> Self {
        let files = platform.player_files();
        // Reading it again brings up a fault in the file. What is shown may never have been saved.
        files.appearance();
        Self {
            files,
            appearance: palette::appearance(),
            list: List::following_the_pointer(),
            notice: None,
        }
    }

    fn row(appearance: Appearance, index: usize) -> Row {
        let Appearance { theme, palette } = appearance;
        let ring = |at| Control::Ring { at, count: 2 };
        match index {
            0 => Row::new(
                "Theme",
                theme.name(),
                ring(theme as u32),
                "Dark or light, for both games and replays. A study has its own colours.",
            ),
            _ => Row::new(
                "Palette",
                palette.name(),
                ring(palette as u32),
                "The colour-blind palette sets pieces, marks and warnings further apart.",
            ),
        }
    }

    fn act(&mut self, input: Option<RowInput>) {
        let Some(RowInput::Set(to)) = input else {
            return;
        };
        match self.list.selected {
            0 => self.appearance.theme = Theme::ALL[to as usize],
            _ => self.appearance.palette = Palette::ALL[to as usize],
        }
        self.files.save_appearance(self.appearance);
    }
}

/// A cell of each piece, at the top of `room` if they fit there.
fn show_pieces(ui: &Ui, room: Rect) {
    let (painter, side) = (ui.painter(), 40.0);
    let band = room.with_max_y(room.top() + 2.0 * side);
    if !room.contains_rect(band) {
        return;
    }
    painter.rect_filled(band, 12.0, palette::well());
    for (index, piece) in Piece::ALL.into_iter().enumerate() {
        let centre = band.center() + vec2((index as f32 - 3.0) * side, 0.0);
        let square = Rect::from_center_size(centre, vec2(side, side));
        let square = square.round_to_pixels(painter.pixels_per_point());
        cell::paint(painter, square, piece);
    }
    widgets::describe(ui, band, Role::Image, "The pieces' colours");
}

impl Screen for AppearanceMenu {
    fn event(&mut self, event: &Event, _: &mut dyn Platform) -> Option<Start> {
        match event.pressed()? {
            "Escape" => return Some(Start::Home),
            code if self.list.key(code, ROWS) => {}
            code => self.act(Self::row(self.appearance, self.list.selected).key(code)),
        }
        None
    }

    fn title(&self) -> String {
        "Appearance".into()
    }

    fn tab_order(&self) -> TabOrder {
        TabOrder::Rows
    }

    fn fits_a_phone(&self) -> bool {
        true
    }

    fn colours(&self) -> Colours {
        Colours::Choosing(self.appearance)
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut dyn Platform) -> Option<Start> {
        let layout = ListLayout::show(ui, "Appearance");
        let appearance = self.appearance;
        let row = |index| Self::row(appearance, index);
        let done = self.list.show(ui, layout.rows, (ROWS, true), row);
        self.act(done.map(|(_, input)| input));
        let below = layout.rows.top() + ROWS as f32 * row::PITCH + 12.0;
        show_pieces(ui, layout.rows.with_min_y(below));
        self.notice = self.files.take_notices().pop().or(self.notice.take());
        let remark = match &self.notice {
            Some(notice) => Text::body(notice, 16.0).colour(palette::alert()),
            None => Text::body(row(self.list.selected).about, 16.0),
        };
        remark
            .fit(layout.remark.size())
            .announce(ui, Align2::LEFT_TOP, layout.remark.min);
        let back = Button::new("Back", "Esc").show(ui, layout.buttons[0]);
        back.then_some(Start::Home)
    }
}
