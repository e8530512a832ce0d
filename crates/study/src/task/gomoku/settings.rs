//! The settings of Gomoku in a study file.

use fourfive_gomoku::{Colour, Level, Rule, Size};

use super::GomokuSetup;
use crate::{Mistake, Setup, jsonl::micros, task::Task, toml_reader::Layers};

pub(in crate::task) fn task() -> Task {
    Task {
        name: "gomoku",
        title: "Gomoku",
        keys: ["rule", "size", "colour", "level", "time_limit_s"]
            .map(String::from)
            .into(),
        hints: &[
            ("rules", "Gomoku's is called rule"),
            ("width", "Gomoku's board has a size"),
            ("height", "Gomoku's board has a size"),
        ],
        level: "the computer's strength in Gomoku",
        shows: &["timer"],
        read: |layers, _, _| Ok(Setup::Gomoku(Box::new(read(layers)?))),
    }
}

fn read(layers: &Layers<'_>) -> Result<GomokuSetup, Mistake> {
    let rules: Vec<_> = Rule::ALL.iter().map(|rule| (rule.name(), *rule)).collect();
    let colours = [("black", Colour::Black), ("white", Colour::White)];
    let limit = layers
        .get("time_limit_s")
        .map(|limit| limit.or_stand_in().time())
        .transpose()?;
    Ok(GomokuSetup {
        rule: layers
            .get("rule")
            .map_or(Ok(Rule::default()), |rule| rule.one_of("rule", &rules))?,
        size: layers.get("size").map_or(Ok(Size::default()), |size| {
            let lines = Size::SMALLEST.lines().into()..=Size::LARGEST.lines().into();
            Size::new(size.whole(lines)? as u8).map_err(|error| size.mistake(error))
        })?,
        colour: layers.get("colour").map_or(Ok(Colour::Black), |colour| {
            colour.one_of("colour", &colours)
        })?,
        level: level(layers)?,
        time_limit_us: limit.map(micros).filter(|limit| *limit > 0),
    })
}

fn level(layers: &Layers<'_>) -> Result<Level, Mistake> {
    let highest = Level::HIGHEST.number();
    let range = format!("from 1 to {highest}");
    let Some(field) = layers.get("level") else {
        let cause = format!("Gomoku needs the computer's level; add a line level = ..., {range}");
        return Err(layers.mistake(&[], cause));
    };
    let level = Level::new(field.or_stand_in().whole(1..=highest.into())? as u8);
    level.ok_or_else(|| field.must_be(&range))
}
