//! The table, the JSON lines and the CSV file.

use std::{
    fs::File,
    io::{Read, Write, stdout},
};

use anyhow::{Context, Result, ensure};
use fourfive_blocks::{BatchGame, Summary};
use indicatif::HumanCount;

use super::{
    Args,
    choices::{NamedDealer, NamedPolicy},
};

const COLUMNS: [&str; 8] = [
    "policy",
    "dealer",
    "height",
    "seed",
    "game",
    "lines",
    "placements",
    "end",
];

pub(super) struct Output<'a> {
    args: &'a Args,
    csv: Option<csv::Writer<File>>,
    rows: usize,
    any_cut_short: bool,
}

#[derive(serde::Serialize)]
struct JsonLine<'a> {
    policy: &'a str,
    dealer: &'a str,
    height: u8,
    seed: String,
    first_game: u64,
    games: u64,
    mean_lines: Option<f64>,
    ci95: Option<f64>,
    cut_short: u64,
    interrupted: u64,
    placements: u64,
    seconds: f64,
}

impl<'a> Output<'a> {
    /// Opens the CSV file at once, so that a bad path does not cost a long run.
    pub(super) fn new(args: &'a Args) -> Result<Self> {
        let mut output = Self {
            args,
            csv: None,
            rows: 0,
            any_cut_short: false,
        };
        if let Some(path) = &args.csv {
            let is_log = path
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("jsonl"));
            let (heading, mut start) = (COLUMNS.join(",") + "\n", Vec::new());
            if path.is_file() {
                File::open(path)
                    .and_then(|file| file.take(heading.len() as u64).read_to_end(&mut start))
                    .with_context(|| output.cannot_write())?;
            }
            ensure!(
                !is_log && (start.is_empty() || start == heading.as_bytes()),
                "--csv {} would write over weights, a log or another file that is no simulation's",
                path.display()
            );
            let file = File::create(path).with_context(|| output.cannot_write())?;
            output
                .csv
                .insert(csv::Writer::from_writer(file))
                .write_record(COLUMNS)?;
        }
        Ok(output)
    }

    fn cannot_write(&self) -> String {
        format!(
            "cannot write {}",
            self.args.csv.clone().unwrap_or_default().display()
        )
    }

    pub(super) fn game(
        &mut self,
        policy: &NamedPolicy,
        dealer: &NamedDealer,
        game: BatchGame,
    ) -> Result<()> {
        let Some(csv) = &mut self.csv else {
            return Ok(());
        };
        // A spreadsheet would take a file called `=x` for a formula; `./=x` is the same file.
        let folder = if policy.name.starts_with(['=', '+', '-', '@']) {
            "./"
        } else {
            ""
        };
        let (Args { height, seed, .. }, played) = (self.args, game.played);
        let row = (
            folder.to_owned() + policy.name.as_str(),
            &dealer.name,
            height,
            seed,
            game.number,
            played.lines,
            played.placements,
            game.end,
        );
        csv.serialize(row).with_context(|| self.cannot_write())
    }

    pub(super) fn summary(
        &mut self,
        policy: &NamedPolicy,
        dealer: &NamedDealer,
        summary: &Summary,
        seconds: f64,
    ) -> Result<()> {
        self.csv
            .as_mut()
            .map_or(Ok(()), csv::Writer::flush)
            .with_context(|| self.cannot_write())?;
        self.any_cut_short |= summary.cut_short > 0;
        if !self.args.json {
            return self.table_row(policy, dealer, summary, seconds);
        }
        let line = JsonLine {
            policy: &policy.name,
            dealer: &dealer.name,
            height: self.args.height,
            seed: self.args.seed.to_string(),
            first_game: self.args.first_game,
            games: summary.games,
            mean_lines: summary.mean_lines(),
            ci95: summary.ci95(),
            cut_short: summary.cut_short,
            interrupted: summary.interrupted,
            placements: summary.placements,
            seconds,
        };
        Ok(writeln!(stdout(), "{}", serde_json::to_string(&line)?)?)
    }

    fn table_row(
        &mut self,
        policy: &NamedPolicy,
        dealer: &NamedDealer,
        summary: &Summary,
        seconds: f64,
    ) -> Result<()> {
        let policies = self
            .args
            .policy
            .iter()
            .map(|policy| policy.name.chars().count())
            .fold(6, usize::max);
        let dealers = self
            .args
            .dealer
            .iter()
            .map(|dealer| dealer.name.len())
            .fold(6, usize::max);
        let row = |[policy, dealer, games, mean, interval, cut, rate]: [&str; 7]| {
            writeln!(
                stdout(),
                "{policy:policies$}  {dealer:dealers$}  {games:>7}  {mean:>13}  {interval:>12}  {cut:>9}  {rate:>10}"
            )
        };
        if self.rows == 0 {
            row([
                "Policy",
                "Dealer",
                "Games",
                "Mean lines",
                "95% interval",
                "Cut short",
                "Pieces/s",
            ])?;
        }
        self.rows += 1;
        let figure = |sign: &str, value: Option<f64>| match value
            .map(|value| (value * 10.0).round() as u64)
        {
            Some(tenths) => format!("{sign}{}.{}", HumanCount(tenths / 10), tenths % 10),
            None => "-".to_owned(),
        };
        Ok(row([
            &policy.name,
            &dealer.name,
            &HumanCount(summary.games).to_string(),
            &figure(
                if summary.cut_short > 0 { ">= " } else { "" },
                summary.mean_lines(),
            ),
            &figure("+-", summary.ci95()),
            &HumanCount(summary.cut_short).to_string(),
            &HumanCount((summary.placements as f64 / seconds.max(1e-9)) as u64).to_string(),
        ])?)
    }

    pub(super) fn finish(self) -> Result<()> {
        if self.any_cut_short && !self.args.json {
            writeln!(
                stdout(),
                "\nGames that were cut short count with their lines so far, so those means are lower bounds."
            )?;
        }
        Ok(())
    }
}
