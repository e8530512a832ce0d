//! Gomoku for two players at one screen.

mod board;
mod grid;

use std::time::Duration;

use eframe::egui::{Align2, Rect, Ui, pos2, vec2};
use fourfive_gomoku::{Colour, Game, Outcome, Point};

pub(super) use self::{
    board::{BoardWidget, Cursor},
    grid::stone,
};
use super::{HOME_KEY, Screen};
use crate::{
    Start,
    look::{
        palette, stage,
        widgets::{self, Button, Text},
    },
    platform::{Effect, Event, Platform},
};

const NEW_GAME_KEY: &str = "KeyR";

#[derive(Default)]
pub(crate) struct Gomoku {
    game: Game,
    cursor: Cursor,
    last_move_at: Duration,
}

impl Screen for Gomoku {
    fn event(&mut self, event: &Event, platform: &mut dyn Platform) -> Option<Start> {
        match event.pressed()? {
            NEW_GAME_KEY => *self = Self::default(),
            HOME_KEY => return Some(Start::Home),
            code => {
                let point = self.cursor.key(code, &self.game);
                self.play(point, platform);
            }
        }
        None
    }

    fn title(&self) -> String {
        format!("Gomoku: {}", self.status().1)
    }

    fn ui(&mut self, ui: &mut Ui, platform: &mut dyn Platform) -> Option<Start> {
        let stage = stage::rect(ui).shrink(20.0);
        let (board, side) = stage.split_left_right_at_x(stage.left() + stage.height() + 20.0);
        let board = self.board(ui, board, platform);
        let side = Rect::from_x_y_ranges(side.left() + 12.0..=side.right() - 20.0, board.y_range());
        self.side_panel(ui, side);

        let button = |row: f32| {
            Rect::from_min_size(
                side.left_bottom() - vec2(0.0, row * 56.0 - 10.0),
                vec2(side.width(), 46.0),
            )
        };
        if Button::new("New game", &platform.key_label(NEW_GAME_KEY)).show(ui, button(2.0)) {
            *self = Self::default();
        }
        let home = Button::new("Home", &platform.key_label(HOME_KEY)).show(ui, button(1.0));
        home.then_some(Start::Home)
    }
}

impl Gomoku {
    /// Draws the board in `area`, plays a click on it, and returns where it lies.
    fn board(&mut self, ui: &Ui, area: Rect, platform: &mut dyn Platform) -> Rect {
        let shown = BoardWidget {
            playable: true,
            cursor: self.cursor,
            since_move: platform.now() - self.last_move_at,
            ..BoardWidget::new(&self.game)
        }
        .show(ui, area);
        self.play(shown.clicked, platform);
        shown.rect
    }

    fn play(&mut self, point: Option<Point>, platform: &mut dyn Platform) {
        if point.is_some_and(|point| self.game.play(point).is_ok()) {
            self.last_move_at = platform.now();
            platform.play_effect(Effect::Stone);
        }
    }

    /// Whose turn it is or who has won, and the words for it.
    fn status(&self) -> (Option<Colour>, String) {
        match (
            self.game.to_move(),
            self.game.outcome().and_then(Outcome::winner),
        ) {
            (Some(colour), _) => (Some(colour), format!("{colour} to move")),
            (None, Some(winner)) => (Some(winner), format!("{winner} wins")),
            (None, None) => (None, "Draw".to_owned()),
        }
    }

    fn side_panel(&self, ui: &Ui, side: Rect) {
        Text::bold("Gomoku", 32.0).show(ui, Align2::LEFT_TOP, side.left_top());
        Text::muted("Five or more in a row win. Click to place a stone.", 15.0)
            .wrap(side.width())
            .show(ui, Align2::LEFT_TOP, side.left_top() + vec2(0.0, 48.0));

        let (colour, status) = self.status();
        let card =
            Rect::from_min_size(side.left_top() + vec2(0.0, 116.0), vec2(side.width(), 84.0));
        widgets::panel(ui, card);
        let seat = card.left_center() + vec2(42.0, 0.0);
        ui.painter().rect_filled(
            Rect::from_center_size(seat, vec2(52.0, 52.0)),
            10.0,
            palette::WOOD,
        );
        match colour {
            Some(colour) => stone(ui.painter(), seat, 17.0, colour),
            None => {
                stone(ui.painter(), seat - vec2(7.0, 7.0), 13.0, Colour::Black);
                stone(ui.painter(), seat + vec2(7.0, 7.0), 13.0, Colour::White);
            }
        }
        let ink = if self.game.outcome().is_some() {
            palette::ACCENT
        } else {
            palette::TEXT
        };
        let text = pos2(card.left() + 84.0, card.center().y);
        Text::bold(&status, 20.0)
            .colour(ink)
            .show(ui, Align2::LEFT_BOTTOM, text + vec2(0.0, 1.0));
        let last = match self.game.moves() {
            [] => "No moves yet".to_owned(),
            moves @ [.., last] => format!("Move {}: {last}", moves.len()),
        };
        Text::muted(&last, 14.0).show(ui, Align2::LEFT_TOP, text + vec2(0.0, 5.0));
    }
}
