//! A study's settings in words, for its plan and for a methods paragraph.

use std::time::Duration;

use fourfive_blocks::{DealerSpec, Speed};

use super::{Condition, Music, StepKind, Study};

impl Study {
    /// After how many slots the groups and the Latin squares come round again.
    pub fn cycle(&self) -> usize {
        let mut rows = 1;
        for step in &self.steps {
            let StepKind::Games(games) = &step.kind else {
                continue;
            };
            for group in self.conditions.iter().map(|condition| &condition.group) {
                let has = |name: &&String| {
                    self.conditions
                        .iter()
                        .any(|c| c.name == **name && c.group == *group)
                };
                let own = games
                    .order
                    .rows(games.conditions.iter().filter(has).count());
                let common = (1..=own)
                    .map(|times| usize::saturating_mul(rows, times))
                    .find(|n| n % own == 0);
                rows = common.unwrap_or(rows);
            }
        }
        rows.saturating_mul(self.groups.len().max(1))
    }
}

impl Condition {
    /// Its dealer, speed, length and music, as phrases between semicolons.
    pub fn describe(&self) -> String {
        let rules = &self.rules;
        let mut parts = vec![describe_dealer(&self.dealer), describe_speed(&rules.speed)];
        parts.push(match rules.time_limit.map(|limit| limit.as_secs_f64()) {
            Some(seconds) if rules.restart_on_top_out => {
                format!("{seconds} s, restarting after a top-out")
            }
            Some(seconds) => format!("until a top-out or {seconds} s"),
            None => "until a top-out".to_owned(),
        });
        parts.extend(self.seed.map(|seed| format!("the fixed seed {seed}")));
        parts.extend(
            rules
                .starting_board
                .as_ref()
                .map(|_| "a starting board".to_owned()),
        );
        parts.extend(self.music.as_ref().map(|music| match music {
            Music::Korobeiniki => "music (Korobeiniki)".to_owned(),
            Music::File(name) => format!("music ({name})"),
        }));
        parts.join("; ")
    }
}

fn describe_dealer(dealer: &DealerSpec) -> String {
    let settings = match dealer {
        DealerSpec::Nicetris { fallback } | DealerSpec::BustHead { fallback } => {
            format!(" (falling back on {fallback})")
        }
        DealerSpec::SkewedRandom { sz_percent } => format!(" ({sz_percent}% S or Z)"),
        DealerSpec::Sequence { pieces } => format!(" ({} fixed pieces, repeated)", pieces.len()),
        _ => String::new(),
    };
    format!("dealer {dealer}{settings}")
}

fn describe_speed(speed: &Speed) -> String {
    let ms = |time: &Duration| time.as_micros() as f64 / 1000.0;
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
        } => {
            let times: Vec<_> = per_row.iter().map(|time| ms(time).to_string()).collect();
            format!(
                "ms per row by level, from level {first_level}: {}",
                times.join(", ")
            )
        }
        _ => "a speed that this version cannot describe".to_owned(),
    }
}
