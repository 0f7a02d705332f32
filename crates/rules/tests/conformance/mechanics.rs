//! The vectors for rules that combine.

use std::{collections::HashMap, sync::LazyLock};

use hpchess_rules::{Position, Ruleset, Square};
use serde::Deserialize;

use super::Vector;

#[derive(Deserialize)]
struct Mechanics {
    rulesets: HashMap<String, String>,
    moves: Vec<Vector>,
    examples: Vec<Vector>,
    perft: Vec<Vector>,
    games: Vec<Vector>,
    refused_rulesets: Vec<Vector>,
    refused_positions: Vec<Vector>,
}

static MECHANICS: LazyLock<Mechanics> =
    LazyLock::new(|| serde_json::from_str(include_str!("mechanics.json")).unwrap());

/// The vectors of one list, each with its ruleset's text in place of its key.
fn resolved(vectors: &[Vector], expected: usize) -> Vec<Vector> {
    assert_eq!(vectors.len(), expected);
    let text = |key: &String| MECHANICS.rulesets[key].clone();
    vectors
        .iter()
        .map(|vector| Vector { ruleset: vector.ruleset.as_ref().map(text), ..vector.clone() })
        .collect()
}

#[test]
fn betza_texts_give_their_moves() {
    for vector in resolved(&MECHANICS.moves, 22) {
        let (moves, from) = (vector.start().position().legal_moves(), vector.from.parse::<Square>().unwrap());
        let mut found: Vec<String> =
            moves.iter().filter(|mv| mv.from() == from).map(|mv| mv.to_string()).collect();
        let mut expected: Vec<&str> = vector.legal.split_whitespace().collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{}", vector.name);
    }
}

#[test]
fn one_example_for_each_rule() {
    resolved(&MECHANICS.examples, 102).iter().for_each(Vector::replay);
}

#[test]
fn random_games_under_random_rulesets() {
    resolved(&MECHANICS.games, 100).iter().for_each(Vector::replay);
}

#[test]
fn perft_counts() {
    resolved(&MECHANICS.perft, 59).iter().for_each(Vector::count);
}

#[test]
fn every_ruleset_reads_back_from_both_of_its_written_forms() {
    for text in MECHANICS.rulesets.values() {
        let ruleset: Ruleset = text.parse().unwrap();
        for written in [ruleset.to_toml(), ruleset.to_inline_toml()] {
            assert_eq!(written.parse(), Ok(ruleset.clone()), "{written}");
        }
    }
}

#[test]
fn bad_rulesets_are_refused_with_their_line() {
    for Vector { toml, cause, .. } in resolved(&MECHANICS.refused_rulesets, 50) {
        let error = toml.parse::<Ruleset>().expect_err(&cause);
        assert!(error.line().is_some() || cause == "no base", "{cause}: {error}");
    }
}

#[test]
fn bad_positions_are_refused() {
    for Vector { ruleset, fen, cause, .. } in resolved(&MECHANICS.refused_positions, 10) {
        Position::from_fen(&fen, &ruleset.unwrap().parse().unwrap()).expect_err(&cause);
    }
}
