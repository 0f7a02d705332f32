//! The prover against a plain search, the checks of a puzzle, and the shipped sets.

mod plain;
mod prover;
mod shipped;
