//! Practice, finesse, the review and the chart.

use eframe::egui::vec2;
use fourfive_blocks::{Mode, Position, RuleSet};

use super::{BenchWithHome, options, run_sprint, sprint};
use crate::{
    BlocksOptions,
    tests::audit::{audit, audit_looks},
};

fn practice() -> BenchWithHome {
    let mut bench = BenchWithHome::open(BlocksOptions::default());
    bench.tap("KeyP");
    bench
}

/// The position, as the editor copies it.
fn copied(bench: &mut BenchWithHome) -> Position {
    bench.tap("KeyE");
    let fumen = bench.copied_by("Copy fumen");
    bench.tap("Escape");
    Position::from_fumen(&fumen).unwrap()
}

#[test]
fn nothing_falls_by_itself_and_each_piece_can_be_undone_and_redone() {
    let mut bench = practice();
    audit_looks("Undo", &mut bench);
    let first = copied(&mut bench);
    bench.tap("Space KeyC ArrowLeft Space");
    bench.wait(120_000);
    assert_eq!(bench.title(), "Blocks: practice, piece 3");
    assert!(bench.rests());
    let third = copied(&mut bench);
    bench.tap("KeyU KeyU KeyU");
    assert_eq!(copied(&mut bench), first);
    bench.tap("KeyY KeyY");
    assert_eq!(copied(&mut bench), third);
}

#[test]
fn a_painted_board_and_a_typed_queue_are_played_and_a_wrong_letter_is_named() {
    audit("Set up", || {
        let mut bench = practice();
        bench.tap("KeyE");
        bench
    });
    let mut bench = practice();
    bench.tap("KeyE");
    bench.click("Clear");
    let well = bench.place_of("Board");
    bench.click_at(well.left_bottom() + vec2(5.0, -5.0));
    bench.tap("ArrowRight Space ArrowRight Digit2 Space ArrowLeft ArrowLeft ArrowLeft Space Tab");
    bench.type_and_enter("iox");
    assert!(bench.shows("'x' is not a piece"));
    bench.click("Clear");
    bench.tap("ArrowUp Digit1 Space ArrowRight Space Tab");
    bench.type_and_enter("t, i o");
    bench.tap("Space");
    let position = copied(&mut bench);
    assert_eq!(position.grid.text_rows(2), ["....T.....", "#..TTT...#"]);
    assert_eq!(
        position
            .queue
            .iter()
            .take(2)
            .map(|it| it.letter())
            .collect::<String>(),
        "IO"
    );
}

#[test]
fn a_finesse_fault_is_shown_with_the_shorter_way_unless_that_is_off() {
    for (settings, is_shown) in [("", true), ("hide_finesse = true", false)] {
        let mut bench = BenchWithHome::finding(
            "settings.toml",
            format!("{settings}\n[game]\nrules = \"modern\""),
        );
        bench.tap("Enter ArrowLeft ArrowRight ArrowRight Space");
        assert_eq!(bench.shows("took 3 presses. Shorter: →, drop"), is_shown);
        assert_eq!(bench.shows("Finesse faults"), is_shown);
    }
}

#[test]
fn a_review_marks_the_worst_placement_and_play_goes_on_from_before_it() {
    for rules in [RuleSet::Classic, RuleSet::Modern] {
        let mut bench = BenchWithHome::open(options(rules, Mode::Marathon));
        bench.tap(&format!("Enter {} KeyR", "Space ".repeat(16)));
        bench.wait(500);
        audit_looks("1 of 5", &mut bench);
        assert!(bench.shows("The hinted place"));
        let title = bench.title();
        let number: usize = title
            .strip_prefix("Blocks: review of piece ")
            .unwrap()
            .parse()
            .unwrap();
        bench.tap("Enter");
        assert_eq!(copied(&mut bench).grid.tiles().count(), 4 * (number - 1));
        bench.tap("KeyQ ArrowDown");
        assert!(bench.shows("2 of 5"));
    }
}

#[test]
fn results_are_kept_and_charted() {
    let mut bench = BenchWithHome::open(sprint());
    let slow = run_sprint(&mut bench, 120);
    bench.tap("KeyQ");
    assert!(!bench.shows("Last "));
    let fast = run_sprint(&mut bench, 80);
    drop(bench.bench);
    let bench = BenchWithHome::open_in(bench.home, sprint());
    audit_looks(
        &format!("Last 2 games: from {slow} to {fast}, at best {fast}"),
        bench,
    );
}
