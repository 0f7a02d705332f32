//! Bounds the memory that slow clients can pin with large bodies, coming or going.

use axum::{
    body::{Body, Bytes, HttpBody, to_bytes},
    extract::{Request, State},
    middleware::Next,
    response::Response,
};
use hpchess_site::error::{Code, Result};

use super::{App, Shared, body::discard, capacity::Admission, client::Client};
use crate::{http::Reply, limits};

/// Counts so many bytes against a client, unless they are too few to matter.
pub fn admit(app: &App, client: Client, bytes: usize) -> Result<Option<Admission>> {
    let is_large = bytes > limits::SMALL_TRANSFER_BYTES;
    is_large.then(|| app.clients.transferred_bytes.admit_many(client, bytes)).transpose()
}

/// Only for routes that change nothing, since it may refuse an answer that has already been made.
pub async fn weigh(State(app): Shared, client: Client, request: Request, next: Next) -> Reply {
    let most = request.body().size_hint().upper().unwrap_or(u64::MAX).min(limits::PGN_BYTES as u64);
    let response = match admit(&app, client, most as usize) {
        Ok(_admission) => next.run(request).await,
        Err(error) => {
            discard(request.into_body().into_data_stream());
            return Err(error.into());
        }
    };
    // A stream is made only as fast as it is read.
    let length = response.body().size_hint().exact().unwrap_or(0);
    let Some(_admission) = admit(&app, client, length as usize)? else { return Ok(response) };
    let (head, body) = response.into_parts();
    let bytes = to_bytes(body, usize::MAX).await.map_err(|error| Code::Internal.because(error))?;
    Ok(Response::from_parts(head, Body::from(Bytes::from_owner(Counted { bytes, _admission }))))
}

/// Bytes that count until the last of them has been sent.
struct Counted {
    bytes: Bytes,
    _admission: Admission,
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
