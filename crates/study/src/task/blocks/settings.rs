//! The settings of Blocks in a study file.

use std::collections::BTreeMap;

use fourfive_blocks::{
    Action, Bindings, Opponent, Rotation, RuleSet, Rules, RulesError, Scoring, Speed,
};
use serde_json::{Value, json};

use super::{BlocksOpponent, BlocksSetup, dealer_settings, speed};
use crate::{
    Mistake, Setup,
    task::{ReadScript, Task},
    toml_reader::{Field, Findings, Layers, TomlTable, key_names},
};

const ROTATIONS: [(&str, Rotation); 3] = [
    ("classic", Rotation::Classic),
    ("srs", Rotation::Srs),
    ("nintendo", Rotation::Nintendo),
];
const SCORINGS: [(&str, Scoring); 3] = [
    ("squared", Scoring::Squared),
    ("modern", Scoring::Modern),
    ("nes", Scoring::Nes),
];

pub(in crate::task) fn task() -> Task {
    let own = ["rules", "time_limit_s", "dealer", "keys"]
        .into_iter()
        .chain(["opponent_level", "garbage_every_s"])
        .chain(dealer_settings::KEYS);
    let rules = rule_fields(&Rules::classic())
        .into_iter()
        .map(|(key, _)| key);
    let rules = rules
        .filter(|key| !["time_limit_ms", "garbage_every_ms", "dig_rows"].contains(&key.as_str()));
    Task {
        name: "blocks",
        title: "Blocks",
        keys: own.map(String::from).chain(rules).collect(),
        hints: &[("rule", "write rules for Blocks")],
        level: "the first level of Blocks",
        shows: &["score", "lines", "level", "timer", "grid"],
        read,
    }
}

fn read(
    layers: &Layers<'_>,
    scripts: &mut ReadScript<'_>,
    findings: &mut Findings,
) -> Result<Setup, Mistake> {
    let set = rule_set(layers)?;
    let rules = rules(layers, set.rules())?;
    let dealer = dealer_settings::read(layers, set.dealer(), scripts)?;
    let refused = |error: RulesError| layers.mistake(&[error.setting()], error);
    let opponent = opponent(layers, &rules)?;
    rules.check().map_err(refused)?;
    if let Some(spec) = dealer.built_in() {
        spec.build().map_err(refused)?;
    }
    let setup = BlocksSetup {
        keys: keys(layers, &set.bindings(), &rules)?,
        rules,
        dealer,
        steerable: false,
        opponent,
    };
    findings.warnings.extend(steady_speed(&setup, layers));
    findings.refusals.extend(unstated_previews(&setup, layers));
    Ok(Setup::Blocks(Box::new(setup)))
}

/// The computer, if it plays. Garbage comes from it or from a schedule.
fn opponent(layers: &Layers<'_>, rules: &Rules) -> Result<Option<BlocksOpponent>, Mistake> {
    for (given, other) in [
        ("garbage_rows", "garbage_every_s"),
        ("garbage_every_s", "garbage_rows"),
    ] {
        if layers.sets(given)
            && !layers.sets(other)
            && (rules.garbage_rows > 0 || given != "garbage_rows")
        {
            return Err(layers.mistake(&[given], format!("{given} needs {other} too")));
        }
    }
    let level = layers.get("opponent_level");
    let level = level.map(|level| level.whole(0..=Opponent::HIGHEST_LEVEL.into()));
    let Some(level) = level.transpose()?.filter(|level| *level > 0) else {
        return Ok(None);
    };
    let needs = if rules.scoring != Scoring::Modern {
        r#"needs rules = "modern", which counts spins and combos"#
    } else if rules.garbage_rows > 0 {
        "and garbage_rows cannot be combined; the opponent sends the garbage"
    } else if rules.restart_on_top_out {
        "and restart_on_top_out cannot be combined; a top-out decides the game"
    } else {
        let (level, revision) = (level as u8, None);
        return Ok(Some(BlocksOpponent::Computer { level, revision }));
    };
    Err(layers.mistake(&["opponent_level"], format!("opponent_level {needs}")))
}

/// Refuses a dealer that reads the board, if previews that nobody asked for make it see an old one.
fn unstated_previews(blocks: &BlocksSetup, layers: &Layers<'_>) -> Option<Mistake> {
    let (dealer, previews) = (&blocks.dealer, blocks.rules.previews);
    (previews > 0 && !layers.sets("previews") && dealer.reads_board()).then(|| {
        layers.mistake(
            &["dealer"],
            format!(
                "{dealer} reads the board, but with the default of previews = {previews} it must \
                 choose before the pieces ahead have landed; add the line previews = 0 for it to \
                 see the real board, or previews = {previews} to let it see the older one"
            ),
        )
    })
}

/// Warns of a speed by level where the level stays the same.
fn steady_speed(blocks: &BlocksSetup, layers: &Layers<'_>) -> Option<Mistake> {
    let is_steady = matches!(blocks.rules.speed, Speed::PerLevel { .. })
        && layers.sets("speed")
        && blocks.rules.lines_per_level == 0
        && !layers.sets("level");
    is_steady.then(|| {
        layers.mistake(
            &["speed"],
            "the level never rises, so neither does this speed; set lines_per_level",
        )
    })
}

