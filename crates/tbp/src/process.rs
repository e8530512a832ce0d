//! Another program that speaks the protocol, as its front end sees it.

use std::{
    fmt,
    io::{self, Write},
    path::Path,
    process::{Child, Command, Stdio},
    str::FromStr,
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    thread,
    time::{Duration, Instant},
};

use fourfive_blocks::{IllegalMove, Move, Position};

use crate::{
    lines,
    message::{FromBot, ToBot, WireMove},
};

/// How long a bot may take to say `info`, and then `ready`.
const STARTING: Duration = Duration::from_secs(10);

/// A program and its arguments, split as a shell would, but with nothing expanded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BotCommand {
    text: String,
    words: Vec<String>,
}

impl FromStr for BotCommand {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words = match cfg!(windows) {
            _ if Path::new(text).is_file() => Some(vec![text.to_owned()]),
            // There a backslash is part of a path.
            true => shlex::split(&text.replace('\\', "/")),
            false => shlex::split(text),
        };
        let (text, words) = (
            text.to_owned(),
            words.ok_or("a quotation mark is not closed")?,
        );
        if words.is_empty() {
            return Err("the command is empty".into());
        }
        Ok(Self { text, words })
    }
}

impl fmt::Display for BotCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

/// Why a bot forfeits.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Fault {
    #[error("it gave no {0} within {ms} ms", ms = .1.as_millis())]
    Hung(&'static str, Duration),
    #[error("it ended before its {0}")]
    Died(&'static str),
    #[error("its {0}")]
    Nonsense(String),
    #[error("it refused the rules: {0:?}")]
    Refused(String),
    #[error("it suggested no move")]
    NoMove,
    #[error("it played an illegal move, {0}: {1}")]
    Illegal(String, IllegalMove),
}

/// A running bot. Dropping it ends the program and all that it started.
#[derive(Debug)]
pub struct BotProcess {
    child: Child,
    /// A thread writes, so that a bot that does not read holds nobody up.
    input: Sender<String>,
    output: Receiver<Result<FromBot, String>>,
    name: Option<String>,
    /// The position that it was last told of, and the move that was then accepted.
    told: Option<(Position, Option<WireMove>)>,
}

impl BotProcess {
    /// Starts the program. Call [`greet`](Self::greet) next.
    pub fn launch(command: &BotCommand) -> io::Result<Self> {
        let mut program = Command::new(&command.words[0]);
        program.args(&command.words[1..]);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut program, 0);
        let launched = program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = launched.map_err(|error| {
            io::Error::other(format!("cannot start the bot {:?}: {error}", command.text))
        })?;
        let (mut stdin, stdout) = (child.stdin.take(), child.stdout.take());
        let (input, texts) = channel::<String>();
        thread::spawn(move || {
            let mut texts = texts.iter();
            texts.try_for_each(|text| stdin.as_mut()?.write_all(text.as_bytes()).ok())
        });
        Ok(Self {
            output: lines::read(stdout.expect("it was piped")),
            child,
            input,
            name: None,
            told: None,
        })
    }

    /// Waits for the bot to name itself and to accept the rules, unless it has.
    pub fn greet(&mut self) -> Result<&str, Fault> {
        if self.name.is_none() {
            let name = self.expect("info", STARTING, |message| match message {
                FromBot::Info { name, .. } => Some(name),
                _ => None,
            })?;
            let randomizer = "seven_bag".to_owned();
            self.send(&[ToBot::Rules { randomizer }]);
            let is_ready = |message| matches!(message, FromBot::Ready).then_some(());
            self.expect("ready", STARTING, is_ready)?;
            self.name = Some(name.chars().filter(|c| !c.is_control()).take(40).collect());
        }
        Ok(self.name.as_deref().unwrap_or_default())
    }

    /// Lets it think about `position` for `time`, and then gives it `patience` to answer. Returns
    /// the first of its moves that is legal. Between calls the bot cannot think.
    pub fn think(
        &mut self,
        position: &Position,
        time: Duration,
        patience: Duration,
    ) -> Result<Move, Fault> {
        self.set_running(true);
        let messages = self.changes(position);
        self.send(&messages);
        thread::sleep(time);
        self.send(&[ToBot::Suggest]);
        let moves = self.expect("suggestion", patience, |message| match message {
            FromBot::Suggestion { moves, .. } => Some(moves),
            _ => None,
        })?;
        self.told = Some((position.clone(), None));
        self.set_running(false);
        let mut first_fault = None;
        for mv in moves {
            let mut after = position.clone();
            match after.play(mv.into()) {
                Ok(_) => {
                    self.told = self.told.take().map(|_| (after, Some(mv)));
                    return Ok(mv.into());
                }
                Err(why) => _ = first_fault.get_or_insert(Fault::Illegal(mv.to_string(), why)),
            }
        }
        Err(first_fault.unwrap_or(Fault::NoMove))
    }

    /// `play` and `new_piece` if they lead to `position`, so that the bot keeps what it has found.
    /// Garbage has no message, and needs a new start.
    fn changes(&self, position: &Position) -> Vec<ToBot> {
        let start = ToBot::Start(position.into());
        let Some((after, mv)) = &self.told else {
            return vec![start];
        };
        let (mut expected, incoming) = (after.clone(), position.incoming);
        let dealt = position.queue.iter().copied().skip(after.queue.len());
        dealt.clone().for_each(|piece| expected.deal(piece));
        expected.incoming = incoming;
        match mv.filter(|_| expected == *position) {
            Some(mv) => std::iter::once(ToBot::Play { mv, incoming })
                .chain(dealt.map(|piece| ToBot::NewPiece { piece }))
                .collect(),
            None => vec![ToBot::Stop, start],
        }
    }

    /// Suspends or resumes the bot's processes, which keeps its search for the next move.
    #[cfg(unix)]
    pub(crate) fn set_running(&mut self, running: bool) {
        use rustix::process::Signal;
        self.signal(if running { Signal::CONT } else { Signal::STOP });
    }

    /// Here a process cannot be suspended, so the bot is told to stop.
    #[cfg(not(unix))]
    pub(crate) fn set_running(&mut self, running: bool) {
        if !running && self.told.take().is_some() {
            self.send(&[ToBot::Stop]);
        }
    }

    #[cfg(unix)]
    fn signal(&self, signal: rustix::process::Signal) {
        use rustix::process::{Pid, kill_process_group};
        // A bot that has ended is noticed when it does not answer.
        let _ = kill_process_group(Pid::from_child(&self.child), signal);
    }

    fn send(&self, messages: &[ToBot]) {
        let _ = self.input.send(messages.iter().map(lines::line).collect());
    }

    fn expect<T>(
        &mut self,
        what: &'static str,
        patience: Duration,
        pick: impl Fn(FromBot) -> Option<T>,
    ) -> Result<T, Fault> {
        let deadline = Instant::now() + patience;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.output.recv_timeout(left) {
                Ok(Ok(FromBot::Error { reason })) => return Err(Fault::Refused(reason)),
                Ok(Ok(message)) => match pick(message) {
                    Some(answer) => return Ok(answer),
                    None => continue,
                },
                Ok(Err(fault)) => return Err(Fault::Nonsense(fault)),
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Died(what)),
                Err(RecvTimeoutError::Timeout) => break,
            }
        }
        Err(Fault::Hung(what, patience))
    }
}

impl Drop for BotProcess {
    fn drop(&mut self) {
        self.set_running(true);
        self.send(&[ToBot::Quit]);
        // Its output closes when it has quit.
        let _ = self.expect("end", Duration::from_millis(300), |_| None::<()>);
        #[cfg(unix)]
        self.signal(rustix::process::Signal::KILL);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
