//! After a game: the placements that cost most, and a way to try again from each.

use std::time::Duration;

use eframe::egui::{Align2, Id, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use fourfive_blocks::{Event as GameEvent, Game, Judge, Moment, Rules, Scoring, Verdict};

use super::{
    Go, Page, Profile, by_touch, practice,
    sidebar::{self, Command},
};
use crate::{
    look::{
        palette,
        widgets::{self, Text},
    },
    platform::{Event, Platform},
    screens::{
        TabOrder,
        repeat::Repeat,
        touch::TouchLayout,
        well::{Panels, View},
    },
};

const TRY_KEY: &str = "Enter";
const NEXT_MARK_KEY: &str = "ArrowDown";
const LAST_MARK_KEY: &str = "ArrowUp";
const NEXT_KEY: &str = "ArrowRight";
const BACK_KEY: &str = "ArrowLeft";
const CLOSE_KEY: &str = "Escape";
const MOST_MARKS: usize = 5;
/// A placement that costs less is no mistake worth a mark, in either judge's unit.
const LEAST_COST: f32 = 0.5;

struct Review {
    rules: Rules,
    judge: Judge,
    moments: Vec<Moment>,
    /// Those of the first moments, which a few more join in each frame.
    verdicts: Vec<Option<Verdict>>,
    /// The moments that cost most, the worst first.
    marks: Vec<usize>,
    /// The worst one, until the player chooses another.
    chosen: Option<usize>,
    repeat: Repeat,
}

/// `events` are all those of `game`. Unless it was played `for_attack`, a clean pile is what counts.
pub(super) fn open(game: &Game, events: &[GameEvent], for_attack: bool) -> Option<Go> {
    let moments = Moment::all(game, events);
    let for_attack = for_attack && game.rules().scoring == Scoring::Modern;
    moments.first()?;
    Some(Go::Into(Box::new(Review {
        rules: game.rules().clone(),
        judge: if for_attack {
            Judge::Attack
        } else {
            Judge::Stack
        },
        moments,
        verdicts: Vec::new(),
        marks: Vec::new(),
        chosen: None,
        repeat: Repeat::default(),
    })))
}

impl Review {
    fn shown(&self) -> usize {
        self.chosen.or(self.marks.first().copied()).unwrap_or(0)
    }

    fn cost(&self, index: usize) -> f32 {
        self.verdicts
            .get(index)
            .copied()
            .flatten()
            .map_or(0.0, |verdict| verdict.cost)
    }

    fn is_judged(&self) -> bool {
        self.verdicts.len() == self.moments.len()
    }

    fn command(&mut self, key: &str, profile: &Profile, platform: &mut dyn Platform) -> Option<Go> {
        let (shown, count) = (self.shown(), self.marks.len());
        let rank = self.marks.iter().position(|mark| *mark == shown);
        self.chosen = Some(match key {
            CLOSE_KEY => return Some(Go::Back),
            TRY_KEY => {
                let position = self.moments[shown].position.clone();
                return Some(Go::Into(practice::open(
                    self.rules.clone(),
                    position,
                    profile,
                    platform,
                )?));
            }
            NEXT_KEY => (shown + 1).min(self.moments.len() - 1),
            BACK_KEY => shown.saturating_sub(1),
            NEXT_MARK_KEY => self.marks[rank.map_or(0, |rank| rank + 1).checked_rem(count)?],
            LAST_MARK_KEY => self.marks[(rank.unwrap_or(0) + count).checked_sub(1)? % count],
            _ => return None,
        });
        None
    }

    fn figures(&self) -> [(&'static str, String); 3] {
        let shown = self.shown();
        let rank = self.marks.iter().position(|mark| *mark == shown);
        let unit = if self.judge == Judge::Attack {
            "Cost in rows"
        } else {
            "Cost in holes"
        };
        [
            ("Piece", format!("{} of {}", shown + 1, self.moments.len())),
            (unit, format!("{:.1}", self.cost(shown))),
            (
                "Mistake",
                rank.map_or("–".into(), |rank| {
                    format!("{} of {}", rank + 1, self.marks.len())
                }),
            ),
        ]
    }

    fn paint_well(&self, ui: &Ui, view: &View) {
        let Moment {
            position, played, ..
        } = &self.moments[self.shown()];
        view.paint_empty_well(ui);
        view.paint_cells(ui, &self.rules, &position.grid, Some(played.rest));
        if position.incoming > 0 {
            view.paint_meter(ui, position.incoming);
        }
        view.outline(ui, played.rest, palette::alert());
        if let Some(Some(verdict)) = self.verdicts.get(self.shown()) {
            view.paint_hint(
                ui,
                verdict.better,
                Some(&verdict.better.piece()) != position.queue.front(),
            );
        }
    }

    /// A bar for each placement's cost. A click chooses the costliest one near it.
    fn show_costs(&mut self, ui: &Ui, panel: Rect) {
        widgets::panel(ui, panel);
        let heading = match (self.is_judged(), self.marks.is_empty()) {
            (false, _) => format!("Judging {} of {}…", self.verdicts.len(), self.moments.len()),
            (true, true) => "No mistake was found".into(),
            (true, false) => "What each piece cost".into(),
        };
        Text::muted(&heading, 14.0).show(ui, Align2::LEFT_TOP, panel.min + vec2(14.0, 10.0));
        let plot = panel.shrink(14.0).with_min_y(panel.top() + 36.0);
        let pitch = plot.width() / self.moments.len() as f32;
        // The root keeps small costs in sight beside one that lost the game.
        let most = self
            .marks
            .first()
            .map_or(1.0, |worst| self.cost(*worst))
            .sqrt();
        let column = |index: usize, height: f32| {
            let left = plot.left() + pitch * index as f32;
            Rect::from_min_max(
                pos2(left, plot.bottom() - height),
                pos2(left + (pitch * 0.8).max(1.5), plot.bottom()),
            )
        };
        ui.painter().rect_filled(
            column(self.shown(), plot.height()).expand(2.0),
            2.0,
            palette::outline(),
        );
        for index in (0..self.verdicts.len())
            .filter(|it| !self.marks.contains(it))
            .chain(self.marks.clone())
        {
            let ink = if self.marks.contains(&index) {
                palette::alert()
            } else {
                palette::muted()
            };
            let height = plot.height() * (self.cost(index).sqrt() / most).min(1.0);
            ui.painter()
                .rect_filled(column(index, height.max(1.0)), 0.0, ink);
        }
        let info = WidgetInfo::labeled(Role::Image, true, "The cost of each piece");
        let response = widgets::interact(
            ui,
            plot,
            Id::unique("costs"),
            Sense::click_and_drag(),
            false,
            info,
        );
        if let Some(at) = response.interact_pointer_pos() {
            let index = |x: f32| (((x - plot.left()) / pitch) as usize).min(self.moments.len() - 1);
            let near = index(at.x - 2.0)..=index(at.x + 2.0);
            self.chosen = near.max_by(|a, b| self.cost(*a).total_cmp(&self.cost(*b)));
            ui.ctx().request_repaint();
        }
    }
}

impl Page for Review {
    fn event(
        &mut self,
        event: &Event,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        self.repeat.notice(event);
        let key = event.pressed()?;
        if matches!(key, NEXT_KEY | BACK_KEY) {
            self.repeat.start(key, platform.now());
        }
        self.command(key, profile, platform)
    }

    fn title(&self) -> String {
        match self.is_judged() {
            true => format!("Blocks: review of piece {}", self.shown() + 1),
            false => "Blocks: reviewing".into(),
        }
    }

    fn tab_order(&self) -> TabOrder {
        TabOrder::BUTTONS
    }

    fn advance(&mut self, profile: &mut Profile, platform: &mut dyn Platform) {
        if let Some(key) = self.repeat.take_due(platform.now()) {
            self.command(&key, profile, platform);
        }
        let at_once = if self.judge == Judge::Attack { 3 } else { 100 };
        for index in (self.verdicts.len()..self.moments.len()).take(at_once) {
            self.verdicts
                .push(self.moments[index].judge(&self.rules, self.judge));
            let place = self
                .marks
                .partition_point(|mark| self.cost(*mark) >= self.cost(index));
            if self.cost(index) >= LEAST_COST {
                self.marks.insert(place, index);
                self.marks.truncate(MOST_MARKS);
            }
        }
    }

    fn deadline(&self) -> Option<Duration> {
        (!self.is_judged())
            .then_some(Duration::ZERO)
            .or(self.repeat.deadline())
    }

    fn ui(
        &mut self,
        ui: &mut Ui,
        profile: &mut Profile,
        platform: &mut dyn Platform,
    ) -> Option<Go> {
        let (shown, has_marks) = (self.shown(), !self.marks.is_empty());
        let commands: [Command; 5] = [
            ("Try again", TRY_KEY, true),
            ("Next mistake", NEXT_MARK_KEY, has_marks),
            ("Next piece", NEXT_KEY, shown + 1 < self.moments.len()),
            ("Piece before", BACK_KEY, shown > 0),
            ("Close", CLOSE_KEY, true),
        ];
        let game = practice::game(&self.rules, &self.moments[shown].position, 0);
        let (figures, mut panels) = (
            self.figures(),
            Panels {
                next: "Next",
                hold: "Hold",
                figures: &[],
            },
        );
        let clicked = if by_touch::is_on(ui) {
            let layout = TouchLayout::fit(ui, &self.rules);
            panels.figures = &figures;
            layout.paint_panels(ui, &self.rules, game.as_ref(), &panels);
            self.paint_well(ui, &layout.view);
            by_touch::menu(ui, &layout, &commands)
        } else {
            let view = View::fit(ui, &self.rules);
            self.paint_well(ui, &view);
            let (mut left, [_, right]) = (
                view.paint_panels(ui, &self.rules, game.as_ref(), &panels),
                view.columns(),
            );
            sidebar::figures(ui, &mut left, &figures);
            let costs = right.with_min_y(right.bottom() - 170.0);
            let legend = "You played the ringed piece. The dots are a better place.";
            Text::muted(legend, 14.0).wrap(right.width()).show(
                ui,
                Align2::LEFT_BOTTOM,
                costs.min - vec2(0.0, 10.0),
            );
            self.show_costs(ui, costs);
            sidebar::buttons(ui, &mut left, &commands, |_| false, platform)
        };
        let key = clicked?;
        ui.ctx().request_repaint();
        self.command(key, profile, platform)
    }
}
