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
            "settings.toml:2: 401 is not from 0 to 400",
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
