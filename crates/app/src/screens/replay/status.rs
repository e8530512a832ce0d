//! The line above the bar, and the account of a fault.

use eframe::egui::{Align2, Rect, Shape, Ui, vec2};

use fourfive_study::log::{Ending, Fault, GameResult, Reason, Timeline};

use super::{playhead::Playhead, view};
use crate::{
    look::{palette, widgets::Text},
    screens::words::clock,
};

/// As much of a fault's cause as its card has room for. The terminal has all of it.
const LONGEST_CAUSE: usize = 200;

pub(super) fn line(ui: &Ui, room: Rect, timeline: &Timeline, playhead: &Playhead) {
    // Each part has a fixed place, since digits differ in width and would shake the rest.
    let at = |x| room.left_center() + vec2(x, 0.0);
    let (now, end) = (clock(playhead.position()), clock(timeline.duration()));
    let digits = 12.0 * end.len() as f32;
    Text::bold(&now, 20.0).show(ui, Align2::LEFT_CENTER, at(0.0));
    let rest = format!("of {end}  ·  speed {}×", playhead.speed());
    Text::muted(&rest, 15.0).show(ui, Align2::LEFT_CENTER, at(digits));
    let chart = view(timeline).chart_name();
    Text::muted(&format!("{chart}: drag, or press 0 to 9"), 14.0).show(
        ui,
        Align2::CENTER_CENTER,
        room.center(),
    );

    let (ending, colour) = match timeline.ending() {
        Ending::Ended(Reason::TopOut) => ("Ends with a top-out".into(), palette::muted()),
        Ending::Ended(Reason::Won) => ("Ends with the opponent out".into(), palette::muted()),
        Ending::Ended(Reason::Time) => ("Ends at the time limit".into(), palette::muted()),
        Ending::Ended(Reason::Cut) => ("Cut when the play time was up".into(), palette::muted()),
        Ending::Ended(Reason::Goal) => ("Ends at the line goal".into(), palette::muted()),
        Ending::Ended(Reason::Withdrawn) => ("Ends with a withdrawal".into(), palette::muted()),
        Ending::Ended(Reason::ScriptError) => {
            ("Ends with an error in the script".into(), palette::alert())
        }
        Ending::Ended(_) => match view(timeline).result() {
            Some(GameResult::Win) => ("The participant wins".into(), palette::muted()),
            Some(GameResult::Loss) => ("The computer wins".into(), palette::muted()),
            _ => ("Ends in a draw".into(), palette::muted()),
        },
        Ending::Interrupted => ("Interrupted: the log stops early".into(), palette::accent()),
        Ending::Fault(Fault { line, .. }) => (
            format!("Damaged: shown up to line {line}"),
            palette::alert(),
        ),
    };
    Text::body(&ending, 15.0)
        .colour(colour)
        .show(ui, Align2::RIGHT_CENTER, room.right_center());
}

/// A card at the top of `room`.
pub(super) fn fault(ui: &Ui, room: Rect, fault: &Fault) {
    let mut cause: String = fault.cause.chars().take(LONGEST_CAUSE).collect();
    if cause.len() < fault.cause.len() {
        cause.push('…');
    }
    // The card lies under the words, but takes its height from them.
    let card = ui.painter().add(Shape::Noop);
    let inner = room.shrink(16.0);
    let heading = format!("The log is damaged at line {}", fault.line);
    Text::bold(&heading, 17.0)
        .colour(palette::alert())
        .show(ui, Align2::LEFT_TOP, inner.min);
    let words = Text::body(&cause, 14.0).wrap(inner.width()).show(
        ui,
        Align2::LEFT_TOP,
        inner.min + vec2(0.0, 30.0),
    );
    let rect = room.with_max_y(words.bottom() + 14.0);
    ui.painter()
        .set(card, Shape::rect_filled(rect, 12.0, palette::raised()));
}
