//! Experiments on the games, under any ruleset.
//!
//! This crate is internal to hpchess, and may change in any version. Its public face is the `hpchess` command
//! and the files that it writes.

#![forbid(unsafe_code)]

pub mod puzzles;
