//! Blocks by touch.

use eframe::egui::{Pos2, Rect, TouchPhase, Vec2, vec2};
use egui_kittest::kittest::Queryable;

use super::bench::Bench;
use crate::{
    BlocksOptions, Start,
    platform::{Event, Platform, TouchEvent},
};

impl Bench {
    /// `pos` is in points.
    pub(super) fn finger(&mut self, id: u64, phase: TouchPhase, pos: Pos2) {
        self.send(Event::Touch(TouchEvent {
            id,
            phase,
            pos: pos * self.harness.ctx.pixels_per_point(),
            at: self.system.now(),
            clock: "test",
        }));
    }

    /// Where something is, in points.
    pub(super) fn points_of(&self, label: &str) -> Rect {
        let bounds = self.harness.query_all_by_label(label).last().unwrap();
        let bounds = egui_kittest::kittest::NodeT::accesskit_node(&bounds).raw_bounds();
        let bounds = bounds.unwrap();
        let corner = |x: f64, y: f64| Pos2::new(x as f32, y as f32);
        Rect::from_min_max(corner(bounds.x0, bounds.y0), corner(bounds.x1, bounds.y1))
    }
}

fn in_a_game(size: Vec2) -> Bench {
    let mut bench = Bench::open(Start::Blocks(BlocksOptions {
        rules: Some(fourfive_blocks::RuleSet::Modern),
        ..BlocksOptions::default()
    }));
    bench.harness.set_size(size);
    bench.tap("Enter");
    bench.finger(0, TouchPhase::Cancel, Pos2::ZERO);
    bench.harness.run_steps(3);
    bench
}

#[test]
fn buttons_suit_a_finger_and_are_clear_of_the_well_on_every_screen() {
    let sizes = [(390.0, 844.0), (360.0, 560.0), (820.0, 1180.0)];
    for size in sizes
        .into_iter()
        .flat_map(|(x, y)| [vec2(x, y), vec2(y, x)])
    {
        let bench = in_a_game(size);
        let (zoom, well) = (bench.harness.ctx.zoom_factor(), bench.points_of("Well"));
        let screen = bench.harness.ctx.content_rect();
        assert!(well.height() > 0.5 * screen.height(), "{size}: {well}");
        for name in ["Move left", "Move down", "Turn clockwise", "Drop", "Hold"] {
            let button = bench.points_of(name);
            assert!(button.size().min_elem() * zoom >= 43.9, "{size}: {name}");
            assert!(screen.contains_rect(button) && !button.intersects(well));
        }
    }
}
