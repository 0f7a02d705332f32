//! The web server of hpchess: HTTP, sockets, live games and storage.
//!
//! This crate is internal, and its Rust interface may change at any time. Its public face is the
//! commands `hpchess serve` and `hpchess games`, and the routes in `docs/programmers/api.md`.

#![forbid(unsafe_code)]

mod address;
mod balance;
mod clock;
mod config;
mod http;
mod limits;
mod pool;
mod random;
mod room;
mod server;
mod store;
mod width;

pub use address::PublicUrl;
pub use clock::Clock;
pub use config::Config;
#[doc(hidden)]
pub use http::fuzzing;
pub use server::{Server, StartError};
pub use store::Archive;

fn task_failed(error: tokio::task::JoinError) -> hpchess_site::error::Error {
    tracing::error!(%error, "a task failed");
    hpchess_site::error::Code::Internal.because("the server failed at this request")
}
