//! How a session ends a visit, waits for the next, and passes over one that was missed.

use jiff::{SignedDuration, ZonedDateTime};

use super::{EventKind, Moment, Phase, Session, stages::VERSION};
use crate::{
    Outcome, Page, PlannedVisit, Stage, Text, Texts, Wait,
    log::{
        Attendance, DAY_S, LogFile, SessionRecord, VisitRecord, VisitState, date, day_and_time,
        rfc_3339,
    },
};

/// What a participant is told between two visits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NextVisit {
    /// Its first and last day, in days since 1970. It has none if the visit before was left open
    /// until too late: what is due is then settled on resuming, by a clock that can be trusted.
    window: Option<(i64, i64)>,
    pilot: bool,
}

impl NextVisit {
    /// When it is, in the study's words.
    pub fn words(&self, texts: &Texts) -> String {
        let Some((first, last)) = self.window else {
            return texts.get(Text::VisitLapsed).to_owned();
        };
        let when = match first == last {
            true => Text::VisitOn,
            false => Text::VisitBetween,
        };
        let mut words =
            (texts.get(when).replace("{date}", &date(first))).replace("{last_date}", &date(last));
        if self.pilot {
            words = format!("{words} {}", texts.get(Text::VisitPilot));
        }
        words
    }

    /// Whether the session would go on if it were resumed `now`.
    pub fn is_due(&self, now: &ZonedDateTime) -> bool {
        self.pilot || (self.window).is_none_or(|(first, _)| day_and_time(now).0 >= first)
    }
}

impl Session {
    fn attendance(&self) -> &Attendance {
        &self.facts.visits
    }

    fn write_visit(&mut self, index: usize, state: VisitState, stage: usize, moment: &Moment) {
        let visit = self.study.visits().swap_remove(index).name;
        self.write(|t_us| {
            SessionRecord::Visit(VisitRecord {
                t_us,
                stage,
                visit,
                number: index + 1,
                state,
                at: rfc_3339(&moment.wall),
            })
        });
    }

    /// Comes first when a session begins or resumes at `stage`.
    pub(super) fn arrive(&mut self, stage: usize, moment: &Moment) {
        if self.attendance().reached() == 0 && !self.study.visits().is_empty() {
            self.write_visit(0, VisitState::Begun, stage, moment);
        } else if self.has_lapsed(stage, moment) {
            let index = self.plan.visit_of(stage);
            self.write_visit(index, VisitState::Unfinished, stage, moment);
        }
    }

    /// Whether `stage` is part of the visit that is under way, and its time is over.
    fn has_lapsed(&self, stage: usize, moment: &Moment) -> bool {
        let Some(open) = self.attendance().open() else {
            return false;
        };
        let visit = self.plan.visit_at(stage);
        let visit = visit.filter(|visit| visit.index + 1 == open.number);
        !self.enrolment.pilot
            && stage < self.plan.stages.len()
            && visit.is_some_and(|visit| self.attendance().has_lapsed(visit, &moment.wall))
    }

    /// Stops a session that was left open, so that one day's answers do not pass for another's.
    pub(super) fn stop_if_lapsed(&mut self, moment: &Moment) {
        let is_over = matches!(self.phase, Phase::Closed(_) | Phase::BetweenVisits(_));
        if self.watch.is_some() && !is_over && self.has_lapsed(self.stage, moment) {
            self.hold(None);
        }
    }

    /// Ends the visit that is under way, if one is, and says whether one was.
    fn end_visit(&mut self, moment: &Moment) -> bool {
        let open = self.attendance().open().map(|open| open.number - 1);
        if let Some(index) = open {
            self.write_visit(index, VisitState::Ended, self.stage, moment);
        }
        open.is_some()
    }

    /// The visit whose stage the session stands at, if it has been neither begun nor missed.
    fn coming_visit(&self) -> Option<&PlannedVisit> {
        match self.planned()? {
            Stage::Visit(visit) if visit.index >= self.attendance().reached() => Some(visit),
            _ => None,
        }
    }

    /// Called on entering a stage. Returns false if that stage is to be shown now.
    pub(super) fn stops_at_visit(&mut self, moment: &Moment) -> bool {
        let is_whole =
            |stage: &Stage| matches!(stage, Stage::End(end) if end.outcome == Outcome::Completed);
        if self.planned().is_none_or(is_whole) {
            self.end_visit(moment);
        }
        let Some(visit) = self.coming_visit().cloned() else {
            return false;
        };
        if self.end_visit(moment) {
            return self.hold_for_visit();
        }
        let (today, window) = (
            day_and_time(&moment.wall).0,
            self.attendance().window(&visit),
        );
        match window.filter(|_| !self.enrolment.pilot) {
            Some((first, _)) if today < first => self.say_when(window),
            Some((_, last)) if today > last => {
                self.write_visit(visit.index, VisitState::Missed, self.stage, moment);
                self.enter(self.stage, moment);
            }
            _ => {
                self.write_visit(visit.index, VisitState::Begun, self.stage, moment);
                return false;
            }
        }
        true
    }

    /// Shows one who has come early a page, on which they can also withdraw.
    fn say_when(&mut self, window: Option<(i64, i64)>) {
        let (texts, pilot) = (&self.study.texts, false);
        let page = Page {
            title: texts.get(Text::VisitEarlyTitle).to_owned(),
            text: NextVisit { window, pilot }.words(texts),
            ..Page::default()
        };
        let keys = Vec::new();
        self.phase = Phase::Returning(Wait { page, keys });
        self.emit(EventKind::Checkpoint(LogFile::Session));
    }

    /// Ends this sitting if the session stands before a visit, and says whether it does.
    pub(super) fn hold_for_visit(&mut self) -> bool {
        let window = self.coming_visit().map(|v| self.attendance().window(v));
        window.map(|window| self.hold(window)).is_some()
    }

    fn hold(&mut self, window: Option<(i64, i64)>) {
        let pilot = self.enrolment.pilot;
        (self.phase, self.confirming) = (Phase::BetweenVisits(NextVisit { window, pilot }), false);
        self.emit(EventKind::Checkpoint(LogFile::Session));
    }

    /// Whether it has ended a visit, and not begun the next.
    pub(super) fn is_between_visits(&self) -> bool {
        self.attendance().is_between_visits()
    }

    /// For a simulated clock: comes back at noon on the next visit's first day, unless that has
    /// come. The steady clock stands still meanwhile, as that of a sleeping computer does.
    pub(crate) fn sleep_until(&mut self, next: NextVisit, moment: &mut Moment) {
        let (today, time) = day_and_time(&moment.wall);
        if let Some((first, _)) = next.window.filter(|(first, _)| today < *first) {
            let seconds = (first - today) * DAY_S + DAY_S / 2 - time;
            moment.wall = (moment.wall).saturating_add(SignedDuration::from_secs(seconds));
            self.origin_us -= seconds * 1_000_000;
        }
        self.catch_up(moment);
        self.write(|t_us| SessionRecord::Resume {
            t_us,
            started: rfc_3339(&moment.wall),
            version: VERSION.to_owned(),
        });
        self.arrive(self.stage, moment);
        self.enter(self.stage, moment);
    }
}
