//! The time of day of what a session's log records.

use jiff::{SignedDuration, Timestamp, ZonedDateTime, fmt::temporal::Pieces, tz::TimeZone};

use super::{SessionHeader, SessionRecord};

/// Turns a session's `t_us` into real time, from the start or the resumption that came last.
#[derive(Clone, Debug)]
pub struct SessionClock {
    began: Option<Timestamp>,
    /// The last `started`, and its `t_us`.
    anchor: (Option<ZonedDateTime>, u64),
    /// The length of the interruptions that the log's own clock leaves out.
    uncounted_us: u64,
}

impl SessionClock {
    /// The clock at a session's first record.
    pub fn new(header: &SessionHeader) -> Self {
        let began = parse(&header.started);
        Self {
            began: began.as_ref().map(ZonedDateTime::timestamp),
            anchor: (began, header.t_us),
            uncounted_us: 0,
        }
    }

    /// Takes the next record.
    pub fn follow(&mut self, record: &SessionRecord) {
        if let SessionRecord::Resume { t_us, started, .. } = record {
            self.anchor = (parse(started), *t_us);
            let real = self.began.zip(self.instant(*t_us));
            let real = real.map_or(0, |(began, now)| now.duration_since(began).as_micros());
            let missing = u64::try_from(real - i128::from(*t_us)).unwrap_or(0);
            self.uncounted_us = self.uncounted_us.max(missing);
        }
    }

    /// The real time from the session's start to `t_us`, with every interruption.
    pub const fn elapsed_us(&self, t_us: u64) -> u64 {
        t_us.saturating_add(self.uncounted_us)
    }

    /// The local date and time at `t_us`, written as a log's `started` is.
    pub fn wall(&self, t_us: u64) -> Option<String> {
        self.local(t_us).as_ref().map(rfc_3339)
    }

    pub(super) fn instant(&self, t_us: u64) -> Option<Timestamp> {
        Some(self.local(t_us)?.timestamp())
    }

    /// What the log's clock would show at `now`, had it run on.
    pub(crate) fn t_us_at(&self, now: Timestamp) -> Option<u64> {
        let since = now.duration_since(self.began?).as_micros();
        u64::try_from(since).ok()
    }

    fn local(&self, t_us: u64) -> Option<ZonedDateTime> {
        let (wall, from_us) = &self.anchor;
        let since = SignedDuration::from_micros(t_us as i64 - *from_us as i64);
        wall.as_ref()?.checked_add(since).ok()
    }
}

pub(crate) fn rfc_3339(wall: &ZonedDateTime) -> String {
    wall.strftime("%Y-%m-%dT%H:%M:%S%.3f%:z").to_string()
}

pub(super) fn parse(text: &str) -> Option<ZonedDateTime> {
    let offset = Pieces::parse(text).ok()?.to_numeric_offset()?;
    let instant: Timestamp = text.parse().ok()?;
    Some(ZonedDateTime::new(instant, TimeZone::fixed(offset)))
}
