//! The menu: a card for each thing that the program does.

mod pictures;

use eframe::egui::{
    Align, Align2, Painter, Rect, Role, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};

use super::Screen;
use crate::{
    BlocksOptions, GomokuOptions, Start,
    look::{
        keycap, palette, stage, theme,
        widgets::{self, Text},
    },
    platform::{Event, Platform},
};

struct Card {
    title: &'static str,
    about: &'static str,
    picture: fn(&Painter, Rect),
    start: fn() -> Start,
}

const CARDS: &[Card] = &[
    Card {
        title: "Blocks",
        about: "Steer the falling pieces and fill whole rows.",
        picture: pictures::blocks,
        start: || Start::Blocks(BlocksOptions::default()),
    },
    Card {
        title: "Gomoku",
        about: "Five in a row, against a friend or the computer.",
        picture: pictures::gomoku,
        start: || Start::Gomoku(GomokuOptions::default()),
    },
    // In a browser, a study is opened by its link.
    #[cfg(not(target_arch = "wasm32"))]
    Card {
        title: "Study",
        about: "Take part in a recorded session of ten games.",
        picture: pictures::study,
        start: || Start::Study(crate::StudyOptions::default()),
    },
];

#[derive(Default)]
pub(crate) struct Home {
    selected: usize,
}

impl Screen for Home {
    fn event(&mut self, event: &Event, _: &mut dyn Platform) -> Option<Start> {
        let count = CARDS.len();
        match event.pressed()? {
            "ArrowLeft" | "ArrowUp" => self.selected = (self.selected + count - 1) % count,
            "ArrowRight" | "ArrowDown" | "Tab" => self.selected = (self.selected + 1) % count,
            "Enter" | "Space" => return Some((CARDS[self.selected].start)()),
            _ => {
                return CARDS
                    .get(event.digit()?.checked_sub(1)?)
                    .map(|card| (card.start)());
            }
        }
        None
    }

    fn title(&self) -> String {
        "Home".into()
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut dyn Platform) -> Option<Start> {
        let stage = stage::rect(ui);
        let top = stage.center_top();
        Text::bold("fourfive", 60.0).show(ui, Align2::CENTER_TOP, top + vec2(0.0, 46.0));
        Text::muted("Four cells to a piece, five stones to a row", 17.0).show(
            ui,
            Align2::CENTER_TOP,
            top + vec2(0.0, 126.0),
        );

        let mut chosen = None;
        for (index, card) in CARDS.iter().enumerate() {
            let centre = top
                + vec2(
                    (index as f32 - (CARDS.len() - 1) as f32 / 2.0) * 292.0,
                    370.0,
                );
            let rect = Rect::from_center_size(centre, vec2(268.0, 352.0));
            let info = WidgetInfo::labeled(Role::Button, true, card.title);
            let response = widgets::control(ui, rect, index == self.selected, info);
            if response.hovered() && ui.input(|input| input.pointer.delta().length() > 0.0) {
                self.selected = index;
            }
            if response.clicked() {
                chosen = Some((card.start)());
            }
            card.paint(ui, rect, index + 1, index == self.selected);
        }

        let hint = |x: f32, width: f32| {
            Rect::from_min_size(top + vec2(x, 580.0), vec2(width, keycap::LINE))
        };
        keycap::legend(
            ui,
            hint(-140.0, 126.0),
            &[("Choose", vec!["←".into(), "→".into()])],
        );
        keycap::legend(ui, hint(40.0, 98.0), &[("Open", vec!["Enter".into()])]);
        chosen
    }
}

impl Card {
    fn paint(&self, ui: &Ui, rect: Rect, digit: usize, selected: bool) {
        let painter = ui.painter();
        widgets::panel(ui, rect);
        if selected {
            painter.rect_stroke(
                rect,
                12.0,
                Stroke::new(2.5, palette::ACCENT),
                StrokeKind::Inside,
            );
        }
        let inner = rect.shrink(18.0);
        (self.picture)(
            painter,
            Rect::from_min_size(inner.min, vec2(inner.width(), 210.0)),
        );
        let y = inner.top() + 244.0;
        painter.text(
            pos2(inner.left(), y),
            Align2::LEFT_CENTER,
            self.title,
            theme::bold(26.0),
            palette::TEXT,
        );
        keycap::outlined(
            ui,
            Align::Max,
            pos2(inner.right(), y),
            &digit.to_string(),
            palette::MUTED,
        );
        Text::muted(self.about, 16.0).wrap(inner.width()).show(
            ui,
            Align2::LEFT_TOP,
            pos2(inner.left(), y + 24.0),
        );
    }
}
