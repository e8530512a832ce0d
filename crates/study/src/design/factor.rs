//! The factors that a study's conditions and groups are crossed from.

use serde::{Deserialize, Serialize};

/// Something that a study varies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Factor {
    /// Its name in the tables, in tests and in expressions.
    pub name: String,
    /// Whether it divides the groups, and not the conditions.
    pub between: bool,
    /// Two or more, in the order of the study file.
    pub levels: Vec<FactorLevel>,
}

/// One value of a [`Factor`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FactorLevel {
    /// Its name in the tables.
    pub name: String,
    /// The names of the conditions, or of the groups, that are at this level.
    pub members: Vec<String>,
}

impl Factor {
    /// Its level for someone of `group` who plays `condition`. A condition that was not crossed from
    /// factors has none.
    pub fn level(&self, group: Option<&str>, condition: Option<&str>) -> Option<&str> {
        let member = if self.between { group } else { condition }?;
        let has = |level: &&FactorLevel| level.members.iter().any(|name| name == member);
        self.levels.iter().find(has).map(|level| &*level.name)
    }

    /// Such as `pace (within participants: slow, fast)`.
    pub fn describe(&self) -> String {
        let kind = if self.between { "between" } else { "within" };
        let levels = Vec::from_iter(self.levels.iter().map(|level| &*level.name));
        format!("{} ({kind} participants: {})", self.name, levels.join(", "))
    }
}
