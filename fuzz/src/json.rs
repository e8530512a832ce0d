//! Mutations that leave JSON Lines well formed, so that most inputs get past the parser.

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;
use serde_json::Value;

/// Changes one value, or moves, copies or drops one line. One time in four libFuzzer changes bytes.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut rng = Rng::with_seed(seed.into());
    match mutated(&data[..size], &mut rng).filter(|text| text.len() <= max_size) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => fuzzer_mutate(data, size, max_size),
    }
}

fn mutated(data: &[u8], rng: &mut Rng) -> Option<String> {
    let mut lines: Vec<_> = str::from_utf8(data)
        .ok()?
        .lines()
        .map(String::from)
        .collect();
    let (one, other) = (rng.choice(0..lines.len())?, rng.choice(0..lines.len())?);
    match rng.u8(..12) {
        0..3 => return None,
        3 => lines.swap(one, other),
        4 => lines.insert(one, lines[other].clone()),
        5 => drop(lines.remove(one)),
        kind => {
            // A header holds most of the settings.
            let line = &mut lines[if kind < 8 { 0 } else { one }];
            let mut value = serde_json::from_str(line).ok()?;
            let part = some_part(&mut value, rng);
            *part = changed(part, rng);
            *line = value.to_string();
        }
    }
    Some(lines.join("\n") + "\n")
}

fn some_part<'a>(value: &'a mut Value, rng: &mut Rng) -> &'a mut Value {
    let count = match &*value {
        Value::Array(items) => items.len(),
        Value::Object(fields) => fields.len(),
        _ => 0,
    };
    if count == 0 || rng.u8(..16) == 0 {
        return value;
    }
    let index = rng.usize(..count);
    let part = match value {
        Value::Object(fields) => fields.values_mut().nth(index),
        items => items.get_mut(index),
    };
    some_part(part.expect("the index is below the count"), rng)
}

fn changed(value: &Value, rng: &mut Rng) -> Value {
    let power = 1_u64 << rng.u8(..64);
    let edge = u64::MAX >> (8 * rng.u8(..8) + rng.u8(..2));
    match (value, rng.u8(..8)) {
        (_, 0) => Value::Null,
        (Value::Bool(flag), _) => (!flag).into(),
        (Value::Array(items), _) => items[..rng.usize(..=items.len())].into(),
        (Value::String(text), _) => {
            let mut bytes = [text.as_bytes(), &[0; 32]].concat();
            let room = bytes.len();
            let length = fuzzer_mutate(&mut bytes, text.len(), room);
            String::from_utf8_lossy(&bytes[..length]).into()
        }
        (_, 1) => edge.into(),
        (_, 2) => rng.u64(..power).into(),
        (_, 3) => (rng.i64(..) as f64 / power as f64).into(),
        (_, 4) => value
            .as_i64()
            .unwrap_or(0)
            .wrapping_add(rng.i64(-2..=2))
            .into(),
        _ => rng.u8(..48).into(),
    }
}
