//! The parts of a request, with failures that are told in the API's own JSON.

use axum::{
    extract::{FromRequest, FromRequestParts, Path, Query, Request},
    http::request::Parts,
};
use serde::de::DeserializeOwned;

use super::{body, clients::Client, headers};
use crate::{
    error::{Code, Error, Result},
    limits,
    secret::{GameId, Token},
};

/// A JSON body, whatever the request calls its type: `curl -d` calls it a form, and the check of `Origin` is
/// what keeps other sites' forms out.
pub struct Body<T, const LIMIT: usize = { limits::REQUEST_BYTES }>(pub T);

impl<S: Sync, T: DeserializeOwned, const LIMIT: usize> FromRequest<S> for Body<T, LIMIT> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bytes = body::read(request.into_body(), LIMIT).await?;
        json(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)).map(Body)
    }
}

pub fn json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let mut reader = serde_json::Deserializer::from_slice(bytes);
    let refuse = |error: &dyn std::fmt::Display| Code::BadRequest.because(format!("bad JSON: {error}"));
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| refuse(&error))?;
    reader.end().map(|()| value).map_err(|error| refuse(&error))
}

/// The token that a request bears, if there is one.
pub struct Bearer(pub Option<Token>);

impl<S: Sync> FromRequestParts<S> for Bearer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Bearer> {
        Ok(Bearer(headers::seat_token(&parts.headers).map(Token::new)))
    }
}

impl<S: Send + Sync> FromRequestParts<S> for GameId {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<GameId> {
        let path = Path::<String>::from_request_parts(parts, state).await;
        path.map(|Path(id)| GameId::new(&id)).map_err(|_| Code::NotFound.because("there is no such game"))
    }
}

impl<S: Sync> FromRequestParts<S> for Client {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Client> {
        Ok(*parts.extensions.get().expect("the guard has named the client"))
    }
}

pub struct Params<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Params<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Params<T>> {
        Query::try_from_uri(&parts.uri)
            .map(|Query(params)| Params(params))
            .map_err(|error| Code::BadRequest.because(error))
    }
}
