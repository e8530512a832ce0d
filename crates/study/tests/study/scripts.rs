//! Dealers that are scripts.

use fourfive_study::{
    Loaded, Mistake, Study, Template,
    log::{Ending, Playback, Reason, SessionCheck, Timeline, read_game},
};
use serde_json::{Value, json};

use crate::driver::SessionDriver;

const GAME: &str = "game-01.jsonl";
/// Each piece notes its own letter.
const NOTING: &str = r#"
fn deal(game) {
    let piece = game.pick(["I", "J", "L", "O", "S", "T", "Z"]);
    game.note("letter", piece);
    piece
}
fn speed(game) { 300 + game.count }
"#;

fn load(settings: &str, script: &str) -> Result<Loaded, Mistake> {
    let text = format!(
        "name = 's'\n[[condition]]\nname = 'a'\ndealer = 'mine.rhai'\ntime_limit_s = 20\n{settings}
         [[step]]\ntype = 'games'\nrepeats = 2"
    );
    Study::parse(text.as_bytes(), &|_| Ok(script.into()))
}

fn begin(settings: &str, script: &str) -> SessionDriver {
    SessionDriver::new(load(settings, script).unwrap().study, "P1")
}

/// Holds, drops and waits in turn, so that the pile tops out again and again.
fn rough_game() -> SessionDriver {
    let settings = "rules = 'modern'\nrestart_on_top_out = true\nentry_delay_ms = 30
                    keys = { hold = 'C', hard_drop = 'Space' }";
    let mut driver = begin(settings, NOTING);
    driver.wait(10);
    for turn in 0..40 {
        if turn % 3 == 0 {
            driver.tap("KeyC");
        }
        driver.tap("Space");
        driver.wait(50);
    }
    driver.wait(30_000);
    driver
}

fn check(driver: &mut SessionDriver, log: &str) -> Result<(), String> {
    let session = driver.text("session.jsonl");
    let (check, _) = SessionCheck::read(session.as_bytes(), |_, _| {}).unwrap();
    let checked = check.unwrap().read_game(log.as_bytes(), |_, _| {});
    checked.map(drop).map_err(|fault| fault.cause)
}

#[test]
fn each_piece_has_its_own_notes_through_previews_hold_and_restarts() {
    let mut driver = rough_game();
    let pieces = driver.records(GAME, "piece");
    assert!(pieces.iter().any(|piece| piece["from_hold"] == true));
    assert!(!driver.records(GAME, "restart").is_empty());
    for piece in pieces {
        assert_eq!(piece["notes"], json!({"letter": piece["piece"]}));
    }
    let speeds = driver.records(GAME, "speed");
    let speed = |index: usize| speeds[index]["ms_per_row"].as_u64().unwrap();
    assert!(speed(5) > 300 && speed(6) == speed(5) + 1);
    let log = driver.text(GAME);
    assert_eq!(check(&mut driver, &log), Ok(()));
}

#[test]
fn a_log_replays_and_plays_back_although_its_script_no_longer_compiles() {
    let mut driver = rough_game();
    let log = driver.text(GAME).replace("fn deal", "func deal");
    let timeline = Timeline::read(log.as_bytes()).unwrap();
    assert_eq!(*timeline.ending(), Ending::Ended(Reason::Time));
    let Playback::Blocks(playback) = timeline.playback() else {
        panic!("it is a game of Blocks");
    };
    let first = playback.falling(std::time::Duration::ZERO).unwrap().piece();
    assert_eq!(json!(first), driver.records(GAME, "piece")[0]["piece"]);
    let score = playback.scene(timeline.duration()).score;
    assert_eq!(driver.records(GAME, "end")[0]["score"], score);
}

#[test]
fn a_log_that_is_cut_at_any_line_is_interrupted_and_sound() {
    let log = rough_game().text(GAME);
    for (end, _) in log.match_indices('\n').take(40) {
        assert!(
            !read_game(&log.as_bytes()[..=end], |_, _| {})
                .unwrap()
                .complete
        );
    }
}

