//! Which visits a participant came to, and which is due. Days are calendar days where they are.

use jiff::{Timestamp, ZonedDateTime};
use serde::{Deserialize, Serialize};

use super::{SessionRecord, clock::parse};
use crate::{Plan, PlannedVisit, Stage};

pub(crate) const DAY_S: i64 = 86_400;
/// For this long after its last day, a visit that was begun can still be finished.
const GRACE_S: i64 = 4 * 3600;

/// What became of a visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum VisitState {
    /// It is under way.
    Begun,
    /// It was sat to its end.
    Ended,
    /// It was begun, and its days passed before it ended.
    Unfinished,
    /// Its days passed before it was begun.
    Missed,
}

/// A visit has come to a new state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VisitRecord {
    /// On the session's clock.
    pub t_us: u64,
    /// Where the session goes on.
    pub stage: usize,
    /// The visit's name.
    pub visit: String,
    /// Its place among the study's visits, from 1.
    pub number: usize,
    /// What became of it.
    pub state: VisitState,
    /// The local date and time.
    pub at: String,
}

/// A session's `visit` records. It is empty unless the study has visits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Attendance(Vec<VisitRecord>);

/// Where a participant stands today, also with the visits that their log has yet to call missed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outlook {
    /// How many visits they sat to the end.
    pub done: usize,
    /// The names of those that they missed or left unfinished.
    pub missed: Vec<String>,
    /// Whether a visit can be begun or finished today.
    pub due: bool,
    /// Whether a visit is still to come.
    pub awaited: bool,
    /// What comes next, in words.
    pub next: String,
}

fn local_seconds(wall: &ZonedDateTime) -> i64 {
    wall.timestamp().as_second() + i64::from(wall.offset().seconds())
}

/// The local date in days since 1970, and the seconds since its midnight.
pub(crate) fn day_and_time(wall: &ZonedDateTime) -> (i64, i64) {
    let seconds = local_seconds(wall);
    (seconds.div_euclid(DAY_S), seconds.rem_euclid(DAY_S))
}

/// As in ISO 8601, which no language reads in two ways.
pub(crate) fn date(day: i64) -> String {
    let midnight = Timestamp::from_second(day * DAY_S).unwrap_or_default();
    midnight.strftime("%Y-%m-%d").to_string()
}

impl Attendance {
    /// Takes a session's next record.
    pub fn follow(&mut self, record: &SessionRecord) {
        if let SessionRecord::Visit(record) = record {
            self.0.push(record.clone());
        }
    }

    /// How many visits have been begun or missed.
    pub fn reached(&self) -> usize {
        self.0.last().map_or(0, |record| record.number)
    }

    /// What the log says of the visit with this index.
    pub fn state(&self, index: usize) -> Option<VisitState> {
        let mut own = self.0.iter().filter(|record| record.number == index + 1);
        own.next_back().map(|record| record.state)
    }

    /// Whether the visit with this index was missed or left unfinished.
    pub(crate) fn passes_over(&self, index: impl FnOnce() -> usize) -> bool {
        use VisitState::{Missed, Unfinished};
        self.is_past_first() && matches!(self.state(index()), Some(Missed | Unfinished))
    }

    /// How many visits came to `state`.
    pub fn count(&self, state: VisitState) -> usize {
        self.0.iter().filter(|record| record.state == state).count()
    }

    /// The record that began the visit that is under way.
    pub fn open(&self) -> Option<&VisitRecord> {
        self.0.last().filter(|last| last.state == VisitState::Begun)
    }

    /// The name of the visit that was ended last, until another is begun or missed.
    pub fn just_ended(&self) -> Option<&str> {
        let last = self.0.last().filter(|last| last.state == VisitState::Ended);
        last.map(|record| record.visit.as_str())
    }

    /// Whether the first visit is over.
    pub fn is_past_first(&self) -> bool {
        self.0.len() > 1
    }

    /// Whether one visit is over, and no other has been begun.
    pub fn is_between_visits(&self) -> bool {
        self.is_past_first() && self.open().is_none()
    }

    /// The first and the last day of `visit`, in days since 1970.
    pub(crate) fn window(&self, visit: &PlannedVisit) -> Option<(i64, i64)> {
        let day = |record: &VisitRecord| Some(day_and_time(&parse(&record.at)?).0);
        // A clock that is set back during the first visit brings no other nearer.
        let zero = day(self.0.first()?)?.max(day(self.0.get(1)?)?);
        Some((zero + visit.days.start(), zero + visit.days.end()))
    }

