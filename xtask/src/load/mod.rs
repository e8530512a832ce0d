//! The server under a load of participants and Gomoku games, on loopback, and killed under it.

mod download;
mod pair;
mod participant;
mod process;
mod timetable;

use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, ensure};
use clap::value_parser;
use fourfive_study::Template;
use rayon::prelude::*;

use self::{
    pair::Pair,
    participant::Participant,
    process::ServerProcess,
    timetable::{Latencies, Timetable, sleep_until},
};

const LATENCY_TARGET: Duration = Duration::from_millis(100);
const MEMORY_TARGET_MB: u64 = 300;
/// How many clients get ready at once.
const SET_UP_THREADS: usize = 8;

#[derive(clap::Args)]
pub(crate) struct Load {
    /// The fourfive program to measure
    program: PathBuf,
    /// How many participants upload
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..=5000))]
    participants: u32,
    /// How many games of Gomoku go on
    #[arg(long, default_value_t = 500, value_parser = value_parser!(u32).range(1..=1500))]
    games: u32,
    /// How long the load lasts
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u32).range(5..=600))]
    seconds: u32,
    /// The time limit of a participant's game
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u32).range(5..=300))]
    game_seconds: u32,
    /// How often to kill the server under the load
    #[arg(long, default_value_t = 0)]
    kills: u32,
    /// Delete the database's write-ahead log after each kill, to see that the checks then fail
    #[arg(long, requires = "kills")]
    sabotage: bool,
}

impl Load {
    pub(crate) fn run(&self) -> Result<()> {
        raise_open_file_limit(u64::from(self.participants + 2 * self.games) + 100)?;
        let (limit, study) = ("time_limit_s = 300", Template::PYTRIS.text);
        ensure!(study.contains(limit), "the template lacks `{limit}`");
        let study = study.replace(limit, &format!("time_limit_s = {}", self.game_seconds));
        let mut server = ServerProcess::start(&self.program, &study)?;
        let (mut participants, mut pairs) = self.set_up(&server)?;
        let idle = server.cpu_time();
        eprintln!("Running for {} s", self.seconds);
        let (acks, moves) = self.drive(&mut server, &mut participants, &mut pairs)?;
        let (peak_mb, cpu) = (server.peak_mb(), server.cpu_time());
        println!(
            "{} participants and {} games for {} s, with {} kills",
            self.participants, self.games, self.seconds, self.kills
        );
        println!("Acknowledgements: {acks}\nMoves:            {moves}");
        match peak_mb {
            Some(peak) => println!("The server's peak memory: {peak} MB"),
            None => println!("The server's memory is measured only on Linux"),
        }
        if let (Some(idle), Some(cpu), 0) = (idle, cpu, self.kills) {
            let cores = (cpu - idle).as_secs_f64() / f64::from(self.seconds);
            println!("The server's processor time: {cores:.2} cores");
        }
        check(&server, &participants, &mut pairs)?;
        // With kills, the latencies include the time that the server was down.
        let slowest = acks.percentile(99).max(moves.percentile(99));
        ensure!(
            self.kills > 0 || slowest < LATENCY_TARGET,
            "a p99 misses the target of {LATENCY_TARGET:?}"
        );
        ensure!(
            peak_mb.is_none_or(|peak| peak < MEMORY_TARGET_MB),
            "the memory misses the target of {MEMORY_TARGET_MB} MB"
        );
        Ok(())
    }

