//! The table of keys.

use fourfive_study::log::Key;

use crate::column::{columns, logged_name};

pub(super) struct KeyRow {
    record: Key,
    action: Option<String>,
    piece_number: Option<u32>,
    paused: bool,
}

impl KeyRow {
    pub(super) fn new(key: &Key, piece_number: Option<u32>, paused: bool) -> Self {
        Self {
            record: key.clone(),
            action: key.action.and_then(logged_name),
            piece_number,
            paused,
        }
    }
}

columns!(COLUMNS of row: KeyRow {
    /// When the key was applied, on the game's clock.
    t_us: Integer "us" = row.record.t_us;
    /// When the key moved, on the game's clock. Use this for response times.
    event_us: Integer "us" = row.record.event_us;
    /// The clock from which the key's `event_us` comes.
    clock: Text = &row.record.clock;
    /// The W3C code of the physical key, such as `ArrowLeft`. For a finger it is `TouchButton` or
    /// `TouchGesture` and the action, such as `TouchGestureLeft`.
    key: Text = &row.record.key;
    /// The key was pressed, not released.
    down: Boolean = row.record.down;
    /// The action that the key is bound to. Empty if there is none, and in Gomoku.
    action: Text = row.action.as_ref();
    /// The piece in play, as numbered in the table of pieces. Empty between pieces.
    piece_number: Integer = row.piece_number;
    /// The game was paused, so a press did nothing.
    paused: Boolean = row.paused;
});
