//! The pages that are a list of rows, worked by keys or by the mouse.

mod game;
mod keys;
mod records;
mod settings;

use std::time::Duration;

use eframe::egui::{Align2, Rangef, Rect, Ui, vec2};

use super::{Go, Page, Profile};
use crate::{
    look::{
        keycap,
        row::{self, Deed, Row},
        scroll::Scroll,
        stage,
        widgets::{Button, Text},
    },
    platform::{Event, Platform},
};

const REPEAT_DELAY: Duration = Duration::from_millis(350);
const REPEAT_EVERY: Duration = Duration::from_millis(50);

/// What sets one menu apart.
trait Content {
    fn heading(&self) -> &str;

    fn rows(&self, profile: &Profile, platform: &dyn Platform) -> Vec<Row>;

    fn act(
        &mut self,
        row: usize,
        deed: Deed,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go>;

    /// Takes a pressed key before the menu does, and says whether it did.
    fn capture(&mut self, _code: &str, _: &mut Profile, _: &dyn Platform) -> bool {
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
    selected: usize,
    scroll: Scroll,
    /// An arrow that is held on a slider, and when it next repeats.
    repeat: Option<(String, Duration)>,
}

fn page(content: impl Content + 'static) -> Box<dyn Page> {
    Box::new(Menu {
        content,
        selected: 0,
        scroll: Scroll::default(),
        repeat: None,
    })
}

pub(super) fn game() -> Box<dyn Page> {
    page(game::GameMenu)
}

pub(super) fn settings() -> Box<dyn Page> {
    page(settings::SettingsMenu)
}

pub(super) fn records(profile: &mut Profile) -> Box<dyn Page> {
    profile.refresh_bests();
    page(records::Records)
}

impl<C: Content> Menu<C> {
    fn press(
        &mut self,
        code: &str,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        if code == "Escape" {
            return Some(Go::Back);
        }
        let rows = self.content.rows(profile, platform);
        let (row, count) = (rows.get(self.selected)?, rows.len());
        self.selected = match code {
            "ArrowUp" => (self.selected + count - 1) % count,
            "ArrowDown" | "Tab" => (self.selected + 1) % count,
            _ => {
                let deed = row.key(code)?;
                if row.is_slider() {
                    self.repeat = Some((code.to_owned(), platform.now() + REPEAT_DELAY));
                }
                return self.content.act(self.selected, deed, profile, platform);
            }
        };
        let top = self.selected as f32 * row::PITCH;
        self.scroll.reveal(Rangef::new(top, top + row::PITCH));
        None
    }
}

impl<C: Content> Page for Menu<C> {
    fn event(
        &mut self,
        event: &Event,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        if matches!(event, Event::Key(_) | Event::Focus { .. }) {
            self.repeat = None;
        }
        let Event::Key(key) = event else { return None };
        let code = key.pressed()?;
        if self.content.capture(&key.code, profile, platform) {
            return None;
        }
        self.press(code, profile, platform)
    }

    fn title(&self) -> String {
        format!("Blocks: {}", self.content.heading().to_lowercase())
    }

    fn advance(&mut self, profile: &mut Profile, platform: &mut dyn Platform) {
        let now = platform.now();
        if let Some((code, _)) = self.repeat.take_if(|(_, due)| *due <= now) {
            self.press(&code, profile, platform);
            if let Some((_, due)) = &mut self.repeat {
                *due = now + REPEAT_EVERY;
            }
        }
    }

    fn deadline(&self) -> Option<Duration> {
        self.repeat.as_ref().map(|(_, due)| *due)
    }

    fn wants_music(&self) -> bool {
        self.content.wants_music(self.selected)
    }

    fn ui(
        &mut self,
        ui: &mut Ui,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        let corner = stage::rect(ui).min;
        let place =
            |x, y, width, height| Rect::from_min_size(corner + vec2(x, y), vec2(width, height));
        Text::bold(self.content.heading(), 34.0).show(
            ui,
            Align2::LEFT_CENTER,
            corner + vec2(120.0, 56.0),
        );
        let rows = self.content.rows(profile, platform);
        let (before, mut done) = (self.selected, None);
        let list = place(
            120.0,
            96.0,
            720.0,
            rows.len().clamp(1, 9) as f32 * row::PITCH,
        );
        self.scroll.show(ui, list, |ui, area| {
            for (index, row) in rows.iter().enumerate() {
                let rect = area.with_max_y(area.top() + row::PITCH - 6.0);
                area.min.y += row::PITCH;
                let deed = row.show(ui, rect, index == before);
                let pointed = ui.rect_contains_pointer(rect)
                    && ui.input(|input| {
                        input.pointer.delta().length() > 0.0 && !input.pointer.any_down()
                    });
                if deed.is_some() || pointed {
                    self.selected = index;
                }
                done = deed.map(|deed| (index, deed)).or(done);
            }
        });
        if self.selected != before || done.is_some() {
            ui.ctx().request_repaint();
        }
        let remark = self.content.remark(profile);
        let about = remark
            .as_deref()
            .or(rows.get(self.selected).map(|row| row.about));
        Text::body(about.unwrap_or_default(), 16.0)
            .fit(vec2(684.0, 48.0))
            .show(ui, Align2::LEFT_TOP, list.left_bottom() + vec2(18.0, 8.0));

        let caps = |keys: &[&str]| keys.iter().map(|key| (*key).to_owned()).collect();
        if let Some(row) = rows.get(self.selected) {
            keycap::legend(
                ui,
                place(138.0, 602.0, 126.0, 0.0),
                &[("Choose", caps(&["↑", "↓"]))],
            );
            for (index, (meaning, keys)) in row.keys().into_iter().enumerate() {
                let width = Text::muted(meaning, 15.0).size(ui).x + 76.0;
                keycap::legend(
                    ui,
                    place(310.0 + 180.0 * index as f32, 602.0, width, 0.0),
                    &[(meaning, caps(keys))],
                );
            }
        }
        if Button::new("Back", "Esc").show(ui, place(700.0, 598.0, 140.0, 42.0)) {
            return Some(Go::Back);
        }
        let (index, deed) = done?;
        self.content.act(index, deed, profile, platform)
    }
}
