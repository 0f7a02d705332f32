//! What the hand-written evaluation must keep to, whatever weights a fit gives it.

use hpchess_engine::training;
use hpchess_rules::{Game, Ruleset, Variant};

const GAMES: [&str; 2] = ["battle", "hitpoint"];
const PIECES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];

/// A ruleset with one HP and attack for the queen, and another for all other pieces.
fn ruleset(base: &str, queen: (u8, u8), others: (u8, u8)) -> Ruleset {
    let lines = PIECES.map(|piece| {
        let (hp, attack) = if piece == "queen" { queen } else { others };
        format!("{piece} = {{ hp = {hp}, attack = {attack} }}\n")
    });
    format!("base = '{base}'\n[pieces]\n{}", lines.concat()).parse().unwrap()
}

fn evaluate(ruleset: &Ruleset, fen: &str) -> f64 {
    let game = Game::from_fen(ruleset.clone(), fen).unwrap();
    let variant = ruleset.variant();
    training::evaluate(variant, ruleset.numbers(), &training::weights(variant), &[*game.position()])[0]
}

fn extremes() -> impl Iterator<Item = Ruleset> {
    const NUMBERS: [(u8, u8); 6] = [(1, 0), (1, 99), (99, 0), (99, 1), (99, 99), (9, 4)];
    let pairs = NUMBERS.into_iter().flat_map(|queen| NUMBERS.map(|others| (queen, others)));
    pairs.flat_map(|(queen, others)| GAMES.map(|base| ruleset(base, queen, others)))
}

#[test]
fn more_pieces_are_a_lead_under_any_numbers() {
    for ruleset in extremes() {
        for board in [
            "4k3/8/8/8/8/8/PPPPPPPP/RNBQKBNR",
            "QQQQk3/QQQQ4/QQQQ4/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQKQQQ",
        ] {
            let [ahead, behind] = ["w", "b"].map(|turn| evaluate(&ruleset, &format!("{board} {turn}")));
            assert!((100.0..1e8).contains(&ahead), "{ahead} for {board} under {ruleset:?}");
            assert!((-1e8..-100.0).contains(&behind), "{behind} for {board} under {ruleset:?}");
        }
    }
}

#[test]
fn colours_are_alike() {
    let white = "r3k2r/1p3pp1/2n1q3/3pP3/1bP2N2/P4Q2/5PP1/2B2RK1 w";
    let black = "2b2rk1/5pp1/p4q2/1Bp2n2/3Pp3/2N1Q3/1P3PP1/R3K2R b";
    for ruleset in extremes() {
        let (white, black) = (evaluate(&ruleset, white), evaluate(&ruleset, black));
        assert!((white - black).abs() < 1e-6, "{white} and {black} under {ruleset:?}");
    }
}

#[test]
fn every_wound_counts() {
    for base in GAMES {
        let ruleset = ruleset(base, (12, 4), (12, 4));
        for letter in ["P", "N", "B", "R", "Q", "K"] {
            let scores = Vec::from_iter((1..=12).map(|hp| {
                let army = "4P3/RNBQK3".replace(letter, &format!("{letter}({hp})"));
                evaluate(&ruleset, &format!("rnbqk3/4p3/8/8/8/8/{army} w"))
            }));
            assert!(scores.is_sorted_by(|a, b| a < b), "{letter} in {base}: {scores:?}");
        }
    }
}

#[test]
fn weights_are_printed_in_the_order_in_which_they_are_listed() {
    for &variant in Variant::BASES {
        let values = Vec::from_iter((0..training::weights(variant).len()).map(|n| n as f64));
        let source = training::weights_source(variant, &values);
        let printed = source.split([' ', '[', ']', '(', ')', ',']).filter_map(|word| word.parse().ok());
        assert_eq!(printed.collect::<Vec<f64>>(), values);
    }
}
