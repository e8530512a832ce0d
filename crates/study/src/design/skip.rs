//! Which stages of a plan are passed over.

use super::{Facts, Plan, Skip};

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
