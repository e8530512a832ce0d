//! Permuted blocks, and the point of a study at which a participant gets their slot.

use fourfive_blocks::Rng;
use serde::{Deserialize, Serialize};

use super::{Fact, Facts, Order, Plan, Question, QuestionKind, Step, StepKind, Study, hash_seed};
use crate::{Outcome, ParticipantId};

/// The places in the list of pilots and bots. A higher number starts over.
const TRIAL_PLACES: usize = 10_000;

/// A study file's `[allocation]`: groups are given at random, and are equal after each block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PermutedBlocks {
    /// Each block has one of these sizes, which are multiples of the number of groups.
    pub block_sizes: Vec<u32>,
    /// The id of the question whose answers each have their own list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stratify_by: Option<String>,
}

/// What a session is told when it gets its slot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    /// From 1. Pilots and bots have none.
    pub slot: Option<u32>,
    /// The answer that chose the list of permuted blocks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stratum: Option<String>,
    /// The place in that list, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<u32>,
}

/// A place in a list of permuted blocks, as a data folder or a server keeps it. Its block would
/// foretell later places, so a participant gets only its [`placement`](Self::placement).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    slot: u32,
    stratum: Option<String>,
    place: u32,
    #[serde(flatten)]
    block: Block,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Block {
    block_size: u32,
    /// How many of its places each group is yet to get.
    left: Vec<u32>,
}

impl Place {
    /// Its holder's slot.
    pub const fn slot(&self) -> u32 {
        self.slot
    }

    /// What its holder is told.
    pub fn placement(&self) -> Placement {
        Placement {
            slot: Some(self.slot),
            stratum: self.stratum.clone(),
            place: Some(self.place),
        }
    }
}

impl PermutedBlocks {
    /// Draws the group of the next place of `block`, or of a new block if that is used up or was
    /// made for other groups. Drawing without replacement gives every order of a block the same
    /// chance, and leaves no list of coming places that someone could read.
    fn draw(&self, block: &mut Block, groups: usize, rng: &mut Rng) -> usize {
        let left = |block: &Block| block.left.iter().fold(0, |a: u32, b| a.saturating_add(*b));
        if block.left.len() != groups || left(block) == 0 {
            let index = rng.below(self.block_sizes.len().max(1) as u32) as usize;
            let size = self.block_sizes.get(index).copied().unwrap_or(0);
            *block = Block {
                block_size: size,
                left: vec![(size / groups as u32).max(1); groups],
            };
        }
        let (mut drawn, mut group) = (rng.below(left(block)), 0);
        while drawn >= block.left[group] {
            drawn -= block.left[group];
            group += 1;
        }
        block.left[group] -= 1;
        group
    }
}

fn screens_out(step: &Step) -> bool {
    matches!(&step.kind, StepKind::End(end) if end.outcome == Outcome::ScreenedOut)
}

impl Study {
    /// The next place in the list of `stratum`, after the `earlier` places of all strata, if the
    /// study has permuted blocks. `random` must come from the system's generator.
    ///
    /// Its slot is its group's next, so each group goes down the rows of a Latin square in turn.
    pub fn draw_place(
        &self,
        earlier: &[Place],
        stratum: Option<&str>,
        random: u64,
    ) -> Option<Place> {
        let last = earlier.iter().rfind(|p| p.stratum.as_deref() == stratum);
        let mut block = last.map(|last| last.block.clone()).unwrap_or_default();
        let (blocks, groups) = (self.allocation.as_ref()?, self.groups.len().max(1));
        let first = blocks.draw(&mut block, groups, &mut Rng::new(random)) as u32 + 1;
        let groups = groups as u32;
        let slots = earlier.iter().map(|place| place.slot);
        let latest = slots.filter(|slot| slot % groups == first % groups).max();
        Some(Place {
            slot: latest.map_or(first, |slot| slot.saturating_add(groups)),
            stratum: stratum.map(str::to_owned),
            place: last.map_or(1, |last| last.place.saturating_add(1)),
            block,
        })
    }

    /// The place in the design, from 0, that gives the group and the order. With permuted blocks,
    /// a pilot or a bot whose ID ends in N gets that of place N in a list that the seed makes.
    pub fn place_in_design(&self, participant: &ParticipantId, slot: Option<u32>) -> usize {
        let number = Plan::place(participant, slot);
        let Some(blocks) = self.allocation.as_ref().filter(|_| slot.is_none()) else {
            return number;
        };
        let anyone = "anyone".parse().expect("it is an ID");
        let mut rng = Rng::new(hash_seed(self.seed, &anyone, "blocks", 0));
        let groups = self.groups.len().max(1);
        let (mut block, mut members, mut place) = (Block::default(), vec![0; groups], 0);
        for _ in 0..=number % TRIAL_PLACES {
            let group = blocks.draw(&mut block, groups, &mut rng);
            place = members[group] * groups + group;
            members[group] += 1;
        }
        place
    }

