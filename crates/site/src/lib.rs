//! What the hpchess site does, whatever hosts it. It opens no file, starts no thread and reads no clock: the host
//! passes in the time and what is random.
//!
//! This crate is internal, and its Rust interface may change at any time.

#![forbid(unsafe_code)]

pub mod answers;
pub mod error;
#[cfg(feature = "web")]
pub mod folder;
pub mod lessons;
pub mod limits;
pub mod pages;
pub mod picture;
pub mod review;
pub mod rulebook;
pub mod secret;
pub mod setup;
pub mod table;
mod tree;
pub mod view;
#[cfg(feature = "web")]
pub mod web;
