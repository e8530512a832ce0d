//! What the report keeps of one sitting.

use std::collections::BTreeMap;

use fourfive_store::{Log, Sitting};
use fourfive_study::{
    Answer, Outcome, Plan, Question, Stage, Study,
    log::{GameRecord, PlanEntry, SessionHeader, SessionRecord, read_game, read_session},
};
use serde::Deserialize;

use super::game::{Cell, Fate, Game};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Participant,
    Pilot,
    Bot(String),
}

/// Where in a session a question was asked. Answers from different places are never averaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Asked {
    BeforeGame,
    AfterGame,
    /// About no game, after it had been asked this many times.
    Apart(usize),
}

pub(super) struct Reply {
    pub(super) question: Question,
    pub(super) asked: Asked,
    pub(super) cell: Cell,
    pub(super) answer: Answer,
}

pub(super) struct Person<'a> {
    pub(super) sitting: &'a Sitting,
    /// Unknown if no header can be read.
    pub(super) role: Option<Role>,
    pub(super) study: Option<Study>,
    pub(super) outcome: Option<Outcome>,
    /// The games whose logs verify.
    pub(super) games: Vec<Game>,
    /// The answers that count.
    pub(super) replies: Vec<Reply>,
    /// One for each log that fails verification.
    pub(super) faults: Vec<String>,
    pub(super) torn_lines: usize,
    pub(super) focus_losses_between_games: u64,
}

/// Answers by stage and question; a later one replaces an earlier one.
type Answers = BTreeMap<(usize, String), Answer>;

impl Role {
    fn new(player: &str, pilot: bool) -> Self {
        match player {
            "human" if pilot => Self::Pilot,
            "human" => Self::Participant,
            bot => Self::Bot(bot.to_owned()),
        }
    }

    pub(super) const fn noun(&self) -> &'static str {
        match self {
            Self::Participant => "participant",
            Self::Pilot => "pilot participant",
            Self::Bot(_) => "bot",
        }
    }
}

impl<'a> Person<'a> {
    pub(super) fn read(sitting: &'a Sitting) -> Self {
        let mut person = Self {
            sitting,
            role: None,
            study: None,
            outcome: None,
            games: Vec::new(),
            replies: Vec::new(),
            faults: Vec::new(),
            torn_lines: 0,
            focus_losses_between_games: 0,
        };
        sitting.games.iter().for_each(|log| person.read_game(log));
        sitting
            .session
            .iter()
            .for_each(|log| person.read_session(log));
        person
    }

    pub(super) fn counted_games(&self) -> impl Iterator<Item = &Game> {
        self.games.iter().filter(|game| game.fate == Fate::Counted)
    }

    pub(super) fn group(&self) -> Option<&String> {
        let played = self.games.iter().map(|game| &game.cell);
        played
            .chain(self.replies.iter().map(|reply| &reply.cell))
            .next()?
            .group
            .as_ref()
    }

    pub(super) fn has_results(&self) -> bool {
        let any = self.counted_games().next().is_some() || !self.replies.is_empty();
        any && self.outcome != Some(Outcome::Declined)
    }

    fn read_game(&mut self, log: &Log) {
        let mut game = None::<Game>;
        let follow = |record: &GameRecord, _: &_| match (record, &mut game) {
            (GameRecord::Header(header), _) => {
                self.role = Some(Role::new(&header.player, header.pilot));
                game = Some(Game::new(header));
            }
            (record, Some(game)) => game.follow(record),
            (_, None) => {}
        };
        match log.read(|input| read_game(input, follow)) {
            Ok(checked) => self.torn_lines += checked.torn_lines.len(),
            Err(fault) => return self.faults.push(fault.to_string()),
        }
        let Some(game) = game else { return };
        for earlier in &mut self.games {
            if earlier.number == game.number && [earlier.fate, game.fate] == [Fate::Counted; 2] {
                earlier.fate = Fate::Repeated;
            }
        }
        self.games.push(game);
    }

