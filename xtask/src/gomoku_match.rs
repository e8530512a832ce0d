//! A Gomoku match against another Gomocup engine, refereed by c-gomoku-cli.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

/// What Rapfi takes off its turn time.
const PEER_RESERVE_MS: u32 = 30;
/// A turn so long that a cap on nodes is what ends it.
const AMPLE_MS: u32 = 20_000;
const NAMES: [&str; 2] = ["ours", "peer"];

#[derive(clap::Args)]
pub struct Match {
    /// A built c-gomoku-cli
    referee: PathBuf,
    /// The pbrain-fourfive to measure: a release build
    ours: PathBuf,
    /// The other engine
    peer: PathBuf,
    /// Openings, one a line, as offsets from the centre; each is played with both colours
    openings: PathBuf,
    /// An even number
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(2..))]
    games: u32,
    /// 0 is freestyle, 1 standard and 4 renju
    #[arg(long, default_value = "0", value_parser = ["0", "1", "4"])]
    rule: String,
    /// The peer's nodes a move; 0 limits its time instead
    #[arg(long, default_value_t = 0)]
    peer_nodes: u64,
    /// Our time a move
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=600_000))]
    ms: u32,
    /// How many times our time the peer has, unless its nodes are capped
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1000))]
    odds: u32,
    /// The games to play at once
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u16).range(1..))]
    concurrency: u16,
    /// Keep the games in this SGF file
    #[arg(long)]
    sgf: Option<PathBuf>,
}

/// Each array has our figure, then the peer's.
#[derive(Debug, Default, PartialEq)]
struct Tally {
    wins: u32,
    losses: u32,
    draws: u32,
    forfeits: [u32; 2],
    illegal: [u32; 2],
    move_ms: [Vec<u32>; 2],
}

impl Match {
    pub fn run(&self) -> Result<()> {
        let games = self.games as usize;
        ensure!(games.is_multiple_of(2), "--games must be even");
        let openings = fs::read_to_string(&self.openings)
            .with_context(|| format!("cannot read {}", self.openings.display()))?;
        let openings: Vec<_> = openings
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect();
        let count = openings.len();
        ensure!(
            2 * count >= games,
            "{games} games need {} openings, not {count}",
            games / 2
        );
        let folder = tempfile::tempdir()?;
        fs::write(
            folder.path().join("openings.txt"),
            openings.join("\n") + "\n",
        )?;
        let status = self.referee()?.current_dir(&folder).status();
        let status = status.context("cannot run the referee")?;
        ensure!(status.success(), "the referee failed: {status}");
        let sgf = fs::read_to_string(folder.path().join("games.sgf"))?;
        if let Some(path) = &self.sgf {
            fs::write(path, &sgf).with_context(|| format!("cannot write {}", path.display()))?;
        }
        let records: Vec<_> = sgf.split("(;").skip(1).collect();
        let mut tally = Tally::default();
        for record in &records {
            tally
                .add(record)
                .with_context(|| format!("cannot read the game {record}"))?;
        }
        tally.print();
        ensure!(
            records.len() == games,
            "only {} games were played",
            records.len()
        );
        Ok(())
    }

    fn referee(&self) -> Result<Command> {
        // The referee rounds down to milliseconds; the half keeps that from losing one.
        let clock = |ms: u32| format!("tc=0/{}", (f64::from(ms) + 0.5) / 1000.0);
        let peer_ms = match self.peer_nodes {
            0 => self.odds * self.ms + PEER_RESERVE_MS,
            _ => AMPLE_MS,
        };
        let mut referee = Command::new(found(&self.referee)?);
        referee
            .args(["-each", "thread=1", "maxmemory=41943040"])
            .args([
                "-engine",
                "name=ours",
                &program(&self.ours)?,
                &clock(self.ms),
            ])
            .args([
                "-engine",
                "name=peer",
                &program(&self.peer)?,
                &clock(peer_ms),
            ])
            .arg(format!("nodes={}", self.peer_nodes))
            .args(["-boardsize", "15", "-rule", &self.rule, "-repeat"])
            .args(["-games", &self.games.to_string()])
            .args(["-concurrency", &self.concurrency.to_string()])
            .args(["-openings", "file=openings.txt", "type=offset"])
            .args(["-sgf", "games.sgf"])
            .stdout(Stdio::from(std::io::stderr()));
        Ok(referee)
    }
}

