//! Which stages of a plan each `when` rules over.

use std::{collections::BTreeMap, ops::Range};

use super::{Factor, Step, Study};

/// What a plan needs in order to branch, besides its stages.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Branches {
    pub(crate) guards: Vec<Guard>,
    /// The game that a stage comes before or after, for each stage that is around one.
    pub(super) around: BTreeMap<usize, u32>,
    pub(super) factors: Vec<Factor>,
}

/// The `when` of a step. It is worked out once, at the first of the step's stages.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Guard {
    pub(crate) stages: Range<usize>,
    pub(crate) when: String,
    pub(super) about: Option<u32>,
}

impl Branches {
    pub(super) fn new(study: &Study) -> Self {
        Self {
            factors: study.factors.clone(),
            ..Self::default()
        }
    }

    /// Notes that `step` has been laid out as `stages`.
    pub(super) fn add(&mut self, step: &Step, stages: Range<usize>, about: Option<u32>) {
        if let Some(game) = about {
            self.around
                .extend(stages.clone().map(|stage| (stage, game)));
        }
        if let Some(when) = step.when.clone().filter(|_| !stages.is_empty()) {
            self.guards.push(Guard {
                stages,
                when,
                about,
            });
        }
    }
}
