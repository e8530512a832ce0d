//! The colours of the screens, which a player chooses and a study fixes.

use serde::{Deserialize, Serialize};

use super::Study;

/// A theme with a palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Appearance {
    /// Of backgrounds and text.
    #[serde(skip_serializing_if = "is_default")]
    pub theme: Theme,
    /// Of pieces, marks, highlights and warnings.
    #[serde(skip_serializing_if = "is_default")]
    pub palette: Palette,
}

/// Whether screens are dark or light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    /// Light text on a dark ground.
    #[default]
    Dark,
    /// Dark text on a light ground.
    Light,
}

/// The colours that carry meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Palette {
    /// The usual ones.
    #[default]
    Standard,
    /// Ones that stay far apart with protanopia, deuteranopia and tritanopia.
    ColourBlind,
}

impl Theme {
    /// Every theme.
    pub const ALL: [Self; 2] = [Self::Dark, Self::Light];

    /// As files have it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dark => "dark",
            Self::Light => "light",
        }
    }
}

impl Palette {
    /// Every palette.
    pub const ALL: [Self; 2] = [Self::Standard, Self::ColourBlind];

    /// As files have it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::ColourBlind => "colour-blind",
        }
    }
}

impl Study {
    /// Sentences on its colours and its language, as far as those are not the default ones.
    pub fn describe_presentation(&self) -> Vec<String> {
        let Appearance { theme, palette } = self.appearance;
        let colours = (!is_default(&self.appearance)).then(|| {
            let (theme, palette) = (theme.name(), palette.name());
            format!("The screens had the {theme} theme and the {palette} palette.")
        });
        colours.into_iter().chain(self.texts.describe()).collect()
    }
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
