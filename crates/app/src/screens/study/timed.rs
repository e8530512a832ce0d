//! The screens that go on by themselves, and the sign at a game's end.

use eframe::egui::{Align2, Pos2, Rect, Role, Stroke, Ui, vec2};
use fourfive_blocks::EndReason;
use fourfive_study::{
    Condition, Cue, Page, Play, Reaction, Show, Text as Word, TimedScreen, log::TrialOutcome,
};

use super::{
    game,
    layout::{CORNER, Layout},
    markdown,
    pages::Pages,
};
use crate::{
    look::{
        palette, stage,
        widgets::{self, Text},
    },
    screens::{
        gomoku::BoardWidget,
        touch::{TouchControls, TouchLayout},
        well::View,
        words::Words,
    },
};

/// From the middle of the cross to the end of an arm.
const ARM: f32 = 18.0;
const TARGET_RADIUS: f32 = 56.0;

pub(super) fn show(ui: &mut Ui, screen: TimedScreen<'_>, pages: &mut Pages<'_>) {
    match screen {
        TimedScreen::Fixation => cross(ui, stage::rect(ui).center()),
        TimedScreen::Rest(page, seconds) => rest(ui, page, seconds, pages),
        TimedScreen::Countdown(seconds, condition) => countdown(ui, seconds, condition, pages),
        TimedScreen::Watch(play, shown) => watch(ui, play, shown, pages),
        TimedScreen::Reaction(task, cue) => reaction(ui, task, cue, pages),
    }
}

/// Whether the pointer and the button to leave stay away until the mouse moves.
pub(super) const fn hides_pointer(screen: TimedScreen<'_>) -> bool {
    !matches!(screen, TimedScreen::Rest(..))
}

/// Says that a game of Blocks has ended, if it has. Gomoku's own view says so.
pub(super) fn game_over(ui: &Ui, play: &Play, words: Words<'_>) {
    let word = match play.blocks().and_then(|play| play.game().ended()) {
        // A game that is cut counts as withdrawn to its rules, and no other such game is shown.
        Some(EndReason::Time | EndReason::Withdrawn) => Word::TimeUp,
        Some(_) => Word::GameOver,
        None => return,
    };
    let sign = Rect::from_center_size(stage::rect(ui).center(), vec2(264.0, 84.0));
    widgets::panel(ui, sign);
    Text::bold(words.get(word), 28.0)
        .colour(palette::accent())
        .fit(sign.size() - vec2(24.0, 8.0))
        .announce(ui, Align2::CENTER_CENTER, sign.center());
}

fn cross(ui: &Ui, centre: Pos2) {
    let (area, line) = (
        Rect::from_center_size(centre, vec2(ARM, ARM) * 2.0),
        Stroke::new(4.0, palette::text()),
    );
    ui.painter().hline(area.x_range(), centre.y, line);
    ui.painter().vline(centre.x, area.y_range(), line);
    widgets::describe(ui, area, Role::Image, "+");
}

fn rest(ui: &mut Ui, page: &Page, seconds: Option<u64>, pages: &mut Pages<'_>) {
    let layout = Layout::wide(ui, &page.title);
    let materials = pages.materials;
    pages.scroll.show(ui, layout.body, |ui, area| {
        markdown::show(ui, area, &page.text, materials);
    });
    layout.scroll_hint(ui, pages.scroll, pages.words);
    if let Some(seconds) = seconds {
        let left = format!("{}:{:02}", seconds / 60, seconds % 60);
        let at = layout.body.center_bottom() + vec2(0.0, 50.0);
        Text::bold(&left, 34.0).show(ui, Align2::CENTER_CENTER, at);
    }
}

/// The empty well and the buttons are where the game will have them, so eyes and thumbs can be too.
fn countdown(ui: &Ui, seconds: u64, condition: &Condition, pages: &Pages<'_>) {
    let (mut centre, words) = (stage::rect(ui).center(), pages.words);
    if let Some(blocks) = condition.blocks() {
        let mut view = View::fit(ui, &blocks.rules);
        if pages.by_touch {
            let layout = TouchLayout::fit(ui, &blocks.rules);
            TouchControls::default().show(ui, &layout, &blocks.keys, words.texts);
            view = layout.view;
        }
        (view.grid, view.name) = (condition.show.grid, words.get(Word::Well).into());
        view.paint_empty_well(ui);
        centre = view.well.center();
    }
    Text::muted(words.get(Word::GetReady), 22.0)
        .fit(vec2(240.0, 64.0))
        .show(ui, Align2::CENTER_BOTTOM, centre - vec2(0.0, 64.0));
    Text::bold(&seconds.to_string(), 96.0)
        .colour(palette::accent())
        .announce(ui, Align2::CENTER_CENTER, centre);
}

fn watch(ui: &Ui, play: &Play, shown: Show, pages: &Pages<'_>) {
    match play {
        Play::Blocks(blocks) => {
            let mut layout = pages
                .by_touch
                .then(|| TouchLayout::fit(ui, blocks.game().rules()));
            game::paint_blocks(ui, blocks, shown, layout.as_mut(), pages.words.texts);
        }
        Play::Gomoku(gomoku) => {
            let room = stage::rect(ui).shrink2(vec2(8.0, CORNER.y + 12.0));
            BoardWidget::new(gomoku.game()).show(ui, room);
        }
    }
}

fn reaction(ui: &Ui, task: &Reaction, cue: Cue, pages: &Pages<'_>) {
    let (stage, words) = (stage::rect(ui), pages.words);
    let (centre, room) = (stage.center(), vec2(stage.width() - 32.0, 56.0));
    let fault = |word| {
        let text = Text::bold(words.get(word), 28.0).colour(palette::alert());
        text.fit(room).announce(ui, Align2::CENTER_CENTER, centre);
    };
    match cue {
        Cue::Wait => cross(ui, centre),
        Cue::Target => {
            ui.painter()
                .circle_filled(centre, TARGET_RADIUS, palette::accent());
            let area = Rect::from_pos(centre).expand(TARGET_RADIUS);
            widgets::describe(ui, area, Role::Image, "●");
        }
        Cue::Gap(Some(TrialOutcome::FalseStart)) => fault(Word::TooEarly),
        Cue::Gap(Some(TrialOutcome::Miss)) => fault(Word::TooSlow),
        Cue::Gap(_) => {}
    }
    let hint = match task.keys.first().filter(|_| !pages.by_touch) {
        Some(code) => words
            .get(Word::ReactionHint)
            .replace("{key}", &words.key(code)),
        None => words.get(Word::ReactionTapHint).to_owned(),
    };
    let at = stage.center_bottom() - vec2(0.0, 44.0);
    Text::muted(&hint, 17.0)
        .fit(room)
        .show(ui, Align2::CENTER_CENTER, at);
}
