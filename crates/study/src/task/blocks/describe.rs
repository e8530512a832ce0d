//! The settings of Blocks in words, for a study's plan and for a methods paragraph.

use std::time::Duration;

use fourfive_blocks::{DealerSpec, Rotation, RuleSet, Rules, Scoring, Speed};

use super::{BlocksSetup, DealerChoice, ScriptSource};
use crate::task::json;

impl BlocksSetup {
    pub(super) fn describe(&self, seed: Option<String>) -> Vec<String> {
        let rules = &self.rules;
        let speed = describe_speed(&rules.speed);
        let mut parts = match &self.dealer {
            DealerChoice::BuiltIn(spec) => vec![describe_dealer(spec), speed],
            DealerChoice::Script(script) => describe_script(script, speed),
        };
        parts.extend(describe_play(rules));
        let level = self.opponent.as_ref().and_then(|it| it.level());
        parts.extend(level.map(|level| format!("versus the computer at level {level}")));
        let (rows, every) = (rules.garbage_rows, rules.garbage_every.as_secs_f64());
        let unit = if rows == 1 { "row" } else { "rows" };
        parts.extend((rows > 0).then(|| format!("{rows} {unit} of garbage every {every} s")));
        parts.push(match rules.time_limit.map(|limit| limit.as_secs_f64()) {
            Some(seconds) if rules.restart_on_top_out => {
                format!("{seconds} s, restarting after a top-out")
            }
            Some(seconds) => format!("until a top-out or {seconds} s"),
            None => "until a top-out".to_owned(),
        });
        parts.extend(
            rules
                .line_goal
                .map(|goal| format!("ending at {goal} lines")),
        );
        parts.extend(seed);
        let board = rules.starting_board.as_ref();
        parts.extend(board.map(|_| "a starting board".to_owned()));
        parts
    }

    /// Its previews, hold and ghost, as phrases between semicolons.
    pub fn describe_aids(&self) -> String {
        let previews = match self.rules.previews {
            0 => "no preview".to_owned(),
            1 => "1 preview".to_owned(),
            count => format!("{count} previews"),
        };
        let [hold, ghost] =
            [self.rules.hold, self.rules.ghost].map(|on| if on { "" } else { "no " });
        format!("{previews}; {hold}hold; {ghost}ghost")
    }
}

fn describe_dealer(dealer: &DealerSpec) -> String {
    let settings = match dealer {
        DealerSpec::Nicetris { fallback } | DealerSpec::BustHead { fallback } => {
            format!(" (falling back on {fallback})")
        }
        DealerSpec::SkewedRandom { sz_percent } => format!(" ({sz_percent}% S or Z)"),
        DealerSpec::Sequence { pieces } if pieces.len() == 1 => " (1 fixed piece, repeated)".into(),
        DealerSpec::Sequence { pieces } => format!(" ({} fixed pieces, repeated)", pieces.len()),
        _ => String::new(),
    };
    format!("dealer {dealer}{settings}")
}

/// The dealer, and the rules' `speed` or the script's own.
fn describe_script(script: &ScriptSource, mut speed: String) -> Vec<String> {
    let settings = script.settings.iter();
    let settings: Vec<_> = settings
        .map(|(key, value)| format!("{key} = {}", json(value)))
        .collect();
    let mut dealer = format!("dealer {}", script.name);
    if !settings.is_empty() {
        dealer += &format!(" ({})", settings.join(", "));
    }
    for (name, stream) in &script.streams {
        dealer += &format!(
            ", reading {name} from channel {} of the LSL stream {:?}",
            stream.channel, stream.name
        );
    }
    if script.compile().is_ok_and(|script| script.sets_speed()) {
        speed = format!("the speed that the script sets (until it sets one, {speed})");
    }
    vec![dealer, speed]
}

