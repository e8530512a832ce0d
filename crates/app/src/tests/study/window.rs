//! What a study does with its window.

use eframe::egui::{Rect, ViewportCommand, ViewportId, ViewportInfo, WindowLevel, pos2, vec2};
use serde_json::json;

use super::Lab;

fn set_window(lab: &mut Lab, change: impl FnOnce(&mut ViewportInfo)) {
    change(
        lab.bench
            .harness
            .input_mut()
            .viewports
            .entry(ViewportId::ROOT)
            .or_default(),
    );
    lab.bench.harness.step();
}

#[test]
fn a_minimised_game_pauses_and_asks_to_be_shown() {
    let mut lab = Lab::open(|_| {});
    lab.bench.tap("Enter");
    lab.bench.wait(100);
    set_window(&mut lab, |window| window.minimized = Some(true));
    assert!(lab.bench.commanded(&ViewportCommand::Minimized(false)));
    lab.bench.wait(60_000);
    set_window(&mut lab, |window| window.minimized = Some(false));
    assert_eq!(lab.bench.alarm(), Some(300));
    lab.withdraw();
    assert_eq!(lab.logged("game-01", "hidden", "on"), json!([true, false]));
}

#[test]
fn full_screen_is_asked_for_again_if_it_never_came_or_was_taken() {
    let mut lab = Lab::open(|_| {});
    lab.bench.wait(1000);
    assert!(lab.bench.commanded(&ViewportCommand::Fullscreen(true)));
    set_window(&mut lab, |window| {
        (window.fullscreen, window.monitor_size) = (Some(true), Some(vec2(960.0, 660.0)));
        window.inner_rect = Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(960.0, 660.0)));
    });
    lab.bench.wait(5000);
    assert!(!lab.bench.commanded(&ViewportCommand::Fullscreen(true)));
    set_window(&mut lab, |window| window.fullscreen = Some(false));
    assert!(lab.bench.commanded(&ViewportCommand::Fullscreen(true)));
    assert!(
        lab.bench
            .commanded(&ViewportCommand::WindowLevel(WindowLevel::AlwaysOnTop))
    );
}

#[test]
fn a_study_may_stay_in_its_window() {
    let mut lab = Lab::open(|options| options.study.full_screen = false);
    lab.bench.wait(1000);
    assert!(
        lab.bench.holds_the_window() && !lab.bench.commanded(&ViewportCommand::Fullscreen(true))
    );
}
