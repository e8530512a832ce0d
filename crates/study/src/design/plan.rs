//! One participant's way through a study.

use fourfive_blocks::Rng;
use sha2::{Digest, Sha256};

use super::{Condition, Games, Order, Page, Questionnaire, Step, Study};
use crate::ParticipantId;

/// A study's steps laid out flat for one participant.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// One per screen, in order.
    pub stages: Vec<Stage>,
}

/// One screen of a [`Plan`].
#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    /// Something to read, with its placeholders filled in.
    Page(Page),
    /// Questions, and the game that they are about.
    Questions(Questionnaire, Option<u32>),
    /// A game.
    Game(Box<PlannedGame>),
}

/// A game that a participant is to play.
#[derive(Clone, Debug, PartialEq)]
pub struct PlannedGame {
    /// From 1.
    pub number: u32,
    /// What kind of game.
    pub condition: Condition,
    /// The dealer's seed.
    pub seed: u64,
}

impl Plan {
    /// The same study and ID give the same plan on every machine.
    pub fn new(study: &Study, participant: &ParticipantId) -> Self {
        let mut layout = Layout {
            study,
            participant,
            stages: Vec::new(),
            games: 0,
        };
        layout.add(&study.steps, None);
        let Layout {
            mut stages, games, ..
        } = layout;
        let mut played = 0;
        for stage in &mut stages {
            match stage {
                Stage::Game(_) => played += 1,
                Stage::Page(page) => {
                    for text in [&mut page.title, &mut page.text] {
                        *text = text
                            .replace("{game}", &(played + 1).to_string())
                            .replace("{games}", &games.to_string());
                    }
                }
                Stage::Questions(..) => {}
            }
        }
        Self { stages }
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
}

struct Layout<'a> {
    study: &'a Study,
    participant: &'a ParticipantId,
    stages: Vec<Stage>,
    games: u32,
}

impl Layout<'_> {
    fn add(&mut self, steps: &[Step], about: Option<u32>) {
        for step in steps {
            match step {
                Step::Instructions(page) | Step::Break(page) => {
                    self.stages.push(Stage::Page(page.clone()));
                }
                Step::Questionnaire(questions) => {
                    self.stages.push(Stage::Questions(questions.clone(), about));
                }
                Step::Games(games) => self.add_games(games),
            }
        }
    }

    fn add_games(&mut self, games: &Games) {
        let study = self.study;
        let named = |name: &String| study.conditions.iter().find(|c| c.name == *name);
        let mut order: Vec<_> = (0..games.repeats)
            .flat_map(|_| games.conditions.iter().filter_map(named))
            .collect();
        if games.order == Order::Random {
            Rng::new(self.seed("order", self.games + 1)).shuffle(&mut order);
        }
        for (index, condition) in order.into_iter().enumerate() {
            if index > 0 {
                self.add(&games.between, Some(self.games));
            }
            self.games += 1;
            let (number, seed) = (self.games, self.seed("game", self.games));
            let game = PlannedGame {
                number,
                condition: condition.clone(),
                seed,
            };
            self.stages.push(Stage::Game(Box::new(game)));
            self.add(&games.after_each, Some(number));
        }
    }

    /// The first 8 bytes, big-endian, of the SHA-256 of `SEED/id/PURPOSE/NUMBER`.
    fn seed(&self, purpose: &str, number: u32) -> u64 {
        let id = self.participant.as_str().to_ascii_lowercase();
        let digest = Sha256::digest(format!("{}/{id}/{purpose}/{number}", self.study.seed));
        digest
            .iter()
            .take(8)
            .fold(0, |seed, byte| seed << 8 | u64::from(*byte))
    }
}
