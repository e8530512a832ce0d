//! Sets up a position: the board by painting, the pieces by typing, or all of it as a fumen.

use eframe::egui::{Align2, Id, Pos2, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use fourfive_blocks::{Cell, Game, Piece, Position, Rules, Tile};

use super::Handover;
use crate::{
    look::{
        field::Field,
        palette, stage,
        widgets::{self, Button, Text},
    },
    platform::{Event, Platform},
    screens::{
        TabOrder,
        blocks::{Go, Page, Profile},
        well::{View, cell},
        words::sentence,
    },
};

const FIELDS: [(&str, usize); 3] = [
    ("Queue, such as TIOLJ", 1000),
    ("Hold", 1),
    ("Fumen: paste one here", 100_001),
];
const QUEUE: usize = 0;
const HOLD: usize = 1;
const FUMEN: usize = 2;

struct Editor {
    rules: Rules,
    position: Position,
    texts: [String; 3],
    /// A field, or else the board.
    focus: Option<usize>,
    cursor: Cell,
    brush: Tile,
    /// Whether the present drag fills or empties, and where it last was.
    stroke: Option<(bool, Pos2)>,
    /// What is wrong with each field.
    errors: [Option<String>; 3],
    remark: &'static str,
    /// The button whose key was pressed. It waits for the frame, in which the last letters reach their field.
    keyed: Option<usize>,
    handover: Handover,
}

pub(super) fn open(game: &Game, handover: Handover) -> Box<dyn Page> {
    let mut editor = Editor {
        rules: game.rules().clone(),
        position: game.position(),
        texts: Default::default(),
        focus: None,
        cursor: Cell { x: 0, y: 0 },
        brush: Tile::Rubble,
        stroke: None,
        errors: Default::default(),
        remark: "",
        keyed: None,
        handover,
    };
    editor.position.queue = game
        .position()
        .queue
        .iter()
        .copied()
        .take(1)
        .chain(game.coming())
        .collect();
    editor.write_fields(None);
    Box::new(editor)
}

fn brushes() -> impl Iterator<Item = Tile> {
    [Tile::Rubble]
        .into_iter()
        .chain(Piece::ALL.map(Tile::Piece))
}

impl Editor {
    /// Makes the fields say what the position is, but for the one being `typed` in and faulty ones.
    fn write_fields(&mut self, typed: Option<usize>) {
        let position = &self.position;
        let queue = position.queue.iter().map(|piece| piece.letter()).collect();
        let texts = [
            queue,
            position.hold.map(Piece::letter).into_iter().collect(),
            position.to_fumen(),
        ];
        for (index, text) in texts.into_iter().enumerate() {
            let is_rewritten =
                index == FUMEN || typed == Some(FUMEN) || self.errors[index].is_none();
            if Some(index) != typed && is_rewritten {
                (self.texts[index], self.errors[index]) = (text, None);
            }
        }
        self.remark = "";
    }

    fn read_field(&mut self, index: usize) {
        let (text, position) = (&self.texts[index], &mut self.position);
        let pieces = || Piece::parse_list(text).map_err(sentence);
        let read = match index {
            QUEUE => pieces().map(|pieces| position.queue = pieces.into()),
            HOLD => pieces().map(|mut pieces| position.hold = pieces.pop()),
            // One that is pasted behind the old one replaces it.
            _ => Position::from_fumen(&text[text.rfind("115@").unwrap_or(0)..])
                .map(|read| *position = read)
                .map_err(sentence),
        };
        self.errors[index] = read.err();
        if self.errors[index].is_none() {
            self.write_fields(Some(index));
        }
    }

    fn is_filled(&self, cell: Cell) -> bool {
        !self.position.grid.board().is_free(cell)
    }

    fn paint(&mut self, cell: Cell, fill: bool) {
        self.position.grid.paint(cell, fill.then_some(self.brush));
        self.cursor = cell;
        self.write_fields(None);
    }

    fn finish(&mut self) -> Option<Go> {
        if self.errors.iter().any(Option::is_some) {
            return None;
        }
        self.position.grid.clear_full_rows();
        self.handover.replace(Some(self.position.clone()));
        Some(Go::Back)
    }

    fn show_board(&mut self, ui: &Ui, area: Rect) {
        let view = View::within(ui, &self.rules, area);
        let info = WidgetInfo::labeled(Role::Canvas, true, "Board");
        let response = widgets::interact(
            ui,
            view.well,
            Id::unique("editor"),
            Sense::click_and_drag(),
            self.focus.is_none(),
            info,
        );
        match response.interact_pointer_pos() {
            Some(to) => {
                let first = view.cell_at(to).map(|cell| (!self.is_filled(cell), to));
                if let Some((fill, from)) = self.stroke.or(first) {
                    // A quick drag leaves no gaps.
                    let cells =
                        (0..=32).filter_map(|step| view.cell_at(from.lerp(to, step as f32 / 32.0)));
                    let mut cells: Vec<_> = cells.collect();
                    cells.dedup();
                    cells.into_iter().for_each(|cell| self.paint(cell, fill));
                    (self.stroke, self.focus) = (Some((fill, to)), None);
                }
            }
            None => self.stroke = None,
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.stroke = None;
        }
        view.paint_empty_well(ui);
        view.paint_cells(ui, &self.rules, &self.position.grid, None);
        if self.focus.is_none() && !stage::is_compact(ui) {
            let ring = Stroke::new(2.0, palette::accent());
            ui.painter()
                .rect_stroke(view.square(self.cursor), 4.0, ring, StrokeKind::Inside);
        }
    }

    fn show_brushes(&mut self, ui: &Ui, row: Rect) {
        let pitch = row.width() / 8.0;
        for (index, tile) in brushes().enumerate() {
            let place = Rect::from_min_size(
                row.min + vec2(pitch * index as f32, 0.0),
                vec2(pitch - 4.0, row.height()),
            );
            let name = match tile {
                Tile::Piece(piece) => format!("Paint {piece}"),
                _ => "Paint garbage".into(),
            };
            let square = Rect::from_center_size(place.center(), vec2(26.0, 26.0));
            let button =
                Button::new(&name, &(index + 1).to_string()).primary_if(tile == self.brush);
            if button.show_with(ui, place, |_| cell::paint_tile(ui.painter(), square, tile)) {
                self.brush = tile;
                ui.ctx().request_repaint();
            }
        }
    }

    fn show_fields(&mut self, ui: &mut Ui, area: &mut Rect) {
        for (index, (name, limit)) in FIELDS.into_iter().enumerate() {
            if !stage::is_compact(ui) {
                area.min.y = Text::muted(name, 15.0)
                    .paint(ui, Align2::LEFT_TOP, area.min)
                    .bottom()
                    + 4.0;
            }
            let mut place = *area;
            // A phone has the hold beside the queue.
            match (stage::is_compact(ui), index) {
                (true, QUEUE) => place.max.x -= 80.0,
                (true, HOLD) => place.min.x = place.max.x - 72.0,
                _ => {}
            }
            let field = Field {
                id: Id::unique(name),
                name,
                focused: self.focus == Some(index),
                grows: false,
                limit,
            };
            let response = field.show_with_hint(ui, &mut place, &mut self.texts[index]);
            if response.is_pointer_button_down_on() || response.clicked() {
                self.focus = Some(index);
            }
            if response.changed() {
                self.read_field(index);
                ui.ctx().request_repaint();
            }
            if !(stage::is_compact(ui) && index == QUEUE) {
                area.min.y = place.top() + 8.0;
            }
        }
    }

    fn show_buttons(&mut self, ui: &Ui, row: Rect, platform: &dyn Platform) -> Option<Go> {
        let pitch = (row.width() + 6.0) / 4.0;
        let pressed = [
            ("Clear", "Del"),
            ("Copy fumen", "C"),
            ("Cancel", "Esc"),
            ("Play", "Enter"),
        ];
        let pressed = pressed
            .into_iter()
            .enumerate()
            .filter(|(index, (label, key))| {
                let place = Rect::from_min_size(
                    row.min + vec2(pitch * *index as f32, 0.0),
                    vec2(pitch - 6.0, row.height()),
                );
                let button = Button::new(label, key)
                    .without_keycap()
                    .primary_if(*index == 3);
                button
                    .enabled(*index != 1 || platform.can_copy())
                    .show(ui, place)
            });
        let pressed = pressed.map(|(index, _)| index).max();
        match pressed.or(self.keyed.take())? {
            0 => {
                (self.position, self.errors) = (Position::new(&[]), Default::default());
                self.write_fields(None);
            }
            1 => {
                ui.ctx().copy_text(self.position.to_fumen());
                self.remark = "The fumen is on the clipboard.";
            }
            2 => return Some(Go::Back),
            _ => return self.finish(),
        }
        ui.ctx().request_repaint();
        None
    }
}

impl Page for Editor {
    fn event(&mut self, event: &Event, _: &mut Profile, _: &mut dyn Platform) -> Option<Go> {
        let (Cell { x, y }, stops) = (self.cursor, FIELDS.len() + 1);
        let turned =
            |by: usize| ((self.focus.map_or(0, |field| field + 1) + by) % stops).checked_sub(1);
        let (width, height) = (self.rules.width as i8, self.rules.height as i8);
        match (event.pressed()?, self.focus) {
            ("Escape", _) => return Some(Go::Back),
            ("Enter", _) => self.keyed = Some(3),
            ("Tab", _) | ("ArrowDown", Some(_)) => self.focus = turned(1),
            ("ArrowUp", Some(_)) => self.focus = turned(stops - 1),
            (_, Some(_)) => {}
            ("Delete", _) => self.keyed = Some(0),
            ("KeyC", _) => self.keyed = Some(1),
            ("ArrowLeft", _) => self.cursor.x = (x + width - 1) % width,
            ("ArrowRight", _) => self.cursor.x = (x + 1) % width,
            ("ArrowDown", _) => self.cursor.y = (y + height - 1) % height,
            ("ArrowUp", _) => self.cursor.y = (y + 1) % height,
            ("Space", _) => self.paint(self.cursor, !self.is_filled(self.cursor)),
            _ => self.brush = brushes().nth(event.digit()?.checked_sub(1)?)?,
        }
        None
    }

    fn title(&self) -> String {
        "Blocks: set up".into()
    }

    fn tab_order(&self) -> TabOrder {
        TabOrder::Rows
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Profile, platform: &mut dyn Platform) -> Option<Go> {
        let (page, is_compact) = (stage::rect(ui).shrink(10.0), stage::is_compact(ui));
        let (board, mut side) = match (is_compact, page.width() < page.height()) {
            (true, true) => page.split_top_bottom_at_y(page.bottom() - 250.0),
            (true, false) => page.split_left_right_at_fraction(0.34),
            (false, _) => page.shrink(18.0).split_left_right_at_fraction(0.42),
        };
        self.show_board(ui, board.shrink(6.0));
        if !is_compact {
            side.min.y = Text::bold("Set up", 30.0)
                .show(ui, Align2::LEFT_TOP, side.min)
                .bottom()
                + 6.0;
            let help = "Drag to fill or empty cells, or use the arrows and Space. Tab leads to the fields. After your queue, the dealer goes on.";
            side.min.y = Text::muted(help, 15.0)
                .wrap(side.width())
                .show(ui, Align2::LEFT_TOP, side.min)
                .bottom()
                + 14.0;
        }
        self.show_brushes(ui, side.with_max_y(side.top() + stage::FINGER));
        side.min.y += stage::FINGER + if is_compact { 6.0 } else { 16.0 };
        self.show_fields(ui, &mut side);
        let (words, buttons) = side.split_top_bottom_at_y(side.bottom() - stage::FINGER);
        let (text, ink) = match self.errors.iter().flatten().next() {
            Some(error) => (error.as_str(), palette::alert()),
            None => (self.remark, palette::muted()),
        };
        Text::body(text, 15.0)
            .colour(ink)
            .fit(words.size())
            .announce(ui, Align2::LEFT_TOP, words.min);
        self.show_buttons(ui, buttons, platform)
    }
}
