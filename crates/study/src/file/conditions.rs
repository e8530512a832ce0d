//! `[defaults]`, `[[group]]` and `[[condition]]`

use fourfive_blocks::Speed;

use super::{
    LARGEST_RESOLVED, Mistake, TOO_LARGE,
    assets::Assets,
    doubts,
    gomoku::{self, Played},
    reader::{Field, Table},
    settings::{self, Layers},
};
use crate::{BlocksSetup, Condition};

pub(super) const MOST_GROUPS: usize = 32;
const MOST_CONDITIONS: usize = 100;

pub(super) struct Design<'a> {
    pub(super) groups: Vec<String>,
    /// The conditions' names, and where each is defined.
    pub(super) names: Vec<String>,
    pub(super) tables: Vec<Table<'a>>,
    pub(super) conditions: Vec<Condition>,
}

pub(super) fn read<'a>(
    root: &Table<'a>,
    assets: &mut Assets<'_>,
    warnings: &mut Vec<Mistake>,
) -> Result<Design<'a>, Mistake> {
    let defaults = root.table("defaults")?;
    defaults
        .iter()
        .try_for_each(|table| settings::allow(table, &[]))?;
    let (group_tables, tables) = (root.tables("group")?, root.tables("condition")?);
    let groups = names(&group_tables, &["name", "conditions"], MOST_GROUPS)?;
    let names = names(&tables, &["name"], MOST_CONDITIONS)?;
    let named = group_tables
        .iter()
        .chain(&tables)
        .filter_map(|table| table.get("name"));
    warnings.extend(named.filter_map(|name| doubts::missing_lookalike(&name)));
    warnings.extend(
        group_tables
            .iter()
            .flat_map(|group| overridden(group, &tables)),
    );
    let mut members: Vec<_> = groups
        .iter()
        .map(String::as_str)
        .zip(group_tables)
        .map(Some)
        .collect();
    if members.is_empty() {
        members.push(None);
    }
    let (mut conditions, mut size) = (Vec::new(), 0);
    for (group, group_table) in members.into_iter().map(Option::unzip) {
        let first = conditions.len();
        let own = group_table.and_then(|table| table.get("conditions"));
        let own = own
            .map(|field| field.names("condition", &names, MOST_CONDITIONS))
            .transpose()?;
        for (name, table) in names.iter().zip(&tables) {
            if own.as_ref().is_some_and(|own| !own.contains(name)) {
                continue;
            }
            let layers = Layers(
                [defaults, group_table, Some(*table)]
                    .into_iter()
                    .flatten()
                    .collect(),
            );
            // Each condition reads the shared layers again, so a small file can ask for much work.
            size += layers.0.iter().map(Table::size).sum::<usize>();
            if size > LARGEST_RESOLVED {
                return Err(table.mistake(TOO_LARGE));
            }
            let condition = layers.resolve(name, group, assets)?;
            warnings.extend(
                condition
                    .blocks()
                    .into_iter()
                    .flat_map(|blocks| doubt(blocks, &layers)),
            );
            conditions.push(condition);
        }
        refuse_unused(group_table, &conditions[first..])?;
    }
    refuse_unused(defaults, &conditions)?;
    Ok(Design {
        groups,
        names,
        tables,
        conditions,
    })
}

/// Warns of each setting of `group` that all `conditions` replace.
fn overridden(group: &Table<'_>, conditions: &[Table<'_>]) -> Vec<Mistake> {
    let is_replaced = |field: &Field<'_>| {
        !["name", "keys"].contains(&field.key())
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

/// Refuses a setting in `table` that none of the `conditions` under it has.
fn refuse_unused(table: Option<Table<'_>>, conditions: &[Condition]) -> Result<(), Mistake> {
    let played = Played {
        blocks: conditions
            .iter()
            .any(|condition| condition.blocks().is_some()),
        gomoku: conditions
            .iter()
            .any(|condition| condition.blocks().is_none()),
    };
    let mut fields = table
        .iter()
        .filter(|_| !conditions.is_empty())
        .flat_map(Table::fields);
    fields.try_for_each(|field| gomoku::refuse_unused(&field, played))
}

fn doubt(blocks: &BlocksSetup, layers: &Layers<'_>) -> Vec<Mistake> {
    let mut warnings = Vec::new();
    if blocks.dealer.reads_board() && blocks.rules.previews > 0 {
        warnings.push(layers.mistake(
            &["dealer"],
            format!(
                "{} reads the board, but with previews it must choose before the pieces ahead \
             have landed; set previews = 0 for it to see the real board",
                blocks.dealer
            ),
        ));
    }
    if matches!(blocks.rules.speed, Speed::PerLevel { .. })
        && layers.sets("speed")
        && blocks.rules.lines_per_level == 0
        && !layers.sets("level")
    {
        warnings.push(layers.mistake(
            &["speed"],
            "the level never rises, so neither does this speed; set lines_per_level",
        ));
    }
    warnings
}

fn names(tables: &[Table<'_>], own_keys: &[&str], most: usize) -> Result<Vec<String>, Mistake> {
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
