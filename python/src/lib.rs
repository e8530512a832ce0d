//! `fourfive._native`. The package's Python files make it what users see, and `_native.pyi` has
//! its types.

mod config;
mod dealer;
mod episode;
mod games;
mod gomoku;
mod interrupt;
mod log_file;
mod logs;
mod sight;
mod simulate;

use std::fmt::Display;

use pyo3::{exceptions::PyValueError, prelude::*};

fn bad_value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        games::Games,
        gomoku::Gomoku,
        logs::{Logs, export},
        simulate::simulate,
    };

    #[pymodule_export]
    const FEATURES: [&str; 10] = fourfive_blocks::Weights::FEATURES;
}
