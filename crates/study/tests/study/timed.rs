use fourfive_study::{
    Cue, History, Input, Plan, Screen, Session, Study, TimedScreen,
    log::{LogFile, SessionCheck},
};
use serde_json::Value;

use crate::driver::{SessionDriver, load, study};

const SESSION: &str = "session.jsonl";
const HEAD: &str = "name = 't'\n[[condition]]\nname = 'a'\n";
const LAST: &str = "\n[[step]]\ntype = 'instructions'\n";

fn begin(step: &str) -> SessionDriver {
    SessionDriver::new(study(&format!("{HEAD}[[step]]\n{step}{LAST}")), "P1")
}

fn events(driver: &mut SessionDriver, event: &str) -> Vec<Value> {
    let mut records = driver.records(SESSION, "timed");
    records.retain(|record| record["event"] == event);
    records
}

/// The session after a crash, `away_ms` later, once the participant has said that they are ready.
fn resume(mut old: SessionDriver, away_ms: u64) -> SessionDriver {
    let mut history = History::read(old.text(SESSION).as_bytes())
        .unwrap()
        .unwrap();
    if let Some(file) = history.open_game() {
        history.read_open_game(old.text(&file.to_string()).as_bytes());
    }
    old.pass(away_ms);
    old.session = Session::resume(old.session.study().clone(), history, &old.moment).unwrap();
    old.tap("Enter");
    old
}

fn check(log: &str) -> Result<SessionCheck, String> {
    let read = SessionCheck::read(log.as_bytes(), |_, _| {});
    read.map(|(check, _)| check.unwrap())
        .map_err(|fault| fault.cause)
}

fn verify(driver: &mut SessionDriver) {
    let check = check(&driver.text(SESSION)).unwrap();
    assert!(check.outcome().is_some());
    for (name, log) in &driver.files {
        if LogFile::from_name(name) != Some(LogFile::Session) {
            check.read_game(log.as_bytes(), |_, _| {}).unwrap();
        }
    }
}

fn until_target(driver: &mut SessionDriver) {
    while !matches!(
        driver.session.screen(),
        Screen::Timed(TimedScreen::Reaction(_, Cue::Target))
    ) {
        driver.wait(50);
    }
}

#[test]
fn a_fixation_ends_at_its_time_and_at_no_key() {
    let mut driver = begin("type = 'fixation'\nduration_s = 1.5");
    driver.tap("Enter");
    driver.wait(1499);
    assert_eq!(driver.session.stage(), 0);
    driver.wait(1);
    assert_eq!(driver.session.stage(), 1);
    assert_eq!(events(&mut driver, "offset")[0]["t_us"], 1_500_000);
}

