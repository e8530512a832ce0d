//! `speed = { model = ... }`

use fourfive_blocks::Speed;

use crate::{Mistake, toml_reader::Field};

const MOST_LEVELS: usize = 1000;
const MODELS: [(&str, &[&str]); 5] = [
    ("fixed", &["model", "ms_per_row"]),
    ("per-line", &["model", "start_ms", "step_ms", "min_ms"]),
    ("per-level", &["model", "ms_per_row", "first_level"]),
    (
        "ramp",
        &["model", "start_ms", "step_ms", "every_s", "min_ms"],
    ),
    (
        "adaptive",
        &[
            "model",
            "start_ms",
            "step_ms",
            "every_pieces",
            "faster_below",
            "slower_above",
            "min_ms",
            "max_ms",
        ],
    ),
];

pub(super) fn read(field: &Field<'_>) -> Result<Speed, Mistake> {
    let table = field
        .table()
        .map_err(|_| field.must_be(r#"like { model = "fixed", ms_per_row = 400 }"#))?;
    let model = table.kind("model", &MODELS.map(|(_, keys)| keys).concat())?;
    let (model, keys) = model.one_of("speed model", &MODELS.map(|model| (model.0, model)))?;
    table.allow(keys)?;
    let time = |key| {
        let field = table.need(key)?;
        let time = field.or_stand_in().time()?;
        if key != "start_ms" || field.formula().is_none() {
            return Ok::<_, Mistake>(time);
        }
        let bound = |key| table.get(key).and_then(|it| it.time().ok());
        let time = bound("min_ms").map_or(time, |min| time.max(min));
        Ok(bound("max_ms").map_or(time, |max| time.min(max)))
    };
    let count = |key| Ok::<_, Mistake>(table.need(key)?.whole(0..=10_000)? as u32);
    Ok(match model {
        "fixed" => Speed::Fixed {
            per_row: time("ms_per_row")?,
        },
        "per-line" => Speed::PerLine {
            start: time("start_ms")?,
            step: time("step_ms")?,
            min: time("min_ms")?,
        },
        "per-level" => Speed::PerLevel {
            first_level: table.whole_or("first_level", 1, 0..=99)? as u32,
            per_row: table
                .need("ms_per_row")?
                .list_up_to(MOST_LEVELS)?
                .iter()
                .map(Field::time)
                .collect::<Result<_, _>>()?,
        },
        "ramp" => Speed::Ramp {
            start: time("start_ms")?,
            step: time("step_ms")?,
            every: time("every_s")?,
            min: time("min_ms")?,
        },
        _ => Speed::Adaptive {
            start: time("start_ms")?,
            step: time("step_ms")?,
            every_pieces: count("every_pieces")?,
            faster_below: count("faster_below")?,
            slower_above: count("slower_above")?,
            min: time("min_ms")?,
            max: time("max_ms")?,
        },
    })
}
