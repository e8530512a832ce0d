//! A dealer as Python names it.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use fourfive_blocks::{Board, Deal, Dealer, DealerFailed, DealerSpec, Rng};
use fourfive_script::{Script, ScriptDealer, Settings};
use fourfive_study::{DealerChoice, ScriptSource};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::bad_value;

/// As `_arguments.py` writes it.
#[derive(Deserialize)]
pub(crate) struct DealerArgument {
    name: String,
    /// The content of its file, if it is a script.
    script: Option<Vec<u8>>,
    settings: Settings,
}

pub(crate) enum AnyDealer {
    BuiltIn(DealerSpec),
    Script(Script),
}

impl TryFrom<DealerArgument> for AnyDealer {
    type Error = PyErr;

    fn try_from(argument: DealerArgument) -> PyResult<Self> {
        let Some(bytes) = &argument.script else {
            return DealerSpec::with_setting(&argument.name)
                .map(Self::BuiltIn)
                .map_err(bad_value);
        };
        let text = Script::decode(&argument.name, bytes).map_err(bad_value)?;
        Script::new(&argument.name, &text, argument.settings)
            .map(Self::Script)
            .map_err(bad_value)
    }
}

impl AnyDealer {
    /// A fresh dealer for one game.
    pub(crate) fn build(&self, failure: &Failure) -> PyResult<Box<dyn Dealer + Send>> {
        match self {
            Self::BuiltIn(spec) => spec.build().map_err(bad_value),
            Self::Script(script) => Ok(Box::new(Telling(script.dealer(), Arc::clone(failure)))),
        }
    }

    pub(crate) fn choice(&self) -> DealerChoice {
        match self {
            Self::BuiltIn(spec) => spec.clone().into(),
            Self::Script(script) => ScriptSource::from(script).into(),
        }
    }
}

/// Where a script leaves the words of its first fault, since a game keeps its dealer to itself.
pub(crate) type Failure = Arc<OnceLock<String>>;

struct Telling(ScriptDealer, Failure);

impl Telling {
    fn tell(&self) {
        _ = self.0.fault().map(|fault| self.1.set(fault.to_string()));
    }
}

impl Dealer for Telling {
    fn deal(&mut self, board: &Board, rng: &mut Rng) -> Deal {
        self.0.deal(board, rng)
    }

    fn try_deal(&mut self, board: &Board, lines: u64, rng: &mut Rng) -> Result<Deal, DealerFailed> {
        self.0
            .try_deal(board, lines, rng)
            .inspect_err(|_| self.tell())
    }

    fn speed(
        &mut self,
        board: &Board,
        lines: u64,
        rng: &mut Rng,
    ) -> Result<Option<Duration>, DealerFailed> {
        self.0.speed(board, lines, rng).inspect_err(|_| self.tell())
    }
}
