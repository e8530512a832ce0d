//! The steps that go on by themselves, and the times and seeds of a run of games.

use std::time::Duration;

use super::{Field, Findings, Mistake, TomlTable, assets::Assets, key_names};
use crate::{
    Condition, Content, Debrief, Jitter, Pacing, Page, Reaction, Seed, Step, StepKind, Timed,
    WatchedLog,
    log::{GameRecord, read_game},
};

const MOST_LOGS: usize = 1000;
const MOST_SEEDS: usize = 999;
/// A run with a play time and no `repeats` plans a game for each such stretch of it.
const SHORT_GAME: Duration = Duration::from_secs(10);
const MOST_GAMES_UNASKED: usize = 300;

pub(super) fn read(
    kind: &str,
    table: &TomlTable<'_>,
    page: Page,
    assets: &mut Assets<'_>,
) -> Result<Timed, Mistake> {
    let content = match kind {
        "fixation" => Content::Fixation,
        "rest" => Content::Rest {
            show_time: table.flag_or("show_time", false)?,
        },
        "watch" => Content::Watch {
            logs: logs(&table.need("logs")?, assets)?,
        },
        _ => Content::Reaction(reaction(table)?),
    };
    let duration = match content.runs_unseen() {
        true => Some(table.need("duration_s")?),
        false => table.get("duration_s"),
    };
    Ok(Timed {
        page,
        duration: duration.as_ref().map(jitter).transpose()?,
        content,
    })
}

fn millis(field: &Field<'_>) -> Result<u32, Mistake> {
    match (field.time()?.as_micros() + 500) / 1000 {
        0 => Err(field.must_be("at least 0.001")),
        ms => Ok(ms as u32),
    }
}

fn jitter(field: &Field<'_>) -> Result<Jitter, Mistake> {
    let times = field
        .list()
        .iter()
        .map(millis)
        .collect::<Result<Vec<_>, _>>()?;
    match times[..] {
        [ms] => Ok(Jitter {
            min_ms: ms,
            max_ms: ms,
        }),
        [min_ms, max_ms] if min_ms <= max_ms => Ok(Jitter { min_ms, max_ms }),
        _ => Err(field.must_be("a time, or the shortest and the longest, like [2, 6]")),
    }
}

