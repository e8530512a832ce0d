//! One participant's way through a study.

use sha2::{Digest, Sha256};

use super::{
    Condition, Consent, Debrief, EndStep, Games, InRun, Page, PlannedTimed, Questionnaire, Step,
    StepKind, Study, Wait, branches::Branches,
};
use crate::ParticipantId;

/// A study's steps laid out flat for one participant, with the placeholders filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// The participant's group, if the study has groups.
    pub group: Option<String>,
    /// One per screen, in order.
    pub stages: Vec<Stage>,
    /// What the closing screen adds.
    pub debrief: Option<Debrief>,
    pub(crate) branches: Branches,
}

/// One screen of a [`Plan`].
#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    /// Holds the session until a visit is due, and then greets the participant.
    Visit(super::PlannedVisit),
    /// Asks whether to take part.
    Consent(Consent),
    /// Something to read.
    Page(Page),
    /// A sound or a video.
    Media(super::Media),
    /// Questions, and the game that they are about.
    Questions(Questionnaire, Option<u32>),
    /// Waits for a key.
    Wait(Wait),
    /// A screen that goes on by itself.
    Timed(PlannedTimed),
    /// A game.
    Game(Box<PlannedGame>),
    /// Ends the session early.
    End(EndStep),
}

/// A game that a participant is to play.
#[derive(Clone, Debug, PartialEq)]
pub struct PlannedGame {
    /// From 1, practice included.
    pub number: u32,
    /// Whether it is practice.
    pub practice: bool,
    /// What kind of game.
    pub condition: Condition,
    /// The seed of the dealer, or of the computer's moves, in the first attempt.
    pub seed: u64,
    /// Its place in its step.
    pub run: InRun,
}

impl PlannedGame {
    /// The seed of an attempt, from 1. Each has its own, so that a reload is no second go at the same
    /// pieces, unless the condition fixes the seed.
    pub fn seed_of(&self, attempt: u32) -> u64 {
        if attempt == 1 || self.condition.seed.is_some() {
            return self.seed;
        }
        seed_from(&format!("{}/attempt/{attempt}", self.seed))
    }
}

impl Stage {
    /// Its number, if it is a game.
    pub fn game(&self) -> Option<u32> {
        match self {
            Self::Game(game) => Some(game.number),
            _ => None,
        }
    }

    /// Those of its texts that take placeholders.
    pub(super) fn texts_mut(&mut self) -> Vec<&mut String> {
        let (page, questions) = match self {
            Self::Questions(form, _) => (&mut form.page, &mut form.questions[..]),
            Self::Consent(Consent { page, .. })
            | Self::Page(page)
            | Self::End(EndStep { page, .. })
            | Self::Media(super::Media { page, .. })
            | Self::Timed(PlannedTimed { page, .. })
            | Self::Visit(super::PlannedVisit { page, .. })
            | Self::Wait(Wait { page, .. }) => (page, Default::default()),
            Self::Game(_) => return Vec::new(),
        };
        let mut texts = vec![&mut page.title, &mut page.text];
        for question in questions {
            texts.push(&mut question.text);
            texts.extend(&mut question.grid);
        }
        texts
    }

    /// Its words, unless it is a game.
    pub const fn page(&self) -> Option<&Page> {
        match self {
            Self::Consent(Consent { page, .. })
            | Self::Media(super::Media { page, .. })
            | Self::Page(page)
            | Self::Timed(PlannedTimed { page, .. })
            | Self::Visit(super::PlannedVisit { page, .. })
            | Self::End(EndStep { page, .. })
            | Self::Questions(Questionnaire { page, .. }, _)
            | Self::Wait(Wait { page, .. }) => Some(page),
            Self::Game(_) => None,
        }
    }
}

impl Plan {
    /// The same study, ID and slot give the same plan on every machine.
    ///
    /// Slots, from 1, go round the groups and then down a Latin square's rows. Without a slot (a
    /// pilot or a bot), the number that ends the ID stands in, so that `bot-1`, `bot-2`... cover
    /// the design.
    pub fn new(study: &Study, participant: &ParticipantId, slot: Option<u32>) -> Self {
        let id = participant.as_str();
        let place = study.place_in_design(participant, slot);
        let groups = study.groups.len().max(1);
        let group = study.groups.get(place % groups).cloned();
        let row = place / groups;
        let mut layout = Layout {
            study,
            participant,
            group,
            row,
            stages: Vec::new(),
            branches: Branches::new(study),
            games: 0,
        };
        for (visit, steps) in study.steps_by_visit() {
            layout.stages.extend(visit.map(Stage::Visit));
            layout.add(steps, None);
        }
        let mut plan = Self {
            group: layout.group,
            stages: layout.stages,
            debrief: study.debrief.clone(),
            branches: layout.branches,
        };
        plan.fill_placeholders(id);
        plan
    }