/// Every rule by the name under which it is stored, also those that are stored only when in use.
pub fn rule_fields(rules: &Rules) -> serde_json::Map<String, Value> {
    let unused = json!({
        "das_cut_ms": 0, "soft_drop_factor": 0, "initial_hold": false, "initial_rotation": false,
        "garbage_rows": 0, "garbage_every_ms": 0, "dig_rows": 0,
    });
    match (unused, serde_json::to_value(rules)) {
        (Value::Object(mut fields), Ok(Value::Object(stored))) => {
            fields.extend(stored);
            fields
        }
        _ => unreachable!("rules are stored as an object"),
    }
}

fn rule_set(layers: &Layers<'_>) -> Result<RuleSet, Mistake> {
    match layers.get("rules") {
        Some(name) => {
            let sets: Vec<_> = RuleSet::ALL.iter().map(|set| (set.name(), *set)).collect();
            name.one_of("rule set", &sets)
        }
        None => Ok(RuleSet::Classic),
    }
}

fn rules(layers: &Layers<'_>, mut rules: Rules) -> Result<Rules, Mistake> {
    for field in layers.0.iter().flat_map(TomlTable::fields) {
        let field = field.or_stand_in();
        match field.key() {
            "speed" => rules.speed = speed::read(&field)?,
            "rotation" => rules.rotation = field.one_of("rotation", &ROTATIONS)?,
            "scoring" => rules.scoring = field.one_of("scoring", &SCORINGS)?,
            "time_limit_s" => rules.time_limit = Some(field.time()?).filter(|time| !time.is_zero()),
            "garbage_rows" => rules.garbage_rows = field.whole(0..=20)? as u8,
            "garbage_every_s" => rules.garbage_every = field.time()?,
            "line_goal" => {
                rules.line_goal = Some(field.whole(0..=1_000_000)? as u32).filter(|goal| *goal > 0)
            }
            "starting_board" => {
                let rows = field
                    .list()
                    .iter()
                    .map(Field::text)
                    .collect::<Result<Vec<_>, _>>()?
                    .join(" ");
                let board = (!rows.trim().is_empty()).then(|| rows.parse());
                rules.starting_board = board.transpose().map_err(|error| field.mistake(error))?;
            }
            _ => set_plain_rule(&mut rules, &field)?,
        }
    }
    if rules.garbage_rows == 0 {
        rules.garbage_every = Default::default();
    }
    Ok(rules)
}

fn keys(layers: &Layers<'_>, preset: &Bindings, rules: &Rules) -> Result<Bindings, Mistake> {
    let actions = [
        ("left", Action::Left),
        ("right", Action::Right),
        ("rotate_anticlockwise", Action::RotateAnticlockwise),
        ("rotate_clockwise", Action::RotateClockwise),
        ("rotate_half", Action::RotateHalf),
        ("soft_drop", Action::SoftDrop),
        ("hard_drop", Action::HardDrop),
        ("hold", Action::Hold),
    ];
    let mut bound: Vec<_> = preset
        .iter()
        .map(|(key, action)| (key.to_owned(), action))
        .collect();
    for table in layers
        .0
        .iter()
        .filter_map(|layer| layer.table("keys").transpose())
    {
        let table = table?;
        table.allow(&actions.map(|(name, _)| name))?;
        for (name, action) in actions {
            let Some(field) = table.get(name) else {
                continue;
            };
            bound.retain(|(_, other)| *other != action);
            bound.extend(
                key_names::codes_and_buttons(&field)?
                    .into_iter()
                    .map(|code| (code, action)),
            );
        }
    }
    let mut keys = BTreeMap::new();
    for (code, action) in bound
        .into_iter()
        .filter(|(_, action)| rules.allows(*action))
    {
        if let Some(other) = keys
            .insert(code.clone(), action)
            .filter(|other| *other != action)
        {
            let name = |wanted| {
                actions
                    .iter()
                    .find(|(_, action)| *action == wanted)
                    .map_or("", |(name, _)| name)
            };
            return Err(layers.mistake(
                &["keys"],
                format!(
                    "{code} would do two things, {} and {}; give one of them another key",
                    name(other),
                    name(action)
                ),
            ));
        }
    }
    Ok(keys.into_iter().collect())
}

/// Sets a rule that is a flag, a count or a time. Other keys are passed over.
fn set_plain_rule(rules: &mut Rules, field: &Field<'_>) -> Result<(), Mistake> {
    let mut fields = rule_fields(rules);
    let Some(value) = fields.get_mut(field.key()) else {
        return Ok(());
    };
    *value = match value {
        Value::Bool(_) => field.flag()?.into(),
        _ if field.key().ends_with("_ms") => (field.time()?.as_micros() as f64 / 1000.0).into(),
        _ => field.whole(0..=1_000_000)?.into(),
    };
    *rules = serde_json::from_value(fields.into()).map_err(|_| field.must_be("much smaller"))?;
    Ok(())
}
