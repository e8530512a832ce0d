//! A game in a room, as a log that replays both boards.

use std::time::Duration;

use fourfive_blocks::Event;
use fourfive_protocol::{BlocksEnding, Deed, LossCause, Track};
use fourfive_study::log::{Header, OpponentRecord, Recording};

/// Plays both `tracks` again in the order of their times, up to the server's `ending`. Returns the
/// game, and all the events of the player's board.
pub(super) fn record(
    header: Header,
    tracks: &[Track; 2],
    ending: BlocksEnding,
) -> Option<(Recording, Vec<Event>)> {
    let (keys, end) = (
        header.blocks()?.keys.clone(),
        Duration::from_micros(ending.at_us),
    );
    let mut recording = Recording::start(header).ok()?;
    let of = |side: usize| tracks[side].steps().iter().map(move |step| (side, *step));
    let mut steps: Vec<_> = of(0)
        .chain(of(1))
        .filter(|(_, step)| step.at <= end)
        .collect();
    steps.sort_by_key(|(_, step)| step.at);
    for (side, step) in steps {
        recording.advance(step.at);
        match (side, step.deed) {
            (0, Deed::Key(input)) => {
                if let Some(code) = keys.keys(input.action).next() {
                    recording.key(code, input.down, step.at, "room");
                }
            }
            (0, Deed::Take(rows)) => {
                recording.opponent_act(OpponentRecord::Deliver { rows: rows.into() })
            }
            (_, Deed::Key(input)) => recording.opponent_act(OpponentRecord::Key {
                action: input.action,
                down: input.down,
            }),
            (_, Deed::Take(rows)) => {
                recording.opponent_act(OpponentRecord::Receive { rows: rows.into() })
            }
        }
    }
    recording.advance(end);
    match ending.lost {
        _ if ending.cause == LossCause::TopOut => {}
        [true, _] => recording.withdraw(),
        _ => recording.opponent_act(OpponentRecord::Resign),
    }
    let events = recording.take_events();
    Some((recording, events))
}
