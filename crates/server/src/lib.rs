//! The web server of hpchess: HTTP, live games, storage, and the pages in `web/`.
//!
//! This crate is internal, and its Rust interface may change at any time. Its public face is the
//! `hpchess serve` command and the routes in `docs/programmers/api.md`.

#![forbid(unsafe_code)]

mod address;
mod balance;
mod config;
mod error;
mod http;
mod lessons;
mod limits;
pub mod picture;
mod pool;
pub mod review;
mod room;
mod rulebook;
mod secret;
mod server;
mod setup;
mod store;
mod table;
mod tree;
mod view;

pub use address::PublicUrl;
pub use config::Config;
#[doc(hidden)]
pub use http::fuzzing;
pub use rulebook::Rulebook;
pub use server::{Server, StartError};
