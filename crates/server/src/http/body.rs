//! Reading a request's body, within the limits on its size and its slowness.

use std::time::Duration;

use axum::body::{Body, BodyDataStream, HttpBody};
use futures_util::StreamExt;
use hpchess_site::error::{Code, Result};
use tokio::time::timeout;

use crate::limits;

/// How long the rest of a refused body is read for.
const LINGER: Duration = Duration::from_secs(2);

pub async fn read(body: Body, limit: usize) -> Result<Vec<u8>> {
    let (mut is_too_large, mut bytes) = (body.size_hint().lower() > limit as u64, Vec::new());
    let mut chunks = body.into_data_stream();
    let reading = async {
        while !is_too_large && let Some(chunk) = chunks.next().await {
            bytes.extend_from_slice(&chunk?);
            is_too_large = bytes.len() > limit;
        }
        Ok::<_, axum::Error>(())
    };
    match timeout(limits::SLOW_CLIENT, reading).await {
        Err(_) => Err(Code::TooSlow.because("the request's body did not arrive in time")),
        Ok(Err(_)) => Err(Code::BadRequest.because("the request's body is cut short or malformed")),
        Ok(Ok(())) if is_too_large => {
            discard(chunks);
            let size =
                if limit < 1 << 20 { format!("{} KB", limit >> 10) } else { format!("{} MB", limit >> 20) };
            Err(Code::TooLarge.because(format!("this request may be at most {size}")))
        }
        Ok(Ok(())) => Ok(bytes),
    }
}

/// Hanging up on a client that is still sending would reset the connection, and lose it the refusal.
pub fn discard(mut chunks: BodyDataStream) {
    tokio::spawn(timeout(LINGER, async move { while let Some(Ok(_)) = chunks.next().await {} }));
}
