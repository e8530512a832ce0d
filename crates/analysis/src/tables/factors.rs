//! The columns for a study's factors, whose names each study chooses.

use std::borrow::Cow;

use fourfive_study::Factor;

use super::origin::Origin;
use crate::{
    cohort::Version,
    column::{Heading, Kind},
    rows::Rows,
};

/// One column for each factor of any version of the study.
#[derive(Default)]
pub(crate) struct FactorColumns {
    /// Each name, with the factor that it means in the version of each hash.
    columns: Vec<(String, Vec<(String, Factor)>)>,
}

impl FactorColumns {
    /// Those of tables about games, and those of tables about people, which lack the factors that
    /// vary within a participant.
    pub(crate) fn new(versions: &[Version]) -> [Self; 2] {
        [false, true].map(|only_between| {
            let mut all = Self::default();
            for version in versions {
                let factors = version.study.iter().flat_map(|study| &study.factors);
                for factor in factors.filter(|factor| factor.between || !only_between) {
                    let meaning = (version.hash.clone(), factor.clone());
                    match all.columns.iter_mut().find(|it| it.0 == factor.name) {
                        Some((_, meanings)) => meanings.push(meaning),
                        None => all.columns.push((factor.name.clone(), vec![meaning])),
                    }
                }
            }
            all
        })
    }

    pub(super) fn headings(&self) -> Vec<Heading> {
        let heading = |(name, meanings): &(String, Vec<(String, Factor)>)| Heading {
            name: Cow::Owned(name.clone()),
            kind: Kind::Text,
            unit: "",
            // analysis.R knows the factors by how these begin.
            description: match meanings[0].1.between {
                true => "A factor between participants: the level of the participant's group.",
                false => {
                    "A factor within participants: the level of the game's condition. Empty if the \
                     condition was not crossed from factors."
                }
            },
        };
        self.columns.iter().map(heading).collect()
    }

    pub(super) fn write(&self, row: &mut Rows, origin: &Origin) {
        let (group, condition) = (origin.group.as_deref(), origin.condition.as_deref());
        for (_, meanings) in &self.columns {
            let own = meanings.iter().find(|(hash, _)| *hash == origin.study_hash);
            let level = own.and_then(|(_, factor)| factor.level(group, condition));
            row.cell(level.into());
        }
    }
}
