//! Types into a real study game, and holds the logged intervals against the typed ones.

use std::{
    collections::BTreeMap,
    fs,
    path::Path,
    process::Command,
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::virtual_desktop::VirtualDesktop;

const PRESSES: usize = 300;
/// W3C codes, and X11's codes for them.
const KEYS: [(&str, u8); 5] = [
    ("ArrowLeft", 113),
    ("ArrowUp", 111),
    ("ArrowRight", 114),
    ("KeyZ", 52),
    ("ArrowDown", 116),
];

const STUDY: &str = r#"
name = "key-timing"

[[condition]]
name = "play"
rules = "classic"
dealer = "grab-bag"
time_limit_s = 300
restart_on_top_out = true

[[step]]
type = "games"
"#;

struct KeyMove {
    key: &'static str,
    down: bool,
    at: Instant,
}

pub(crate) fn run(program: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (study, data) = (folder.path().join("study.toml"), folder.path().join("data"));
    fs::write(&study, STUDY)?;
    let mut desktop = VirtualDesktop::start("1280x720")?;
    desktop.open(
        Command::new(program)
            .args([
                "study",
                "run",
                "--participant",
                "P1",
                "--no-music",
                "--data",
            ])
            .args([&data, &study]),
    )?;
    let log = data.join("P1/game-01.jsonl");
    wait_for("the game's first piece to lock", || {
        Ok((!records(&log, "lock")?.is_empty()).then_some(()))
    })?;

    let typed = type_keys(&desktop)?;
    let logged = wait_for("every key to be logged", || {
        Ok(Some(records(&log, "key")?).filter(|keys| keys.len() >= typed.len()))
    })?;
    let same = |(typed, logged): (&KeyMove, &Value)| {
        logged["key"] == typed.key && logged["down"] == typed.down
    };
    ensure!(
        logged.len() == typed.len() && typed.iter().zip(&logged).all(same),
        "the log's keys are not those that were typed"
    );
    report(&typed, &logged)
}

fn type_keys(desktop: &VirtualDesktop) -> Result<Vec<KeyMove>> {
    let mut typed = Vec::new();
    for (key, code) in KEYS.into_iter().cycle().take(PRESSES) {
        for down in [true, false] {
            // Steps of the golden ratio spread evenly over 20 to 100 ms, in time with no frame rate.
            let share = (typed.len() as f64 * 0.618_033_988_75).fract();
            sleep(Duration::from_secs_f64(0.020 + 0.080 * share));
            let at = Instant::now();
            desktop.key(code, down)?;
            typed.push(KeyMove { key, down, at });
        }
    }
    Ok(typed)
}

fn report(typed: &[KeyMove], logged: &[Value]) -> Result<()> {
    let mut clocks = BTreeMap::<_, u32>::new();
    for key in logged {
        *clocks
            .entry(key["clock"].as_str().unwrap_or("none"))
            .or_default() += 1;
    }
    println!("{PRESSES} presses and their releases; records by clock: {clocks:?}");
    println!("Error of the {} intervals, in ms:", typed.len() - 1);
    println!("{:10}{:>8}{:>8}{:>8}", "", "median", "p95", "max");
    for field in ["event_us", "t_us"] {
        let stamps: Option<Vec<_>> = logged.iter().map(|key| key[field].as_f64()).collect();
        let stamps = stamps.with_context(|| format!("a key record has no {field}"))?;
        let error = |(typed, stamps): (&[KeyMove], &[f64])| {
            let truth = (typed[1].at - typed[0].at).as_secs_f64() * 1e3;
            ((stamps[1] - stamps[0]) / 1e3 - truth).abs()
        };
        let mut errors: Vec<_> = typed.windows(2).zip(stamps.windows(2)).map(error).collect();
        errors.sort_by(f64::total_cmp);
        let [median, p95, max] =
            [50, 95, 100].map(|percent| errors[(errors.len() * percent).div_ceil(100) - 1]);
        println!("{field:10}{median:8.2}{p95:8.2}{max:8.2}");
    }
    Ok(())
}

/// The whole records of a type in a log that is still being written.
fn records(log: &Path, kind: &str) -> Result<Vec<Value>> {
    if !log.exists() {
        return Ok(Vec::new());
    }
    let text = fs::read_to_string(log)?;
    let records = text
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok());
    Ok(records.filter(|record| record["type"] == kind).collect())
}

fn wait_for<T>(what: &str, look: impl Fn() -> Result<Option<T>>) -> Result<T> {
    for _ in 0..300 {
        if let Some(found) = look()? {
            return Ok(found);
        }
        sleep(Duration::from_millis(100));
    }
    bail!("waited 30 s for {what}")
}
