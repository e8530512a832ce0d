//! Policies and dealers as the command line names them.

use std::{fs::File, io::Read, path::Path, str::FromStr};

use anyhow::{Context, Result, anyhow, bail, ensure};
use fourfive_blocks::{DealerSpec, Piece, Weights};

const LARGEST_FILE: u64 = 64 << 10;

#[derive(Clone)]
pub(super) struct NamedPolicy {
    pub(super) name: String,
    pub(super) weights: Weights,
}

#[derive(Clone)]
pub(super) struct NamedDealer {
    pub(super) name: String,
    pub(super) spec: DealerSpec,
}

impl FromStr for NamedPolicy {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim();
        match Weights::named(name) {
            Ok(weights) => Ok(Self {
                name: name.to_lowercase(),
                weights,
            }),
            Err(unknown) if !Path::new(name).exists() => {
                Err(format!("{unknown} (nor is there such a file)"))
            }
            Err(_) => read_weights(name)
                .map(|weights| Self {
                    name: name.to_owned(),
                    weights,
                })
                .map_err(|error| format!("{error:#}")),
        }
    }
}

fn read_weights(path: &str) -> Result<Weights> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    ensure!(
        read.with_context(|| format!("cannot read {path}"))? as u64 <= LARGEST_FILE,
        "{path} is larger than the limit of 64 KiB"
    );
    encoding_rs::UTF_8
        .decode(&bytes)
        .0
        .parse()
        .map_err(|error| anyhow!("{path}:{error}"))
}

impl FromStr for NamedDealer {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((name, setting)) = text.trim().split_once(':') else {
            ensure!(
                !text.trim().eq_ignore_ascii_case("sequence"),
                "give its pieces, as in sequence:IOT"
            );
            let spec: DealerSpec = text.parse()?;
            return Ok(Self {
                name: spec.name().to_owned(),
                spec,
            });
        };
        let spec = match name.parse() {
            Ok(DealerSpec::Nicetris { .. }) => DealerSpec::Nicetris {
                fallback: setting.parse()?,
            },
            Ok(DealerSpec::BustHead { .. }) => DealerSpec::BustHead {
                fallback: setting.parse()?,
            },
            Ok(DealerSpec::SkewedRandom { .. }) => DealerSpec::SkewedRandom {
                sz_percent: setting
                    .parse()
                    .ok()
                    .context("the chance of S or Z is a percentage, 0 to 100")?,
            },
            Ok(other) => bail!("{other} has no setting"),
            Err(_) if name.eq_ignore_ascii_case("sequence") => DealerSpec::Sequence {
                pieces: Piece::parse_list(setting)?,
            },
            Err(unknown) => bail!(unknown),
        };
        spec.build()?;
        Ok(Self {
            name: format!("{spec}:{}", setting.to_uppercase()),
            spec,
        })
    }
}
