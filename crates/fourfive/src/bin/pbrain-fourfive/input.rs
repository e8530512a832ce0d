//! Standard input, read on a thread so that a line is timed, and `END` is seen, during a search.

use std::{
    io::{self, BufRead, Read},
    sync::{Arc, OnceLock, mpsc},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow};

/// In bytes, without the line feed.
const LONGEST_LINE: usize = 4096;
/// Enough for the fullest `BOARD`.
const WAITING_LINES: usize = 512;
/// How long searches may go on after `END`, so that a piped script still has sound answers.
const GRACE: Duration = Duration::from_millis(250);

/// A line that is not blank, trimmed and in upper case.
pub struct Line {
    pub text: Result<String>,
    pub arrived: Instant,
}

/// When `END` arrived, if it has.
#[derive(Clone, Default)]
pub struct Ending(Arc<OnceLock<Instant>>);

impl Ending {
    pub fn is_due(&self) -> bool {
        self.0.get().is_some_and(|end| end.elapsed() >= GRACE)
    }
}

/// The lines before `END` or the end of the input.
pub struct Input {
    lines: mpsc::Receiver<Line>,
    ending: Ending,
}

impl Input {
    pub fn listen() -> io::Result<Self> {
        let (sender, lines) = mpsc::sync_channel(WAITING_LINES);
        let ending = Ending::default();
        let end = ending.clone();
        thread::Builder::new().spawn(move || forward(io::stdin().lock(), &sender, &end))?;
        Ok(Self { lines, ending })
    }

    pub fn ending(&self) -> Ending {
        self.ending.clone()
    }
}

impl Iterator for Input {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        self.lines.recv().ok()
    }
}

fn forward(mut from: impl BufRead, to: &mpsc::SyncSender<Line>, ending: &Ending) -> Option<()> {
    loop {
        let mut bytes = Vec::new();
        let mut limited = from.by_ref().take(LONGEST_LINE as u64 + 1);
        if limited.read_until(b'\n', &mut bytes).ok()? == 0 {
            return None;
        }
        let arrived = Instant::now();
        if bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n") {
            let text = Err(anyhow!("a line may have at most {LONGEST_LINE} bytes"));
            to.send(Line { text, arrived }).ok()?;
            from.skip_until(b'\n').ok()?;
            continue;
        }
        let text = String::from_utf8_lossy(&bytes).to_ascii_uppercase();
        match text.trim_start_matches('\u{feff}').trim() {
            "" => {}
            "END" => return ending.0.set(arrived).ok(),
            text => {
                let text = Ok(text.to_owned());
                to.send(Line { text, arrived }).ok()?;
            }
        }
    }
}