    /// Gives each client a head start of its own, so that games end all through the run.
    fn set_up(&self, server: &ServerProcess) -> Result<(Vec<Participant>, Vec<Pair>)> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(SET_UP_THREADS);
        let (address, length) = (server.address(), self.length());
        // A game, and the questions and the break after it.
        let round = Duration::from_secs(u64::from(self.game_seconds) + 15);
        pool.build()?.install(|| {
            eprintln!("Enrolling participants and playing their sessions");
            let participants = (0..self.participants).into_par_iter().map(|index| {
                let head_start = round * index / self.participants;
                Participant::enrol(address, index, head_start, length)
                    .with_context(|| format!("participant {index}"))
            });
            let participants = participants.collect::<Result<_>>()?;
            eprintln!("Opening rooms");
            let pairs = (0..self.games)
                .into_par_iter()
                .map(|index| Pair::open(address, index).with_context(|| format!("room {index}")));
            Ok((participants, pairs.collect::<Result<_>>()?))
        })
    }

    fn length(&self) -> Duration {
        Duration::from_secs(self.seconds.into())
    }

    /// Runs each client on a thread of its own, so that none waits for another.
    fn drive(
        &self,
        server: &mut ServerProcess,
        participants: &mut [Participant],
        pairs: &mut [Pair],
    ) -> Result<(Latencies, Latencies)> {
        let (start, failed) = (
            Instant::now() + Duration::from_secs(2),
            AtomicBool::new(false),
        );
        let timetable = |index, of| Timetable {
            start,
            length: self.length(),
            phase: f64::from(index) / f64::from(of),
            failed: &failed,
        };
        thread::scope(|scope| {
            let uploads = (0..).zip(participants).map(|(index, participant)| {
                let timetable = timetable(index, self.participants);
                scope.spawn(move || participant.upload(timetable))
            });
            let uploads: Vec<_> = uploads.collect();
            let games = (0..).zip(pairs).map(|(index, pair)| {
                let timetable = timetable(index, self.games);
                scope.spawn(move || pair.play(timetable))
            });
            let games: Vec<_> = games.collect();
            let killed = (1..=self.kills).try_for_each(|kill| {
                if failed.load(Ordering::Relaxed) {
                    return Ok(());
                }
                sleep_until(start + self.length() * kill / (self.kills + 1));
                server.kill_and_restart(self.sabotage)
            });
            failed.fetch_or(killed.is_err(), Ordering::Relaxed);
            let (acks, moves) = (gather(uploads, "participant"), gather(games, "room"));
            killed?;
            if let (Err(acks), Err(_)) = (&acks, &moves) {
                eprintln!("Error: {acks:#}");
            }
            moves.and_then(|moves| Ok((acks?, moves)))
        })
    }
}

fn gather(
    threads: Vec<thread::ScopedJoinHandle<'_, Result<Vec<Duration>>>>,
    noun: &str,
) -> Result<Latencies> {
    let mut all = Vec::new();
    for (index, thread) in threads.into_iter().enumerate() {
        let result = thread.join().unwrap_or_else(|_| Err(anyhow!("panicked")));
        all.extend(result.with_context(|| format!("{noun} {index}"))?);
    }
    Ok(Latencies::new(all))
}

fn check(server: &ServerProcess, participants: &[Participant], pairs: &mut [Pair]) -> Result<()> {
    pairs
        .par_iter_mut()
        .enumerate()
        .try_for_each(|(index, pair)| pair.check().with_context(|| format!("room {index}")))?;
    println!("Each room holds exactly the moves that were acknowledged");
    let zip = server.download()?;
    let sent = participants.iter().flat_map(Participant::logs).collect();
    let (records, bytes) = download::compare(&zip, sent)?;
    let ended: usize = participants.iter().map(Participant::games_ended).sum();
    println!(
        "The download holds exactly the {records} records ({} MB) that were acknowledged; \
         {ended} games ended under the load",
        bytes / 1_000_000
    );
    println!("fourfive verify: {}", server.verify(&zip)?);
    Ok(())
}

#[cfg(unix)]
fn raise_open_file_limit(needed: u64) -> Result<()> {
    use nix::sys::resource::{Resource::RLIMIT_NOFILE, getrlimit, setrlimit};
    let (soft, hard) = getrlimit(RLIMIT_NOFILE)?;
    setrlimit(RLIMIT_NOFILE, soft.max(needed), hard)
        .with_context(|| format!("{needed} open files are needed, and `ulimit -Hn` is {hard}"))
}

#[cfg(not(unix))]
fn raise_open_file_limit(_: u64) -> Result<()> {
    Ok(())
}
