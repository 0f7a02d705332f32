use super::{explain::explain, titled::Titled};
use crate::{Move, Outcome, rules::Fault};

/// Why a move cannot be read or played. It displays as an explanation in the game's own terms.
///
/// ```
/// use hpchess_rules::{MoveErrorKind, Position, Ruleset, Variant};
///
/// let position = Position::from_fen("4k3/8/8/8/8/8/8/2B(e)1K3", &Ruleset::builtin(Variant::Battle))?;
/// let error = position.parse_move("Ba3").unwrap_err();
/// assert_eq!(error.kind(), MoveErrorKind::Illegal);
/// assert_eq!(error.to_string(), "the bishop on c1 faces east and cannot reach a3");
/// # Ok::<(), hpchess_rules::FenError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct MoveError {
    kind: MoveErrorKind,
    message: String,
}

/// The broad cause of a [`MoveError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveErrorKind {
    /// The text is not a move in any position.
    Unreadable,
    /// The text fits more than one piece.
    Ambiguous,
    /// The rules forbid the move.
    Illegal,
    /// The game has ended.
    GameOver,
}

impl MoveError {
    /// The broad cause.
    pub fn kind(&self) -> MoveErrorKind {
        self.kind
    }

    pub(super) fn new(kind: MoveErrorKind, message: String) -> MoveError {
        MoveError { kind, message }
    }

    pub(crate) fn game_over(outcome: Outcome) -> MoveError {
        MoveError::new(MoveErrorKind::GameOver, format!("the game is over: {outcome}"))
    }

    #[cold]
    pub(crate) fn illegal(position: Titled<'_>, mv: Move, fault: Fault) -> MoveError {
        match position.outcome() {
            Some(outcome) if fault == Fault::GameOver => MoveError::game_over(outcome),
            _ => MoveError::new(MoveErrorKind::Illegal, explain(position, mv, fault)),
        }
    }
}
