//! The parts of a request, with failures that are told in the API's own JSON.

use axum::{
    extract::{FromRequest, FromRequestParts, Path, Query, Request},
    http::request::Parts,
};
use hpchess_site::{
    answers::json,
    error::Code,
    secret::{GameId, Token},
};
use serde::de::DeserializeOwned;

use super::{Refusal, Reply, body, client::Client, headers};
use crate::limits;

/// A JSON body, whatever the request calls its type: `curl -d` calls it a form, and the check of `Origin` is
/// what keeps other sites' forms out.
pub struct Body<T, const LIMIT: usize = { limits::REQUEST_BYTES }>(pub T);

impl<S: Sync, T: DeserializeOwned, const LIMIT: usize> FromRequest<S> for Body<T, LIMIT> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Reply<Self> {
        let bytes = body::read(request.into_body(), LIMIT).await?;
        Ok(Body(json(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes))?))
    }
}

/// The token that a request bears, if there is one.
pub struct Bearer(pub Option<Token>);

impl<S: Sync> FromRequestParts<S> for Bearer {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Reply<Bearer> {
        Ok(Bearer(headers::seat_token(&parts.headers).map(Token::new)))
    }
}

/// The game that a path names.
pub struct Id(pub GameId);

impl<S: Send + Sync> FromRequestParts<S> for Id {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Reply<Id> {
        let path = Path::<String>::from_request_parts(parts, state).await;
        path.map(|Path(id)| Id(GameId::new(&id)))
            .map_err(|_| Code::NotFound.because("there is no such game").into())
    }
}

impl<S: Sync> FromRequestParts<S> for Client {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Reply<Client> {
        Ok(*parts.extensions.get().expect("the guard has named the client"))
    }
}

pub struct Params<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Params<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Reply<Params<T>> {
        Query::try_from_uri(&parts.uri)
            .map(|Query(params)| Params(params))
            .map_err(|error| Code::BadRequest.because(error).into())
    }
}
