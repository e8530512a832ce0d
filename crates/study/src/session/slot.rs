//! A slot that comes late: the session asks, its host answers, and a record logs it.

use super::{EventKind, Moment, Phase, Session};
use crate::{
    Placement, Plan,
    log::{LogFile, SessionRecord, SlotRecord},
};

impl Session {
    pub(super) fn lacks_slot_at(&self, stage: usize) -> bool {
        self.slot_stage.is_some_and(|first| stage >= first)
    }

    /// Stops until [`give_slot`](Self::give_slot). Pilots and bots have nobody to wait for.
    pub(super) fn await_slot(&mut self, resumed: bool, moment: &Moment) {
        self.stage = self.slot_stage.unwrap_or(self.stage);
        self.phase = Phase::AwaitingSlot { resumed };
        self.emit(EventKind::Checkpoint(LogFile::Session));
        if self.enrolment.allocation.is_none() {
            let id = &self.enrolment.participant;
            let placement = self.study.trial_placement(id, &self.facts);
            self.give_slot(placement, moment);
        }
    }

    /// The answer that chooses the participant's list of permuted blocks, if one does.
    pub fn stratum(&self) -> Option<String> {
        self.study.stratum(&self.facts)
    }

    /// Answers [`Screen::AwaitingSlot`](crate::Screen::AwaitingSlot). A session that is interrupted
    /// before this is stored asks again, so a host must give one ID the same each time.
    pub fn give_slot(&mut self, placement: Placement, moment: &Moment) {
        self.catch_up(moment);
        let Phase::AwaitingSlot { resumed } = self.phase else {
            return;
        };
        (self.slot_stage, self.enrolment.slot) = (None, placement.slot);
        self.plan = Plan::new(&self.study, &self.enrolment.participant, placement.slot);
        let (group, plan) = self.plan.logged(None);
        self.write(|t_us| {
            SessionRecord::Slot(Box::new(SlotRecord {
                t_us,
                placement,
                group,
                plan,
            }))
        });
        match resumed {
            true => self.return_to(self.stage, moment),
            false => self.enter(self.stage, moment),
        }
    }
}