    fn read_session(&mut self, log: &Log) {
        let (mut header, mut answers) = (None::<Box<SessionHeader>>, Answers::new());
        // The session's log repeats the changes of focus that a game's log has.
        let mut playing = false;
        let follow = |record, _| match record {
            SessionRecord::GameStart { .. } => playing = true,
            SessionRecord::GameEnd { .. } | SessionRecord::Resume { .. } => playing = false,
            SessionRecord::Session(first) => header = Some(first),
            SessionRecord::Answer {
                stage,
                question,
                value,
                ..
            } => {
                answers.insert((stage, question), value);
            }
            SessionRecord::Focus { focused: false, .. } => {
                self.focus_losses_between_games += u64::from(!playing)
            }
            SessionRecord::Finish { outcome, .. } => self.outcome = Some(outcome),
            _ => {}
        };
        let checked = log.read(|input| read_session(input, follow));
        if let Some(header) = &header {
            self.role = Some(Role::new(&header.player, header.pilot));
            self.study = Study::deserialize(&header.study).ok();
            self.drop_unplanned_games(&header.plan);
        }
        match checked {
            Ok(checked) => self.torn_lines += checked.torn_lines.len(),
            Err(fault) => return self.faults.push(fault.to_string()),
        }
        let Some(header) = header else { return };
        let replies = match &self.study {
            Some(study) => {
                self.replies(&Plan::new(study, &header.participant, header.slot), answers)
            }
            None => Err("this version cannot read its study".to_owned()),
        };
        match replies {
            Ok(replies) => self.replies = replies,
            Err(cause) => self.faults.push(format!("{}: {cause}", log.name())),
        }
    }

    /// A replay cannot vouch for the condition that a header names, but the plan can.
    fn drop_unplanned_games(&mut self, plan: &[PlanEntry]) {
        let unplanned = |game: &mut Game| {
            !plan.iter().any(|entry| {
                (entry.game, entry.practice, Some(&entry.condition))
                    == (game.number, game.practice, game.cell.condition.as_ref())
            })
        };
        let fault = |game: Game| {
            format!(
                "{}: game {} is not the one that its session planned",
                self.sitting.subject, game.number
            )
        };
        self.faults
            .extend(self.games.extract_if(.., unplanned).map(fault));
    }

    /// Matches answers with their questions. One about a game counts only if that game does.
    fn replies(&self, plan: &Plan, mut answers: Answers) -> Result<Vec<Reply>, String> {
        let (mut replies, mut played) = (Vec::new(), 0);
        let mut times_asked = BTreeMap::new();
        for (index, stage) in plan.stages.iter().enumerate() {
            if let Stage::Game(game) = stage {
                played = game.number;
            }
            let Stage::Questions(form, about) = stage else {
                continue;
            };
            for question in &form.questions {
                let (asked, cell) = if let Some(number) = *about {
                    let game = self.counted_games().find(|game| game.number == number);
                    let asked = if number > played {
                        Asked::BeforeGame
                    } else {
                        Asked::AfterGame
                    };
                    (asked, game.map(|game| game.cell.clone()))
                } else {
                    let times = times_asked.entry(&question.id).or_insert(0);
                    *times += 1;
                    let cell = Cell {
                        group: plan.group.clone(),
                        condition: None,
                    };
                    (Asked::Apart(*times - 1), Some(cell))
                };
                let Some(answer) = answers.remove(&(index, question.id.clone())) else {
                    continue;
                };
                if !question.accepts(&answer) {
                    return Err(format!(
                        "an answer to {:?} is not one that it offers",
                        question.id
                    ));
                }
                let cell = cell.filter(|_| answer != Answer::Skipped);
                replies.extend(cell.map(|cell| Reply {
                    question: question.clone(),
                    asked,
                    cell,
                    answer,
                }));
            }
        }
        match answers.into_keys().next() {
            Some((stage, id)) => Err(format!("the study has no question {id:?} at stage {stage}")),
            None => Ok(replies),
        }
    }
}
