//! A key that acts again and again while it is held. The platform's events have no auto-repeat.

use std::time::Duration;

use crate::platform::Event;

const DELAY: Duration = Duration::from_millis(350);
const EVERY: Duration = Duration::from_millis(70);

/// The key's code, and when it is next due.
#[derive(Default)]
pub(super) struct Repeat(Option<(String, Duration)>);

impl Repeat {
    pub(super) fn start(&mut self, code: &str, now: Duration) {
        self.0 = Some((code.to_owned(), now + DELAY));
    }

    /// Any other press or release ends it, and so does a change of focus.
    pub(super) fn notice(&mut self, event: &Event) {
        if matches!(event, Event::Key(_) | Event::Focus { .. }) {
            self.0 = None;
        }
    }

    /// The key, if it is to act again at `now`.
    pub(super) fn take_due(&mut self, now: Duration) -> Option<String> {
        let (code, due) = self.0.as_mut().filter(|(_, due)| *due <= now)?;
        *due = now + EVERY;
        Some(code.clone())
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.0.as_ref().map(|(_, due)| *due)
    }
}
