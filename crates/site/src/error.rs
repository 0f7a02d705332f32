//! The one error of every route and socket command.

use hpchess_rules::{MoveError, MoveErrorKind, Outcome};
use serde::Serialize;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A code for programs, which stays fixed, and a message for people.
#[derive(Clone, Debug, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub code: Code,
    #[serde(rename = "error")]
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    BadRequest,
    /// No token, or one that holds no seat in this game.
    NoSeat,
    Forbidden,
    NotFound,
    WrongMethod,
    TooSlow,
    /// The game has moved on from the ply or revision that the client knew.
    Stale,
    NotYourTurn,
    GameOver,
    /// The request makes sense, but not in the game as it stands.
    Refused,
    TooLarge,
    IllegalMove,
    RateLimited,
    Internal,
    Busy,
    /// The database could not be read or written, so nothing was changed.
    Storage,
}

impl Code {
    pub fn because(self, message: impl ToString) -> Error {
        Error { code: self, message: message.to_string() }
    }
}

impl Error {
    pub fn busy() -> Error {
        Code::Busy.because("the server is busy: try again in a moment")
    }
}

/// Refuses what cannot be done once a game has ended.
pub fn unless_over(outcome: Option<Outcome>) -> Result<()> {
    outcome.map_or(Ok(()), |outcome| Err(Code::GameOver.because(format!("the game is over: {outcome}"))))
}

impl From<MoveError> for Error {
    fn from(error: MoveError) -> Error {
        let code = if error.kind() == MoveErrorKind::GameOver { Code::GameOver } else { Code::IllegalMove };
        code.because(error)
    }
}
