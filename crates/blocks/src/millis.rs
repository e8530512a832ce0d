//! Durations stored as milliseconds: a whole number where that is exact, else up to 3 decimals.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

/// Longer than any game, and small enough that its microseconds are exact in an `f64`.
const LONGEST_MS: f64 = 1e12;

struct Millis(Duration);

impl Serialize for Millis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(&self.0, serializer)
    }
}

impl<'de> Deserialize<'de> for Millis {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserialize(deserializer).map(Self)
    }
}

pub(crate) fn serialize<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    let micros = time.as_micros() as u64;
    if micros.is_multiple_of(1000) {
        serializer.serialize_u64(micros / 1000)
    } else {
        serializer.serialize_f64(micros as f64 / 1000.0)
    }
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
    let millis = f64::deserialize(from)?;
    if !(0.0..=LONGEST_MS).contains(&millis) {
        return Err(D::Error::custom(format!(
            "{millis} is not a time in milliseconds"
        )));
    }
    Ok(Duration::from_micros((millis * 1000.0).round() as u64))
}

pub(crate) mod optional {
    use super::{Deserialize, Deserializer, Duration, Millis, Serialize, Serializer};

    pub(crate) fn serialize<S: Serializer>(
        time: &Option<Duration>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        time.map(Millis).serialize(serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<Duration>, D::Error> {
        Ok(Option::<Millis>::deserialize(from)?.map(|time| time.0))
    }
}

pub(crate) mod list {
    use super::{Deserialize, Deserializer, Duration, Millis, Serializer};

    pub(crate) fn serialize<S: Serializer>(times: &[Duration], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(times.iter().copied().map(Millis))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Vec<Duration>, D::Error> {
        Ok(Vec::<Millis>::deserialize(from)?
            .into_iter()
            .map(|time| time.0)
            .collect())
    }
}