    /// Whether it is too late to finish `visit`. The first has no limit.
    pub(crate) fn has_lapsed(&self, visit: &PlannedVisit, now: &ZonedDateTime) -> bool {
        let day = (local_seconds(now) - GRACE_S).div_euclid(DAY_S);
        visit.index > 0 && self.window(visit).is_some_and(|(_, last)| day > last)
    }

    /// Refuses a record that is out of turn, or on the wrong day. A `pilot` need not wait.
    pub fn check(
        &self,
        record: &VisitRecord,
        visits: &[PlannedVisit],
        pilot: bool,
    ) -> Result<(), String> {
        let VisitRecord { number, state, .. } = *record;
        let visit = number.checked_sub(1).and_then(|index| visits.get(index));
        let visit = visit.filter(|visit| visit.name == record.visit);
        let visit = visit.ok_or_else(|| format!("the study has no such visit {number}"))?;
        let at = parse(&record.at).ok_or("a visit's record has no time of day")?;
        let (today, window) = (day_and_time(&at).0, self.window(visit));
        let is_open = self.open().is_some() && number == self.reached();
        let is_next = self.open().is_none() && number == self.reached() + 1;
        let is_due = window.is_none_or(|(first, last)| pilot || (first..=last).contains(&today));
        let (allowed, verb) = match state {
            VisitState::Begun => (is_next && is_due, "begun"),
            VisitState::Ended => (is_open, "ended"),
            VisitState::Unfinished => (is_open && self.has_lapsed(visit, &at), "given up"),
            VisitState::Missed => {
                let is_over = window.is_some_and(|(_, last)| today > last);
                (is_next && is_over, "missed")
            }
        };
        let (name, day) = (&visit.name, date(today));
        (allowed.then_some(())).ok_or_else(|| format!("the visit {name} cannot be {verb} on {day}"))
    }

    /// Refuses a stage outside the visit that is under way, and a visit that ends in its middle.
    pub(super) fn check_stage(&self, record: &SessionRecord, plan: &Plan) -> Result<(), String> {
        let stage = match *record {
            // Its words follow the end of its visit.
            SessionRecord::Screen { stage, .. }
                if matches!(plan.stages.get(stage), Some(Stage::End(_))) =>
            {
                return Ok(());
            }
            SessionRecord::Screen { stage, .. }
            | SessionRecord::GameStart { stage, .. }
            | SessionRecord::Answer { stage, .. } => stage,
            SessionRecord::Visit(VisitRecord {
                stage,
                state: VisitState::Ended,
                ..
            }) => match plan.stages.get(stage) {
                Some(Stage::End(_)) => stage,
                Some(Stage::Visit(_)) | None => stage.saturating_sub(1),
                Some(_) => return Err(format!("no visit ends at stage {stage}")),
            },
            _ => return Ok(()),
        };
        let (index, open) = (plan.visit_of(stage), self.open());
        if index == open.map_or(0, |open| open.number - 1) && !self.is_between_visits() {
            return Ok(());
        }
        Err(format!("the visit of stage {stage} is not under way"))
    }

    /// How things stand at `now`, in the time zone of the last record. Nothing more is asked of a
    /// session that is `over`.
    pub fn outlook(&self, visits: &[PlannedVisit], now: Timestamp, over: bool) -> Outlook {
        let mut outlook = Outlook {
            done: self.count(VisitState::Ended),
            next: "No visit is left".to_owned(),
            ..Outlook::default()
        };
        let last = self.0.last().and_then(|record| parse(&record.at));
        let zone = last.map_or(jiff::tz::TimeZone::UTC, |at| at.offset().to_time_zone());
        let now = ZonedDateTime::new(now, zone);
        let today = day_and_time(&now).0;
        for visit in visits {
            let name = &visit.name;
            let (due, next) = match (self.state(visit.index), self.window(visit)) {
                (Some(VisitState::Ended), _) => continue,
                (None | Some(VisitState::Begun), _) if over => break,
                (None, None) => (true, format!("{name} is under way")),
                (Some(VisitState::Begun), _) if !self.has_lapsed(visit, &now) => {
                    (true, format!("{name} is under way"))
                }
                (None, Some((first, _))) if today < first => {
                    (false, format!("{name} is due from {}", date(first)))
                }
                (None, Some((_, last))) if today <= last => {
                    (true, format!("{name} is due now, until {}", date(last)))
                }
                _ => {
                    outlook.missed.push(name.clone());
                    continue;
                }
            };
            (outlook.due, outlook.awaited, outlook.next) = (due, true, next);
            break;
        }
        outlook
    }
}
