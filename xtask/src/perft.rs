//! Times `fourfive blocks perft` and cobra-movegen's benchmark side by side.

use std::{path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use nix::sys::{
    resource::{UsageWho, getrusage},
    time::TimeValLike,
};

pub(crate) fn run(program: &Path, peer: &Path, queue: &str, rounds: u16) -> Result<()> {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for round in 1..=rounds {
        let (count, our_seconds) = time(program, &["blocks", "perft", queue])?;
        let (report, their_seconds) = time(peer, &[queue])?;
        let count: u64 = count.trim().parse().context("fourfive printed no count")?;
        let mut words = report.split_whitespace().skip_while(|w| *w != "Nodes:");
        let their_count = words.nth(1).and_then(|word| word.parse::<u64>().ok());
        ensure!(
            their_count == Some(count),
            "fourfive counts {count}, but the peer says: {report}"
        );
        println!(
            "Round {round}: both count {count}; fourfive {our_seconds:.2} s, peer {their_seconds:.2} s"
        );
        ours.push(count as f64 / our_seconds / 1e6);
        theirs.push(count as f64 / their_seconds / 1e6);
    }
    let (ours, theirs) = (median(ours), median(theirs));
    println!(
        "{queue}, median million nodes per CPU second: fourfive {ours:.0}, peer {theirs:.0}; ratio {:.2}",
        ours / theirs
    );
    Ok(())
}

/// Returns what the program printed, and its CPU seconds, which other load disturbs the least.
fn time(program: &Path, args: &[&str]) -> Result<(String, f64)> {
    let before = childrens_seconds()?;
    let output = Command::new(program).args(args).output();
    let output = output.with_context(|| format!("cannot run {}", program.display()))?;
    ensure!(
        output.status.success(),
        "{} failed: {}",
        program.display(),
        String::from_utf8_lossy(&output.stderr)
    );
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    Ok((text, childrens_seconds()? - before))
}

fn childrens_seconds() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    f64::midpoint(values[values.len() / 2], values[(values.len() - 1) / 2])
}
