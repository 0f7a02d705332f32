use hpchess_rules::{self as rules, Direction, MoveKind, Role, Square};
use pyo3::{
    exceptions::PyIndexError,
    prelude::*,
    types::{PyIterator, PyList},
};

use crate::{
    names::{facing, piece_type},
    refusal,
};

/// A move. Get one from `Board.legal_moves`, `Board.parse_san` or `Board.parse_uci`.
#[pyclass(module = "hpchess", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(pub rules::Move);

/// What a pickle keeps: its kind, its origin and destination, its target or facing, and its promotion.
type Fields = (String, usize, usize, usize, Option<usize>);

#[pymethods]
impl Move {
    /// "step", "attack", "heal", "castle" or "turn".
    #[getter]
    fn kind(&self) -> &'static str {
        match self.0.kind() {
            MoveKind::Attack => "attack",
            MoveKind::Heal => "heal",
            MoveKind::Castle => "castle",
            MoveKind::Turn => "turn",
            _ => "step",
        }
    }

    #[getter(from_square)]
    fn origin(&self) -> usize {
        self.0.from() as usize
    }

    /// Where the piece goes, or a charger would if it killed.
    #[getter(to_square)]
    fn destination(&self) -> usize {
        self.0.to() as usize
    }

    /// The square that it attacks or heals.
    #[getter]
    fn target_square(&self) -> Option<usize> {
        self.0.target().map(|square| square as usize)
    }

    #[getter]
    fn promotion(&self) -> Option<usize> {
        self.0.promotion().map(piece_type)
    }

    /// Where a turn leaves the piece facing.
    #[getter]
    fn facing(&self) -> Option<&'static str> {
        self.0.facing().map(facing)
    }

    fn uci(&self) -> String {
        self.0.to_string()
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Fields,))> {
        let kind = if self.0.is_en_passant() { "en-passant" } else { self.kind() };
        let aim = self.target_square().or(self.0.facing().map(|way| way as usize)).unwrap_or(0);
        let fields = (kind.into(), self.origin(), self.destination(), aim, self.promotion());
        Ok((py.get_type::<Move>().getattr("_restore")?, (fields,)))
    }

    #[staticmethod]
    fn _restore(fields: Fields) -> PyResult<Move> {
        let (kind, from, to, aim, promotion) = fields;
        let restore = || {
            let [from, to, target] = [from, to, aim].map(|square| Square::ALL.get(square).copied());
            let (from, to, target) = (from?, to?, target?);
            let mv = match kind.as_str() {
                "step" => rules::Move::step(from, to),
                "attack" => rules::Move::attack(from, to, target),
                "en-passant" => rules::Move::en_passant(from, to, target),
                "heal" => rules::Move::heal(from, to, target),
                "castle" => rules::Move::castle(from, to),
                "turn" => rules::Move::turn(from, *Direction::ALL.get(aim)?),
                _ => return None,
            };
            Some(Move(
                mv.with_promotion(Role::ALL.into_iter().find(|&role| Some(piece_type(role)) == promotion)),
            ))
        };
        restore().ok_or_else(|| refusal("it is not a pickled move"))
    }
}

/// The moves that a board had when it was asked. A move becomes an object only when it is taken out.
#[pyclass(module = "hpchess", frozen, sequence)]
pub struct LegalMoves(pub Vec<rules::Move>);

#[pymethods]
impl LegalMoves {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __getitem__(&self, index: isize) -> PyResult<Move> {
        let index = if index < 0 { self.0.len().checked_add_signed(index) } else { Some(index as usize) };
        let mv = index.and_then(|index| self.0.get(index));
        mv.map(|&mv| Move(mv)).ok_or_else(|| PyIndexError::new_err("there are not that many legal moves"))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.0.iter().copied().map(Move))?.try_iter()
    }

    fn __contains__(&self, item: &Bound<'_, PyAny>) -> bool {
        item.cast::<Move>().is_ok_and(|mv| self.0.contains(&mv.get().0))
    }

    fn __repr__(&self) -> String {
        format!("<LegalMoves {}>", self.0.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
    }
}
