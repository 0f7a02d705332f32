//! Experiments on the games, under any ruleset.
//!
//! This crate is internal to hpchess, and may change in any version. Its public face is the `hpchess` command
//! and the files that it writes.

#![forbid(unsafe_code)]

pub mod balance;
mod draft;
pub mod evaluation;
mod journal;
mod lock;
pub mod matches;
pub mod page;
pub mod puzzles;
pub mod run;
pub mod selfplay;
pub mod stats;
pub mod train;
pub mod tune;
pub mod workers;

pub use draft::Draft;
