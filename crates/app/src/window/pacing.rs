//! What a Wayland compositor tells a window by when it lets it draw.
//!
//! Nothing says that the window is minimised, on another workspace or behind a locked screen: the
//! compositor only stops asking for frames, and eframe then runs the app without drawing. The wait
//! for the display also comes before a frame there, where other systems have it at the end.

use std::time::Duration;

/// The runs without drawing, a quarter of a second apart, after which a window that still has the
/// keyboard is out of sight. A single one may be a busy compositor's hiccup.
const MISSES_WITH_KEYBOARD: u8 = 2;

#[derive(Default)]
pub(super) struct Pacing {
    pub(super) focused: bool,
    /// When the next frame is wanted.
    due: Option<Duration>,
    /// Since when the event loop has slept on a frame that is due.
    waiting: Option<Duration>,
    drawing: bool,
    /// The runs of the app since the last one that was drawn.
    misses: u8,
    hidden: bool,
}

impl Pacing {
    pub(super) fn want_frame(&mut self, at: Duration) {
        self.due = Some(self.due.map_or(at, |due| due.min(at)));
    }

    /// Notes that the event loop has nothing more to do.
    pub(super) fn sleep(&mut self, now: Duration) {
        if self.due.is_some_and(|due| due <= now) {
            self.waiting.get_or_insert(now);
        }
    }

    /// Returns the time from which the frame counts. Time out of sight is no slow frame.
    pub(super) fn begin_frame(&mut self, now: Duration) -> Duration {
        (self.due, self.drawing) = (None, true);
        self.waiting.take().filter(|_| !self.hidden).unwrap_or(now)
    }

    pub(super) fn end_frame(&mut self) {
        self.drawing = false;
    }

    /// Notes a run of the app. If that changes whether the window is hidden, returns whether it is.
    pub(super) fn run(&mut self) -> Option<bool> {
        self.misses = if self.drawing {
            0
        } else {
            self.misses.saturating_add(1)
        };
        let enough = if self.focused && !self.hidden {
            MISSES_WITH_KEYBOARD
        } else {
            1
        };
        let hidden = self.misses >= enough;
        (std::mem::replace(&mut self.hidden, hidden) != hidden).then_some(hidden)
    }

    /// Whether only a further request for a frame will tell if the window can be seen.
    pub(super) fn is_in_doubt(&self) -> bool {
        self.misses > 0 && !self.hidden
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }

    /// Draws a frame. Returns when it counts from, and what the app hears in it.
    fn draw(pacing: &mut Pacing, now: u64) -> (Duration, Option<bool>) {
        let frame = (pacing.begin_frame(ms(now)), pacing.run());
        pacing.end_frame();
        frame
    }

    #[test]
    fn a_minimised_window_is_hidden_from_its_first_missed_frame_until_it_draws_again() {
        let mut pacing = Pacing::default();
        pacing.want_frame(ms(10));
        pacing.sleep(ms(10));
        assert_eq!([pacing.run(), pacing.run()], [Some(true), None]);
        assert_eq!(draw(&mut pacing, 9000), (ms(9000), Some(false)));
    }

    #[test]
    fn with_the_keyboard_one_late_frame_is_slow_and_two_are_out_of_sight() {
        let mut pacing = Pacing {
            focused: true,
            ..Pacing::default()
        };
        pacing.want_frame(ms(10));
        pacing.sleep(ms(10));
        assert_eq!((pacing.run(), pacing.is_in_doubt()), (None, true));
        assert_eq!(draw(&mut pacing, 300), (ms(10), None));
        assert_eq!([pacing.run(), pacing.run()], [None, Some(true)]);
    }

    #[test]
    fn the_time_before_a_frame_is_due_is_no_wait_for_the_display() {
        let mut pacing = Pacing::default();
        pacing.want_frame(ms(1000));
        pacing.sleep(ms(10));
        assert_eq!(draw(&mut pacing, 1000).0, ms(1000));
    }
}
