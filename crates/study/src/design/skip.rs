//! Which stages of a plan are passed over.

use serde::{Deserialize, Serialize};

use super::{Facts, Plan};

/// Why a stage is passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Skip {
    /// The `when` of its step is false.
    When,
    /// The play time of its step is used up.
    TimeUp,
    /// The days of its visit have passed.
    Missed,
}

impl Plan {
    /// Why `stage` is passed over by a session that comes to it at `t_us`, if it is. A live session,
    /// a resumed one and the check of a log all ask here.
    pub fn skip(&self, stage: usize, facts: &Facts, _t_us: u64) -> Option<Skip> {
        self.stages.get(stage)?;
        if facts.visits.passes_over(|| self.visit_of(stage)) {
            return Some(Skip::Missed);
        }
        let is_ruled_out = facts.is_ruled_out(stage) || self.ruled_out_at(stage, facts).is_some();
        is_ruled_out
            .then_some(Skip::When)
            .or_else(|| self.time_is_up(stage, facts).then_some(Skip::TimeUp))
    }
}
