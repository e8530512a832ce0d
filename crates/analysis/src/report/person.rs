//! What the report keeps of one sitting.

use std::collections::BTreeMap;

use fourfive_store::Log;
use fourfive_study::{
    Answer, Plan, Question, QuestionKind, Stage, Study,
    log::{AnswerSheets, GameRecord, SessionHeader, SessionRecord, read_game, read_session},
};

use super::game::Game;
use crate::{
    cohort::{Attempt, Exclusion, Member},
    figure::DesignCell,
    timed::Showings,
};

/// Where in a session a question was asked. Answers from different places are never averaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Asked {
    BeforeGame,
    AfterGame,
    /// About no game, after it had been asked this many times.
    Apart(usize),
}

#[derive(Clone)]
pub(super) struct Reply {
    pub(super) stage: usize,
    pub(super) question: Question,
    pub(super) asked: Asked,
    /// The index of its visit.
    pub(super) visit: usize,
    pub(super) cell: DesignCell,
    /// The number of the game that it is about.
    pub(super) game: Option<u32>,
    pub(super) answer: Answer,
    /// If it is a scale's score, the answers to its items after reversal.
    pub(super) items: Vec<Option<f64>>,
}

pub(super) struct Person<'a> {
    pub(super) member: &'a Member<'a>,
    /// Their place in the design, from 0, if their session's log is sound.
    pub(super) place: Option<usize>,
    /// The numbers of the games that their plan has as practice.
    practice: Vec<u32>,
    /// The index of each game's visit.
    pub(super) visits: BTreeMap<u32, usize>,
    /// The same for each stage.
    pub(super) stage_visits: Vec<usize>,
    /// The games whose logs verify.
    pub(super) games: Vec<Game>,
    /// The numbers of the games whose logs do not, or are lost.
    damaged_games: Vec<Option<u32>>,
    /// The answers that count.
    pub(super) replies: Vec<Reply>,
    pub(super) showings: Showings,
    /// One for each log that fails verification.
    pub(super) faults: Vec<String>,
    pub(super) verified_logs: usize,
    pub(super) torn_lines: usize,
    pub(super) focus_losses_between_games: u64,
    pub(super) stalls: u64,
}

/// Answers by stage and question; a later one replaces an earlier one.
type Answers = BTreeMap<(usize, String), Answer>;

impl<'a> Person<'a> {
    pub(super) fn read(member: &'a Member<'a>) -> Self {
        let mut person = Self {
            member,
            place: None,
            practice: Vec::new(),
            visits: BTreeMap::new(),
            stage_visits: Vec::new(),
            games: Vec::new(),
            damaged_games: Vec::new(),
            replies: Vec::new(),
            showings: Showings::default(),
            faults: member.session.fault.iter().cloned().collect(),
            verified_logs: 0,
            torn_lines: 0,
            focus_losses_between_games: 0,
            stalls: 0,
        };
        let logs = member.sitting.games.iter();
        let found: Vec<_> = logs.filter_map(|log| person.read_game(log)).collect();
        let lost = member.lost_games(&found).into_iter();
        (person.damaged_games).extend(lost.map(|((number, _), _)| Some(number)));
        if let (Some(log), None) = (&member.sitting.session, &member.session.fault) {
            person.read_session(log);
        }
        person
    }

    pub(super) fn counted_games(&self) -> impl Iterator<Item = &Game> {
        self.games.iter().filter(|game| game.exclusion.is_none())
    }

    /// The place of the game with this number among those that are no practice, from 1.
    pub(super) fn position(&self, game: u32) -> u32 {
        let practised = self.practice.iter().filter(|number| **number < game);
        game.saturating_sub(practised.count() as u32)
    }

    /// Each attempt's game, and why it does not count.
    pub(super) fn exclusions(&self) -> impl Iterator<Item = (Option<u32>, Option<Exclusion>)> {
        let damaged = self.damaged_games.iter();
        (damaged.map(|number| (*number, Some(Exclusion::Damaged))))
            .chain((self.games.iter()).map(|game| (Some(game.number), game.exclusion)))
    }

    /// Returns the game and attempt in its header.
    fn read_game(&mut self, log: &Log) -> Option<(u32, u32)> {
        let (mut game, mut attempt) = (None::<Game>, Attempt::of(log));
        let follow = |record: &GameRecord, _: &_| {
            attempt.follow(record);
            match (record, &mut game) {
                (GameRecord::Header(header), _) => game = Game::new(header),
                (record, Some(game)) => game.follow(record),
                (_, None) => {}
            }
        };
        match log.read(|input| read_game(input, follow)) {
            Ok(checked) => self.torn_lines += checked.torn_lines.len(),
            Err(fault) => attempt.fail(&fault),
        }
        match game.filter(|_| attempt.fault.is_none()) {
            Some(mut game) => {
                game.set_flags(self.member, &attempt);
                self.games.push(game);
                self.verified_logs += 1;
            }
            None => {
                self.damaged_games.push(attempt.place().unzip().0);
                self.faults.extend(attempt.fault.clone());
            }
        }
        attempt.place()
    }

