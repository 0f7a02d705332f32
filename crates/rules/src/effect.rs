use std::ops::Deref;

use arrayvec::ArrayVec;

use crate::{Direction, Piece, Square};

/// Why a piece lost HP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// It was the move's target.
    Attack,
    /// It attacked, and the target struck back.
    Retaliation,
    /// It made a turn that tires.
    Fatigue,
}

/// One thing that a move does. In each, `piece` is the piece as it was just before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Effect {
    /// A piece changed squares.
    Moved { piece: Piece, from: Square, to: Square },
    /// A piece lost `amount` HP, which is never more than it had. If that was all, `Removed` follows.
    Damaged { piece: Piece, square: Square, amount: u8, cause: Cause },
    /// A piece gained `amount` HP, which is 0 if it had full HP.
    Healed { piece: Piece, square: Square, amount: u8 },
    /// A piece left the board.
    Removed { piece: Piece, square: Square, cause: Cause },
    /// A piece took a new facing.
    Turned { piece: Piece, square: Square, facing: Direction },
    /// A pawn became another piece.
    Promoted { piece: Piece, square: Square, into: Piece },
}

/// Everything that one move does, in the order that it happens. It derefs to a slice.
///
/// ```
/// use hpchess_rules::{Effect, Position, Ruleset, Variant};
///
/// let position = Position::from_fen("4k3/8/8/p7/8/8/8/R3K3", &Ruleset::builtin(Variant::Battle))?;
/// let effects = position.effects(position.parse_move("Rxa5")?)?;
/// assert!(matches!(*effects, [Effect::Damaged { amount: 4, .. }, Effect::Damaged { amount: 3, .. }]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effects(pub(crate) ArrayVec<Effect, MOST>);

/// A piece moves, deals a blow that kills, takes a dying blow, pays fatigue, and then dies or promotes.
const MOST: usize = 6;

impl Deref for Effects {
    type Target = [Effect];

    fn deref(&self) -> &[Effect] {
        &self.0
    }
}

impl<'a> IntoIterator for &'a Effects {
    type Item = &'a Effect;
    type IntoIter = std::slice::Iter<'a, Effect>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
