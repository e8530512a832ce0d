//! The settings of a Gomoku condition, and which game takes which setting.

use fourfive_gomoku::{Colour, Level, Rule, Size};

use super::{Mistake, reader::Field, settings::Layers};
use crate::{GomokuSetup, log::micros};

/// The settings that Blocks does not have.
pub(super) const OWN: [&str; 3] = ["rule", "size", "colour"];
/// The keys that suit either game.
const SHARED: [&str; 8] = [
    "name",
    "conditions",
    "game",
    "level",
    "time_limit_s",
    "seed",
    "show",
    "music",
];

/// Refuses `field` if it is a setting of one game, and that game is not `played`.
pub(super) fn refuse_unused(field: &Field<'_>, played: Played) -> Result<(), Mistake> {
    let key = field.key();
    let advice = match key {
        _ if SHARED.contains(&key) => return Ok(()),
        _ if OWN.contains(&key) && played.gomoku => return Ok(()),
        _ if !OWN.contains(&key) && played.blocks => return Ok(()),
        "rule" => r#"Gomoku; add game = "gomoku", or write rules for Blocks"#,
        "rules" => "Blocks; Gomoku's is called rule",
        "width" | "height" => "Blocks; Gomoku's board has a size",
        _ if OWN.contains(&key) => r#"Gomoku; add game = "gomoku", or remove the line"#,
        _ => "Blocks, not of Gomoku; remove the line",
    };
    Err(field.mistake(format!("{key} is a setting of {advice}")))
}

/// The games that a table's settings reach.
#[derive(Clone, Copy)]
pub(super) struct Played {
    pub(super) blocks: bool,
    pub(super) gomoku: bool,
}

impl Layers<'_> {
    pub(super) fn is_gomoku(&self) -> Result<bool, Mistake> {
        let games = [("blocks", false), ("gomoku", true)];
        self.get("game")
            .map_or(Ok(false), |game| game.one_of("game", &games))
    }

    pub(super) fn gomoku(&self) -> Result<GomokuSetup, Mistake> {
        let rules: Vec<_> = Rule::ALL.iter().map(|rule| (rule.name(), *rule)).collect();
        let colours = [("black", Colour::Black), ("white", Colour::White)];
        let limit = self
            .get("time_limit_s")
            .map(|limit| limit.time())
            .transpose()?;
        Ok(GomokuSetup {
            rule: self
                .get("rule")
                .map_or(Ok(Rule::default()), |rule| rule.one_of("rule", &rules))?,
            size: self.get("size").map_or(Ok(Size::default()), |size| {
                let lines = Size::SMALLEST.lines().into()..=Size::LARGEST.lines().into();
                Size::new(size.whole(lines)? as u8).map_err(|error| size.mistake(error))
            })?,
            colour: self.get("colour").map_or(Ok(Colour::Black), |colour| {
                colour.one_of("colour", &colours)
            })?,
            level: self.level()?,
            time_limit_us: limit.map(micros).filter(|limit| *limit > 0),
        })
    }

    fn level(&self) -> Result<Level, Mistake> {
        let highest = Level::HIGHEST.number();
        let range = format!("from 1 to {highest}");
        let Some(field) = self.get("level") else {
            let cause =
                format!("Gomoku needs the computer's level; add a line level = ..., {range}");
            return Err(self.mistake(&[], cause));
        };
        let level = Level::new(field.whole(1..=highest.into())? as u8);
        level.ok_or_else(|| field.must_be(&range))
    }
}
