//! The content of `settings.toml`.

use std::{ops::Not, time::Duration};

use fourfive_blocks::{Mode, Opponent, RuleSet, Rules, RulesError};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{
    Bounded, Choice, PartialChoice, buttons::ButtonMaps, keymap::Keymaps, shared_keys::SharedKeys,
};

/// A player's settings for Blocks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct Settings {
    /// The volume of the music.
    pub music_percent: Bounded<100>,
    /// The volume of the effects.
    pub effects_percent: Bounded<100>,
    /// Under the modern rules, how long a key is held before it repeats.
    pub das_ms: Bounded<400>,
    /// Under the modern rules, the time between a key's repeats.
    pub arr_ms: Bounded<100>,
    /// Under the modern rules, the time that a soft drop takes for a row.
    pub soft_drop_ms: Bounded<100>,
    /// Whether the modern rules allow a half turn.
    pub half_turn: bool,
    /// Whether a held key repeats under the classic rules.
    pub classic_key_repeat: bool,
    /// Under the modern rules, how long a held key waits after a new piece or a turn.
    #[serde(skip_serializing_if = "is_zero")]
    pub das_cut_ms: Bounded<200>,
    /// Under the modern rules, how many times as fast as gravity a soft drop is. At 0,
    /// `soft_drop_ms` holds.
    #[serde(skip_serializing_if = "is_zero")]
    pub soft_drop_factor: Bounded<40>,
    /// Under the modern rules, whether a held key puts a new piece on hold.
    #[serde(skip_serializing_if = "Not::not")]
    pub initial_hold: bool,
    /// Under the modern rules, whether a held key turns a new piece.
    #[serde(skip_serializing_if = "Not::not")]
    pub initial_rotation: bool,
    /// Whether finesse faults go uncounted under the modern rules.
    #[serde(skip_serializing_if = "Not::not")]
    pub hide_finesse: bool,
    /// How strongly clears and garbage move the picture, if the player has said.
    pub motion_percent: Option<Bounded<100>>,
    /// The computer's level in versus, if the player has chosen one.
    pub versus_level: Option<Bounded<{ Opponent::HIGHEST_LEVEL as u32 }>>,
    /// The game that was last chosen.
    pub game: PartialChoice,
    /// The keys of each rule set.
    pub keys: Keymaps,
    /// The gamepad's buttons for each rule set.
    #[serde(skip_serializing_if = "ButtonMaps::is_empty")]
    pub buttons: ButtonMaps,
    /// The keys of two people at one keyboard.
    #[serde(skip_serializing_if = "SharedKeys::is_usual")]
    #[serde(deserialize_with = "SharedKeys::checked")]
    pub shared_keys: SharedKeys,
}

const fn is_zero<const MOST: u32>(number: &Bounded<MOST>) -> bool {
    number.0 == 0
}

impl Default for Settings {
    fn default() -> Self {
        let modern = RuleSet::Modern.rules();
        Self {
            music_percent: Bounded(70),
            effects_percent: Bounded(70),
            das_ms: Bounded(modern.das.as_millis() as u32),
            arr_ms: Bounded(modern.arr.as_millis() as u32),
            soft_drop_ms: Bounded(modern.soft_drop.as_millis() as u32),
            half_turn: modern.half_turn,
            classic_key_repeat: false,
            das_cut_ms: Bounded(0),
            soft_drop_factor: Bounded(0),
            initial_hold: false,
            initial_rotation: false,
            hide_finesse: false,
            motion_percent: None,
            versus_level: None,
            game: PartialChoice::default(),
            keys: Keymaps::default(),
            buttons: ButtonMaps::default(),
            shared_keys: SharedKeys::default(),
        }
    }
}

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let settings = Self::deserialize(deserializer)?;
        settings.check().map_err(D::Error::custom)?;
        Ok(settings)
    }
}

impl Settings {
    /// Checks that a game can be played with this handling.
    pub fn check(&self) -> Result<(), RulesError> {
        self.versus_rules().check()
    }

    /// The rules of versus, with the player's handling.
    pub fn versus_rules(&self) -> Rules {
        let mut rules = self.rules(&Choice::usual(RuleSet::Modern, Mode::Marathon));
        rules.lines_per_level = Rules::versus().lines_per_level;
        rules
    }

    /// The computer's level in versus.
    pub(crate) fn level(&self) -> u8 {
        self.versus_level.map_or(1, |level| level.0.max(1) as u8)
    }

    /// How strongly clears and garbage move the picture, in percent.
    pub fn motion(&self) -> Bounded<100> {
        self.motion_percent.unwrap_or(Bounded(100))
    }

    /// The rules of the chosen game, with as much of the player's handling as they allow.
    pub fn rules(&self, choice: &Choice) -> Rules {
        let mut rules = choice.mode.applied_to(choice.rules.rules());
        rules.level = choice.level;
        match choice.rules {
            RuleSet::Classic => rules.key_repeat = self.classic_key_repeat,
            RuleSet::Modern => {
                [rules.das, rules.arr, rules.soft_drop, rules.das_cut] = [
                    self.das_ms.0,
                    self.arr_ms.0,
                    self.soft_drop_ms.0,
                    self.das_cut_ms.0,
                ]
                .map(|millis| Duration::from_millis(millis.into()));
                rules.half_turn = self.half_turn;
                rules.soft_drop_factor = self.soft_drop_factor.0 as u8;
                rules.initial_hold = self.initial_hold;
                rules.initial_rotation = self.initial_rotation;
            }
            _ => {}
        }
        rules
    }
}
