//! Squares, colours and piece types, numbered as python-chess numbers them.

use hpchess_rules::{Color, Direction, Role, Square};
use pyo3::{prelude::*, types::PyString};

use crate::{refusal, within};

/// The number of a square such as "e4": from 0 for a1 to 63 for h8, on a board of any size.
#[pyfunction]
pub fn parse_square(name: &str) -> PyResult<usize> {
    name.parse().map(|square: Square| square as usize).map_err(refusal)
}

/// A square's name, such as "e4".
#[pyfunction]
pub fn square_name(square: &Bound<'_, PyAny>) -> PyResult<String> {
    self::square(square).map(|square| square.to_string())
}

/// From its name or its number.
pub fn square(value: &Bound<'_, PyAny>) -> PyResult<Square> {
    match value.cast::<PyString>() {
        Ok(name) => name.to_str()?.parse().map_err(refusal),
        Err(_) => Ok(Square::ALL[within("a square", value, 0, 63)? as usize]),
    }
}

pub fn is_white(color: Color) -> bool {
    color == Color::White
}

pub fn color(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

pub fn piece_type(role: Role) -> usize {
    role as usize + 1
}

pub fn facing(direction: Direction) -> &'static str {
    ["north", "east", "south", "west"][direction as usize]
}
