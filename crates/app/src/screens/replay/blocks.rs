//! A moment of a game of Blocks: the well between two columns of panels.

use std::time::Duration;

use eframe::egui::{Align2, Rect, Ui, vec2};
use fourfive_study::{
    BlocksOpponent,
    log::{BlocksPlayback, GameResult, Header, Turn},
};

use super::{PlaybackView, bar::COLUMNS, facts, keys, playhead::Playhead};
use crate::{look::widgets::Text, platform::Platform, screens::well::View};

const COLUMN: f32 = 250.0;
/// The room under each of two wells.
const NAME: f32 = 28.0;

impl PlaybackView for BlocksPlayback {
    fn show(
        &self,
        ui: &Ui,
        room: Rect,
        header: &Header,
        playhead: &Playhead,
        platform: &dyn Platform,
    ) {
        let (mut area, time) = (room.shrink2(vec2(COLUMN + 16.0, 4.0)), playhead.position());
        if let Some(((scene, falling), who)) =
            self.opponent(time).zip(self.header().opponent.as_ref())
        {
            // Clear of the button that closes a player's replay.
            area.min.y += 70.0;
            area.max.y -= NAME;
            let (left, right) = area.split_left_right_at_fraction(0.5);
            let rules = who.rules();
            let mut view = View::within(ui, &rules, right.with_min_x(right.left() + 16.0));
            view.name = "The opponent's well".into();
            view.paint_empty_well(ui);
            view.paint_cells(ui, &rules, &scene.grid, falling);
            view.paint_meter(ui, scene.incoming);
            area = left.shrink2(vec2(8.0, 0.0));
            let own = View::within(ui, &self.header().rules, area);
            for (well, name) in [own.well, view.well].into_iter().zip(names(who)) {
                let below = well.center_bottom() + vec2(0.0, 8.0);
                let name = Text::muted(&name, 14.0).fit(vec2(well.width() + 16.0, NAME - 8.0));
                name.show(ui, Align2::CENTER_TOP, below);
            }
        }
        well(ui, area, self, playhead);
        let (mut left, mut right) = (
            room.with_max_x(room.left() + COLUMN),
            room.with_min_x(room.right() - COLUMN),
        );
        facts::header(ui, &mut left, header);
        facts::standing(ui, &mut left, self.scene(time));
        facts::supply(ui, &mut left, &self.header().rules, self.scene(time));
        facts::piece(ui, &mut right, header, self, time);
        keys::show(ui, &mut right, self, time, platform);
    }

    fn stops(&self) -> Vec<Duration> {
        self.turns().iter().map(Turn::start).collect()
    }

    fn result(&self) -> Option<GameResult> {
        Self::result(self)
    }

    fn chart_name(&self) -> &'static str {
        "Pile height"
    }

    /// The highest pile in each column's span of time, as a share of the well.
    fn chart(&self, duration: Duration) -> Vec<f32> {
        let well = f32::from(self.header().rules.height);
        let begun = |column| self.turns_begun(duration * column / COLUMNS).len();
        let highest = |column| {
            let turns = &self.turns()[begun(column).saturating_sub(1)..begun(column + 1)];
            let rows = turns.iter().map(|turn| turn.piece.pile_height).max();
            (rows.unwrap_or(0) as f32 / well).min(1.0)
        };
        (0..COLUMNS).map(highest).collect()
    }
}

fn names(opponent: &BlocksOpponent) -> [String; 2] {
    let [own, other] = match opponent {
        BlocksOpponent::Computer { level, .. } => ["Player", &format!("Computer, level {level}")],
        BlocksOpponent::Program { .. } => ["Player", "Another program"],
        BlocksOpponent::Friend { .. } => ["Left, as in the panels", "Right"],
        BlocksOpponent::Link { .. } => ["Player", "Opponent by link"],
    };
    [own.into(), other.into()]
}

fn well(ui: &Ui, area: Rect, playback: &BlocksPlayback, playhead: &Playhead) {
    let (rules, time) = (&playback.header().rules, playhead.position());
    let view = View::within(ui, rules, area);
    view.paint_empty_well(ui);
    view.paint_cells(
        ui,
        rules,
        &playback.scene(time).grid,
        playback.falling(time),
    );
    if playback.header().has_garbage() && rules.dig_rows == 0 {
        view.paint_meter(ui, playback.scene(time).incoming);
    }
    // A flash asks for frames until it fades, which it would never do during a pause.
    if playhead.is_playing() {
        let recent = playback.turns_begun(time).iter().rev().take(2);
        for lock in recent.filter_map(|turn| turn.lock.as_ref()) {
            if let Some(age) = time.checked_sub(Duration::from_micros(lock.t_us)) {
                let rows: Vec<_> = lock.rows.iter().map(|row| row - 1).collect();
                view.flash(ui, &rows, age, 1.0);
            }
        }
    }
}
