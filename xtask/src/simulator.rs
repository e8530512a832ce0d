//! The simulator's speed beside mdptetris's, in one run.

use std::{fs, path::Path, process::Command, time::Instant};

use anyhow::{Context, Result, ensure};

/// mdptetris's numbers for the features, with the published weights.
const POLICIES: [(&str, &[(i32, f64)]); 2] = [
    (
        "bcts",
        &[
            (1, -12.63),
            (2, 6.6),
            (3, -9.22),
            (4, -19.77),
            (5, -13.08),
            (6, -10.49),
            (-1, -1.61),
            (-2, -24.04),
        ],
    ),
    (
        "dt10",
        &[
            (1, -2.18),
            (2, 2.42),
            (3, -2.17),
            (4, -3.31),
            (5, 0.95),
            (-6, -2.22),
            (-1, -0.81),
            (-2, -9.65),
            (-14, 1.27),
        ],
    ),
];
const ROUNDS: usize = 5;
const PEER_GAMES: u32 = 30;
const OUR_GAMES: u32 = 2000;

/// Placements per second, and mean lines.
type Sample = (f64, f64);

pub(crate) fn run(program: &Path, peer: &Path, pieces: &Path) -> Result<()> {
    let peer = peer.canonicalize().context("cannot find the peer")?;
    let folder = tempfile::tempdir()?;
    fs::copy(pieces, folder.path().join("pieces4.dat")).context("cannot read the peer's pieces")?;
    println!("Medians of {ROUNDS} alternating rounds on 10x10, in placements per second");
    for (policy, weights) in POLICIES {
        let lines: String = weights
            .iter()
            .map(|(feature, weight)| format!("{feature} {weight}\n"))
            .collect();
        fs::write(
            folder.path().join("policy.dat"),
            format!("0\n-1\n{}\n{lines}", weights.len()),
        )?;
        let game = format!("--height 10 --policy {policy} --games {OUR_GAMES}");
        let mut rounds = Vec::new();
        for seed in 0..ROUNDS {
            rounds.push([
                theirs(&peer, folder.path())?,
                ours(program, seed, &format!("{game} --threads 1"))?,
                ours(program, seed, &format!("{game} --threads 2"))?,
            ]);
        }
        let median = |figure: fn(&[Sample; 3]) -> f64| median(rounds.iter().map(figure).collect());
        let lines =
            |index: usize| rounds.iter().map(|round| round[index].1).sum::<f64>() / ROUNDS as f64;
        println!(
            "{policy}: mdptetris {:.0} ({:.0} lines a game), fourfive {:.0} ({:.0}): {:.1} times; two threads {:.2} times one",
            median(|round| round[0].0),
            lines(0),
            median(|round| round[1].0),
            lines(1),
            median(|round| round[1].0 / round[0].0),
            median(|round| round[2].0 / round[1].0),
        );
    }
    standard_board(program)
}

/// The speed on 10x20 against that on 10x10, under the dealers that keep the pile high.
fn standard_board(program: &Path) -> Result<()> {
    for dealer in ["skewed-random", "bust-head"] {
        let speed = |seed, height, games| {
            let flags = format!(
                "--policy bcts --dealer {dealer} --threads 1 --height {height} --games {games}"
            );
            ours(program, seed, &flags).map(|(speed, _)| speed)
        };
        let round = |seed| Ok(speed(seed, 20, 150)? / speed(seed, 10, 6000)?);
        let ratios = (0..ROUNDS).map(round).collect::<Result<_>>()?;
        println!(
            "{dealer}: 10x20 runs at {:.2} of the speed of 10x10",
            median(ratios)
        );
    }
    Ok(())
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// Its output, and the seconds from its start to its exit.
fn timed(command: &mut Command) -> Result<(String, f64)> {
    let started = Instant::now();
    let output = command
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok((
        String::from_utf8(output.stdout)?,
        started.elapsed().as_secs_f64(),
    ))
}

fn theirs(peer: &Path, folder: &Path) -> Result<Sample> {
    let args = format!("policy.dat {PEER_GAMES} 10 10 statistics.txt");
    let (output, seconds) = timed(Command::new(peer).current_dir(folder).args(args.split(' ')))?;
    let mean = output
        .lines()
        .find_map(|line| line.strip_prefix("Mean score: "));
    let lines: f64 = mean.context("the peer printed no mean")?.trim().parse()?;
    // It counts only lines. Ten cells make a line, and it is credited with a full board at the end.
    Ok((
        f64::from(PEER_GAMES) * (lines * 10.0 + 100.0) / 4.0 / seconds,
        lines,
    ))
}

fn ours(program: &Path, seed: usize, flags: &str) -> Result<Sample> {
    let args = format!("blocks simulate --json --seed {seed} {flags}");
    let (output, seconds) = timed(Command::new(program).args(args.split(' ')))?;
    let result: serde_json::Value = serde_json::from_str(&output)?;
    let figure = |name: &str| {
        result[name]
            .as_f64()
            .with_context(|| format!("no {name} in {output}"))
    };
    Ok((figure("placements")? / seconds, figure("mean_lines")?))
}
