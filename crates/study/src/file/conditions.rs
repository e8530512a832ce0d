//! `[defaults]`, `[[group]]` and `[[condition]]`

use super::{
    Field, Findings, LARGEST_RESOLVED, Layers, Mistake, TOO_LARGE, TomlTable,
    assets::Assets,
    doubts,
    factors::{self, Source},
    settings,
};
use crate::{Condition, Factor, task::TASKS};

pub(super) const MOST_GROUPS: usize = 32;
const MOST_CONDITIONS: usize = 100;

pub(super) struct Design<'a> {
    pub(super) groups: Vec<String>,
    /// The conditions' names, and where each is defined.
    pub(super) names: Vec<String>,
    pub(super) tables: Vec<TomlTable<'a>>,
    pub(super) conditions: Vec<Condition>,
    pub(super) factors: Vec<Factor>,
    /// The names of the conditions that were crossed from factors.
    crossed: Vec<String>,
}

impl Design<'_> {
    /// What a run of games plays if it names no conditions.
    pub(super) fn main_conditions(&self) -> Vec<String> {
        match self.crossed.is_empty() {
            true => self.names.clone(),
            false => self.crossed.clone(),
        }
    }

    /// The groups (if `between`) or the conditions that `field` names. `pace.slow` stands for all at
    /// that level of a factor, and `pace` for all at any.
    pub(super) fn named(
        &self,
        field: &Field<'_>,
        between: bool,
        most: usize,
    ) -> Result<Vec<String>, Mistake> {
        let (kind, all, crossed) = match between {
            true => ("group", &self.groups, &self.groups),
            false => ("condition", &self.names, &self.crossed),
        };
        let mut meanings = Vec::from_iter(all.iter().map(|it| (it.clone(), vec![it.clone()])));
        for factor in self.factors.iter().filter(|it| it.between == between) {
            meanings.push((factor.name.clone(), crossed.clone()));
            for level in &factor.levels {
                let name = format!("{}.{}", factor.name, level.name);
                meanings.push((name, level.members.clone()));
            }
        }
        let known = Vec::from_iter(meanings.iter().map(|(name, _)| name.clone()));
        let meaning = |name: &String| meanings.iter().find(|(own, _)| own == name);
        let names = field.names(kind, &known, most)?;
        let members = names.iter().filter_map(meaning);
        Ok(members.flat_map(|(_, members)| members.clone()).collect())
    }
}

/// A condition as one group plays it.
struct Member<'a> {
    name: &'a str,
    layers: Layers<'a>,
}

pub(super) fn read<'a>(
    root: &TomlTable<'a>,
    assets: &mut Assets<'_>,
    findings: &mut Findings,
) -> Result<Design<'a>, Mistake> {
    let defaults = root.table("defaults")?;
    defaults
        .iter()
        .try_for_each(|table| settings::allow(table, &[]))?;
    let (group_tables, tables) = (root.tables("group")?, root.tables("condition")?);
    let mut sections = sources(&group_tables, &["name", "conditions"], MOST_GROUPS)?;
    let mut kinds = sources(&tables, &["name"], MOST_CONDITIONS)?;
    let named = group_tables.iter().chain(&tables);
    let named = named.filter_map(|table| table.get("name"));
    let warnings = &mut findings.warnings;
    warnings.extend(named.filter_map(|name| doubts::missing_lookalike(&name)));

    let crossed = factors::read(root, [MOST_GROUPS, MOST_CONDITIONS - kinds.len()], findings)?;
    if let Some(table) = group_tables.first().filter(|_| !crossed.groups.is_empty()) {
        return Err(table.mistake(
            "a factor with between = true makes the groups; write these groups as a factor too",
        ));
    }
    for name in tables.iter().filter_map(|table| table.get("name")) {
        name.new_name(crossed.conditions.iter().map(|it| it.name.as_str()))?;
    }
    let names_of = |all: &[Source<'_>]| Vec::from_iter(all.iter().map(|it| it.name.clone()));
    let crossed_names = names_of(&crossed.conditions);
    sections.extend(crossed.groups);
    kinds.extend(crossed.conditions);
    let (groups, names) = (names_of(&sections), names_of(&kinds));
    let of_groups = sections.iter().flat_map(|group| &group.tables);
    (findings.warnings).extend(of_groups.flat_map(|it| overridden(it, &kinds)));

    let mut sections: Vec<_> = sections.into_iter().map(|group| group.tables).collect();
    if sections.is_empty() {
        sections.push(Vec::new());
    }
    let members = sections
        .iter()
        .map(|group| members(defaults, group, &names, &kinds))
        .collect::<Result<Vec<_>, _>>()?;
    let mut shared_levels = Vec::from_iter(shared_level(defaults, members.iter().flatten()));
    let of_groups = sections.iter().zip(&members);
    for (group, own) in of_groups {
        let shared = |table: &TomlTable<'_>| shared_level(Some(*table), own.iter());
        shared_levels.extend(group.iter().filter_map(shared));
    }

    let (mut conditions, mut played, mut size) = (Vec::new(), Vec::new(), 0);
    for (index, own) in members.iter().enumerate() {
        let first = played.len();
        for Member { name, layers } in own {
            // Each condition reads the shared layers again, so a small file can ask for much work.
            size += layers.0.iter().map(TomlTable::size).sum::<usize>();
            if size > LARGEST_RESOLVED {
                return Err(layers.mistake(&[], TOO_LARGE));
            }
            let group = groups.get(index).map(String::as_str);
            let condition = layers
                .resolve(name, group, assets, findings)
                .map_err(|mistake| {
                    // A level that suits one game only is better explained by its being shared.
                    let shared = shared_levels.iter().find(|it| it.line == mistake.line);
                    let shared = shared.filter(|_| mistake.cause.starts_with("level"));
                    shared.cloned().unwrap_or(mistake)
                })?;
            conditions.push(condition);
            played.push(layers.task()?);
        }
        for table in &sections[index] {
            settings::refuse_unused(Some(table), &played[first..])?;
        }
    }
    settings::refuse_unused(defaults.as_ref(), &played)?;
    findings.refusals.extend(shared_levels);
    Ok(Design {
        groups,
        names,
        tables: kinds.iter().map(|kind| kind.place).collect(),
        conditions,
        factors: crossed.factors,
        crossed: crossed_names,
    })
}

