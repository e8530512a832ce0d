use std::fs;

use super::BenchWithHome;

const SETTINGS: &str = include_str!("../../../../player/tests/player/format-1/settings.toml");
const BESTS: &str = include_str!("../../../../player/tests/player/format-1/bests.toml");

#[test]
fn saved_settings_are_shown() {
    let mut bench = BenchWithHome::finding("settings.toml", SETTINGS);
    assert!(bench.shows("modern") && bench.shows("sprint") && bench.shows("nicetris"));
    bench.tap("KeyS");
    assert!(
        bench.shows("DAS: 100 ms") && bench.shows("half turn: on") && bench.shows("Music: off")
    );
    bench.tap("Enter");
    assert!(bench.shows("Move left: J") && bench.shows("Move right: →"));
}

#[test]
fn bests_of_format_1_read_and_a_missing_replay_is_named() {
    let mut bench = BenchWithHome::finding("bests.toml", BESTS);
    bench.tap("KeyR Enter");
    assert!(bench.shows("modern sprint, grab-bag, level 1") && bench.shows("1:02.345"));
    assert!(bench.shows("game-modern-sprint-2026-12-25.jsonl"));
}

#[test]
fn damaged_settings_are_explained_and_then_set_aside_whole() {
    for (text, cause) in [
        (
            "format = 1\ndas_ms = 401",
            "settings.toml:2: das_ms: 401 is not from 0 to 400",
        ),
        ("[game]\nlevel = 'x'", "settings.toml:2: game.level: "),
        (
            "das_ms = 0\narr_ms = 0",
            "das_ms and arr_ms cannot both be 0",
        ),
        ("dass_ms = 1", "settings.toml:1: unknown field `dass_ms`"),
        ("[keys.nes]\nz = 'left'", "\"z\" cannot be bound"),
        (
            "format = 1\n\n[shared_keys.left]\nComma = 'hold'",
            "settings.toml:3: shared_keys: both players have Comma",
        ),
        (
            "[shared_keys.right]\nComma = 'hold'",
            "what Comma usually does needs another key",
        ),
        ("\0\0\0", "settings.toml:1: "),
    ] {
        let mut bench = BenchWithHome::finding("settings.toml", text);
        assert!(bench.shows(cause), "{cause}");
        bench.tap("KeyG ArrowRight");
        let bench = bench.reopen();
        assert!(bench.shows("modern"));
        let aside = bench.path().join("settings.damaged-1.toml");
        assert_eq!(fs::read_to_string(aside).unwrap(), text);
    }
}

#[test]
fn settings_from_a_newer_version_are_left_alone() {
    let text = "format = 2\nfuture = true";
    let mut bench = BenchWithHome::finding("settings.toml", text);
    bench.tap("KeyG ArrowRight");
    assert!(bench.shows("Rules: modern"));
    let bench = bench.reopen();
    assert!(bench.shows("from a newer fourfive"));
    assert_eq!(
        fs::read_to_string(bench.path().join("settings.toml")).unwrap(),
        text
    );
}

#[test]
fn damaged_bests_are_not_called_missing_and_the_notice_covers_nothing() {
    let mut bench = BenchWithHome::finding("bests.toml", "best = 1");
    bench.wait(0);
    let top = bench.place_of("Personal best").top();
    let notice = bench.place_of_words("bests.toml:1: best: ");
    assert!(notice.top() > 0.0 && notice.bottom() < top, "{notice:?}");
    bench.tap("KeyR");
    bench.wait(0);
    assert!(bench.shows("could not be read") && !bench.shows("no personal bests"));
    assert!(
        bench.place_of_words("bests.toml:1: best: ").bottom() < bench.place_of("Records").top()
    );
}

#[test]
fn the_watched_bot_ignores_the_players_handling() {
    let results = [
        "",
        "das_ms = 0\narr_ms = 1\nsoft_drop_ms = 0\nhalf_turn = false",
    ]
    .map(|handling| {
        let mut bench = BenchWithHome::finding(
            "settings.toml",
            format!("{handling}\n[game]\nrules = 'modern'"),
        );
        bench.tap("KeyB");
        bench.wait(20_000);
        bench.title()
    });
    assert!(
        results[0] == results[1] && results[0] != "Blocks: score 0",
        "{results:?}"
    );
}
