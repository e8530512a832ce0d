use fourfive_protocol::RoomGame;
use std::time::Duration;

use fourfive_blocks::{Action, Mode, RuleSet};
use fourfive_gomoku::{Colour, Ending, Opening, Rule, Seat, Size, TimeControl};
use fourfive_player::Choice;
use fourfive_protocol::{RoomSetup, SeatSecret};

use crate::{home_with, open};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/player/format-1");

#[test]
fn settings_of_format_1_read_however_an_editor_saved_them() {
    let sample = include_str!("format-1/settings.toml");
    let windows = format!("\u{feff}{}", sample.replace('\n', "\r\n"));
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [sample.into(), windows.into_bytes(), wide] {
        let home = home_with("settings.toml", bytes);
        let settings = open(&home).settings();
        let game = Choice::default().with(&settings.game);
        assert_eq!(game.to_string(), "modern sprint, nicetris, level 3");
        assert_eq!([settings.das_ms.0, settings.music_percent.0], [100, 0]);
        assert!(settings.half_turn);
        let keys = settings.keys.of(RuleSet::Modern);
        assert_eq!(keys.action("KeyJ"), Some(Action::Left));
        assert_eq!(keys.action("ArrowRight"), Some(Action::Right));
    }
}

#[test]
fn a_players_file_is_limited_in_size_and_nesting() {
    let notices = |text: String| {
        let home = home_with("settings.toml", text);
        let files = open(&home);
        files.settings();
        files.take_notices().concat()
    };
    assert_eq!(notices("#".repeat(1 << 20)), "");
    assert!(notices("#".repeat((1 << 20) + 1)).contains("at most 1 MiB"));
    assert!(notices(format!("x = {}", "[".repeat(100_000))).contains("recurs"));
}

#[test]
fn bests_of_format_1_are_read() {
    let best = open(SAMPLES).bests().unwrap().all.remove(0);
    assert_eq!((best.game.mode, best.time_us), (Mode::Sprint, 62_345_678));
    assert_eq!(best.replay.unwrap(), "game-modern-sprint-2026-12-25.jsonl");
}

#[test]
fn a_game_in_hand_and_a_past_game_of_format_1_are_read() {
    let saved = open(SAMPLES).gomoku();
    assert_eq!((saved.setup.rule, saved.score.wins), (Rule::Renju, [2, 1]));
    let left = saved.contest.unwrap().time_left(Seat::Second);
    assert_eq!(left, Some(Duration::from_secs(290)));
    let home = home_with(
        "gomoku-history/game-1.toml",
        include_str!("format-1/game.toml"),
    );
    let past = open(&home).past_games().remove(0);
    assert_eq!(past.date, "2026-03-01 19:30:12");
    assert_eq!(past.contest.ending(), Some(Ending::Resigned(Seat::First)));
}

#[test]
fn the_opening_of_a_game_in_hand_is_read_under_either_key() {
    assert_eq!(open(SAMPLES).gomoku().setup.opening, Opening::Swap2);
    let home = home_with("gomoku.toml", include_str!("format-1/gomoku-opening.toml"));
    let saved = open(&home).gomoku();
    assert_eq!(saved.setup.opening, Opening::Soosyrv8);
    let contest = saved.contest.unwrap();
    assert_eq!((contest.declared(), contest.offered().len()), (Some(3), 1));
}

#[test]
fn seats_of_format_1_are_read() {
    let seats = open(SAMPLES).seats(RoomGame::Gomoku);
    assert_eq!(seats.server, "https://example.org/games/");
    let hosted = seats.in_play().unwrap();
    assert_eq!(hosted.hosted, Some(([0, 0, 0, 0], 4545).into()));
    let setup = RoomSetup {
        rule: Rule::Renju,
        size: Size::new(13).unwrap(),
        opening: Opening::Swap2,
        time: Some(TimeControl::new(300, 3)),
        colour: Colour::White,
    };
    assert_eq!(hosted.setup, Some(setup));
    let link = "https://example.org/games/?room=6z11akbb8524".parse();
    let joined = seats.find(&link.unwrap()).unwrap();
    assert_eq!(joined.secret, SeatSecret::from_random([1; 16]));
}

#[test]
fn progress_of_format_1_is_read() {
    let files = open(SAMPLES);
    let (progress, mut game) = (files.progress(), Choice::default());
    (game.rules, game.mode) = (RuleSet::Modern, Mode::Sprint);
    (game.dealer, game.level) = ("grab-bag".to_owned().try_into().unwrap(), 1);
    let scores: Vec<_> = progress.of(&game).map(|result| result.score).collect();
    assert_eq!((scores, files.take_notices()), (vec![8120], vec![]));
}
