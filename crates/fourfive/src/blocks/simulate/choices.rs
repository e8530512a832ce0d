//! Policies and dealers as the command line names them.

use std::{fs::File, io::Read, path::Path, str::FromStr};

use anyhow::{Context, Result, anyhow, ensure};
use fourfive_blocks::{Dealer, DealerSpec, Simulation, Weights};
use fourfive_script::Script;

use crate::blocks::script_file;

const LARGEST_FILE: u64 = 64 << 10;

#[derive(Clone)]
pub(super) struct NamedPolicy {
    pub(super) name: String,
    pub(super) weights: Weights,
}

#[derive(Clone)]
pub(super) struct NamedDealer {
    pub(super) name: String,
    source: Source,
}

#[derive(Clone)]
enum Source {
    BuiltIn(DealerSpec),
    Script(Script),
}

impl NamedDealer {
    /// A fresh dealer for one game.
    pub(super) fn build(&self) -> Result<Box<dyn Dealer + Send>> {
        Ok(match &self.source {
            Source::BuiltIn(spec) => spec.build()?,
            Source::Script(script) => Box::new(script.dealer()),
        })
    }

    pub(super) const fn built_in(&self) -> Option<&DealerSpec> {
        match &self.source {
            Source::BuiltIn(spec) => Some(spec),
            Source::Script(_) => None,
        }
    }

    pub(super) const fn script(&self) -> Option<&Script> {
        match &self.source {
            Source::BuiltIn(_) => None,
            Source::Script(script) => Some(script),
        }
    }

    pub(super) const fn script_mut(&mut self) -> Option<&mut Script> {
        match &mut self.source {
            Source::BuiltIn(_) => None,
            Source::Script(script) => Some(script),
        }
    }

    /// Why it failed in `game`. A batch keeps no dealer, so that game is played again.
    pub(super) fn failure(
        &self,
        simulation: &Simulation,
        policy: &NamedPolicy,
        game: u64,
    ) -> anyhow::Error {
        if let Source::Script(script) = &self.source {
            let mut dealer = script.dealer();
            let pieces = simulation
                .play_weights(game, &policy.weights, &mut dealer, &mut |_| true)
                .placements;
            if let Some(fault) = dealer.fault() {
                return anyhow!(
                    "{fault} (in game {game} of {}, after {pieces} pieces)",
                    policy.name
                );
            }
        }
        anyhow!("{} failed in game {game}", self.name)
    }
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
        let path = text.trim();
        if script_file::is_script(path) {
            return Ok(Self {
                name: path.to_owned(),
                source: Source::Script(script_file::read(path, path)?),
            });
        }
        let spec = DealerSpec::with_setting(text)?;
        let setting = path
            .split_once(':')
            .map(|(_, setting)| format!(":{}", setting.to_uppercase()));
        Ok(Self {
            name: format!("{spec}{}", setting.unwrap_or_default()),
            source: Source::BuiltIn(spec),
        })
    }
}
