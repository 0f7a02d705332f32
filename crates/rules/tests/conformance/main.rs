//! The conformance vectors: one JSON object a line, on which two independent implementations agree.

mod chess;
mod mechanics;

use hpchess_rules::{Game, Ruleset, perft, perft_played};
use serde::Deserialize;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Vector {
    name: String,
    variant: String,
    ruleset: Option<String>,
    fen: String,
    uci: String,
    san: String,
    after: String,
    result: String,
    illegal: String,
    nodes: Vec<u64>,
    from: String,
    legal: String,
    toml: String,
    cause: String,
    /// Whether the two games are forced through the general code.
    is_general: bool,
}

impl Vector {
    fn start(&self) -> Game {
        let builtin = || Ruleset::builtin(self.variant.parse().unwrap());
        let ruleset = self.ruleset.as_ref().map_or_else(builtin, |toml| toml.parse().unwrap());
        let ruleset = if self.is_general { ruleset.unspecialised() } else { ruleset };
        Game::from_fen(ruleset, &self.fen).unwrap()
    }

    fn count(&self) {
        let position = *self.start().position();
        for (depth, &nodes) in (1..).zip(&self.nodes) {
            assert_eq!(perft(&position, depth), nodes, "{position:?} at depth {depth}");
            if depth <= 3 {
                assert_eq!(perft_played(&position, depth), nodes, "{position:?} played to depth {depth}");
            }
        }
    }

    fn replay(&self) {
        let mut game = self.start();
        let case = format!("{} ({})", self.name, self.fen);
        for text in self.illegal.split_whitespace() {
            assert!(game.position().parse_uci(text).is_err(), "{case}: {text}");
            assert!(game.position().parse_move(text).is_err(), "{case}: {text}");
            assert!(game.position().legal_moves().iter().all(|mv| mv.to_string() != text), "{case}: {text}");
        }
        assert_eq!(self.uci.split_whitespace().count(), self.san.split_whitespace().count());
        for (uci, san) in self.uci.split_whitespace().zip(self.san.split_whitespace()) {
            let position = *game.position();
            let mv = position.parse_uci(uci).unwrap_or_else(|error| panic!("{case}: {uci}: {error}"));
            assert_eq!((mv.to_string().as_str(), position.san(mv).as_str()), (uci, san), "{case}");
            assert_eq!(position.parse_move(san), Ok(mv), "{case}");
            game.play(mv).unwrap();
        }
        assert_eq!(game.position().to_string(), self.after, "{case}");
        assert_eq!(game.outcome().map_or("*".into(), |outcome| outcome.to_string()), self.result, "{case}");
    }
}

fn vectors(lines: &str, expected: usize) -> Vec<Vector> {
    let vectors: Vec<Vector> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(vectors.len(), expected);
    vectors.into_iter().flat_map(|vector| [Vector { is_general: true, ..vector.clone() }, vector]).collect()
}

#[test]
fn one_example_for_each_rule() {
    vectors(include_str!("examples.jsonl"), 36).iter().for_each(Vector::replay);
}

#[test]
fn random_games_under_random_rulesets() {
    vectors(include_str!("games.jsonl"), 60).iter().for_each(Vector::replay);
}

#[test]
fn perft_counts() {
    vectors(include_str!("perft.jsonl"), 6).iter().for_each(Vector::count);
}