#[test]
fn jitter_is_seeded_and_stays_in_its_range() {
    let drawn = || {
        let step = "type = 'fixation'\nduration_s = [2, 6]";
        let mut driver = begin(&[step; 8].join("\n[[step]]\n")).play_out();
        let onsets = events(&mut driver, "onset").into_iter();
        onsets
            .map(|it| it["planned_us"].as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    let times = drawn();
    assert_eq!(times, drawn());
    assert!(times.iter().all(|us| (2_000_000..=6_000_000).contains(us)));
    assert!(times.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_rest_runs_on_while_hidden_or_closed_but_ends_only_in_sight() {
    let mut driver = begin("type = 'rest'\nduration_s = 60\nshow_time = true");
    driver.wait(10_000);
    let mut driver = resume(driver, 20_000);
    let screen = driver.session.screen();
    assert!(matches!(
        screen,
        Screen::Timed(TimedScreen::Rest(_, Some(30)))
    ));
    driver.send(Input::Hidden(true));
    driver.wait(100_000);
    assert_eq!(driver.session.stage(), 0);
    driver.send(Input::Hidden(false));
    driver.wait(0);
    assert_eq!(driver.session.stage(), 1);
    assert_eq!(events(&mut driver, "offset")[0]["unseen_us"], 100_000_000);
    verify(&mut driver.play_out());
}

#[test]
fn a_game_begins_after_its_countdown_and_stays_after_its_end() {
    let mut driver = begin("type = 'games'\ncountdown_s = 3\ngame_over_s = 2");
    driver.key("Space", true, 0);
    driver.wait(2999);
    assert!(driver.records(SESSION, "game-start").is_empty());
    driver.wait(1);
    driver.key("Space", false, 0);
    assert_eq!(driver.records(SESSION, "game-start")[0]["t_us"], 3_000_000);
    assert!(driver.records("game-01.jsonl", "lock").is_empty());
    while driver.records(SESSION, "game-end").is_empty() {
        driver.tap("Space");
    }
    driver.tap("Enter");
    driver.wait(1999);
    assert!(matches!(driver.session.screen(), Screen::Game { .. }));
    driver.wait(1);
    assert_eq!(driver.session.stage(), 1);
    verify(&mut driver.play_out());
}

#[test]
fn games_share_their_play_time_exactly_across_a_pause_and_a_crash() {
    let mut driver =
        begin("type = 'games'\nplay_time_s = 30\nrepeats = 5\n[[step.after_each]]\ntype = 'break'");
    driver.wait(4000);
    while driver.session.stage() == 0 {
        driver.tap("Space");
    }
    driver.wait(60_000);
    driver.tap("Enter");
    driver.wait(5000);
    driver.send(Input::Hidden(true));
    driver.wait(60_000);
    let mut driver = resume(driver, 600_000);
    driver.wait(40_000);
    let end = &driver.records("game-02-attempt-2.jsonl", "end")[0];
    assert_eq!(
        (&end["reason"], &end["t_us"]),
        (&"cut".into(), &21_000_000.into())
    );
    assert_eq!(driver.session.stage(), 3);
    let mut driver = driver.play_out();
    verify(&mut driver);
    assert_eq!(driver.records(SESSION, "skip").len(), 6);
    let forged = driver
        .text(SESSION)
        .replace("\"played_us\":21000000", "\"played_us\":20000000");
    assert!(check(&forged).unwrap_err().contains("play time"));
}

#[test]
fn a_game_of_gomoku_is_cut_too() {
    let text =
        format!("{HEAD}game = 'gomoku'\nlevel = 1\n[[step]]\ntype = 'games'\nplay_time_s = 2");
    let mut driver = SessionDriver::new(study(&text), "P1").play_out();
    let end = &driver.records("game-01.jsonl", "end")[0];
    assert_eq!(
        (&end["reason"], &end["t_us"]),
        (&"cut".into(), &2_000_000.into())
    );
    verify(&mut driver);
}

#[test]
fn a_list_of_seeds_goes_round_for_everyone() {
    let study = study(&format!(
        "{HEAD}[[step]]\ntype = 'games'\nrepeats = 3\nseeds = [7, 8]"
    ));
    for id in ["P1", "P2"] {
        let plan = Plan::new(&study, &id.parse().unwrap(), None);
        assert_eq!(
            Vec::from_iter(plan.games(0).map(|game| game.seed_of(2))),
            [7, 8, 7]
        );
    }
}

#[test]
fn trials_are_judged_by_the_times_of_the_inputs_and_survive_a_crash() {
    let mut driver = begin("type = 'reaction'\ntrials = 4\nwait_s = 1");
    until_target(&mut driver);
    driver.pass(300);
    driver.tap("KeyA");
    driver.key("Space", true, 20);
    driver.wait(700);
    driver.tap(TimedScreen::MOUSE);
    until_target(&mut driver);
    driver.send(Input::Hidden(true));
    driver.wait(9000);
    let mut driver = resume(driver, 5000);
    until_target(&mut driver);
    driver.wait(1500);
    until_target(&mut driver);
    driver.wait(99);
    driver.tap(TimedScreen::TOUCH);
    let mut driver = driver.play_out();
    let trials = events(&mut driver, "trial");
    let outcomes = trials
        .iter()
        .map(|it| format!("{} {}", it["trial"], it["outcome"].as_str().unwrap()));
    assert_eq!(
        Vec::from_iter(outcomes),
        [
            "1 hit",
            "2 false-start",
            "3 interrupted",
            "3 miss",
            "4 false-start"
        ]
    );
    assert_eq!(trials[0]["target_us"], 1_700_000);
    assert_eq!(trials[0]["response"]["event_us"], 1_980_000);
    verify(&mut driver);
    assert!(check(&driver.text(SESSION).replace("\"miss\"", "\"hit\"")).is_err());
}

#[test]
fn a_reaction_task_with_a_set_time_lasts_just_that_long() {
    let mut driver = begin("type = 'reaction'\nduration_s = 30").play_out();
    let elapsed_us = events(&mut driver, "offset")[0]["elapsed_us"]
        .as_u64()
        .unwrap();
    assert_eq!(elapsed_us / 1_000_000, 30);
    assert!(
        events(&mut driver, "trial")
            .iter()
            .filter(|it| it["outcome"] == "hit")
            .count()
            > 4
    );
    verify(&mut driver);
}

#[test]
fn a_recorded_game_is_given_out_by_slot_and_goes_on_after_a_crash() {
    let record = |id| {
        let text = format!("{HEAD}time_limit_s = 20\n[[step]]\ntype = 'games'");
        SessionDriver::new(study(&text), id)
            .play_out()
            .text("game-01.jsonl")
    };
    let (one, two) = (record("A"), record("B"));
    let text = format!("name = 't'\n[[step]]\ntype = 'watch'\nlogs = ['one', 'two']{LAST}");
    let read = |two: &str| {
        Study::parse(text.as_bytes(), &|name| {
            Ok(if name == "one" { &one } else { two }.into())
        })
    };
    let mut driver = SessionDriver::new(read(&two).unwrap().study, "P4");
    assert_eq!(events(&mut driver, "onset")[0]["file"], "two");
    driver.wait(11_000);
    driver.send(Input::Hidden(true));
    driver.wait(50_000);
    let mut driver = resume(driver, 1000);
    driver.wait(2000);
    let Screen::Timed(TimedScreen::Watch(play, _)) = driver.session.screen() else {
        panic!("the game is not shown");
    };
    let locks = two
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let locks = locks.filter(|it| it["type"] == "lock" && it["t_us"].as_u64() <= Some(13_000_000));
    let game = play.blocks().unwrap().game();
    assert_eq!(
        (game.now().as_secs(), game.pieces() as usize),
        (13, locks.count())
    );
    driver.wait(7000);
    assert_eq!(driver.session.stage(), 1);
    verify(&mut driver.play_out());

    assert_ne!(
        read(&one).unwrap().study.hash(),
        read(&two).unwrap().study.hash()
    );
    let short = two.trim_end().rsplit_once('\n').unwrap().0;
    assert!(
        read(short)
            .unwrap_err()
            .cause
            .contains("stops before its game's end")
    );
}

#[test]
fn each_mistake_in_a_timed_step_has_its_line_and_cause() {
    for (step, line, cause) in [
        ("type = 'rest'", 4, "duration_s"),
        ("type = 'fixation'\nduration_s = 0", 6, "at least 0.001"),
        ("type = 'fixation'\nduration_s = [6, 2]", 6, "like [2, 6]"),
        ("type = 'reaction'", 4, "needs an end"),
        (
            "type = 'reaction'\ntrials = 5\nduration_s = 5",
            6,
            "remove one",
        ),
        (
            "type = 'reaction'\ntrials = 5\ntimeout_s = 0.1",
            7,
            "more than 0.1",
        ),
        (
            "type = 'watch'\nlogs = 'intro.md'",
            6,
            "not the sound log of a game",
        ),
        ("type = 'watch'\nlogs = ['gone.jsonl']", 6, "cannot read"),
        ("type = 'games'\nseeds = ['x']", 6, "a whole number"),
        (
            "type = 'games'\nplay_time_s = 9\n[[step.between]]\ntype = 'break'\ntext = '{games}'",
            6,
            "{games}",
        ),
    ] {
        let mistake = load(format!("{HEAD}[[step]]\n{step}")).unwrap_err();
        assert!(
            mistake.line == line && mistake.cause.contains(cause),
            "{step}: {mistake}"
        );
    }
}
