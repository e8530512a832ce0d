//! `[defaults]`, `[[group]]` and `[[condition]]`

use super::{
    Field, Findings, LARGEST_RESOLVED, Layers, Mistake, TOO_LARGE, TomlTable, assets::Assets,
    doubts, settings,
};
use crate::{Condition, task::TASKS};

pub(super) const MOST_GROUPS: usize = 32;
const MOST_CONDITIONS: usize = 100;

pub(super) struct Design<'a> {
    pub(super) groups: Vec<String>,
    /// The conditions' names, and where each is defined.
    pub(super) names: Vec<String>,
    pub(super) tables: Vec<TomlTable<'a>>,
    pub(super) conditions: Vec<Condition>,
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
    let groups = names(&group_tables, &["name", "conditions"], MOST_GROUPS)?;
    let names = names(&tables, &["name"], MOST_CONDITIONS)?;
    let named = group_tables.iter().chain(&tables);
    let named = named.filter_map(|table| table.get("name"));
    let warnings = &mut findings.warnings;
    warnings.extend(named.filter_map(|name| doubts::missing_lookalike(&name)));
    warnings.extend(group_tables.iter().flat_map(|it| overridden(it, &tables)));

    let mut sections: Vec<_> = group_tables.into_iter().map(Some).collect();
    if sections.is_empty() {
        sections.push(None);
    }
    let members = sections
        .iter()
        .map(|group| members(defaults, *group, &names, &tables))
        .collect::<Result<Vec<_>, _>>()?;
    let mut shared_levels = Vec::from_iter(shared_level(defaults, members.iter().flatten()));
    let of_groups = sections.iter().zip(&members);
    shared_levels.extend(of_groups.filter_map(|(group, own)| shared_level(*group, own.iter())));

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
        settings::refuse_unused(sections[index].as_ref(), &played[first..])?;
    }
    settings::refuse_unused(defaults.as_ref(), &played)?;
    findings.refusals.extend(shared_levels);
    Ok(Design {
        groups,
        names,
        tables,
        conditions,
    })
}

/// The conditions that `group` plays, out of those with these `names` and `tables`.
fn members<'a>(
    defaults: Option<TomlTable<'a>>,
    group: Option<TomlTable<'a>>,
    names: &'a [String],
    tables: &[TomlTable<'a>],
) -> Result<Vec<Member<'a>>, Mistake> {
    let own = group
        .and_then(|table| table.get("conditions"))
        .map(|field| field.names("condition", names, MOST_CONDITIONS))
        .transpose()?;
    let played = names
        .iter()
        .zip(tables)
        .filter(|(name, _)| own.as_ref().is_none_or(|own| own.contains(name)));
    let member = |(name, table): (&'a String, &TomlTable<'a>)| Member {
        name,
        layers: Layers(
            [defaults, group, Some(*table)]
                .into_iter()
                .flatten()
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
fn overridden(group: &TomlTable<'_>, conditions: &[TomlTable<'_>]) -> Vec<Mistake> {
    let is_replaced = |field: &Field<'_>| {
        !["name", "keys", "dealer_settings"].contains(&field.key())
            && conditions
                .iter()
                .all(|table| table.get(field.key()).is_some())
    };
    let warning = |field: Field<'_>| {
        field.mistake(format!(
            "every condition sets {} too, so the group's has no effect",
            field.key()
        ))
    };
    group.fields().filter(is_replaced).map(warning).collect()
}

fn names(tables: &[TomlTable<'_>], own_keys: &[&str], most: usize) -> Result<Vec<String>, Mistake> {
    if let Some(table) = tables.get(most) {
        return Err(table.mistake(format!("a study has at most {most} of these")));
    }
    let mut names: Vec<String> = Vec::new();
    for table in tables {
        settings::allow(table, own_keys)?;
        names.push(
            table
                .need("name")?
                .new_name(names.iter().map(String::as_str))?,
        );
    }
    Ok(names)
}
