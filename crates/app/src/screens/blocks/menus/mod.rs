//! The pages that are a list of rows, worked by keys or by the mouse.

mod game;
mod keys;
mod records;
mod settings;
mod versus;

use std::time::Duration;

use eframe::egui::{Align2, Rect, Ui, pos2, vec2};

use super::{Go, Page, Profile};
use crate::{
    look::{
        list::{List, ListLayout},
        row::{self, Row, RowInput},
        stage,
        widgets::{Button, Text, keycap},
    },
    platform::{Event, Platform, gamepad},
    screens::{TabOrder, repeat::Repeat},
};

/// What sets one menu apart.
trait Content {
    fn heading(&self) -> &str;

    fn rows(&self, profile: &Profile, platform: &dyn Platform) -> Vec<Row>;

    /// Gives a row another value.
    fn set(&mut self, _row: usize, _to: u32, _: &mut Profile, _: &mut dyn Platform) {}

    /// Does what a row without a value is for. With `adding`, it was asked for one more.
    fn open(
        &mut self,
        row: usize,
        adding: bool,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go>;

    /// Takes a pressed key before the menu does, and says whether it did.
    fn capture(&mut self, _code: &str, _: &mut Profile, _: &dyn Platform) -> bool {
        false
    }

    /// Whether it waits for a key or a button to bind, so that no button stands for a key.
    fn is_waiting(&self) -> bool {
        false
    }

    /// What to say in place of the selected row's explanation.
    fn remark(&self, _: &Profile) -> Option<String> {
        None
    }

    /// Whether the music plays while `row` is selected.
    fn wants_music(&self, _row: usize) -> bool {
        false
    }
}

struct Menu<C> {
    content: C,
    list: List,
    /// An arrow that is held on a slider.
    repeat: Repeat,
}

fn page(content: impl Content + 'static) -> Box<dyn Page> {
    Box::new(Menu {
        content,
        list: List::following_the_pointer(),
        repeat: Repeat::default(),
    })
}

pub(super) fn game() -> Box<dyn Page> {
    page(game::GameMenu)
}

pub(super) fn settings() -> Box<dyn Page> {
    page(settings::SettingsMenu)
}

pub(super) fn versus(profile: &Profile, platform: &dyn Platform) -> Box<dyn Page> {
    page(versus::VersusMenu::new(profile, platform))
}

pub(super) fn records(profile: &mut Profile) -> Box<dyn Page> {
    profile.refresh_bests();
    page(records::Records)
}

impl<C: Content> Menu<C> {
    fn act(
        &mut self,
        input: RowInput,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        let row = self.list.selected;
        match input {
            RowInput::Set(to) => self.content.set(row, to, profile, platform),
            _ => {
                return self
                    .content
                    .open(row, input == RowInput::Add, profile, platform);
            }
        }
        None
    }
}

/// Says what the keys do on `row`, from `left` on.
fn legend(ui: &Ui, row: &Row, mut left: f32, top: f32) {
    for (meaning, keys) in [("Choose", &["↑", "↓"][..])].into_iter().chain(row.keys()) {
        let width = Text::muted(meaning, 15.0).size(ui).x + 76.0;
        let area = Rect::from_min_size(pos2(left, top), vec2(width, keycap::LINE));
        let keys = keys.iter().map(|key| (*key).to_owned()).collect();
        keycap::legend(ui, area, &[(meaning, keys)]);
        left += width + 40.0;
    }
}

impl<C: Content> Page for Menu<C> {
    fn event(
        &mut self,
        event: &Event,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        self.repeat.notice(event);
        let Event::Key(key) = event else { return None };
        let code = key.pressed()?;
        if self.content.capture(&key.code, profile, platform) {
            return None;
        } else if code == "Escape" {
            return Some(Go::Back);
        }
        let rows = self.content.rows(profile, platform);
        if self.list.key(code, rows.len()) {
            return None;
        }
        let row = rows.get(self.list.selected)?;
        let input = row.key(code)?;
        if row.is_slider() {
            self.repeat.start(code, platform.now());
        }
        self.act(input, profile, platform)
    }

    fn gamepad_key<'a>(&self, button: &'a str) -> &'a str {
        match self.content.is_waiting() {
            true => button,
            false => gamepad::menu_key(button),
        }
    }

    fn title(&self) -> String {
        format!("Blocks: {}", self.content.heading().to_lowercase())
    }

    fn tab_order(&self) -> TabOrder {
        TabOrder::Rows
    }

    fn advance(&mut self, profile: &mut Profile, platform: &mut dyn Platform) {
        if let Some(code) = self.repeat.take_due(platform.now())
            && let Some(row) = self.content.rows(profile, platform).get(self.list.selected)
            && let Some(input) = row.key(&code)
        {
            self.act(input, profile, platform);
        }
    }

    fn deadline(&self) -> Option<Duration> {
        self.repeat.deadline()
    }

    fn wants_music(&self) -> bool {
        self.content.wants_music(self.list.selected)
    }

    fn ui(
        &mut self,
        ui: &mut Ui,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        let layout = ListLayout::show(ui, self.content.heading());
        let rows = self.content.rows(profile, platform);
        let row = |index: usize| rows[index].clone();
        let done = self.list.show(ui, layout.rows, (rows.len(), true), row);
        let (selected, remark) = (rows.get(self.list.selected), self.content.remark(profile));
        let about = remark.as_deref().or(selected.map(|row| row.about));
        let below = layout.rows.top() + rows.len() as f32 * row::PITCH + 8.0;
        let at = pos2(layout.remark.left(), below.min(layout.remark.top()));
        Text::body(about.unwrap_or_default(), 16.0)
            .fit(layout.remark.size())
            .announce(ui, Align2::LEFT_TOP, at);
        let back = layout.buttons[0];
        if let Some(row) = selected.filter(|_| !stage::is_compact(ui)) {
            legend(ui, row, at.x, back.top() + 4.0);
        }
        if Button::new("Back", "Esc").show(ui, back) {
            return Some(Go::Back);
        }
        self.act(done?.1, profile, platform)
    }
}
