//! No game's time passes while nobody can see it.

use std::time::Duration;

use fourfive_study::{
    Input, Screen, Template,
    log::{SessionClock, SessionRecord, read_session},
};

use crate::driver::{SessionDriver, study};

fn game_ms(driver: &SessionDriver) -> u128 {
    match driver.session.screen() {
        Screen::Game { play, .. } => play.now().as_millis(),
        _ => panic!("no game is shown"),
    }
}

fn in_game(top: &str, condition: &str) -> SessionDriver {
    let text = format!(
        "name = 's'\n{top}\nstep = [{{ type = 'games' }}]\n[[condition]]\nname = 'a'\n{condition}"
    );
    let mut driver = SessionDriver::new(study(&text), "P1");
    driver.session.in_real_time(&driver.moment);
    driver
}

const GAMES: [&str; 2] = [
    "speed = { model = 'fixed', ms_per_row = 5000 }",
    "game = 'gomoku'\nlevel = 1",
];

#[test]
fn losing_the_focus_pauses_and_hides_the_game_unless_the_study_opts_out() {
    for condition in GAMES {
        for (top, played) in [("", 200), ("pause_on_focus_loss = false", 900)] {
            let mut driver = in_game(top, condition);
            driver.wait(200);
            driver.send(Input::Focus(false));
            let hidden = matches!(driver.session.screen(), Screen::Paused);
            driver.wait(700);
            driver.send(Input::Focus(true));
            assert_eq!((hidden, game_ms(&driver)), (top.is_empty(), played));
        }
    }
}

#[test]
fn a_stopped_program_pauses_its_game_and_ignores_the_keys_that_piled_up() {
    for condition in GAMES {
        let mut driver = in_game("", condition);
        driver.pass(25_000);
        driver.key("Space", true, 9000);
        driver.key("Space", false, 8900);
        driver.wait(0);
        driver.wait(300);
        assert_eq!(game_ms(&driver), 1300);
        assert!(driver.records("game-01.jsonl", "lock").is_empty());
        assert_eq!(
            driver.records("game-01.jsonl", "pause")[1]["lasted_us"],
            24_000_000
        );
        let stalls = driver.records("session.jsonl", "stall");
        assert_eq!(
            (stalls.len(), &stalls[0]["lost_us"]),
            (1, &24_000_000.into())
        );
    }
}

#[test]
fn the_sessions_clock_counts_a_sleep_in_which_the_steady_clock_stood_still() {
    let mut driver = in_game("", GAMES[0]);
    driver.moment.wall = driver.moment.wall.saturating_add(Duration::from_mins(30));
    driver.wait(10);
    assert_eq!(game_ms(&driver), 1000);
    let stall = &driver.records("session.jsonl", "stall")[0];
    assert_eq!(stall["t_us"], 1_800_010_000);
}

#[test]
fn real_time_counts_an_interruption_that_a_logs_clock_leaves_out() {
    let resume = r#"{"type":"resume","t_us":5000000,"started":"2026-03-01T11:30:00.000+02:00","version":"0.1.0"}"#;
    let log = SessionDriver::new(Template::PYTRIS.study(), "P1").text("session.jsonl") + resume;
    let mut clock = None;
    read_session(log.as_bytes(), |record, _| match record {
        SessionRecord::Session(header) => clock = Some(SessionClock::new(&header)),
        record => clock.as_mut().unwrap().follow(&record),
    })
    .unwrap();
    let clock = clock.unwrap();
    assert_eq!(clock.elapsed_us(7_000_000), 3_602_000_000);
    assert_eq!(
        clock.wall(7_000_000).unwrap(),
        "2026-03-01T11:30:02.000+02:00"
    );
}
