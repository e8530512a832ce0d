//! How the records of any log are written as JSON Lines, and read back.

pub(crate) mod lines;

/// The version of the log format, unless a log holds what needs a later one.
pub const FORMAT: u32 = 1;
/// That of a scripted game, and of a session whose study has one or takes its slots late.
const SCRIPTED_FORMAT: u32 = 2;
/// That of a game with garbage or the newer handling, and of a session whose study has one.
const GARBAGE_FORMAT: u32 = 3;

/// A log has the lowest format that can hold it, so that older programs read all that they can.
pub(crate) const fn format_for(scripted: bool, garbage: bool) -> u32 {
    match (scripted, garbage) {
        (_, true) => GARBAGE_FORMAT,
        (true, _) => SCRIPTED_FORMAT,
        _ => FORMAT,
    }
}

/// Refuses a log whose `format` is not the one for what it holds.
pub(crate) fn check_format(format: u32, expected: u32) -> Result<(), String> {
    if format == expected {
        return Ok(());
    }
    Err(format!(
        "the log has format {format}, but this version reads format {expected} for such a log; \
         update fourfive"
    ))
}

/// Seeds are stored as strings, because R and JavaScript round large integers.
pub(crate) mod seed {
    use serde::{Deserialize, Deserializer, Serializer, de::Error as _};

    pub(crate) fn serialize<S: Serializer>(seed: &u64, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(seed)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
        let text = String::deserialize(from)?;
        text.parse()
            .map_err(|_| D::Error::custom(format!("{text:?} is not a seed")))
    }

    pub(crate) mod optional {
        use serde::{Deserialize, Deserializer, Serialize, Serializer};

        #[derive(Serialize, Deserialize)]
        struct Seed(#[serde(with = "super")] u64);

        pub(crate) fn serialize<S: Serializer>(
            seed: &Option<u64>,
            to: S,
        ) -> Result<S::Ok, S::Error> {
            seed.map(Seed).serialize(to)
        }

        pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
            from: D,
        ) -> Result<Option<u64>, D::Error> {
            Ok(Option::<Seed>::deserialize(from)?.map(|seed| seed.0))
        }
    }
}

/// A record as a log holds it, with its newline.
pub(crate) fn line(record: &impl serde::Serialize) -> String {
    serde_json::to_string(record).expect("records hold only what JSON can") + "\n"
}

pub(crate) const fn micros(time: std::time::Duration) -> u64 {
    time.as_micros() as u64
}

/// Writes 400 as `400`, not as `400.0`.
pub(crate) fn whole_if_exact<S: serde::Serializer>(number: &f64, to: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 {
        to.serialize_i64(*number as i64)
    } else {
        to.serialize_f64(*number)
    }
}
