//! The browser's code and art. A release build holds the files, and a debug build reads them from [`FOLDER`].

pub use rust_embed::EmbeddedFile;

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web");

#[derive(Debug, rust_embed::Embed)]
#[folder = "web"]
pub struct Web;
