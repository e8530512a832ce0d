//! Sessions that are killed, or run out of room.

use std::{collections::BTreeMap, fs, path::Path, process::Stdio};

use fourfive_blocks::Rng;

use crate::program::{command, fourfive};

const RUN: &str = "study run s.toml --bot dellacherie --participant P1 --data d";

fn lab(games: u32, seconds: u32) -> tempfile::TempDir {
    let dir = tempfile::tempdir().unwrap();
    let study = format!(
        "name = 's'
         condition = [{{ name = 'a', time_limit_s = {seconds} }}]
         [[step]]
         type = 'games'
         repeats = {games}
         after_each = [{{ type = 'questionnaire', question = [{{ id = 'q', type = 'likert', text = '?' }}] }}]"
    );
    fs::write(dir.path().join("s.toml"), study).unwrap();
    dir
}

fn entries(dir: &Path) -> impl Iterator<Item = fs::DirEntry> {
    fs::read_dir(dir.join("d/P1"))
        .into_iter()
        .flatten()
        .flatten()
}

fn logs(dir: &Path) -> BTreeMap<String, Vec<u8>> {
    let named = entries(dir).map(|entry| (entry.file_name().into_string().unwrap(), entry.path()));
    named
        .filter(|(name, _)| name.ends_with(".jsonl"))
        .map(|(name, path)| (name, fs::read(path).unwrap()))
        .collect()
}

fn assert_finished(dir: &Path, games: usize) -> usize {
    fourfive(dir, "verify d").expect(0, "agree");
    let logs = logs(dir);
    let count = |log: &[u8], kind: &str| {
        String::from_utf8_lossy(log)
            .matches(&format!(r#"{{"type":"{kind}","#))
            .count()
    };
    let broken = logs.len() - 1 - games;
    assert_eq!(
        logs.values().map(|log| count(log, "end")).sum::<usize>(),
        games
    );
    assert_eq!(count(&logs["session.jsonl"], "finish"), 1);
    assert!(count(&logs["session.jsonl"], "interrupted") >= broken);
    broken
}

#[test]
fn a_session_killed_at_fifty_moments_loses_nothing_and_finishes() {
    let (mut rng, mut kills, mut broken) = (Rng::new(50), 0, 0);
    // On a busy machine the session may get further between kills, and so need a successor.
    while kills < 50 {
        let dir = lab(20, 20);
        let size = || {
            entries(dir.path())
                .flat_map(|entry| entry.metadata())
                .map(|file| file.len())
                .sum::<u64>()
        };
        let finished = |logs: &BTreeMap<String, Vec<u8>>| {
            logs.get("session.jsonl")
                .is_some_and(|log| log.ends_with(b"\"completed\"}\n"))
        };
        let mut before = BTreeMap::new();
        while !finished(&before) {
            let goal = size() + 1 + u64::from(rng.below(60_000));
            let mut child = command(dir.path(), RUN)
                .stdout(Stdio::null())
                .spawn()
                .unwrap();
            while size() < goal && child.try_wait().unwrap().is_none() {
                std::thread::yield_now();
            }
            match child.try_wait().unwrap() {
                Some(status) => assert!(status.success()),
                None => kills += 1,
            }
            child.kill().unwrap();
            child.wait().unwrap();
            fourfive(dir.path(), "verify d").expect(0, "agree");
            let after = logs(dir.path());
            assert!(
                before
                    .iter()
                    .all(|(name, log)| after[name].starts_with(log))
            );
            before = after;
        }
        broken += assert_finished(dir.path(), 20);
    }
    assert!(broken > 0);
}

#[test]
#[cfg(unix)]
fn a_full_disk_stops_the_session_with_a_message_and_it_resumes_later() {
    let dir = lab(2, 120);
    // With its signal ignored, a limit on file size fails a write just as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 100; exec \"$0\" {RUN}");
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", &script, env!("CARGO_BIN_EXE_fourfive")])
        .current_dir(dir.path())
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1)
            && message.contains("cannot write")
            && message.contains("game-01.jsonl"),
        "{message}"
    );
    fourfive(dir.path(), "verify d").expect(0, "2 interrupted");
    fourfive(dir.path(), RUN).expect(0, "resumed");
    assert_eq!(assert_finished(dir.path(), 2), 1);
}
