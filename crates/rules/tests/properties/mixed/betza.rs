//! Betza texts made from their meaning, and the reader under any text.

use hpchess_rules::{Color, Key, Role, Ruleset, Variant};
use proptest::prelude::*;

use super::design::{Dice, Spot};
use crate::seeded;

/// A step as (right, ahead), and how often it may be made.
pub type Path = (Spot, i32);

/// Each letter with the longer and the shorter side of its step.
const ATOMS: [(&str, i32, i32); 11] = [
    ("W", 1, 0),
    ("D", 2, 0),
    ("H", 3, 0),
    ("F", 1, 1),
    ("A", 2, 2),
    ("G", 3, 3),
    ("N", 2, 1),
    ("C", 3, 1),
    ("L", 3, 1),
    ("Z", 3, 2),
    ("J", 3, 2),
];

/// Whether a step is among those that a direction names.
fn goes(direction: &str, (right, ahead): Spot) -> bool {
    let (is_oblique, is_narrow) =
        (right != 0 && ahead != 0 && right.abs() != ahead.abs(), ahead.abs() > right.abs());
    let way = |letter| match letter {
        'f' => ahead > 0,
        'b' => ahead < 0,
        'l' => right < 0,
        'r' => right > 0,
        'v' => right == 0,
        _ => ahead == 0,
    };
    match direction {
        "" => true,
        "f" | "ff" | "b" | "bb" if is_oblique => is_narrow && direction.starts_with(way),
        "fs" | "bs" if is_oblique => !is_narrow && direction.starts_with(way),
        "fh" | "bh" => direction.starts_with(way),
        "v" | "fb" | "s" if is_oblique => is_narrow == (direction != "s"),
        _ if right != 0 && ahead != 0 => direction.chars().all(way),
        _ => direction.chars().any(way),
    }
}

fn random_atom(dice: &mut Dice) -> (String, &'static str, Vec<Path>) {
    let (mut letter, long, short) = dice.pick(&ATOMS);
    let (mut sides, mut range) = (vec![(long, short)], 1);
    let mut directions: &[&str] = match short {
        0 => &["f", "b", "l", "r", "v", "s", "fs", "bl", "rfl"],
        _ if short == long => &["f", "b", "l", "r", "fl", "fr", "bl", "br"],
        _ => &["f", "ff", "fs", "fh", "b", "bb", "bs", "bh", "v", "fb", "s"],
    };
    let mut digit = String::new();
    if long == 1 {
        if dice.one_in(3) {
            (letter, sides, directions) = ("K", vec![(1, 0), (1, 1)], &["f", "b"]);
        }
        if dice.one_in(2) {
            let sliders = [("W", dice.pick(&["R", "WW"])), ("F", dice.pick(&["B", "FF"])), ("K", "Q")];
            (letter, range) = (sliders.into_iter().find(|(stepper, _)| *stepper == letter).unwrap().1, 7);
        }
        if letter.len() == 1 && dice.one_in(3) {
            range = 1 + dice.below(7) as i32;
            digit = range.to_string();
        }
    }
    let direction = if dice.one_in(2) { "" } else { dice.pick(directions) };
    // The mode is always written, since an atom may not follow its own letter.
    let mode = dice.pick(&["mc", "mc", "cm", "m", "c"]);
    let modifiers = if dice.one_in(2) { [mode, direction] } else { [direction, mode] }.concat();
    let fits = |&(right, ahead): &Spot| {
        sides.contains(&(right.abs().max(ahead.abs()), right.abs().min(ahead.abs())))
            && goes(direction, (right, ahead))
    };
    let steps = (0..49).map(|index| (index % 7 - 3, index / 7 - 3)).filter(fits);
    (format!("{modifiers}{letter}{digit}"), mode, steps.map(|step| (step, range)).collect())
}

/// A text, its moves and its attack lines. Pawns and kings often keep their usual ones, for the rules that need them.
pub fn random_moves(dice: &mut Dice, role: usize) -> (String, Vec<Path>, Vec<Path>) {
    let around: Vec<Path> =
        (0..9).filter(|&index| index != 4).map(|index| ((index % 3 - 1, index / 3 - 1), 1)).collect();
    match role {
        0 if !dice.one_in(3) => return ("fmWfcF".into(), vec![((0, 1), 1)], vec![((-1, 1), 1), ((1, 1), 1)]),
        5 if !dice.one_in(3) => return ("K".into(), around.clone(), around),
        _ => {}
    }
    let (mut text, mut moves, mut lines) = (String::new(), Vec::new(), Vec::new());
    for _ in 0..dice.pick(&[0, 1, 1, 2, 2, 3, 5]) {
        let (atom, mode, paths) = random_atom(dice);
        text += &atom;
        moves.extend(paths.iter().filter(|_| mode != "c"));
        lines.extend(paths.iter().filter(|_| mode != "m"));
    }
    (text, moves, lines)
}

fn with_moves(text: &str) -> Result<Ruleset, String> {
    Ruleset::builder(Variant::Chess)
        .set(Key::moves(Role::Rook), text)
        .build()
        .map_err(|error| error.to_string())
}

#[test]
fn spellings_of_the_same_moves_have_one_fingerprint_and_others_do_not() {
    let groups: [&[&str]; 9] = [
        &["R", "WW", "W7", "R7", "vRsR", "mRcR", "RW", "R3R", " m c R "],
        &["Q", "RB", "WWFF", "K7", "fQbQsR"],
        &["K", "WF", "Q1", "FW1"],
        &["WD", "W2D", "DW"],
        &["W2", "R2", "WmW2cR2"],
        &["W2H", "R3H"],
        &["C", "L", "fhCbhL", "vCsC"],
        &["fN", "ffN"],
        &["", " "],
    ];
    let prints = groups.map(|group| {
        let prints: Vec<u64> = group.iter().map(|text| with_moves(text).unwrap().fingerprint()).collect();
        assert!(prints.iter().all(|&print| print == prints[0]), "{group:?}");
        prints[0]
    });
    assert_eq!(prints[0], Ruleset::builtin(Variant::Chess).fingerprint());
    assert_eq!(std::collections::BTreeSet::from(prints).len(), groups.len());
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_refused_or_has_one_spelling_and_any_advice_is_sound(
        text in prop_oneof![4 => "([mc]?[fblrvsh]{0,2}[WFDAHGNCZLJKRBQ][0-8]?){0,3}", 4 => "[a-zA-Z0-9 ]{0,5}", 1 => "\\PC{0,8}"]
    ) {
        match with_moves(&text) {
            Ok(ruleset) => {
                let spelling = ruleset.numbers().kind(Color::Black, Role::Rook).betza();
                prop_assert_eq!(with_moves(&spelling), Ok(ruleset), "{}", spelling);
            }
            Err(error) => {
                let advice = error.split_once("did you mean \"").map(|(_, rest)| rest.trim_end_matches("\"?"));
                prop_assert!(advice.is_none_or(|advice| with_moves(advice).is_ok()), "{}", error);
            }
        }
    }
}
