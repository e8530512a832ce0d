//! The game's sound effects: a few soft notes each, in the key of the music.

use crate::Clip;
use crate::synth::{self, Timbre};

/// Something in a game that makes a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// A piece moves sideways.
    Move,
    /// A piece turns.
    Turn,
    /// A piece is put on hold.
    Hold,
    /// A piece locks.
    Lock,
    /// A piece is dropped to the bottom.
    HardDrop,
    /// This many rows are cleared, 1 to 4.
    Clear(u8),
    /// A piece locks with a spin.
    Spin,
    /// A clear follows so many others directly, 1 to 8. Each sounds a step higher.
    Combo(u8),
    /// Garbage comes to wait.
    Incoming,
    /// Garbage rises.
    Garbage,
    /// The level rises.
    LevelUp,
    /// The stack tops out, or a player of Gomoku resigns or runs out of time.
    GameOver,
    /// A goal was reached, or the time is up.
    Finish,
    /// A stone meets the board.
    Stone,
}

const TICK: Timbre = Timbre {
    harmonics: &[1.0, 0.15],
    decay: 0.012,
    attack: 0.002,
    release: 0.02,
};

/// Its overtones carry it on speakers too small for the fundamental.
const KNOCK: Timbre = Timbre {
    harmonics: &[1.0, 0.7, 0.45, 0.25, 0.1],
    decay: 0.04,
    attack: 0.002,
    release: 0.06,
};

const CLACK: Timbre = Timbre {
    harmonics: &[1.0, 0.5, 0.25],
    decay: 0.014,
    attack: 0.002,
    release: 0.04,
};

const CHIME: Timbre = Timbre {
    harmonics: &[1.0, 0.2, 0.0, 0.08],
    decay: 0.16,
    attack: 0.004,
    release: 0.25,
};

/// The pentatonic scale of the music's key.
const COMBO: [u8; 8] = [72, 74, 76, 79, 81, 84, 86, 88];

impl Effect {
    pub(crate) fn render(self) -> Clip {
        // The timbre, MIDI pitches, the seconds between them and the loudest sample. What is heard
        // several times a second is the quietest.
        let (timbre, pitches, gap, peak): (_, &[u8], _, _) = match self {
            Self::Move => (&TICK, &[76], 0.0, 0.05),
            Self::Turn => (&TICK, &[76, 81], 0.018, 0.07),
            Self::Hold => (&TICK, &[76, 72, 69], 0.03, 0.09),
            Self::Lock => (&KNOCK, &[52], 0.0, 0.11),
            Self::HardDrop => (&KNOCK, &[57, 45], 0.012, 0.18),
            Self::Clear(..=1) => (&CHIME, &[69, 76], 0.05, 0.14),
            Self::Clear(2) => (&CHIME, &[69, 72, 76], 0.05, 0.16),
            Self::Clear(3) => (&CHIME, &[69, 72, 76, 81], 0.05, 0.18),
            Self::Clear(_) => (&CHIME, &[69, 72, 76, 81, 84, 88], 0.05, 0.22),
            Self::Spin => (&CHIME, &[88, 83, 88], 0.035, 0.1),
            Self::Combo(count) => (
                &CHIME,
                &COMBO[usize::from(count.clamp(1, 8)) - 1..][..1],
                0.0,
                0.1,
            ),
            Self::Incoming => (&CLACK, &[64, 65, 64], 0.045, 0.12),
            Self::Garbage => (&KNOCK, &[45, 40, 45], 0.03, 0.2),
            Self::LevelUp => (&CHIME, &[76, 81, 83, 88], 0.11, 0.16),
            Self::GameOver => (&CHIME, &[69, 64, 60, 57], 0.17, 0.22),
            Self::Finish => (&CHIME, &[69, 73, 76, 81, 85], 0.11, 0.24),
            Self::Stone => (&CLACK, &[77, 64], 0.004, 0.18),
        };
        synth::arpeggio(timbre, pitches, gap, peak)
    }
}
