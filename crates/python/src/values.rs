//! What a board tells of its pieces, its moves' effects and its end.

use hpchess_rules as rules;
use pyo3::prelude::*;

use crate::names::{facing, is_white, piece_type};

/// A piece as it stands.
#[pyclass(module = "hpchess", frozen, eq, hash)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece(pub rules::Piece);

#[pymethods]
impl Piece {
    #[getter]
    fn piece_type(&self) -> usize {
        piece_type(self.0.role())
    }

    #[getter]
    fn color(&self) -> bool {
        is_white(self.0.color())
    }

    /// The hit points that it has left.
    #[getter]
    fn hp(&self) -> u8 {
        self.0.hp()
    }

    /// "north", "east", "south" or "west".
    #[getter]
    fn facing(&self) -> &'static str {
        facing(self.0.facing())
    }

    /// Its letter in a FEN: a capital for White.
    fn symbol(&self) -> char {
        self.0.letter()
    }

    fn __str__(&self) -> char {
        self.symbol()
    }

    fn __repr__(&self) -> String {
        format!("<Piece {}, {} HP, facing {}>", self.symbol(), self.hp(), self.facing())
    }
}

/// One thing that a move does. Its kind is "moved", "damaged", "healed", "removed", "turned" or "promoted".
#[pyclass(module = "hpchess", frozen, eq, get_all)]
#[derive(Clone, PartialEq)]
pub struct Effect {
    kind: &'static str,
    /// As it was just before.
    piece: Piece,
    /// Where it happened. A piece that moved went from here to `to_square`.
    square: usize,
    to_square: Option<usize>,
    /// The HP that it lost or gained.
    amount: u8,
    /// Of damage or a removal: "attack", "retaliation" or "fatigue".
    cause: Option<&'static str>,
    facing: Option<&'static str>,
    /// What a pawn became.
    promoted: Option<Piece>,
}

impl Effect {
    pub fn new(effect: rules::Effect) -> Option<Effect> {
        use rules::{Cause, Effect::*};
        let of = |kind, piece, square: rules::Square| {
            let (piece, square) = (Piece(piece), square as usize);
            Effect {
                kind,
                piece,
                square,
                to_square: None,
                amount: 0,
                cause: None,
                facing: None,
                promoted: None,
            }
        };
        let name = |cause| match cause {
            Cause::Attack => Some("attack"),
            Cause::Retaliation => Some("retaliation"),
            Cause::Fatigue => Some("fatigue"),
            _ => None,
        };
        Some(match effect {
            Moved { piece, from, to } => Effect { to_square: Some(to as usize), ..of("moved", piece, from) },
            Damaged { piece, square, amount, cause } => {
                Effect { amount, cause: name(cause), ..of("damaged", piece, square) }
            }
            Healed { piece, square, amount } => Effect { amount, ..of("healed", piece, square) },
            Removed { piece, square, cause } => Effect { cause: name(cause), ..of("removed", piece, square) },
            Turned { piece, square, facing: way } => {
                Effect { facing: Some(facing(way)), ..of("turned", piece, square) }
            }
            Promoted { piece, square, into } => {
                Effect { promoted: Some(Piece(into)), ..of("promoted", piece, square) }
            }
            _ => return None,
        })
    }
}

#[pymethods]
impl Effect {
    fn __repr__(&self) -> String {
        let name = |square: usize| rules::Square::ALL[square];
        let details = [
            self.to_square.map(|to| format!(" to {}", name(to))),
            (self.amount > 0).then(|| format!(" by {}", self.amount)),
            self.cause.map(|cause| format!(" ({cause})")),
            self.facing.map(|way| format!(" {way}")),
            self.promoted.map(|into| format!(" to {}", into.symbol())),
        ];
        let details: String = details.into_iter().flatten().collect();
        format!("<Effect {} on {} {}{details}>", self.piece.symbol(), name(self.square), self.kind)
    }
}

/// How a game ended.
#[pyclass(module = "hpchess", frozen, eq)]
#[derive(Clone, PartialEq)]
pub struct Outcome(pub rules::Outcome);

#[pymethods]
impl Outcome {
    /// None after a draw, or with no result.
    #[getter]
    fn winner(&self) -> Option<bool> {
        self.0.result.winner().map(is_white)
    }

    /// Why, such as "king-lost" or "repetition".
    #[getter]
    fn termination(&self) -> &'static str {
        self.0.reason.name()
    }

    /// "1-0", "0-1", "1/2-1/2" or "*".
    fn result(&self) -> &'static str {
        self.0.result.name()
    }

    fn __str__(&self) -> String {
        self.0.describe()
    }

    fn __repr__(&self) -> String {
        format!("<Outcome {} {}>", self.result(), self.termination())
    }
}
