//! What a slot that comes after a session's start does to its header and its plan.

use super::{PlanEntry, SessionHeader, SessionRecord, SlotRecord};
use crate::{Placement, Plan, PlannedGame, Study};

impl SessionHeader {
    /// Takes a later record of its session. A `slot` record fills in the slot, group and plan.
    pub fn follow(&mut self, record: &SessionRecord) {
        if let SessionRecord::Slot(given) = record {
            self.slot = given.placement.slot;
            self.group.clone_from(&given.group);
            self.plan.clone_from(&given.plan);
        }
    }
}

impl Plan {
    /// Its group and its games as a log lists them. While the slot is yet to come at `slot_stage`,
    /// only the games before that are known.
    pub(crate) fn logged(&self, slot_stage: Option<usize>) -> (Option<String>, Vec<PlanEntry>) {
        let entry = |game: &PlannedGame| PlanEntry {
            game: game.number,
            condition: game.condition.name.clone(),
            practice: game.practice,
            seed: game.seed,
        };
        let unknown = slot_stage.map_or(0, |stage| self.games(stage).count());
        let known = self.games(0).take(self.games(0).count() - unknown);
        let group = self.group.clone().filter(|_| slot_stage.is_none());
        (group, known.map(entry).collect())
    }
}

impl SlotRecord {
    /// The plan that it brings, if the session with this `header` could have been given it.
    pub(super) fn check(&self, study: &Study, header: &SessionHeader) -> Result<Plan, String> {
        let Placement {
            slot,
            stratum,
            place,
        } = &self.placement;
        let plan = Plan::new(study, &header.participant, *slot);
        let (group, games) = plan.logged(None);
        // After a crash the question may be answered anew, and the first stratum stands.
        let is_known = |stratum: &String| study.strata().contains(stratum);
        super::check::as_planned([
            ("slot", slot.is_some() == header.allocation.is_some()),
            ("stratum", stratum.as_ref().is_none_or(is_known)),
            ("place", place.is_some() == study.allocation.is_some()),
            ("group", self.group == group),
            ("plan", self.plan == games),
        ])?;
        Ok(plan)
    }
}
