//! Two boards side by side, or on a phone one with a small picture of the other.

use eframe::egui::{Align2, Rect, Ui, pos2, vec2};
use fourfive_blocks::Game;

use super::rates;
use crate::{
    look::{
        palette, stage,
        widgets::{Button, Text},
    },
    platform::Platform,
    screens::{
        blocks::{Profile, feedback::Feedback, sidebar::Command},
        touch::{TouchLayout, piece_panel},
        well::{Panels, View},
    },
};

const COLUMN: f32 = 84.0;

pub(in crate::screens::blocks) struct Side<'a> {
    pub(in crate::screens::blocks) name: &'a str,
    pub(in crate::screens::blocks) wins: u32,
    pub(in crate::screens::blocks) game: &'a Game,
    pub(in crate::screens::blocks) feedback: &'a Feedback,
}

/// How the games stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::screens::blocks) enum Showing {
    Running,
    Still,
    /// The wells are empty, since a pause is no time to think in.
    Nothing,
}

impl Side<'_> {
    fn paint_well(&self, ui: &Ui, view: &View, other: &View, showing: Showing, profile: &Profile) {
        view.paint_meter(ui, self.game.incoming());
        match showing {
            Showing::Nothing => view.paint_empty_well(ui),
            Showing::Still => view.paint_well(ui, self.game),
            Showing::Running => {
                let target = Some(other.meter().center_bottom());
                self.feedback
                    .paint_well(ui, view, self.game, profile, target);
            }
        }
    }

    fn paint_panels(&self, ui: &Ui, view: &View, showing: Showing, profile: &Profile) {
        let (game, well) = (self.game, view.well);
        let column = |left: f32| Rect::from_x_y_ranges(left..=left + COLUMN, well.y_range());
        let (mut left, mut right) = (
            column(well.left() - 22.0 - COLUMN),
            column(well.right() + 12.0),
        );
        let seen = |_: &_| showing != Showing::Nothing;
        piece_panel(
            ui,
            &mut left,
            "Hold",
            game.rules(),
            1,
            &Vec::from_iter(game.held().filter(seen)),
        );
        piece_panel(
            ui,
            &mut right,
            "Next",
            game.rules(),
            5,
            &Vec::from_iter(game.previews().filter(seen)),
        );
        let heading = pos2(well.center().x, well.top() - 2.0 * view.side() - 14.0);
        let words = format!("{}  ·  {} won", self.name, self.wins);
        Text::bold(&words, 18.0).show(ui, Align2::CENTER_CENTER, heading);
        let faults = self.feedback.faults(profile);
        let figures = [("Sent", game.sent().to_string())]
            .into_iter()
            .chain(rates(game))
            .chain(faults);
        for (index, (name, value)) in figures.enumerate() {
            let top = right.center_top() + vec2(0.0, 4.0 + index as f32 * 50.0);
            Text::bold(&value, 20.0).show(ui, Align2::CENTER_TOP, top);
            let name = Text::muted(name, 12.0).fit(vec2(COLUMN + 8.0, 16.0));
            name.show(ui, Align2::CENTER_TOP, top + vec2(0.0, 25.0));
        }
        if showing == Showing::Running {
            self.feedback
                .paint_call_out(ui, left.with_max_y(left.top() + 200.0), game.now());
            self.feedback.paint_fault(ui, well, game.now(), profile);
        }
    }
}

/// Returns where the wells are.
pub(in crate::screens::blocks) fn paint(
    ui: &Ui,
    sides: &[Side; 2],
    showing: Showing,
    profile: &Profile,
) -> [View; 2] {
    let views = [0, 1].map(|index| {
        let centre = stage::rect(ui).center_top() + vec2([-230.0, 240.0][index], 312.0);
        let area = Rect::from_center_size(centre, vec2(250.0, 550.0));
        let mut view = View::within(ui, sides[index].game.rules(), area);
        view.name = format!("Well: {}", sides[index].name);
        view
    });
    for (index, side) in sides.iter().enumerate() {
        side.paint_panels(ui, &views[index], showing, profile);
    }
    for (index, side) in sides.iter().enumerate().rev() {
        side.paint_well(ui, &views[index], &views[1 - index], showing, profile);
    }
    views
}

pub(in crate::screens::blocks) fn paint_for_touch(
    ui: &Ui,
    layout: &TouchLayout,
    [own, other]: &[Side; 2],
    showing: Showing,
    profile: &Profile,
) {
    let game = own.game;
    let figures = [
        ("Games", format!("{} : {}", own.wins, other.wins)),
        ("Sent", game.sent().to_string()),
        ("Coming", game.incoming().to_string()),
    ];
    let panels = Panels {
        next: "Next",
        hold: "Hold",
        figures: &figures,
    };
    let seen = Some(game).filter(|_| showing != Showing::Nothing);
    let rest = layout.paint_panels(ui, game.rules(), seen, &panels);
    let small = rest
        .map(|rest| View::paint_opponent(ui, rest, other.game, format!("Well: {}", other.name)));
    own.paint_well(
        ui,
        &layout.view,
        small.as_ref().unwrap_or(&layout.view),
        showing,
        profile,
    );
    if showing == Showing::Running {
        let (high, _) = layout.view.well.split_top_bottom_at_fraction(0.6);
        own.feedback.paint_call_out(ui, high, game.now());
    }
}

/// Draws buttons in a row under the boards, and returns the key of one that was clicked. A key
/// that is `taken` for play is not shown.
pub(in crate::screens::blocks) fn buttons(
    ui: &Ui,
    commands: &[Command],
    taken: impl Fn(&str) -> bool,
    platform: &dyn Platform,
) -> Option<&'static str> {
    let width = (936.0 / commands.len() as f32).min(190.0);
    let first = stage::rect(ui).center_bottom() - vec2(width * commands.len() as f32 / 2.0, 44.0);
    let mut clicked = None;
    for (index, &(label, key, enabled)) in commands.iter().enumerate() {
        let rect = Rect::from_min_size(
            first + vec2(width * index as f32 + 3.0, 0.0),
            vec2(width - 6.0, 36.0),
        );
        let cap = if taken(key) {
            String::new()
        } else {
            platform.key_label(key)
        };
        if Button::new(label, &cap).enabled(enabled).show(ui, rect) {
            clicked = Some(key);
        }
    }
    clicked
}

/// The card on a well once the game is over.
pub(in crate::screens::blocks) fn paint_result(
    ui: &Ui,
    view: &View,
    heading: &str,
    detail: &str,
    game: &Game,
) {
    use crate::screens::blocks::{play::overlay, sidebar};
    let card = overlay::card(ui, view, heading, 236.0);
    let detail = Text::body(detail, 15.0)
        .colour(palette::muted())
        .fit(vec2(card.width() - 28.0, 62.0));
    detail.announce(
        ui,
        Align2::CENTER_CENTER,
        card.center_top() + vec2(0.0, 102.0),
    );
    let time = ("Time", crate::screens::words::clock(game.now()));
    let lines: Vec<_> = [time].into_iter().chain(rates(game)).collect();
    sidebar::table(ui, card.shrink(22.0).with_min_y(card.top() + 144.0), &lines);
}