fn found(path: &Path) -> Result<PathBuf> {
    fs::canonicalize(path).with_context(|| format!("cannot find {}", path.display()))
}

fn program(path: &Path) -> Result<String> {
    let path = found(path)?.display().to_string();
    Ok(format!(
        "cmd={}",
        path.replace('\\', r"\\").replace(' ', r"\ ")
    ))
}

impl Tally {
    /// Counts a game as the referee records it.
    fn add(&mut self, record: &str) -> Option<()> {
        let property = |name: &str| Some(record.split_once(name)?.1.split_once(']')?.0);
        let black = NAMES
            .iter()
            .position(|name| property("PB[") == Some(name))?;
        for node in record.split(';').skip(1) {
            if let Some((ms, _)) = node.split_once("C[")?.1.split_once("ms]") {
                self.move_ms[black ^ usize::from(node.starts_with('W'))].push(ms.parse().ok()?);
            }
        }
        let loser = match property("RE[")? {
            "B+1" => black ^ 1,
            "W+1" => black,
            "0" => {
                self.draws += 1;
                return Some(());
            }
            _ => return None,
        };
        match property("TE[")? {
            end if end.contains("five") => self.wins += u32::from(loser == 1),
            end if end.contains("illegal") || end.contains("forbidden") => self.illegal[loser] += 1,
            _ => self.forfeits[loser] += 1,
        }
        self.losses += u32::from(loser == 0);
        Some(())
    }

    /// Our share of the points, then Wilson's 95% interval, which draws make a little too wide.
    fn score(&self) -> Option<[f64; 3]> {
        let games = self.wins + self.losses + self.draws;
        let share = (f64::from(self.wins) + f64::from(self.draws) / 2.0) / f64::from(games);
        let [low, high] = fourfive_statistics::wilson_interval(share, games);
        (games > 0).then_some([share, low, high])
    }

    fn print(&mut self) {
        println!(
            "wins {}, losses {}, draws {}",
            self.wins, self.losses, self.draws
        );
        if let Some([score, low, high]) = self.score().map(|shares| shares.map(|s| 100.0 * s)) {
            println!("score {score:.1}% (95% interval {low:.1}% to {high:.1}%)");
        }
        for (side, name) in NAMES.iter().enumerate() {
            let (forfeits, illegal) = (self.forfeits[side], self.illegal[side]);
            print!("{name}: {forfeits} forfeits, {illegal} illegal moves");
            let times = &mut self.move_ms[side];
            times.sort_unstable();
            if let Some(longest) = times.last() {
                print!(
                    "; median move {} ms, longest {longest} ms",
                    times[times.len() / 2]
                );
            }
            println!();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_forfeit_is_a_loss_and_the_peers_is_no_win() {
        let mut tally = Tally::default();
        for record in [
            "PB[ours]RE[B+1]TE[Black win by five connection];B[hh]C[opening move];W[aa]C[7ms])",
            "PB[peer]RE[B+1]TE[Black win by time forfeit];W[aa]C[90ms])",
            "PB[ours]RE[B+1]TE[Black win by opponent crash])",
            "PB[peer]RE[W+1]TE[Black play forbidden move - overline])",
            "PB[peer]RE[0]TE[Draw by fullfilled board])",
        ] {
            tally.add(record).unwrap();
        }
        let expected = Tally {
            wins: 1,
            losses: 1,
            draws: 1,
            forfeits: [1, 1],
            illegal: [0, 1],
            move_ms: [vec![90], vec![7]],
        };
        assert_eq!(tally, expected);
    }

    #[test]
    fn half_of_a_hundred_games_is_known_to_ten_points() {
        let tally = Tally {
            wins: 50,
            losses: 50,
            ..Tally::default()
        };
        let per_mille = tally.score().unwrap().map(|share| (1000.0 * share).round());
        assert_eq!(per_mille, [500.0, 404.0, 596.0]);
    }
}