/// The conditions that `group` plays, out of those with these `names` and `kinds`.
fn members<'a>(
    defaults: Option<TomlTable<'a>>,
    group: &[TomlTable<'a>],
    names: &'a [String],
    kinds: &[Source<'a>],
) -> Result<Vec<Member<'a>>, Mistake> {
    let own = group
        .iter()
        .find_map(|table| table.get("conditions"))
        .map(|field| field.names("condition", names, MOST_CONDITIONS))
        .transpose()?;
    let played = names
        .iter()
        .zip(kinds)
        .filter(|(name, _)| own.as_ref().is_none_or(|own| own.contains(name)));
    let member = |(name, kind): (&'a String, &Source<'a>)| Member {
        name,
        layers: Layers(
            (defaults.iter().chain(group).chain(&kind.tables))
                .copied()
                .collect(),
        ),
    };
    Ok(played.map(member).collect())
}

/// Refuses a `level` in `table` if the conditions under it are of more than one game.
fn shared_level<'a>(
    table: Option<TomlTable<'_>>,
    under: impl Iterator<Item = &'a Member<'a>> + Clone,
) -> Option<Mistake> {
    let field = table?.get("level")?;
    let mut meanings = TASKS.iter().filter_map(|task| {
        let plays = |it: &&Member<'_>| it.layers.task().is_ok_and(|own| own.name == task.name);
        let first = under.clone().find(plays)?;
        Some(format!("{} (in {:?})", task.level, first.name))
    });
    let (one, other) = (meanings.next()?, meanings.next()?);
    Some(field.mistake(format!(
        "level here sets two unrelated things, {one} and {other}; remove it, and write level = {} \
         in each [[condition]] that it is meant for",
        field.number().ok()?
    )))
}

/// Warns of each setting of `group` that all `conditions` replace.
fn overridden(group: &TomlTable<'_>, conditions: &[Source<'_>]) -> Vec<Mistake> {
    let is_replaced = |field: &Field<'_>| {
        !["name", "keys", "dealer_settings"].contains(&field.key())
            && conditions
                .iter()
                .all(|kind| kind.tables.iter().any(|it| it.get(field.key()).is_some()))
    };
    let warning = |field: Field<'_>| {
        field.mistake(format!(
            "every condition sets {} too, so the group's has no effect",
            field.key()
        ))
    };
    group.fields().filter(is_replaced).map(warning).collect()
}

fn sources<'a>(
    tables: &[TomlTable<'a>],
    own_keys: &[&str],
    most: usize,
) -> Result<Vec<Source<'a>>, Mistake> {
    if let Some(table) = tables.get(most) {
        return Err(table.mistake(format!("a study has at most {most} of these")));
    }
    let mut sources = Vec::<Source<'a>>::new();
    for table in tables {
        settings::allow(table, own_keys)?;
        let taken = sources.iter().map(|source| source.name.as_str());
        let name = table.need("name")?.new_name(taken)?;
        sources.push(Source {
            name,
            place: *table,
            tables: vec![*table],
        });
    }
    Ok(sources)
}