/// What the rules add to the classic way of playing.
fn describe_play(rules: &Rules) -> impl Iterator<Item = String> {
    let mut levels = format!("from level {}", rules.level);
    if rules.lines_per_level > 0 {
        levels += &format!(", rising every {} lines", rules.lines_per_level);
        if rules.late_first_level_up && rules.level > 0 {
            levels += " (the first time later, as on the NES)";
        }
    }
    // The gravity of such rules is described for all levels.
    let stays = rules.lines_per_level == 0 && rules.scoring != Scoring::Squared;
    if stays {
        levels = format!("staying at level {}", rules.level);
    }
    let by_level =
        matches!(rules.speed, Speed::PerLevel { .. }) || rules.scoring != Scoring::Squared;
    let (das, arr, lock) = (ms(&rules.das), ms(&rules.arr), ms(&rules.lock_delay));
    let (cut, factor) = (ms(&rules.das_cut), rules.soft_drop_factor);
    let (entry, clear) = (ms(&rules.entry_delay), ms(&rules.clear_delay));
    [
        (
            stays || by_level && (rules.level, rules.lines_per_level) != (1, 0),
            levels,
        ),
        (
            rules.rotation == Rotation::Srs,
            "SRS rotation with kicks".into(),
        ),
        (
            rules.rotation == Rotation::Nintendo,
            "Nintendo rotation".into(),
        ),
        (rules.half_turn, "half turns".into()),
        (
            rules.key_repeat,
            format!("keys repeating after {das} ms, every {arr} ms"),
        ),
        (
            cut > 0.0 && rules.key_repeat,
            format!("a DAS cut of {cut} ms"),
        ),
        (factor > 0, format!("a soft drop at {factor} times gravity")),
        (rules.initial_hold && rules.hold, "initial hold".into()),
        (rules.initial_rotation, "initial rotation".into()),
        (
            lock > 0.0,
            format!(
                "a lock delay of {lock} ms with {} resets",
                rules.lock_resets
            ),
        ),
        (entry > 0.0, format!("an entry delay of {entry} ms")),
        (clear > 0.0, format!("a clear delay of {clear} ms")),
        (rules.scoring == Scoring::Modern, "modern scoring".into()),
        (rules.scoring == Scoring::Nes, "NES scoring".into()),
    ]
    .into_iter()
    .filter_map(|(applies, phrase)| applies.then_some(phrase))
}

fn ms(time: &Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

fn describe_speed(speed: &Speed) -> String {
    match speed {
        Speed::Fixed { per_row } => format!("{} ms per row", ms(per_row)),
        Speed::PerLine { start, step, min } => {
            format!(
                "{} ms per row, {} ms less per line, down to {} ms",
                ms(start),
                ms(step),
                ms(min)
            )
        }
        Speed::Ramp {
            start,
            step,
            every,
            min,
        } => format!(
            "{} ms per row, {} ms less every {} s, down to {} ms",
            ms(start),
            ms(step),
            every.as_secs_f64(),
            ms(min)
        ),
        Speed::Adaptive {
            start,
            step,
            every_pieces,
            faster_below,
            slower_above,
            min,
            max,
        } => format!(
            "{} ms per row, changed by {} ms every {every_pieces} pieces (faster with a pile under \
             {faster_below} rows, slower over {slower_above}) within {} to {} ms",
            ms(start),
            ms(step),
            ms(min),
            ms(max)
        ),
        Speed::PerLevel {
            first_level,
            per_row,
        } => describe_levels(speed, *first_level, per_row),
        _ => "a speed that this version cannot describe".to_owned(),
    }
}

/// A long table that comes with a rule set is known by its name; any other is given in full.
fn describe_levels(speed: &Speed, first_level: u32, per_row: &[Duration]) -> String {
    let times: Vec<_> = per_row.iter().map(|time| ms(time).to_string()).collect();
    let named = RuleSet::ALL
        .iter()
        .find(|set| **set != RuleSet::Classic && set.rules().speed == *speed);
    match (named, times.as_slice()) {
        (Some(set), [first, .., last]) => format!(
            "{set} gravity, from {first} ms per row at level {first_level} to {last} ms at level {}",
            first_level as usize + times.len() - 1
        ),
        _ => format!(
            "ms per row by level, from level {first_level}: {}",
            times.join(", ")
        ),
    }
}
