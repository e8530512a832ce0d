//! What each command does, and its answer.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use fourfive_gomoku::Size;

use crate::{
    command::{Command, Owner, Xy},
    input::Ending,
    limits::{Budget, Limits},
    stones::Stones,
    swap2,
    thinker::Thinker,
};

const ABOUT: &str = concat!(
    r#"name="fourfive", version=""#,
    env!("CARGO_PKG_VERSION"),
    '"'
);

pub struct Brain {
    /// `None` before `START`.
    stones: Option<Stones>,
    limits: Limits,
    thinker: Thinker,
}

impl Brain {
    pub fn new(ending: Ending) -> Self {
        Self {
            stones: None,
            limits: Limits::default(),
            thinker: Thinker::new(ending),
        }
    }

    /// The answer, if the command has one. After an error the position is as it was.
    pub fn obey(&mut self, command: Command, began: Instant) -> Result<Option<String>> {
        Ok(Some(match command {
            Command::Info { key, value } => return self.limits.set(&key, &value).map(|()| None),
            Command::About => ABOUT.to_owned(),
            Command::Unknown(text) => format!("UNKNOWN command {text:?}"),
            Command::Start(lines) => self.start(Size::new(lines)?),
            Command::Restart => self.start(self.stones()?.size()),
            Command::Takeback(xy) => {
                let mut stones = self.stones()?;
                stones.remove(stones.point(xy)?)?;
                self.stones = Some(stones);
                "OK".to_owned()
            }
            Command::Begin => {
                let stones = self.stones()?;
                ensure!(stones.is_empty(), "the game has begun; send RESTART first");
                self.play(stones, began)?
            }
            Command::Turn(xy) => {
                let mut stones = self.stones()?;
                stones.add(stones.point(xy)?, Owner::Opponent)?;
                self.play(stones, began)?
            }
            Command::Board(list) => {
                let mut stones = Stones::new(self.stones()?.size());
                for (xy, owner) in list {
                    stones.add(stones.point(xy)?, owner)?;
                }
                self.play(stones, began)?
            }
            Command::Swap2Board(list) => self.open(&list, began)?,
        }))
    }

    fn stones(&self) -> Result<Stones> {
        self.stones.clone().context("send START first")
    }

    fn start(&mut self, size: Size) -> String {
        self.stones = Some(Stones::new(size));
        self.limits.new_game();
        self.thinker.forget();
        "OK".to_owned()
    }

    fn begin_thinking(&mut self, began: Instant) -> Budget {
        let budget = self.limits.budget(began);
        self.thinker.prepare(&self.limits, budget);
        budget
    }

    fn play(&mut self, mut stones: Stones, began: Instant) -> Result<String> {
        let empty = stones.size().points().find(|&point| !stones.holds(point));
        let empty = empty.context("the board is full")?;
        let budget = self.begin_thinking(began);
        // The protocol has no pass and no resignation: a forbidden move is the way to give up.
        let (point, note) = match self.thinker.search(&stones, budget)? {
            Some(choice) => (choice.best, ""),
            None => (empty, "MESSAGE every move is forbidden\n"),
        };
        stones.add(point, Owner::Me)?;
        let answer = format!("{note}{}", stones.name(point));
        self.stones = Some(stones);
        self.limits.spend(began.elapsed());
        Ok(answer)
    }

    fn open(&mut self, list: &[Xy], began: Instant) -> Result<String> {
        let stones = self.stones()?;
        let given = list.iter().map(|&xy| stones.point(xy));
        let given = given.collect::<Result<Vec<_>>>()?;
        let budget = self.begin_thinking(began);
        let added = swap2::answer(&mut self.thinker, stones.size(), &given, budget)?;
        let names: Vec<_> = added.iter().map(|&point| stones.name(point)).collect();
        // If TURN follows, the last stone's colour is mine; a BOARD would say otherwise itself.
        let all = [given, added].concat();
        self.stones = Some(Stones::in_turn(stones.size(), &all, Owner::Me)?);
        self.limits.spend(began.elapsed());
        Ok(if names.is_empty() {
            "SWAP".to_owned()
        } else {
            names.join(" ")
        })
    }
}
