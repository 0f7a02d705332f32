//! Compressing the answers that are made for one request.

use axum::{
    extract::Request,
    http::{HeaderValue, header},
};
use tower_http::{
    CompressionLevel,
    compression::{CompressionLayer, DefaultPredicate, Predicate, predicate::NotForContentType},
};

use super::{api::STREAM_TYPE, headers};

pub fn layer() -> CompressionLayer<impl Predicate> {
    // Compression would hold a stream's lines back.
    let unless_streamed = DefaultPredicate::new().and(NotForContentType::const_new(STREAM_TYPE));
    CompressionLayer::new().quality(CompressionLevel::Precise(4)).compress_when(unless_streamed)
}

/// To a client that accepts no coding of ours, the layer would answer 406, after its request was carried out.
pub async fn gzip_or_nothing(mut request: Request) -> Request {
    let coding = if headers::accepts_gzip(request.headers()) { "gzip" } else { "identity" };
    request.headers_mut().insert(header::ACCEPT_ENCODING, HeaderValue::from_static(coding));
    request
}
