//! What a user reads and types, case by case.

mod builders;
mod endings;
mod fen;
mod illegal_moves;
mod keys;
mod mixed;
mod narration;
mod presets;
mod questions;
mod rulesets;
mod spellings;

use std::fmt::Display;

use hpchess_rules::{Position, Ruleset, Variant};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn position(variant: Variant, fen: &str) -> Position {
    Position::from_fen(fen, &Ruleset::builtin(variant)).unwrap()
}

/// Checks the text that each input gives, and lists every mismatch at once.
#[track_caller]
fn check<T: Display>(answer: impl Fn(&str) -> T, cases: &[(&str, &str)]) {
    let mismatch = |&(input, expected): &(&str, &str)| {
        let found = answer(input).to_string();
        (found != expected).then(|| format!("{input:?}\n     gave: {found}\n expected: {expected}\n"))
    };
    let mismatches: String = cases.iter().filter_map(mismatch).collect();
    assert!(mismatches.is_empty(), "{mismatches}");
}

/// An error's message, or a note that there was none.
fn refusal<T>(result: Result<T, impl Display>) -> String {
    result.err().map_or("(accepted)".into(), |error| error.to_string())
}
