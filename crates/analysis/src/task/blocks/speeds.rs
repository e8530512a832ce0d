//! The speeds at which games were really played.

use std::{collections::BTreeMap, time::Duration};

use fourfive_blocks::Speed;
use fourfive_study::log::{GameRecord, ScriptRecord};

use super::deals::{percent, tenths};
use crate::figure::{CaptionedTable, DesignCell, PageTable};

/// The speeds of one game. A speed is a time per row; all times are microseconds.
#[derive(Default)]
pub(super) struct SpeedTimes {
    /// How long each speed lasted.
    lasted: BTreeMap<u64, u64>,
    /// The present speed, and when it began.
    current: Option<(u64, u64)>,
    /// The least and the most that the model allows.
    limits: [Option<u64>; 2],
    adaptive: bool,
    scripted: bool,
}

impl SpeedTimes {
    pub(super) fn new(model: &Speed) -> Self {
        let limits = match *model {
            Speed::PerLine { min, .. } | Speed::Ramp { min, .. } => [Some(min), None],
            Speed::Adaptive { min, max, .. } => [Some(min), Some(max)],
            _ => [None; 2],
        };
        Self {
            limits: limits.map(|limit| limit.map(|time: Duration| time.as_micros() as u64)),
            adaptive: matches!(model, Speed::Adaptive { .. }),
            ..Self::default()
        }
    }

    pub(super) fn follow(&mut self, record: &GameRecord) {
        let (now, next) = match record {
            GameRecord::Speed(speed) => (speed.t_us, Some((speed.ms_per_row * 1e3).round() as u64)),
            GameRecord::End(end) => (end.t_us, None),
            GameRecord::Script {
                result: ScriptRecord::Speed { .. },
                ..
            } => {
                self.scripted = true;
                return;
            }
            _ => return,
        };
        if let Some((speed, since)) = self.current.filter(|(_, since)| *since < now) {
            *self.lasted.entry(speed).or_default() += now - since;
        }
        self.current = next.map(|speed| (speed, now));
    }
}

/// The games of one cell.
pub(super) struct Speeds<'a> {
    pub(super) cell: &'a DesignCell,
    pub(super) games: Vec<&'a SpeedTimes>,
}

impl Speeds<'_> {
    fn stretches(&self) -> impl Iterator<Item = (u64, u64)> {
        let all = self.games.iter().flat_map(|game| &game.lasted);
        all.map(|(speed, time)| (*speed, *time))
    }

    fn time(&self) -> u64 {
        self.stretches().map(|(_, time)| time).sum()
    }

    fn mean_ms(&self) -> Option<f64> {
        let weighted = self.stretches().map(|(speed, t)| speed as f64 * t as f64);
        (self.time() > 0).then(|| weighted.sum::<f64>() / self.time() as f64 / 1e3)
    }

    fn range(&self) -> [Option<u64>; 2] {
        let speeds = || self.stretches().map(|(speed, _)| speed);
        [speeds().min(), speeds().max()]
    }

    fn changed(&self) -> usize {
        let games = self.games.iter();
        games.filter(|game| game.lasted.len() > 1).count()
    }

    /// The percentage of the time at the fastest and at the slowest limit. A script declares no
    /// limits, so the ends of its range stand for them.
    fn at_limits(&self) -> [Option<f64>; 2] {
        let range = self.range();
        [0, 1].map(|end| {
            let times = self.games.iter().filter_map(|game| {
                let limits = if game.scripted { range } else { game.limits };
                Some(game.lasted.get(&limits[end]?).copied().unwrap_or(0))
            });
            percent(times.reduce(|a, b| a + b)?, self.time())
        })
    }

    /// A sentence, if a speed that should follow the player did not.
    pub(super) fn warning(&self) -> Option<String> {
        let adapts = |game: &&&SpeedTimes| game.scripted || game.adaptive;
        let scripted = self.games.iter().find(adapts)?.scripted;
        let (kind, place) = (
            if scripted { "scripted" } else { "adaptive" },
            self.cell.label(),
        );
        if self.changed() == 0 {
            return Some(format!(
                "The {kind} speed never changed during a game in {place}."
            ));
        }
        // A script that switches between two speeds is always at an end of its range.
        let least = if scripted { 90.0 } else { 50.0 };
        let mut ends = ["fastest", "slowest"].into_iter().zip(self.at_limits());
        let (end, share) =
            ends.find_map(|(end, share)| Some((end, share.filter(|s| *s > least)?)))?;
        Some(format!(
            "The {kind} speed was at its {end} for {share:.0}% of the time in {place}, so it \
             seldom followed the player."
        ))
    }
}

pub(super) fn table(all: &[Speeds]) -> CaptionedTable {
    let mut table = PageTable::of_cells(all.first().map(|speeds| speeds.cell));
    table.head.extend([
        "Mean",
        "Fastest",
        "Slowest",
        "Games in which it changed",
        "At the fast limit (%)",
        "At the slow limit (%)",
    ]);
    for speeds in all {
        let [fastest, slowest] = speeds.range().map(|end| end.map(|us| us as f64 / 1e3));
        let changed = format!("{} of {}", speeds.changed(), speeds.games.len());
        let times = [speeds.mean_ms(), fastest, slowest].map(tenths).into_iter();
        let limits = speeds.at_limits().map(tenths);
        table.push(speeds.cell, times.chain([changed]).chain(limits));
    }
    CaptionedTable {
        id: "speeds",
        title: "Speeds (ms per row)",
        caption: "The mean and the shares are of the time played, with all games pooled. The \
            limits are min_ms and max_ms where the speed has them; for a script, they are the \
            fastest and the slowest speed that it gave.",
        table,
    }
}
