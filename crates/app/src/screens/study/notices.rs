//! The screens that only say to wait, or why there is no session.

use eframe::egui::{Align2, Ui, vec2};
use fourfive_study::Text as Word;

use super::layout::{Layout, explain};
use crate::{
    look::{palette, stage, widgets::Text},
    platform::{Refusal, Remote},
    screens::words::Words,
};

/// The screen that says why a session cannot begin.
pub(super) fn refused(ui: &Ui, refusal: &Refusal, words: Words<'_>) -> Layout {
    let mut layout = Layout::narrow(ui, words.get(Word::SetupBadStudy), 340.0);
    explain(ui, &mut layout.body, refusal, words);
    layout
}

/// The screen for while something is fetched or decoded.
pub(super) fn loading(ui: &Ui, remote: Option<&dyn Remote>, words: Words<'_>) {
    let stage = stage::rect(ui);
    let mut text = words.get(Word::SetupLoading).to_owned();
    if let Some((done, all)) = remote.map(Remote::files_fetched)
        && done < all
    {
        text += &format!(" {done} / {all}");
    }
    Text::muted(&text, 19.0).show(ui, Align2::CENTER_CENTER, stage.center());
    if remote.is_some_and(Remote::is_unreachable) {
        Text::body(words.get(Word::LinkUnreachable), 17.0)
            .colour(palette::alert())
            .wrap(stage.width() - 40.0)
            .show(ui, Align2::CENTER_TOP, stage.center() + vec2(0.0, 32.0));
    }
}
