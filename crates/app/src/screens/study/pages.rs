//! The screens that are only read: instructions, breaks, and the question whether to withdraw.

use eframe::egui::{Align2, Rect, Ui, vec2};
use fourfive_blocks::Action;
use fourfive_study::{Condition, Event, Page, Session, Text as Word, Texts};

use super::layout::{Layout, paragraph};
use crate::{
    look::{
        keycap,
        widgets::{self, Button, Text},
    },
    platform::Platform,
};

pub(super) const LEAVE_KEY: &str = "KeyY";

/// Returns what a click on the page asks for.
pub(super) fn page(
    ui: &Ui,
    page: &Page,
    keys: Option<&Condition>,
    texts: &Texts,
    platform: &dyn Platform,
) -> Option<Event> {
    let layout = match keys {
        Some(_) => Layout::wide(ui, &page.title, 460.0),
        None => Layout::wide(ui, &page.title, 560.0),
    };
    let mut body = layout.body;
    if let Some(condition) = keys {
        key_panel(
            ui,
            body.with_min_x(body.right() - 290.0),
            condition,
            texts,
            platform,
        );
        body.max.x -= 340.0;
    }
    for text in page.text.split("\n\n") {
        paragraph(ui, &mut body, Text::body(text, 19.0), 16.0);
    }
    let chord = Session::WITHDRAW_CHORD.map(|code| platform.key_label(code));
    let hint = texts
        .get(Word::WithdrawHint)
        .replace("{keys}", &chord.join("+"));
    Text::muted(&hint, 15.0).wrap(layout.aside.width()).show(
        ui,
        Align2::LEFT_CENTER,
        layout.aside.left_center(),
    );
    let button = Button::new(texts.get(Word::Continue), "Enter").primary();
    button.show(ui, layout.button).then_some(Event::Continue)
}

fn key_panel(ui: &Ui, column: Rect, condition: &Condition, texts: &Texts, platform: &dyn Platform) {
    let mut actions: Vec<Action> = condition.keys.iter().map(|(_, action)| action).collect();
    actions.retain(|&action| condition.rules.allows(action));
    actions.sort_unstable();
    actions.dedup();
    let line = |action| {
        let labels = condition
            .keys
            .keys(action)
            .map(|key| platform.key_label(key));
        (texts.get(Word::of_action(action)), labels.collect())
    };
    let lines: Vec<_> = actions.into_iter().map(line).collect();
    let rect = column.with_max_y(column.top() + lines.len() as f32 * keycap::LINE + 32.0);
    widgets::panel(ui, rect);
    keycap::legend(ui, rect.shrink2(vec2(22.0, 16.0)), &lines);
}

/// Returns the answer that was clicked.
pub(super) fn confirm_withdrawal(ui: &Ui, texts: &Texts, platform: &dyn Platform) -> Option<Event> {
    let mut layout = Layout::narrow(ui, texts.get(Word::WithdrawTitle), 230.0);
    let text = Text::body(texts.get(Word::WithdrawText), 19.0);
    paragraph(ui, &mut layout.body, text, 0.0);
    let leave = Button::new(texts.get(Word::WithdrawYes), &platform.key_label(LEAVE_KEY))
        .show(ui, layout.other_button());
    let stay = Button::new(texts.get(Word::WithdrawNo), "Enter")
        .primary()
        .show(ui, layout.button);
    (leave || stay).then_some(Event::Withdraw(leave))
}
