use std::str::FromStr;

use crate::{UnknownName, Weights};

impl Weights {
    /// The names of the features, as a list of weights has them.
    pub const FEATURES: [&str; 10] = [
        "landing_height",
        "eroded_cells",
        "row_transitions",
        "column_transitions",
        "holes",
        "wells",
        "well_runs",
        "hole_depth",
        "rows_with_holes",
        "diversity",
    ];
}

/// Why a text is not a list of weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct ParseWeightsError {
    line: usize,
    cause: String,
}

/// Reads lines of `feature = weight`, with the names of [`Features`](crate::Features) and
/// `landing_height`. A feature that is left out weighs 0, and `#` starts a comment.
///
/// Weights are kept in hundredths, up to ±300. If one has more decimals or is larger, all are
/// scaled so that the largest is 300, which changes no choice but by rounding.
///
/// ```
/// # use fourfive_blocks::Weights;
/// let text = "landing_height = -1\neroded_cells = 1\nrow_transitions = -1
///             column_transitions = -1\nholes = -4\nwells = -1";
/// assert_eq!(text.parse(), Ok(Weights::DELLACHERIE));
/// ```
impl FromStr for Weights {
    type Err = ParseWeightsError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut weights = [None; 10];
        for (line, text) in (1..).zip(
            text.trim_start_matches('\u{feff}')
                .replace("\r\n", "\n")
                .split(['\n', '\r']),
        ) {
            let fault = |cause| ParseWeightsError { line, cause };
            if let Some((index, weight)) = parse_line(text).map_err(fault)?
                && weights[index].replace(weight).is_some()
            {
                return Err(fault(format!(
                    "{} is given twice",
                    Weights::FEATURES[index]
                )));
            }
        }
        let weights = weights.map(|weight| weight.unwrap_or(0.0));
        let largest = weights
            .iter()
            .map(|weight| weight.abs())
            .fold(0.0, f64::max);
        if largest == 0.0 {
            return Err(ParseWeightsError {
                line: 1,
                cause: "no feature has a weight; write lines like holes = -4".into(),
            });
        }
        let most = f64::from(Self::LARGEST);
        let exact = largest * 100.0 <= most
            && weights
                .iter()
                .all(|weight| (weight * 100.0).round() / 100.0 == *weight);
        Ok(Self::new(weights.map(|weight| {
            if exact {
                weight * 100.0
            } else {
                weight / largest * most
            }
            .round() as i32
        })))
    }
}

/// Also takes what a spreadsheet, a paper's table or a JSON object puts between name and number.
fn parse_line(line: &str) -> Result<Option<(usize, f64)>, String> {
    let padding = |c: char| c.is_whitespace() || "=:,;\"'{}".contains(c);
    let line = line
        .split('#')
        .next()
        .unwrap_or_default()
        .trim_matches(padding)
        .replace(['−', '–'], "-");
    if line.is_empty() {
        return Ok(None);
    }
    let (name, number) = line.split_at(
        line.find(|c: char| c.is_ascii_digit() || "+.=:,;".contains(c))
            .unwrap_or(line.len()),
    );
    // The sign stands between the two, and a hyphen may be inside the name.
    let (name, sign) = name
        .strip_suffix('-')
        .map_or((name, ""), |name| (name, "-"));
    let features: Vec<_> = Weights::FEATURES.into_iter().zip(0..).collect();
    let index = UnknownName::find("feature", name.trim_matches(padding), &features)
        .map_err(|error| error.to_string())?;
    let number = sign.to_owned() + number.trim_matches(padding);
    if let Some((whole, decimals)) = number.split_once(',')
        && whole.parse::<i16>().is_ok_and(|whole| whole != 0)
        && decimals.len() == 3
        && decimals.parse::<u16>().is_ok()
    {
        return Err(format!(
            "{number} may mean {whole}.{decimals} or {whole}{decimals}; write one of these"
        ));
    }
    match number.replacen(',', ".", 1).parse::<f64>() {
        Ok(weight) if weight.is_finite() => Ok(Some((index, weight))),
        _ => Err(format!(
            "{} needs one number, like {0} = -1.5",
            Weights::FEATURES[index]
        )),
    }
}