    /// What a pilot or a bot, who takes no slot, has in its place.
    pub(crate) fn trial_placement(&self, id: &ParticipantId, facts: &Facts) -> Placement {
        let place = Plan::place(id, None) % TRIAL_PLACES + 1;
        Placement {
            slot: None,
            stratum: self.stratum(facts),
            place: self.allocation.as_ref().map(|_| place as u32),
        }
    }

    /// The stratifying question, with the index of the step that first asks it.
    pub(crate) fn stratifier(&self) -> Option<(usize, &Question)> {
        let id = self.allocation.as_ref()?.stratify_by.as_ref()?;
        self.steps.iter().enumerate().find_map(|(index, step)| {
            let StepKind::Questionnaire(form) = &step.kind else {
                return None;
            };
            Some((index, form.questions.iter().find(|q| q.id == *id)?))
        })
    }

    /// The answers that each have a list of permuted blocks. Those who give none share another.
    pub fn strata(&self) -> Vec<String> {
        match self.stratifier().map(|(_, question)| &question.kind) {
            Some(QuestionKind::Choice { options, .. }) => options.clone(),
            Some(QuestionKind::Likert { points, .. }) => {
                (1..=*points).map(|point| point.to_string()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The stratum of someone of whom these `facts` are known.
    pub(crate) fn stratum(&self, facts: &Facts) -> Option<String> {
        let answer = match facts.get(&format!("answers.{}", self.stratifier()?.1.id))? {
            Fact::Text(text) => text.clone(),
            Fact::Number(number) => number.to_string(),
            _ => return None,
        };
        self.strata().into_iter().find(|known| *known == answer)
    }

    /// The steps that must be over before a slot can be given: up to the last that can screen
    /// someone out, or the stratifying question.
    pub(crate) fn screening(&self) -> &[Step] {
        let last_end = self.steps.iter().rposition(screens_out);
        let last = last_end.max(self.stratifier().map(|(index, _)| index));
        &self.steps[..last.map_or(0, |last| last + 1)]
    }

    /// Whether one of its steps can screen someone out.
    pub fn screens_out(&self) -> bool {
        self.steps.iter().any(screens_out)
    }

    /// Whether a session begins without its slot, and logs that when it comes.
    pub fn takes_slot_late(&self) -> bool {
        self.allocation.is_some() || !self.screening().is_empty()
    }

    /// How many steps come before the slot, in a study that [takes it late](Self::takes_slot_late).
    /// It also waits for the consent, if all see the same up to there.
    pub fn steps_before_slot(&self) -> Option<usize> {
        self.takes_slot_late().then(|| {
            let mut shared = (self.steps.iter()).take_while(|step| self.needs_slot(step).is_none());
            let consent = shared.position(|step| matches!(step.kind, StepKind::Consent(_)));
            self.screening().len().max(consent.map_or(0, |at| at + 1))
        })
    }

    /// The first stage that someone who began with this `slot` cannot enter before they get one.
    pub(crate) fn slot_stage(&self, id: &ParticipantId, slot: Option<u32>) -> Option<usize> {
        let steps = self.steps_before_slot().filter(|_| slot.is_none())?;
        let mut opening = self.clone();
        opening.steps.truncate(steps);
        Some(Plan::new(&opening, id, Some(1)).stages.len())
    }

    /// Why `step` cannot come before the slot, if it cannot.
    pub(crate) fn needs_slot(&self, step: &Step) -> Option<&'static str> {
        let keys = || self.conditions.iter().map(|c| c.bindings());
        let same_keys = keys().zip(keys().skip(1)).all(|(one, next)| one == next);
        match &step.kind {
            _ if !step.groups.is_empty() => Some("it is only for some groups"),
            _ if step.timed().any(|it| it.content.logs().len() > 1) => {
                Some("its recorded games are given out by slot")
            }
            StepKind::Games(_) if !self.groups.is_empty() => Some("a game belongs to a group"),
            StepKind::Games(games) => (games.order == Order::LatinSquare
                && games.conditions.len() > 1)
                .then_some("its order is a row of a Latin square"),
            StepKind::Instructions(page) | StepKind::Break(page) => {
                (page.show_keys && !same_keys && self.cycle() > 1)
                    .then_some("it shows the keys of a game that is not yet known")
            }
            _ => None,
        }
    }
}
