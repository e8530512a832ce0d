//! Pairs the keys that the window delivers with the X server's times for them, on our clock.

use std::{collections::VecDeque, time::Duration};

/// The server counts whole milliseconds, in 32 bits that wrap after 49 days.
const TICK_US: i64 = 1000;
/// How much longer than a turn of the event loop a key may take to reach the window.
const LONGEST_DELIVERY: Duration = Duration::from_millis(250);

/// A key going down or coming up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stroke {
    pub(super) code: u32,
    pub(super) down: bool,
}

#[derive(Default)]
pub(super) struct KeyTimes {
    /// A tick of the server's clock, and when it began in microseconds on ours.
    anchor: Option<(u32, i64)>,
    /// What the server has sent and the window has not delivered yet, oldest first.
    waiting: VecDeque<(Stroke, u32)>,
    /// When the event loop's previous and present turns began.
    turns: [Duration; 2],
}

impl KeyTimes {
    /// Takes a reading of the server's clock, made between `asked` and `answered` on ours.
    ///
    /// The link between the clocks moves only as far as a reading proves it wrong. So it follows
    /// drift and sleep, and a slow answer does not disturb it.
    pub(super) fn read_clock(&mut self, tick: u32, asked: Duration, answered: Duration) {
        let (earliest, latest) = (micros(asked) - TICK_US, micros(answered));
        let began = self.start_of(tick).unwrap_or(latest);
        self.anchor = Some((tick, began.clamp(earliest, latest)));
    }

    fn start_of(&self, tick: u32) -> Option<i64> {
        let (known, began) = self.anchor?;
        Some(began + i64::from(tick.wrapping_sub(known).cast_signed()) * TICK_US)
    }

    /// Takes a key that the server sent to our window.
    pub(super) fn note(&mut self, stroke: Stroke, tick: u32) {
        self.waiting.push_back((stroke, tick));
    }

    /// Notes that the event loop begins a turn, in which it delivers all the keys so far.
    pub(super) fn turn(&mut self, now: Duration) {
        self.turns = [self.turns[1], now];
    }

    /// When the `stroke` that the window `received` happened, if the server sent it.
    ///
    /// Both see keys in one order, but an input method may keep some from the window. Those are
    /// known by being overtaken, or by having missed a whole turn, and lend their time to no other.
    pub(super) fn take(&mut self, stroke: Stroke, received: Duration) -> Option<Duration> {
        let oldest = micros(self.turns[0]) - micros(LONGEST_DELIVERY);
        while self.start_of(self.waiting.front()?.1)? < oldest {
            self.waiting.pop_front();
        }
        let place = self.waiting.iter().position(|(sent, _)| *sent == stroke)?;
        let (_, tick) = self.waiting.drain(..=place).next_back()?;
        let middle = u64::try_from(self.start_of(tick)? + TICK_US / 2).ok()?;
        Some(Duration::from_micros(middle).min(received))
    }
}

const fn micros(time: Duration) -> i64 {
    time.as_micros() as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEFT: Stroke = Stroke {
        code: 113,
        down: true,
    };
    const LEFT_UP: Stroke = Stroke {
        down: false,
        ..LEFT
    };
    const SPACE: Stroke = Stroke {
        code: 65,
        down: true,
    };

    const fn ms(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }

    /// The middle of the tick that begins at `millis`.
    fn during(millis: u64) -> Option<Duration> {
        Some(ms(millis) + Duration::from_micros(500))
    }

    /// A server whose clock is 7000 ms ahead of ours, and has sent `strokes`.
    fn sent(strokes: &[(Stroke, u32)]) -> KeyTimes {
        let mut times = KeyTimes::default();
        times.read_clock(7000, ms(0), ms(0));
        for &(stroke, at) in strokes {
            times.note(stroke, 7000 + at);
        }
        times
    }

    #[test]
    fn keys_that_waited_through_a_long_frame_each_get_their_own_time() {
        let mut times = sent(&[(LEFT, 100), (LEFT_UP, 150), (LEFT, 4000)]);
        times.turn(ms(90));
        times.turn(ms(5000));
        let taken = [LEFT, LEFT_UP, LEFT, LEFT].map(|stroke| times.take(stroke, ms(5000)));
        assert_eq!(taken, [during(100), during(150), during(4000), None]);
    }

    #[test]
    fn a_key_that_the_server_did_not_send_gets_no_time_and_disturbs_no_other() {
        let mut times = sent(&[(LEFT, 100)]);
        assert_eq!(times.take(SPACE, ms(110)), None);
        assert_eq!(times.take(LEFT_UP, ms(110)), None);
        assert_eq!(times.take(LEFT, ms(110)), during(100));
    }

    #[test]
    fn a_swallowed_key_lends_its_time_to_no_later_one() {
        let mut overtaken = sent(&[(LEFT, 100), (SPACE, 120), (LEFT, 140)]);
        assert_eq!(overtaken.take(SPACE, ms(150)), during(120));
        assert_eq!(overtaken.take(LEFT, ms(150)), during(140));

        let mut missed = sent(&[(LEFT, 100), (LEFT, 900)]);
        missed.turn(ms(800));
        missed.turn(ms(905));
        assert_eq!(missed.take(LEFT, ms(905)), during(900));
    }

    #[test]
    fn no_key_happens_after_it_was_received() {
        assert_eq!(sent(&[(LEFT, 100)]).take(LEFT, ms(100)), Some(ms(100)));
    }

    #[test]
    fn a_slow_answer_does_not_move_the_clock() {
        let mut times = sent(&[(LEFT, 100)]);
        times.read_clock(7130, ms(105), ms(190));
        assert_eq!(times.take(LEFT, ms(200)), during(100));
    }

    #[test]
    fn times_stay_true_through_drift_and_the_counters_wrap() {
        for parts_per_million in [999_700, 1_000_000, 1_000_300] {
            let tick = |at: Duration| {
                let ticks = at.as_micros() * parts_per_million / 1_000_000_000;
                (u32::MAX - 60_000).wrapping_add(ticks as u32)
            };
            let mut times = KeyTimes::default();
            for key in 1..10_000 {
                let at = Duration::from_micros(key * 371_113);
                let received = at + ms(key % 17);
                times.note(LEFT, tick(at));
                times.read_clock(tick(received), received, received + ms(1) / 10);
                let error = times.take(LEFT, received).unwrap().abs_diff(at);
                assert!(error <= ms(3) / 2, "key {key} is off by {error:?}");
            }
        }
    }
}
