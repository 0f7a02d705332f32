//! What every request must pass, and what every response carries.

use std::{net::IpAddr, time::Instant};

use axum::{
    Extension,
    extract::{Request, State},
    http::{HeaderName, HeaderValue, StatusCode, Version, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use hpchess_site::error::{Code, Result};

use super::{App, Shared, assets, client::Client, headers};

/// Only our own files run, load or connect. Nothing inline does, and no page but an embed can be framed.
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

pub fn policy_for_embeds() -> String {
    CONTENT_SECURITY_POLICY.replace("frame-ancestors 'none'; ", "")
}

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
    let may_have_signed_in = headers::may_authorise_to_a_proxy(request.headers());
    let mut response = match admit(&app, client, &request) {
        Ok(()) => next.run(request).await,
        Err(error) => super::Refusal(error).into_response(),
    };
    // A 401 would tell a browser that its password for the proxy is wrong, and it would ask for it again.
    if may_have_signed_in && response.headers_mut().remove(header::WWW_AUTHENTICATE).is_some() {
        *response.status_mut() = StatusCode::FORBIDDEN;
    }
    for (name, value) in SAFETY_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    // Only the path: a query, a header or a body could hold a token.
    tracing::debug!(%method, path = uri.path(), status = response.status().as_u16(), elapsed = ?started.elapsed(), "request");
    response
}

fn admit(app: &App, client: Client, request: &Request) -> Result<()> {
    let is_asset = request.uri().path().starts_with(assets::PREFIX);
    if is_asset { &app.clients.assets } else { &app.clients.requests }.spend(client)?;
    let host = host_of(request)?;
    if let Some(host) = host.filter(|host| !app.address.answers_to(host)) {
        return Err(Code::Forbidden.because(format!(
            "this server does not answer to the name {host:?}: start it with --public-url, \
             and have a proxy pass the Host header on"
        )));
    }
    // Programs send no Origin. A browser always does when another site's page writes, or opens a socket.
    let origin = request.headers().get(header::ORIGIN).map(|origin| origin.to_str().unwrap_or_default());
    if origin.is_some_and(|origin| !app.address.is_own_origin(origin, host)) {
        return Err(Code::Forbidden.because(
            "another site's pages may not use this server: if this is its own address, name it with --public-url",
        ));
    }
    Ok(())
}

/// HTTP/1.0 needs no host. A browser always names one, so such a request cannot come from a stranger's page.
fn host_of(request: &Request) -> Result<Option<&str>> {
    let mut lines = request.headers().get_all(header::HOST).into_iter();
    match (lines.next(), lines.next()) {
        (Some(host), None) => Ok(Some(host.to_str().unwrap_or_default())),
        (None, _) if request.version() == Version::HTTP_10 => Ok(None),
        _ => Err(Code::BadRequest.because("a request needs one Host header")),
    }
}
