//! The screens that are read: instructions, breaks, consent, and the question whether to withdraw.

use eframe::egui::{Ui, vec2};
use fourfive_study::{Condition, Consent, Event, Exit, Page, Session, Text as Word};

use super::{
    gomoku,
    layout::{Layout, paragraph},
    markdown,
    materials::Materials,
};
use crate::{
    look::{
        keycap,
        scroll::Scroll,
        widgets::{self, Button, Text},
    },
    screens::words::Words,
};

/// These go by what is printed on the key, wherever the layout puts it.
pub(super) const YES_KEY: &str = "Y";
pub(super) const NO_KEY: &str = "N";

/// The keys that ask whether to withdraw.
pub(super) fn withdraw_chord(words: Words<'_>) -> String {
    Session::WITHDRAW_CHORD
        .map(|code| words.key(code))
        .join("+")
}

/// Each method draws a screen, and returns what a click on it asks for.
pub(super) struct Pages<'a> {
    pub(super) words: Words<'a>,
    pub(super) materials: &'a Materials,
    pub(super) scroll: &'a mut Scroll,
    /// Then no keys are named.
    pub(super) by_touch: bool,
}

impl Pages<'_> {
    fn text(&mut self, ui: &mut Ui, page: &Page, keys: Option<&Condition>) -> Layout {
        let layout = Layout::wide(ui, &page.title);
        let mut view = layout.body;
        if let Some(condition) = keys.filter(|_| !self.by_touch) {
            let lines = match condition.blocks() {
                Some(blocks) => self.words.legend(&blocks.keys, &blocks.rules),
                None => gomoku::legend(self.words),
            };
            let height = lines.len() as f32 * keycap::LINE + 32.0;
            let panel = view
                .with_min_x(view.right() - 310.0)
                .with_max_y(view.top() + height);
            widgets::panel(ui, panel);
            keycap::legend(ui, panel.shrink2(vec2(20.0, 16.0)), &lines);
            view.max.x = panel.left() - 40.0;
        }
        self.scroll.show(ui, view, |ui, area| {
            markdown::show(ui, area, &page.text, self.materials)
        });
        layout.scroll_hint(ui, self.scroll, self.words);
        layout
    }

    pub(super) fn page(
        mut self,
        ui: &mut Ui,
        page: &Page,
        keys: Option<&Condition>,
        exit: Exit,
    ) -> Option<Event> {
        let mut layout = self.text(ui, page, keys);
        let words = self.words;
        let mut wait = |label: &str| layout.button(ui, Button::new(label, "").enabled(false));
        let clicked = match exit {
            Exit::After(seconds) => wait(
                &words
                    .get(Word::WaitSeconds)
                    .replace("{seconds}", &seconds.to_string()),
            ),
            Exit::Trigger => wait(words.get(Word::WaitTrigger)),
            Exit::Continue => layout.button(ui, words.button(Word::Continue, "Enter").primary()),
        };
        let hint = words
            .get(Word::WithdrawHint)
            .replace("{keys}", &withdraw_chord(words));
        if !self.by_touch {
            layout.aside(ui, Text::muted(&hint, 15.0));
        }
        clicked.then_some(Event::Continue)
    }

    /// Neither answer is favoured, and Enter gives none.
    pub(super) fn consent(mut self, ui: &mut Ui, consent: &Consent) -> Option<Event> {
        let mut layout = self.text(ui, &consent.page, None);
        let yes = layout.button(ui, Button::new(&consent.accept, YES_KEY));
        let no = layout.other_button(ui, Button::new(&consent.decline, NO_KEY));
        (yes || no).then_some(Event::Consent(yes))
    }

    pub(super) fn confirm_withdrawal(self, ui: &Ui) -> Option<Event> {
        let words = self.words;
        let text = Text::body(words.get(Word::WithdrawText), 19.0).wrap(620.0);
        let mut layout =
            Layout::narrow(ui, words.get(Word::WithdrawTitle), text.size(ui).y + 180.0);
        paragraph(ui, &mut layout.body, text, 0.0);
        let stay = layout.button(ui, words.button(Word::WithdrawNo, "Enter").primary());
        let leave = layout.other_button(ui, Button::new(words.get(Word::WithdrawYes), YES_KEY));
        (leave || stay).then_some(Event::Withdraw(leave))
    }
}
