//! The settings of Blocks in a study file.

use std::collections::BTreeMap;

use fourfive_blocks::{
    Action, Bindings, DealerSpec, Piece, Rotation, RuleSet, Rules, RulesError, Scoring, Speed,
};
use serde_json::Value;

use super::{BlocksSetup, speed};
use crate::{
    Mistake, Setup,
    task::Task,
    toml_reader::{Field, Findings, Layers, TomlTable, key_names},
};

/// Each planned game, and each game's log, has a copy of it.
const LONGEST_SEQUENCE: usize = 100_000;
const DEALER_SETTINGS: [&str; 3] = ["fallback", "sz_percent", "sequence"];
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
        .chain(DEALER_SETTINGS);
    let rules = rule_fields(&Rules::classic())
        .into_iter()
        .map(|(key, _)| key);
    let rules = rules.filter(|key| key != "time_limit_ms");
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

fn read(layers: &Layers<'_>, findings: &mut Findings) -> Result<Setup, Mistake> {
    let set = rule_set(layers)?;
    let rules = rules(layers, set.rules())?;
    let dealer = dealer(layers, set.dealer())?;
    let refused = |error: RulesError| layers.mistake(&[error.setting()], error);
    rules.check().map_err(refused)?;
    dealer.build().map_err(refused)?;
    let setup = BlocksSetup {
        keys: keys(layers, &set.bindings(), &rules)?,
        rules,
        dealer,
        steerable: false,
    };
    findings.warnings.extend(steady_speed(&setup, layers));
    findings.refusals.extend(unstated_previews(&setup, layers));
    Ok(Setup::Blocks(Box::new(setup)))
}

/// Refuses a dealer that reads the board, if previews that nobody asked for make it see an old one.
fn unstated_previews(blocks: &BlocksSetup, layers: &Layers<'_>) -> Option<Mistake> {
    let (dealer, previews) = (&blocks.dealer, blocks.rules.previews);
    (dealer.reads_board() && previews > 0 && !layers.sets("previews")).then(|| {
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

/// The rule set as it is stored, so that each of its fields is a key without being listed here.
fn rule_fields(rules: &Rules) -> serde_json::Map<String, Value> {
    match serde_json::to_value(rules) {
        Ok(Value::Object(fields)) => fields,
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
        match field.key() {
            "speed" => rules.speed = speed::read(&field)?,
            "rotation" => rules.rotation = field.one_of("rotation", &ROTATIONS)?,
            "scoring" => rules.scoring = field.one_of("scoring", &SCORINGS)?,
            "time_limit_s" => rules.time_limit = Some(field.time()?).filter(|time| !time.is_zero()),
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
    Ok(rules)
}

fn dealer(layers: &Layers<'_>, mut dealer: DealerSpec) -> Result<DealerSpec, Mistake> {
    let mut named: Vec<_> = DealerSpec::presets()
        .into_iter()
        .map(|spec| (spec.name(), spec))
        .collect();
    let sequence = DealerSpec::Sequence { pieces: Vec::new() };
    named.push((sequence.name(), sequence.clone()));
    for table in &layers.0 {
        match (table.get("dealer"), table.get("sequence")) {
            (Some(name), pieces) => {
                dealer = name.one_of("dealer", &named)?;
                if let Some(pieces) = pieces.filter(|_| dealer != sequence) {
                    return Err(pieces.mistake(format!(
                        "a sequence takes the place of the dealer {dealer}; remove one of the two"
                    )));
                }
            }
            (None, Some(_)) => dealer = sequence.clone(),
            (None, None) => {}
        }
    }
    for (layer, table) in layers.0.iter().enumerate() {
        for field in DEALER_SETTINGS.iter().filter_map(|key| table.get(key)) {
            // An earlier layer may hold a setting that only some conditions' dealers take.
            if !set_dealer(&mut dealer, &field)? && layer + 1 == layers.0.len() {
                return Err(field.mistake(format!(
                    "the dealer {dealer} has no {}; remove the line",
                    field.key()
                )));
            }
        }
    }
    Ok(dealer)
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
                key_names::codes(&field)?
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

/// Says whether the dealer takes the setting.
fn set_dealer(dealer: &mut DealerSpec, field: &Field<'_>) -> Result<bool, Mistake> {
    let letters = || {
        let text = field
            .list()
            .iter()
            .map(Field::text)
            .collect::<Result<String, _>>()?;
        let pieces = Piece::parse_list(&text).map_err(|error| field.mistake(error))?;
        if pieces.len() > LONGEST_SEQUENCE {
            return Err(field.must_be(&format!("at most {LONGEST_SEQUENCE} pieces")));
        }
        Ok(pieces)
    };
    match (dealer, field.key()) {
        (DealerSpec::Nicetris { fallback } | DealerSpec::BustHead { fallback }, "fallback") => {
            *fallback = letters()?.into_iter().collect();
        }
        (DealerSpec::SkewedRandom { sz_percent }, "sz_percent") => {
            *sz_percent = field.whole(0..=100)? as u8
        }
        (DealerSpec::Sequence { pieces }, "sequence") => *pieces = letters()?,
        _ => return Ok(false),
    }
    Ok(true)
}
