//! The one error of every route and socket command.

use axum::{
    Extension, Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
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

    pub fn status(self) -> StatusCode {
        match self {
            Code::BadRequest => StatusCode::BAD_REQUEST,
            Code::NoSeat => StatusCode::UNAUTHORIZED,
            Code::Forbidden => StatusCode::FORBIDDEN,
            Code::NotFound => StatusCode::NOT_FOUND,
            Code::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Code::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Code::Stale | Code::NotYourTurn | Code::GameOver | Code::Refused => StatusCode::CONFLICT,
            Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Code::IllegalMove => StatusCode::UNPROCESSABLE_ENTITY,
            Code::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            Code::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Code::Busy | Code::Storage => StatusCode::SERVICE_UNAVAILABLE,
        }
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

impl From<tokio::task::JoinError> for Error {
    fn from(error: tokio::task::JoinError) -> Error {
        tracing::error!(%error, "a task failed");
        Code::Internal.because("the server failed at this request")
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let hint = match self.code {
            Code::NoSeat => Some((header::WWW_AUTHENTICATE, "Bearer")),
            Code::RateLimited | Code::Busy | Code::Storage => Some((header::RETRY_AFTER, "3")),
            _ => None,
        };
        // The extension lets a page be made of it, if a person is reading.
        let mut response = (self.code.status(), Extension(self.clone()), Json(self)).into_response();
        response.headers_mut().extend(hint.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response
    }
}