#[test]
fn a_script_record_that_is_missing_or_repeated_is_a_fault() {
    let log = rough_game().text(GAME);
    let deals = log
        .lines()
        .filter(|line| line.contains(r#""result":"deal""#));
    for deal in deals.step_by(5) {
        let line = format!("{deal}\n");
        for changed in [String::new(), line.repeat(2)] {
            let log = log.replacen(&line, &changed, 1);
            assert!(read_game(log.as_bytes(), |_, _| {}).is_err(), "{deal}");
        }
    }
}

#[test]
fn the_check_against_the_study_finds_invented_pieces_if_the_engine_is_this_one() {
    let mut driver = begin("", "fn deal(game) { \"S\" }");
    driver.wait(10);
    let invented = (driver.text(GAME)).replace(r#""piece":"S""#, r#""piece":"I""#);
    assert!(read_game(invented.as_bytes(), |_, _| {}).is_ok());
    let cause = check(&mut driver, &invented).unwrap_err();
    assert!(cause.contains("from the script, but it gives"), "{cause}");
    let other = invented.replace(fourfive_script::ENGINE, "another");
    assert_eq!(check(&mut driver, &other), Ok(()));
}

#[test]
fn a_script_that_fails_ends_its_game_and_the_session_goes_on() {
    for script in [
        "fn deal(game) {\n if game.count == 3 { loop {} }\n \"O\" }",
        "fn deal(game) {\n 1 / 0 }",
        "fn deal(game) { \"O\" }\nfn speed(game) { 300 / (3 - game.count) }",
    ] {
        let study = load("", script).unwrap().study;
        assert_eq!(study.check_script("mine.rhai").unwrap_err().line, Some(2));
        let mut driver = SessionDriver::new(study, "P1").play_out();
        for game in [GAME, "game-02.jsonl"] {
            assert_eq!(driver.records(game, "end")[0]["reason"], "script-error");
            let error = driver.records(game, "script").pop().unwrap();
            assert!(
                error["message"]
                    .as_str()
                    .unwrap()
                    .starts_with("mine.rhai:2:")
            );
            let log = driver.text(game);
            assert_eq!(check(&mut driver, &log), Ok(()));
        }
        let finish = driver.records("session.jsonl", "finish");
        assert_eq!(finish[0]["outcome"], "completed");
    }
}

#[test]
fn the_hash_follows_the_script_and_its_settings_but_not_its_line_ends() {
    let hash = |settings, script: &str| load(settings, script).unwrap().study.hash();
    let windows = format!("\u{feff}{}", NOTING.replace('\n', "\r\n"));
    assert_eq!(hash("", NOTING), hash("", &windows));
    assert_ne!(hash("", NOTING), hash("", &NOTING.replace("300", "301")));
    assert_ne!(
        hash("", NOTING),
        hash("dealer_settings = { a = 1 }", NOTING)
    );
}

#[test]
fn settings_are_laid_over_each_other_by_key_and_have_no_fractions() {
    let settings = "dealer_settings = { b = ['x', true] }
                    [defaults]\ndealer_settings = { a = 1, b = 2 }";
    let described = load(settings, NOTING).unwrap().study.conditions[0].describe();
    assert!(described.starts_with(r#"dealer mine.rhai (a = 1, b = ["x",true]); the speed that"#));
    let mistake = load("dealer_settings = { p = 0.5 }", NOTING).unwrap_err();
    assert!(mistake.line == 6 && mistake.cause.contains("no fractions"));
}

#[test]
fn a_script_that_reads_the_board_needs_its_previews_stated() {
    let script = "fn deal(game) { if game.board.holes > 0 { \"I\" } else { \"O\" } }";
    let refusals = |settings, script| load(settings, script).unwrap().refusals.len();
    assert_eq!(refusals("rules = 'modern'", script), 1);
    assert_eq!(refusals("rules = 'modern'\npreviews = 1", script), 0);
    assert_eq!(refusals("rules = 'modern'", NOTING), 0);
}

#[test]
fn the_scripts_of_the_template_pass_their_check_and_deal_as_they_say() {
    let template: Template = "dealers".parse().unwrap();
    let dealt = |name: &str| {
        template.study().check_script(name).unwrap();
        let script = str::from_utf8(template.file(name).unwrap()).unwrap();
        let mut driver = begin("previews = 0\nrestart_on_top_out = true", script);
        (0..56).for_each(|_| driver.tap("Space"));
        driver.records(GAME, "piece")
    };
    let letter = |piece: &Value| piece["piece"].as_str().unwrap().to_owned();
    for bag in dealt("bag-14.rhai")[..56].chunks(14) {
        let mut letters: Vec<_> = bag.iter().map(letter).collect();
        letters.sort();
        assert_eq!(letters.concat(), "IIJJLLOOSSTTZZ");
    }
    let history = dealt("history.rhai");
    assert!("IJLT".contains(&letter(&history[0])));
    for five in history.windows(5) {
        let repeats = five[..4].iter().any(|it| it["piece"] == five[4]["piece"]);
        assert!(!repeats || five[4]["notes"]["rolls"] == 6);
    }
    let adversary = dealt("adversary.rhai");
    assert!(
        adversary
            .iter()
            .filter(|it| it["notes"]["rank"] == 1)
            .count()
            > 28
    );
    let adaptive = dealt("adaptive.rhai");
    assert!(adaptive.iter().any(|it| it["notes"]["helped"] == true));
    for piece in adaptive.iter().filter(|it| it["notes"]["helped"] == true) {
        assert!(piece["fits"].to_string().contains(&letter(piece)));
    }
}

/// The samples are never edited: every later version reads them.
#[test]
fn a_stored_log_of_format_2_agrees_with_its_stored_session() {
    let session = include_bytes!("format-2/session.jsonl").as_slice();
    let (check, _) = SessionCheck::read(session, |_, _| {}).unwrap();
    let game = include_bytes!("format-2/game-02.jsonl").as_slice();
    let checked = check.unwrap().read_game(game, |_, _| {}).unwrap();
    assert_eq!((checked.records, checked.complete), (144, true));
}
