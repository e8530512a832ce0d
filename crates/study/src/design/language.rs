//! The languages that the app's own words come in.
//!
//! A study holds only its language's code, so a better translation changes no hash. The page holds
//! no translation or font of these, and fetches the one that its study needs.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::Asset;

/// What a study speaks to its participants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    /// The original.
    #[default]
    #[serde(rename = "en")]
    English,
    /// With "Sie".
    #[serde(rename = "de")]
    German,
    /// With "usted".
    #[serde(rename = "es")]
    Spanish,
    /// With "vous".
    #[serde(rename = "fr")]
    French,
    /// In simplified characters.
    #[serde(rename = "zh")]
    Chinese,
}

/// What a language other than English needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Translation {
    /// By [`Text::key`](super::Text::key).
    pub texts: BTreeMap<String, String>,
    /// For the characters that the app's fonts lack.
    pub font: Option<Asset>,
}

impl Language {
    /// Every language.
    pub const ALL: [Self; 5] = [
        Self::English,
        Self::German,
        Self::Spanish,
        Self::French,
        Self::Chinese,
    ];

    /// As a study file and a page's `lang` have it.
    pub const fn code(self) -> &'static str {
        self.names().0
    }

    /// In English.
    pub const fn name(self) -> &'static str {
        self.names().1
    }

    const fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::English => ("en", "English"),
            Self::German => ("de", "German"),
            Self::Spanish => ("es", "Spanish"),
            Self::French => ("fr", "French"),
            Self::Chinese => ("zh", "Simplified Chinese"),
        }
    }

    /// The translation that is built in. A page has none.
    #[cfg(target_arch = "wasm32")]
    pub const fn translation(self) -> Option<&'static Arc<Translation>> {
        None
    }

    /// The translation that is built in. English has none.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn translation(self) -> Option<&'static Arc<Translation>> {
        static READ: [std::sync::OnceLock<Arc<Translation>>; Language::ALL.len()] =
            [const { std::sync::OnceLock::new() }; Language::ALL.len()];
        let (toml, font): (_, Option<&[u8]>) = match self {
            Self::English => return None,
            Self::German => (include_str!("../../languages/de.toml"), None),
            Self::Spanish => (include_str!("../../languages/es.toml"), None),
            Self::French => (include_str!("../../languages/fr.toml"), None),
            Self::Chinese => (
                include_str!("../../languages/zh.toml"),
                Some(include_bytes!("../../languages/NotoSansSC.otf")),
            ),
        };
        Some(READ[self as usize].get_or_init(|| {
            let table = toml_edit::Document::parse(toml).expect("a test reads each translation");
            let texts = table
                .iter()
                .filter_map(|(key, text)| Some((key.to_owned(), text.as_str()?.to_owned())));
            Arc::new(Translation {
                texts: texts.collect(),
                font: font.map(|bytes| Asset {
                    sha256: super::sha256(bytes),
                    bytes: bytes.into(),
                }),
            })
        }))
    }
}
