//! What every request must pass, and what every response carries.

use std::{net::IpAddr, time::Instant};

use axum::{
    Extension,
    extract::{Request, State},
    http::{HeaderName, HeaderValue, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use super::{App, Shared, clients::Client};
use crate::error::{Code, Result};

/// Only our own files run, load or connect. Nothing inline does, and no page of ours can be framed.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const SAFETY_HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (HeaderName::from_static("cross-origin-opener-policy"), "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

/// The address at the other end of the connection.
#[derive(Clone, Copy, Debug)]
pub struct Peer(pub IpAddr);

pub async fn guard(
    State(app): Shared,
    Extension(Peer(peer)): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let (started, method, uri) = (Instant::now(), request.method().clone(), request.uri().clone());
    let client = app.clients.of_request(peer, request.headers());
    request.extensions_mut().insert(client);
    let mut response = match admit(&app, client, &request) {
        Ok(()) => next.run(request).await,
        Err(error) => error.into_response(),
    };
    for (name, value) in SAFETY_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    // Only the path: a query, a header or a body could hold a token.
    tracing::debug!(%method, path = uri.path(), status = response.status().as_u16(), elapsed = ?started.elapsed(), "request");
    response
}

fn admit(app: &App, client: Client, request: &Request) -> Result<()> {
    app.clients.requests.spend(client)?;
    let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let Some(host) = text(header::HOST).filter(|host| app.address.answers_to(host)) else {
        return Err(Code::Forbidden
            .because("this server does not answer to that host name: start it with --public-url"));
    };
    // Programs send no Origin. A browser always does when another site's page writes, or opens a socket.
    match text(header::ORIGIN) {
        Some(origin) if !app.address.is_own_origin(origin, host) => {
            Err(Code::Forbidden.because("another site's pages may not use this server"))
        }
        _ => Ok(()),
    }
}
