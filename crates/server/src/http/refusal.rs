//! An error as an HTTP answer.

use axum::{
    Extension, Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use hpchess_site::error::{Code, Error};

/// What a route answers with.
pub type Reply<T = Response> = Result<T, Refusal>;

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Refusal(#[from] pub Error);

pub fn status(code: Code) -> StatusCode {
    match code {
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

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let Refusal(error) = self;
        let hint = match error.code {
            Code::NoSeat => Some((header::WWW_AUTHENTICATE, "Bearer")),
            Code::RateLimited | Code::Busy | Code::Storage => Some((header::RETRY_AFTER, "3")),
            _ => None,
        };
        // The extension lets a page be made of it, if a person is reading.
        let mut response = (status(error.code), Extension(error.clone()), Json(error)).into_response();
        response.headers_mut().extend(hint.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response
    }
}
