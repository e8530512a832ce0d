//! Counts the sideways steps that held keys make, which a log does not record.

use std::time::Duration;

use fourfive_blocks::{Action, Input, Placement, Turn};
use fourfive_study::{
    BlocksPlay,
    log::{Header, Key, ScriptRecord},
};

/// A second copy of the game. A replay shows the piece only after each key; this one can also be
/// looked at just before.
pub(super) struct KeyRepeats {
    play: BlocksPlay,
    seen: Option<Placement>,
}

impl KeyRepeats {
    /// `None` if keys do not repeat under the game's rules.
    pub(super) fn new(header: &Header) -> Option<Self> {
        let blocks = header.blocks().filter(|blocks| blocks.rules.key_repeat)?;
        let play = BlocksPlay::copy_of(blocks, header.seed).ok()?;
        Some(Self { play, seen: None })
    }

    pub(super) fn supply(&mut self, result: &ScriptRecord) {
        self.play.supply(result);
    }

    /// The copy keeps a schedule of garbage by itself, but has no opponent.
    pub(super) fn receive(&mut self, rows: u32, t_us: u64) {
        let game = self.play.game_mut();
        if game.rules().garbage_rows == 0 {
            game.receive(rows, Duration::from_micros(t_us));
        }
    }

    pub(super) const fn enter(&mut self, spawn: Placement) {
        self.seen = Some(spawn);
    }

    /// The steps since the last key, and those that this key makes besides a press's own one.
    pub(super) fn key(&mut self, key: &Key, action: Action) -> i64 {
        let at = Duration::from_micros(key.t_us);
        self.play.game_mut().advance(at);
        self.play.game_mut().take_events();
        let before = self
            .play
            .game()
            .falling()
            .map_or(0, |now| self.steps_to(now));
        if let Some(turned) = self.turned(action).filter(|_| key.down) {
            // A kick is no step, but a held key may push the piece on at once.
            self.seen = Some(turned);
        }
        self.play.game_mut().apply(
            Input {
                action,
                down: key.down,
            },
            at,
        );
        let same_piece = self.play.game_mut().take_events().is_empty();
        let now = self.play.game().falling().filter(|_| same_piece);
        let with_key = now.map_or(0, |now| self.steps_to(now));
        let pressed = key.down && matches!(action, Action::Left | Action::Right);
        before + (with_key - i64::from(pressed)).max(0)
    }

    fn turned(&self, action: Action) -> Option<Placement> {
        let turn = match action {
            Action::RotateClockwise => Turn::Clockwise,
            Action::RotateAnticlockwise => Turn::Anticlockwise,
            Action::RotateHalf => Turn::Half,
            _ => return None,
        };
        self.play
            .game()
            .falling()?
            .turned(self.play.game().board(), turn)
    }

    /// The steps since the piece was last seen. Between two keys it moves one way only.
    pub(super) fn steps_to(&mut self, now: Placement) -> i64 {
        self.seen.replace(now).map_or(0, |seen| {
            seen.cells()[0].x.abs_diff(now.cells()[0].x).into()
        })
    }
}
