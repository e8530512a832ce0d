use std::fs;

use super::Desk;

const SETTINGS: &str = include_str!("format-1/settings.toml");
const BESTS: &str = include_str!("format-1/bests.toml");

#[test]
fn settings_of_format_1_read_however_an_editor_saved_them() {
    let windows = format!("\u{feff}{}", SETTINGS.replace('\n', "\r\n"));
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [SETTINGS.into(), windows.into_bytes(), wide] {
        let mut desk = Desk::finding("settings.toml", bytes);
        assert!(desk.shows("modern") && desk.shows("sprint") && desk.shows("nicetris"));
        desk.tap("KeyS");
        assert!(
            desk.shows("DAS: 100 ms") && desk.shows("half turn: on") && desk.shows("Music: off")
        );
        desk.tap("Enter");
        assert!(desk.shows("Move left: J") && desk.shows("Move right: →"));
    }
}

#[test]
fn bests_of_format_1_read_and_a_missing_replay_is_named() {
    let mut desk = Desk::finding("bests.toml", BESTS);
    desk.tap("KeyR Enter");
    assert!(desk.shows("modern sprint, grab-bag, level 1") && desk.shows("1:02.345"));
    assert!(desk.shows("game-modern-sprint-2026-12-25.jsonl"));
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
        ("\0\0\0", "settings.toml:1: "),
    ] {
        let mut desk = Desk::finding("settings.toml", text);
        assert!(desk.shows(cause), "{cause}");
        desk.tap("KeyG ArrowRight");
        let desk = desk.reopen();
        assert!(desk.shows("modern"));
        let aside = desk.path().join("settings.damaged-1.toml");
        assert_eq!(fs::read_to_string(aside).unwrap(), text);
    }
}

#[test]
fn settings_from_a_newer_version_are_left_alone() {
    let text = "format = 2\nfuture = true";
    let mut desk = Desk::finding("settings.toml", text);
    desk.tap("KeyG ArrowRight");
    assert!(desk.shows("Rules: modern"));
    let desk = desk.reopen();
    assert!(desk.shows("from a newer fourfive"));
    assert_eq!(
        fs::read_to_string(desk.path().join("settings.toml")).unwrap(),
        text
    );
}

#[test]
fn damaged_bests_are_not_called_missing_and_the_notice_covers_nothing() {
    let mut desk = Desk::finding("bests.toml", "best = 1");
    desk.wait(0);
    let top = desk.place_of("Personal best").top();
    let notice = desk.place_of_words("bests.toml:1: best: ");
    assert!(notice.top() > 0.0 && notice.bottom() < top, "{notice:?}");
    desk.tap("KeyR");
    desk.wait(0);
    assert!(desk.shows("could not be read") && !desk.shows("no personal bests"));
    assert!(desk.place_of_words("bests.toml:1: best: ").bottom() < desk.place_of("Records").top());
}

#[test]
fn the_watched_bot_ignores_the_players_handling() {
    let results = [
        "",
        "das_ms = 0\narr_ms = 1\nsoft_drop_ms = 0\nhalf_turn = false",
    ]
    .map(|handling| {
        let mut desk = Desk::finding(
            "settings.toml",
            format!("{handling}\n[game]\nrules = 'modern'"),
        );
        desk.tap("KeyB");
        desk.wait(20_000);
        desk.title()
    });
    assert!(
        results[0] == results[1] && results[0] != "Blocks: score 0",
        "{results:?}"
    );
}
