//! The cells of a measure, as factors within and between participants.

use fourfive_study::Factor as StudyFactor;

use crate::figure::DesignCell;

pub(super) struct Factor<'a> {
    /// As [`DesignCell::level`] takes it.
    pub(super) name: &'a str,
    /// Two or more.
    pub(super) levels: Vec<&'a str>,
}

/// Cells in which every level of each factor meets every level of the others.
pub(super) struct Design<'a> {
    pub(super) between: Vec<Factor<'a>>,
    pub(super) within: Vec<Factor<'a>>,
    pub(super) cells: Vec<&'a DesignCell>,
    /// Which of a measure's cells these are, unless they are all.
    pub(super) scope: Option<String>,
}

impl<'a> Design<'a> {
    /// One design, unless the groups play different conditions. Then there is one of the conditions
    /// that they share, if any, and one for each group that has several and not just those.
    pub(super) fn all(cells: &[&'a DesignCell], factors: &'a [StudyFactor]) -> Vec<Self> {
        let groups = by_group(cells);
        let has = |group: &[&DesignCell], cell: &DesignCell| {
            group.iter().any(|own| own.condition == cell.condition)
        };
        let mut shared = cells.to_vec();
        shared.retain(|cell| groups.iter().all(|group| has(group, cell)));
        if shared.len() == cells.len() || groups.len() == cells.len() {
            return Self::by_factors(cells.to_vec(), None, factors);
        }
        let in_common = shared.len() / groups.len();
        let mut designs = Vec::new();
        if in_common > 0 {
            designs.extend(Self::by_factors(
                shared,
                Some("shared conditions".into()),
                factors,
            ));
        }
        for group in groups.into_iter().filter(|g| g.len() > in_common.max(1)) {
            let scope = group[0].group.as_ref().map(|name| format!("group {name}"));
            designs.extend(Self::by_factors(group, scope, factors));
        }
        designs
    }

    /// The conditions that were crossed from factors are analysed by those. If there are others, or
    /// some are missing, all are compared as conditions.
    fn by_factors(
        cells: Vec<&'a DesignCell>,
        scope: Option<String>,
        factors: &'a [StudyFactor],
    ) -> Vec<Self> {
        let within = || factors.iter().filter(|factor| !factor.between);
        let mut crossed = cells.clone();
        crossed.retain(|cell| within().any(|it| cell.level(&it.name, factors).is_some()));
        let is_all = crossed.len() == cells.len();
        let mut designs = vec![Self::crossed(crossed, scope.clone(), factors)];
        designs.retain(|design| {
            design
                .within
                .iter()
                .any(|it| within().any(|own| own.name == it.name))
        });
        if designs.is_empty() || !is_all {
            let scope = scope.or((!designs.is_empty()).then(|| "all conditions".into()));
            designs.push(Self::crossed(cells, scope, factors));
        }
        designs
    }

    fn crossed(
        cells: Vec<&'a DesignCell>,
        scope: Option<String>,
        factors: &'a [StudyFactor],
    ) -> Self {
        let factor = |cells: &[&'a DesignCell], name: &'a str| {
            let mut levels = Vec::new();
            for level in cells.iter().filter_map(|&cell| cell.level(name, factors)) {
                if !levels.contains(&level) {
                    levels.push(level);
                }
            }
            Vec::from_iter((levels.len() > 1).then_some(Factor { name, levels }))
        };
        // The study's factors stand in for the groups or the conditions if they span just those.
        let split = |cells: &[&'a DesignCell], name: &'a str, between: bool| {
            let whole = factor(cells, name);
            let own = factors.iter().filter(|own| own.between == between);
            let parts = Vec::from_iter(own.flat_map(|own| factor(cells, &own.name)));
            let size = |all: &[Factor]| all.iter().map(|it| it.levels.len()).product::<usize>();
            let has = |part: &Factor| {
                cells
                    .iter()
                    .all(|it| it.level(part.name, factors).is_some())
            };
            match size(&parts) == size(&whole) && parts.iter().all(has) {
                true => parts,
                false => whole,
            }
        };
        let one_group = by_group(&cells).into_iter().next().unwrap_or_default();
        Self {
            between: split(&cells, "group", true),
            within: split(&one_group, "condition", false),
            cells,
            scope,
        }
    }
}

pub(super) fn by_group<'a>(cells: &[&'a DesignCell]) -> Vec<Vec<&'a DesignCell>> {
    let mut groups = Vec::<Vec<&DesignCell>>::new();
    for &cell in cells {
        match groups.iter_mut().find(|group| group[0].group == cell.group) {
            Some(group) => group.push(cell),
            None => groups.push(vec![cell]),
        }
    }
    groups
}

/// Every choice of a level of each factor, with the last factor changing fastest.
pub(super) fn combinations<'a>(factors: &[Factor<'a>]) -> Vec<Vec<(&'a str, &'a str)>> {
    let mut all = vec![Vec::new()];
    for factor in factors {
        let mut longer = Vec::new();
        for start in &all {
            let with = |&level| [&start[..], &[(factor.name, level)]].concat();
            longer.extend(factor.levels.iter().map(with));
        }
        all = longer;
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A cell is a group's letter and a condition's.
    fn designs(cells: &str) -> Vec<String> {
        let cell = |name: &str| DesignCell {
            group: Some(name[..1].into()),
            condition: Some(name[1..].into()),
        };
        let cells: Vec<_> = cells.split(' ').map(cell).collect();
        let levels =
            |factors: &[Factor]| String::from_iter(factors.iter().map(|f| f.levels.concat()));
        let words =
            |design: &Design| format!("{}|{}", levels(&design.between), levels(&design.within));
        Design::all(&Vec::from_iter(&cells), &[])
            .iter()
            .map(words)
            .collect()
    }

    #[test]
    fn only_cells_that_are_crossed_are_analysed_together() {
        assert_eq!(designs("Ax Ay Bx By"), ["AB|xy"]);
        assert_eq!(designs("Ax By"), ["AB|"]);
        assert_eq!(designs("Ax"), ["|"]);
        assert_eq!(designs("Ax Ay Bx Bz"), ["AB|", "|xy", "|xz"]);
        assert_eq!(designs("Ax Ay Az Bx By"), ["AB|xy", "|xyz"]);
        assert_eq!(designs("Ax Ay Bz"), ["|xy"]);
    }
}
