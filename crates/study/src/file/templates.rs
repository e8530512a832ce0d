use std::{io, str::FromStr};

use fourfive_blocks::UnknownName;

use crate::Study;

/// A commented study file to start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Template {
    /// Its name on the command line.
    pub name: &'static str,
    /// The file.
    pub text: &'static str,
}

impl Template {
    /// The Pytris protocol, which runs when no study file is given.
    pub const PYTRIS: Self = Self {
        name: "pytris",
        text: include_str!("../../templates/pytris.toml"),
    };

    /// Every template.
    pub const ALL: [Self; 4] = [
        Self::PYTRIS,
        Self {
            name: "flow",
            text: include_str!("../../templates/flow.toml"),
        },
        Self {
            name: "workload",
            text: include_str!("../../templates/workload.toml"),
        },
        Self {
            name: "gomoku",
            text: include_str!("../../templates/gomoku.toml"),
        },
    ];

    /// The study that the file describes.
    pub fn study(self) -> Study {
        let no_files = |_: &str| Err(io::ErrorKind::NotFound.into());
        Study::parse(self.text.as_bytes(), &no_files)
            .expect("the templates are tested")
            .study
    }
}

impl FromStr for Template {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        UnknownName::find(
            "template",
            text,
            &Self::ALL.map(|template| (template.name, template)),
        )
    }
}
