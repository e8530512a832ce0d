//! What the tables say of a session's visits.

use fourfive_study::{
    Plan, Study,
    log::{Attendance, SessionRecord, VisitState},
};

/// Follows a session's log for its visits, and for the time between them.
#[derive(Default)]
pub(super) struct Visits {
    pub(super) attendance: Attendance,
    /// The time between visits so far.
    pub(super) away_us: u64,
    /// When the participant went, unless they are at a visit.
    left_us: Option<u64>,
    /// The time of the last record, and of the one before the last resumption.
    last_us: u64,
    stopped_us: u64,
    plan: Option<(Plan, Vec<String>)>,
}

impl Visits {
    pub(super) fn follow(&mut self, record: &SessionRecord, t_us: u64) {
        self.attendance.follow(record);
        match record {
            SessionRecord::Resume { .. } => self.stopped_us = self.last_us,
            SessionRecord::Visit(visit) => match visit.state {
                VisitState::Begun => self.come_back(t_us),
                VisitState::Ended => self.left_us = Some(t_us),
                VisitState::Unfinished => self.left_us = Some(self.stopped_us),
                VisitState::Missed => {}
            },
            SessionRecord::Finish { .. } => self.come_back(t_us),
            _ => {}
        }
        self.last_us = t_us;
    }

    fn come_back(&mut self, t_us: u64) {
        self.away_us += self
            .left_us
            .take()
            .map_or(0, |left| t_us.saturating_sub(left));
    }

    pub(super) fn take_plan(&mut self, study: &Study, plan: &Plan) {
        let names = Vec::from_iter(study.visits().into_iter().map(|visit| visit.name));
        self.plan = (!names.is_empty()).then(|| (plan.clone(), names));
    }

    pub(super) fn of_stage(&self, stage: usize) -> Option<String> {
        let (plan, names) = self.plan.as_ref()?;
        names.get(plan.visit_of(stage)).cloned()
    }

    pub(super) fn of_game(&self, game: Option<u32>) -> Option<String> {
        let (plan, names) = self.plan.as_ref()?;
        names.get(plan.visit_of_game(game?)?).cloned()
    }

    /// How many visits came to `state`, if the study has any.
    pub(super) fn count(&self, state: VisitState) -> Option<usize> {
        self.plan.as_ref().map(|_| self.attendance.count(state))
    }
}
