//! Experiments on the games, under any ruleset.
//!
//! **This crate's Rust interface is no promise: any version may change it.** It is published only so that the
//! `hpchess` program can be. Its public face is that program's commands, and the files that they write.

#![forbid(unsafe_code)]

mod atomic_file;
pub mod balance;
pub mod evaluation;
pub mod handicap;
mod journal;
pub mod learn;
pub mod lock;
// It runs other programs.
#[cfg(any(unix, windows))]
pub mod matches;
pub mod page;
pub mod puzzles;
pub mod run;
pub mod selfplay;
pub mod stats;
mod stored;
pub mod sweep;
mod text;
pub mod train;
pub mod tune;
pub mod workers;

pub use atomic_file::AtomicFile;
