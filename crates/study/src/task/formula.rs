//! The settings that take a formula in place of a number.

use crate::toml_reader::Field;

/// Each with its stand-in, which it has until a game starts, and keeps if its formula fails. They are
/// worked out in this order, since a speed's start narrows the limits of its bounds.
pub(crate) const SETTINGS: [(&str, f64); 9] = [
    ("ms_per_row", 500.0),
    ("start_ms", 500.0),
    ("step_ms", 10.0),
    ("min_ms", 0.1),
    ("max_ms", 3_600_000.0),
    ("level", 1.0),
    ("line_goal", 10.0),
    ("lock_delay_ms", 500.0),
    ("time_limit_s", 120.0),
];

pub(crate) fn stand_in(setting: &str) -> f64 {
    let found = SETTINGS.iter().find(|(name, _)| *name == setting);
    found.map_or(0.0, |(_, value)| *value)
}

/// Times have three decimals, and counts none.
pub(crate) fn rounded(setting: &str, value: f64) -> f64 {
    match setting {
        "level" | "line_goal" => value.round(),
        _ => (value * 1e3).round() / 1e3,
    }
}

impl<'a> Field<'a> {
    /// Its text, if it is a formula. A number in quotes is none, and stays a mistake.
    pub(crate) fn formula(&self) -> Option<&'a str> {
        let takes_one = SETTINGS.iter().any(|(name, _)| *name == self.key());
        let names_something = |text: &&str| {
            let mut words = text.split(|c: char| !c.is_alphanumeric());
            words.any(|word| word.starts_with(char::is_alphabetic))
        };
        self.text()
            .ok()
            .filter(|text| takes_one && names_something(text))
    }

    /// Itself, or its setting's stand-in if it is a formula.
    pub(crate) fn or_stand_in(self) -> Self {
        match self.formula() {
            Some(_) => self.with_number(stand_in(self.key())),
            None => self,
        }
    }
}
