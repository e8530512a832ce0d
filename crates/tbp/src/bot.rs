//! Our bot's side of the protocol. It thinks from each change of the position until `suggest`.

use std::{
    io::{self, Read, Write},
    sync::mpsc::TryRecvError,
    time::{Duration, Instant},
};

use fourfive_blocks::{Choice, IllegalMove, Move, Position, Search};

use crate::{
    lines,
    message::{FromBot, MoveInfo, ToBot},
};

/// The width of the search that is made on the spot for a front end that leaves no time.
const NARROWEST: usize = 12;
/// After a search of this width the bot rests.
const WIDEST: usize = 50_000;
/// About how many placements a search looks at for each unit of its width.
const NODES_PER_WIDTH: f64 = 190.0;

/// Speaks the protocol until `quit` or the end of `input`. A line that makes no sense is passed
/// to `complain`, and changes nothing, except that a bad `start` or `play` stops the bot.
pub fn serve(
    input: impl Read + Send + 'static,
    mut output: impl Write,
    mut complain: impl FnMut(&str),
) -> io::Result<()> {
    let mut say = |message: &FromBot| {
        output.write_all(lines::line(message).as_bytes())?;
        output.flush()
    };
    say(&FromBot::Info {
        name: "fourfive".into(),
        version: env!("CARGO_PKG_VERSION").into(),
        author: "The fourfive developers".into(),
        features: Vec::new(),
    })?;
    let (messages, mut bot) = (lines::read(input), Bot::new());
    loop {
        let message = match messages.try_recv() {
            Err(TryRecvError::Empty) if bot.think() => continue,
            Err(_) => messages.recv().unwrap_or(Ok(ToBot::Quit)),
            Ok(message) => message,
        };
        match message {
            Ok(ToBot::Quit) => return Ok(()),
            Ok(ToBot::Rules { .. }) => say(&FromBot::Ready)?,
            Ok(ToBot::Suggest) => say(&bot.suggest())?,
            Ok(change) => bot.follow(change).unwrap_or_else(|fault| complain(&fault)),
            Err(fault) => complain(&fault),
        }
    }
}

struct Bot {
    position: Option<Position>,
    thought: Thought,
    /// How many placements it could look at before the last `suggest`.
    allowance: f64,
}

/// The work on one position.
struct Thought {
    since: Instant,
    search: Option<Search>,
    /// That of the last search that was begun, or 0.
    width: usize,
    /// The result and depth of the last that was finished.
    found: Option<(Choice, usize)>,
    /// Those of the finished searches.
    nodes: u64,
}

impl Thought {
    fn new() -> Self {
        Self {
            since: Instant::now(),
            search: None,
            width: 0,
            found: None,
            nodes: 0,
        }
    }
}

impl Bot {
    fn new() -> Self {
        Self {
            position: None,
            thought: Thought::new(),
            allowance: 0.0,
        }
    }

    fn follow(&mut self, message: ToBot) -> Result<(), String> {
        if matches!(message, ToBot::Unknown) {
            return Ok(());
        }
        self.thought = Thought::new();
        self.position = match (message, self.position.take()) {
            (ToBot::Start(start), _) => Some(start.try_into()?),
            (ToBot::Play { mv, incoming }, Some(mut position)) => {
                match position.play(mv.into()) {
                    // The front end may have other kicks, and it decides.
                    Err(
                        IllegalMove::Floats | IllegalMove::Unreachable | IllegalMove::WrongSpin,
                    ) => {
                        position.play_unchecked(mv.into());
                    }
                    Err(why) => return Err(format!("cannot play {mv}: {why}")),
                    Ok(_) => {}
                }
                position.incoming = incoming;
                Some(position)
            }
            (ToBot::NewPiece { piece }, Some(mut position)) => {
                position.deal(piece);
                Some(position)
            }
            _ => None,
        };
        Ok(())
    }

    /// Takes a step, and returns whether there was one to take. The first search is as wide as
    /// the last wait would have allowed, and each further one twice as wide.
    fn think(&mut self) -> bool {
        let (Some(position), thought) = (&self.position, &mut self.thought) else {
            return false;
        };
        if thought.search.is_none() && thought.width >= WIDEST {
            return false;
        }
        let search = thought.search.get_or_insert_with(|| {
            let fitting = (self.allowance / NODES_PER_WIDTH) as usize;
            thought.width = fitting.max(2 * thought.width).clamp(NARROWEST, WIDEST);
            Search::new(position, thought.width)
        });
        if !search.step() {
            thought.found = search.best().map(|best| (best, search.depth()));
            thought.nodes += search.nodes();
            thought.search = None;
        }
        true
    }

    fn suggest(&mut self) -> FromBot {
        let thought = &self.thought;
        let nodes = thought.nodes + thought.search.as_ref().map_or(0, Search::nodes);
        let waited = thought.since.elapsed().max(Duration::from_micros(1));
        self.allowance = nodes as f64;
        let nearly_done = thought.search.as_ref().filter(|search| search.depth() >= 4);
        let found = thought.found.or_else(|| {
            let search = nearly_done?;
            Some((search.best()?, search.depth()))
        });
        let found = found.or_else(|| {
            let mut search = Search::new(self.position.as_ref()?, NARROWEST);
            Some((search.finish()?, search.depth()))
        });
        let best: Option<Move> = found.map(|(choice, _)| choice.first);
        FromBot::Suggestion {
            moves: best.into_iter().map(Into::into).collect(),
            move_info: MoveInfo {
                nodes,
                nps: (nodes as f64 / waited.as_secs_f64()).round(),
                depth: found.map_or(0, |(_, depth)| depth),
            },
        }
    }
}