    /// The slot, or else the number that ends the ID, counted from 0.
    pub fn place(participant: &ParticipantId, slot: Option<u32>) -> usize {
        let id = participant.as_str();
        let digits = &id[id.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
        slot.or(digits.parse().ok()).unwrap_or(1).saturating_sub(1) as usize
    }

    /// The games from stage `from` on, in order.
    pub fn games(&self, from: usize) -> impl Iterator<Item = &PlannedGame> {
        self.stages
            .iter()
            .skip(from)
            .filter_map(|stage| match stage {
                Stage::Game(game) => Some(&**game),
                _ => None,
            })
    }

    /// Fills in those that are known from the start. The rest wait until their stage comes up.
    fn fill_placeholders(&mut self, id: &str) {
        let games = self.games(0).filter(|game| !game.practice).count();
        let fill = |text: &mut String, played: Option<usize>| {
            *text = text.replace("{participant}", id);
            if let Some(played) = played {
                *text = text
                    .replace("{game}", &(played + 1).min(games).to_string())
                    .replace("{played}", &played.to_string())
                    .replace("{games}", &games.to_string());
            }
        };
        let mut played = (!self.may_skip_games()).then_some(0);
        for stage in &mut self.stages {
            if let Stage::Game(game) = stage {
                played = played.map(|played| played + usize::from(!game.practice));
            }
            stage
                .texts_mut()
                .into_iter()
                .for_each(|text| fill(text, played));
        }
        if let Some(Debrief { page, link, .. }) = &mut self.debrief {
            link.iter_mut().for_each(|link| fill(link, Some(games)));
            fill(&mut page.title, played);
            fill(&mut page.text, played);
        }
    }
}

struct Layout<'a> {
    study: &'a Study,
    participant: &'a ParticipantId,
    group: Option<String>,
    row: usize,
    stages: Vec<Stage>,
    branches: Branches,
    games: u32,
}

impl Layout<'_> {
    fn add(&mut self, steps: &[Step], about: Option<u32>) {
        for step in steps {
            let ours = self
                .group
                .as_ref()
                .is_some_and(|group| step.groups.contains(group));
            if !ours && !step.groups.is_empty() {
                continue;
            }
            let first = self.stages.len();
            let stage = match &step.kind {
                StepKind::Visit(_) => continue,
                StepKind::Consent(consent) => Stage::Consent(consent.clone()),
                StepKind::Instructions(page) | StepKind::Break(page) => Stage::Page(page.clone()),
                StepKind::Media(media) => Stage::Media(media.clone()),
                StepKind::Questionnaire(form) => {
                    let seed = self.seed("questions", self.stages.len() as u32);
                    Stage::Questions(form.shuffled(seed), about)
                }
                StepKind::Wait(wait) => Stage::Wait(wait.clone()),
                StepKind::Timed(timed) => {
                    let seed = self.seed("timed", self.stages.len() as u32);
                    Stage::Timed(timed.plan(about, self.row, seed))
                }
                StepKind::End(end) => Stage::End(end.clone()),
                StepKind::Games(games) => {
                    self.add_games(games);
                    self.branches.add(step, first..self.stages.len(), about);
                    continue;
                }
            };
            self.stages.push(stage);
            self.branches.add(step, first..self.stages.len(), about);
        }
    }

    fn add_games(&mut self, games: &Games) {
        let all = &self.study.conditions;
        let named = |name: &String| {
            all.iter()
                .find(|c| c.name == *name && c.group == self.group)
        };
        let conditions: Vec<_> = games.conditions.iter().filter_map(named).collect();
        let seed = self.seed("order", self.games + 1);
        let order = games
            .order
            .arrange(conditions.len(), games.repeats, self.row, seed);
        for (place, index) in order.into_iter().enumerate() {
            let first_stage = self.stages.len();
            if place > 0 {
                self.add(&games.between, Some(self.games));
            }
            self.games += 1;
            let (number, mut condition) = (self.games, conditions[index].clone());
            if let Some(turn) = place.checked_rem(games.seeds.len()) {
                condition.seed = Some(games.seeds[turn].0);
            }
            self.add(&games.before_each, Some(number));
            let seed = condition.seed.unwrap_or_else(|| self.seed("game", number));
            let game = PlannedGame {
                number,
                practice: games.practice,
                condition,
                seed,
                run: InRun {
                    pacing: games.pacing,
                    first_game: number - place as u32,
                    stages: first_stage..first_stage,
                },
            };
            let own_stage = self.stages.len();
            self.stages.push(Stage::Game(Box::new(game)));
            self.add(&games.after_each, Some(number));
            let end = self.stages.len();
            if let Stage::Game(game) = &mut self.stages[own_stage] {
                game.run.stages.end = end;
            }
        }
    }

    fn seed(&self, purpose: &str, number: u32) -> u64 {
        hash_seed(self.study.seed, self.participant, purpose, number)
    }
}

/// The first 8 bytes, big-endian, of the SHA-256 of `SEED/id/PURPOSE/NUMBER`.
pub(crate) fn hash_seed(seed: u64, id: &ParticipantId, purpose: &str, number: u32) -> u64 {
    let id = id.as_str().to_ascii_lowercase();
    seed_from(&format!("{seed}/{id}/{purpose}/{number}"))
}

fn seed_from(text: &str) -> u64 {
    Sha256::digest(text)
        .iter()
        .take(8)
        .fold(0, |seed, byte| seed << 8 | u64::from(*byte))
}
