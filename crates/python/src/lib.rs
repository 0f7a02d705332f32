//! The Python module `hpchess._core`: the two public libraries, under names that python-chess's users will guess.
//!
//! No rule is written here. `python/hpchess/_core.pyi` has the types, and a test holds it to this module.

#![forbid(unsafe_code)]
#![allow(missing_debug_implementations, reason = "its only users are in Python")]

mod board;
mod engine;
mod learning;
mod moves;
mod names;
mod pgn;
mod ruleset;
mod values;

use pyo3::{exceptions::PyValueError, prelude::*};

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        board::Board,
        engine::{Analysis, Engine, Line, Score},
        learning::{Batch, Encoding},
        moves::{LegalMoves, Move},
        names::{parse_square, square_name},
        pgn::{Reader, Record},
        ruleset::Ruleset,
        values::{Effect, Outcome, Piece},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// A `ValueError` with the library's own message.
fn refusal(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// A whole number within bounds. One of any size is refused alike, and not as an overflow.
fn within(name: &str, value: &Bound<'_, PyAny>, least: u64, most: u64) -> PyResult<u64> {
    let number = value.call_method0("__index__").map_err(|_| {
        pyo3::exceptions::PyTypeError::new_err(format!("{name} must be a whole number, not {value:?}"))
    })?;
    let number = number.extract().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| refusal(format!("{name} must be from {least} to {most}, not {value}")))
}

/// As [`within`], for an argument that may be left out.
fn maybe_within(
    name: &str,
    value: Option<&Bound<'_, PyAny>>,
    least: u64,
    most: u64,
) -> PyResult<Option<u64>> {
    value.map(|value| within(name, value, least, most)).transpose()
}
