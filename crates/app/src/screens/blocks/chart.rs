//! The latest results in the chosen game, as a small chart.

use eframe::egui::{Align2, Rect, Role, Shape, Stroke, Ui, pos2, vec2};
use fourfive_player::Best;

use super::{Profile, sidebar::merit};
use crate::look::{
    palette,
    widgets::{self, Text},
};

const SHOWN: usize = 30;

/// Better is higher, whether that is more points or less time. One result makes no chart.
pub(super) fn progress(ui: &Ui, area: Rect, profile: &Profile) {
    let all: Vec<&Best> = profile.progress.of(&profile.choice).collect();
    let results @ [first, .., last] = &all[all.len().saturating_sub(SHOWN)..] else {
        return;
    };
    let worth = |result: &Best| match result.game.mode.is_race() {
        true => -(result.time_us as f32),
        false => result.score as f32,
    };
    let by_worth = |a: &&&Best, b: &&&Best| worth(a).total_cmp(&worth(b));
    let best = results.iter().max_by(by_worth).unwrap_or(last);
    let worst = results.iter().min_by(by_worth).unwrap_or(last);
    widgets::panel(ui, area);
    let inner = area.shrink2(vec2(14.0, 10.0));
    let heading = format!("Last {} games", results.len());
    Text::muted(&heading, 13.0).paint(ui, Align2::LEFT_TOP, inner.left_top());
    let ink = palette::accent();
    Text::bold(&merit(best), 13.0)
        .colour(ink)
        .paint(ui, Align2::RIGHT_TOP, inner.right_top());
    Text::muted(&first.date, 11.0).paint(ui, Align2::LEFT_BOTTOM, inner.left_bottom());
    Text::muted(&last.date, 11.0).paint(ui, Align2::RIGHT_BOTTOM, inner.right_bottom());
    let (plot, span) = (inner.shrink2(vec2(3.0, 24.0)), worth(best) - worth(worst));
    let place = |(index, result): (usize, &&Best)| {
        let height = if span > 0.0 {
            (worth(result) - worth(worst)) / span
        } else {
            0.5
        };
        let x = plot.left() + plot.width() * index as f32 / (results.len() - 1) as f32;
        pos2(x, plot.bottom() - plot.height() * height)
    };
    let points: Vec<_> = results.iter().enumerate().map(place).collect();
    ui.painter().add(Shape::line(
        points.clone(),
        Stroke::new(1.5, palette::muted()),
    ));
    for (point, result) in points.into_iter().zip(results) {
        let (radius, ink) = if result == best {
            (4.0, ink)
        } else {
            (2.2, palette::text())
        };
        ui.painter().circle_filled(point, radius, ink);
    }
    let words = format!(
        "{heading}: from {} to {}, at best {}",
        merit(first),
        merit(last),
        merit(best)
    );
    widgets::describe(ui, area, Role::Image, &words);
}