fn reaction(table: &TomlTable<'_>) -> Result<Reaction, Mistake> {
    let trials = match (table.get("trials"), table.get("duration_s")) {
        (Some(trials), None) => Some(trials.whole(1..=10_000)? as u32),
        (None, Some(_)) => None,
        (Some(trials), Some(_)) => {
            return Err(
                trials.mistake("a reaction task has either trials or duration_s; remove one")
            );
        }
        (None, None) => {
            return Err(
                table.mistake("a reaction task needs an end; add trials = 40 or duration_s = 300")
            );
        }
    };
    let id = table.get("id").map(|id| id.new_name(std::iter::empty()));
    let wait = table.get("wait_s").as_ref().map(jitter).transpose()?;
    let timeout_ms = table.get("timeout_s").as_ref().map_or(Ok(1500), millis)?;
    if u128::from(timeout_ms) <= Reaction::SOONEST.as_millis() {
        let what = "more than 0.1, since a quicker response is a false start";
        return Err(table.need("timeout_s")?.must_be(what));
    }
    let keys = table
        .get("key")
        .as_ref()
        .map(key_names::codes)
        .transpose()?;
    if keys.as_ref().is_some_and(Vec::is_empty) {
        return Err(table.need("key")?.must_be(r#"a key's name, like "Space""#));
    }
    Ok(Reaction {
        id: id.transpose()?.unwrap_or_else(|| "reaction".into()),
        trials,
        wait: wait.unwrap_or(Jitter {
            min_ms: 1000,
            max_ms: 4000,
        }),
        timeout_ms,
        keys: keys.unwrap_or_else(|| vec!["Space".into()]),
    })
}

fn logs(field: &Field<'_>, assets: &mut Assets<'_>) -> Result<Vec<WatchedLog>, Mistake> {
    let items = field.list_up_to(MOST_LOGS)?;
    if items.is_empty() {
        return Err(field.must_be(r#"the logs of games, like ["game-01.jsonl"]"#));
    }
    let log = |item: &Field<'_>| {
        let file = assets.add(item, item.text()?, "a game's log", |_| true)?;
        let mut end_us = None;
        let checked = read_game(&*assets.files[&file].bytes, |record, _| {
            if let GameRecord::End(end) = record {
                end_us = Some(end.t_us);
            }
        });
        match (checked, end_us) {
            (Ok(_), Some(duration_us)) => Ok(WatchedLog { file, duration_us }),
            (Ok(_), None) => Err(item.mistake(format!(
                "{file:?} stops before its game's end; choose the log of a whole game"
            ))),
            (Err(fault), _) => Err(item.mistake(format!(
                "{file:?} is not the sound log of a game: line {}: {}",
                fault.line, fault.cause
            ))),
        }
    };
    items.iter().map(log).collect()
}

pub(super) fn pacing(run: &TomlTable<'_>) -> Result<Pacing, Mistake> {
    let time = |key| match run.get(key) {
        Some(field) if !field.time()?.is_zero() => millis(&field).map(Some),
        _ => Ok(None),
    };
    Ok(Pacing {
        countdown_s: Some(run.whole_or("countdown_s", 0, 0..=60)? as u32).filter(|s| *s > 0),
        game_over_ms: time("game_over_s")?,
        play_time_ms: time("play_time_s")?,
    })
}

/// The `repeats` of a run of this many conditions that states none.
pub(super) fn default_repeats(pacing: &Pacing, conditions: usize) -> i64 {
    let games = pacing
        .play_time()
        .map_or(1, |time| time.div_duration_f64(SHORT_GAME).ceil() as usize);
    games.min(MOST_GAMES_UNASKED).div_ceil(conditions.max(1)) as i64
}

/// The seeds of a run of up to `games` games of the conditions `played`.
pub(super) fn seeds<'a>(
    run: &TomlTable<'_>,
    games: usize,
    mut played: impl Iterator<Item = &'a Condition>,
    findings: &mut Findings,
) -> Result<Vec<Seed>, Mistake> {
    let Some(field) = run.get("seeds") else {
        return Ok(Vec::new());
    };
    let items = field.list_up_to(MOST_SEEDS)?;
    if items.is_empty() {
        return Err(field.must_be("a list of whole numbers, like [11, 12, 13]"));
    }
    if let Some(fixed) = played.find(|condition| condition.seed.is_some()) {
        let name = &fixed.name;
        return Err(field.mistake(format!(
            "the condition {name:?} has a seed already; remove one of the two"
        )));
    }
    if items.len() > games {
        let cause =
            format!("the step has games for only {games} of these seeds; set a higher repeats");
        findings.warnings.push(field.mistake(cause));
    }
    items.iter().map(|item| item.seed().map(Seed)).collect()
}

/// Refuses `{games}` in a study in which the clock decides how many games there are.
pub(super) fn refuse_count_of_games(
    root: &TomlTable<'_>,
    steps: &[Step],
    debrief: Option<&Debrief>,
) -> Result<(), Mistake> {
    let is_open = |step: &Step| matches!(&step.kind, StepKind::Games(run) if !run.practice && run.pacing.play_time().is_some());
    let says_count =
        || serde_json::to_string(&(steps, debrief)).is_ok_and(|all| all.contains("{games}"));
    let tables = root.tables("step")?;
    match tables.iter().zip(steps).find(|(_, step)| is_open(step)) {
        Some((table, _)) if says_count() => Err(table.need("play_time_s")?.mistake(
            "with play_time_s nobody knows how many games there will be, but a text has {games}; \
             use only {game} and {played}",
        )),
        _ => Ok(()),
    }
}