    fn read_session(&mut self, log: &Log) {
        let (mut header, mut answers) = (None::<Box<SessionHeader>>, Answers::new());
        // The session's log repeats the changes of focus that a game's log has.
        let mut playing = false;
        let mut follow = |record| match record {
            SessionRecord::GameStart { .. } => playing = true,
            SessionRecord::GameEnd { .. } | SessionRecord::Resume { .. } => playing = false,
            SessionRecord::Session(first) => header = Some(first),
            SessionRecord::Slot(_) => header.iter_mut().for_each(|header| header.follow(&record)),
            SessionRecord::Answer {
                stage,
                question,
                value,
                ..
            } => {
                answers.insert((stage, question), value);
            }
            SessionRecord::Unasked {
                stage, question, ..
            } => drop(answers.remove(&(stage, question))),
            SessionRecord::Focus { focused: false, .. } => {
                self.focus_losses_between_games += u64::from(!playing)
            }
            SessionRecord::Timed { .. } => self.showings.follow(&record, None),
            SessionRecord::Stall { .. } => self.stalls += 1,
            _ => {}
        };
        let mut sheets = AnswerSheets::default();
        let follow = |record, _| {
            sheets.follow(&record);
            follow(record);
        };
        match log.read(|input| read_session(input, follow)) {
            Ok(checked) => self.torn_lines += checked.torn_lines.len(),
            Err(fault) => return self.faults.push(fault.to_string()),
        }
        self.verified_logs += 1;
        if let Some((header, study)) = header.zip(self.member.study.as_ref()) {
            let plan = Plan::new(study, &header.participant, header.slot);
            self.place = Some(study.place_in_design(&header.participant, header.slot));
            let practice = header.plan.iter().filter(|entry| entry.practice);
            self.practice = practice.map(|entry| entry.game).collect();
            let stages = plan.stages.iter().enumerate();
            let games = stages.filter_map(|(at, stage)| Some((stage.game()?, plan.visit_of(at))));
            self.visits = games.collect();
            self.stage_visits = (0..plan.stages.len()).map(|at| plan.visit_of(at)).collect();
            let replies = self.replies(&plan, answers);
            self.replies = [scores(study, &sheets, &replies), replies].concat();
        }
    }

    /// Matches the answers that count with their questions.
    fn replies(&self, plan: &Plan, mut answers: Answers) -> Vec<Reply> {
        let (mut replies, mut played) = (Vec::new(), 0);
        let mut times_asked = BTreeMap::new();
        for (index, stage) in plan.stages.iter().enumerate() {
            if let Stage::Game(game) = stage {
                played = game.number;
            }
            let Stage::Questions(form, about) = stage else {
                continue;
            };
            let counts = (self.member.answer_exclusion(*about, self.exclusions())).is_none();
            let game = plan.games(0).find(|game| Some(game.number) == *about);
            let cell = DesignCell {
                group: plan.group.clone(),
                condition: game.map(|game| game.condition.name.clone()),
            };
            for question in &form.questions {
                let asked = match *about {
                    Some(number) if number > played => Asked::BeforeGame,
                    Some(_) => Asked::AfterGame,
                    None => {
                        let times = times_asked.entry(&question.id).or_insert(0);
                        *times += 1;
                        Asked::Apart(*times - 1)
                    }
                };
                let answer = answers.remove(&(index, question.id.clone()));
                let answer = answer.filter(|answer| counts && *answer != Answer::Skipped);
                replies.extend(answer.map(|answer| Reply {
                    question: question.clone(),
                    asked,
                    visit: plan.visit_of(index),
                    cell: cell.clone(),
                    game: *about,
                    answer,
                    stage: index,
                    items: Vec::new(),
                }));
            }
        }
        replies
    }
}

/// A reply for each score whose items are among the `replies` that count.
fn scores(study: &Study, sheets: &AnswerSheets, replies: &[Reply]) -> Vec<Reply> {
    let mut scores = Vec::new();
    for scale in &study.scales {
        for one in sheets.administrations(scale) {
            let items = replies.iter().filter(|reply| {
                one.stages.contains(&reply.stage)
                    && scale.items.iter().any(|item| item.id == reply.question.id)
            });
            // An item that is also asked by itself has been asked more often than its scale.
            let item = items.min_by_key(|reply| match reply.asked {
                Asked::Apart(earlier) => earlier,
                _ => 0,
            });
            let Some((item, score)) = item.zip(scale.score(&one.values)) else {
                continue;
            };
            let kind = QuestionKind::Number {
                min: None,
                max: None,
                whole: false,
            };
            scores.push(Reply {
                question: Question::new(&scale.name, &scale.name, kind),
                answer: Answer::Number(score),
                items: one.values,
                ..item.clone()
            });
        }
    }
    scores
}
