//! Where one game ends and the next begins, in files that do not say so plainly.

use hpchess_rules::{Ruleset, Variant, pgn::Reader};

use crate::good_games;

/// Each game's plies, or "bad".
fn shape(text: &str) -> String {
    let reader = Reader::new(text.as_bytes()).with_default_ruleset(Ruleset::builtin(Variant::Battle));
    let games: Vec<String> =
        reader.map(|game| game.map_or("bad".into(), |game| game.game().moves().len().to_string())).collect();
    games.join(" ")
}

#[track_caller]
fn assert_shapes(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(shape(text), *expected, "{text}");
    }
}

#[test]
fn numbering_that_starts_again_opens_a_game() {
    assert_shapes(&[
        ("1. e4 e5\n\n1. d4 d5\n", "2 2"),
        ("1. e4 e5 2. Nf3\n1.e4 c5\n", "3 2"),
        ("1. e4\n\n1. d4", "1 1"),
        ("1. e4 Ke3\n1. d4", "bad 1"),
        ("1. e4\n\n1. ... e5\n2.\nd4", "3"),
        ("1. e4\n1. e5", "2"),
        ("1. e4 e5 2. d4 (\n1. c4\n)\n$1\n!? d5", "4"),
    ]);
}

#[test]
fn a_line_of_moves_is_never_taken_for_a_title() {
    assert_shapes(&[
        ("1. e9 *\n1. e4 *", "bad 1"),
        ("1. Sf3 Sf6 2. Sc3 Sc6 *\n1. e4 *", "bad 1"),
        ("1. ♘f3 ♞f6\n2. e4 e5 *", "4"),
        ("1. e4 and so on\n2. d4 d5 *", "bad"),
        ("e4 ! e5 ? \nd4 d5 *", "4"),
        ("Ann vs Bob: 1. e4 e5 1-0\n1. d4 d5 *", "bad 2"),
        ("1. e4 e5\nNf9\n[Event \"next\"] *", "bad 0"),
        ("1. e4 e5\noops\n2. d4 *\n1. e4", "bad 1"),
        ("1. **e4** e5 *", "bad"),
        ("1. e4 *\nand then e5 came", "1 bad"),
    ]);
}

#[test]
fn a_mangled_tag_is_never_taken_for_a_title() {
    for tag in ["[Opening", "[Opening \"x", "[FEN 4k3/8/8/8/8/8/4P3/4K3", "[fen 8/8]"] {
        assert_eq!(shape(&format!("{tag}\n[Variant \"battle\"]\n\n1. e4 e5 *")), "bad", "{tag}");
    }
}

#[test]
fn nothing_in_or_after_a_game_makes_a_phantom_game() {
    assert_shapes(&[
        ("1. e4 e5 (1... c5 1-0) 2. Nf3", "3"),
        ("1. e4 e5 (1... c5 *\n) 2. Nf3 *\n1. d4 *", "3 1"),
        ("1. e4 e5 1-0 (1... c5 2. Nf3)\n1. d4 *", "2 1"),
        ("1. e4 e5 1-0 $18 1-0 *\n\n1-0\n\n1. d4 *", "2 1"),
        ("1. e4 e5 1-0.\nGame 2\n1. d4+\nGame 3\n1. c4", "2 1 1"),
        ("1. e4 e5 [Diagram \"a\"] 2. Nf3", "3"),
        ("1. e4 e5\n[White is better]\n2. Nf3", "3"),
        ("1. e4 e5\n[Round 2]\n[Site \"?\"]\n1. d4", "2 1"),
        ("1. e4 e5 *\n\n[White to move]", "2"),
        ("1. e4 e5 *\n\n(1... c5)", "2"),
        ("1. e4 e5 * 2. Nf3", "2 bad"),
        ("1. e4 (1. d4 1-0\n1. c4 *", "bad 1"),
        ("1. e4 {open\n\n[Event \"b\"]\n1. d4 {shut} *\n1. c4 *", "bad 1 1"),
    ]);
}

#[test]
fn headings_and_footers_need_no_result_before_them() {
    assert_shapes(&[
        ("[Variant \"battle\"]\n\n1. e4 e5\n\nGame 2\n[Variant \"battle\"]\n\n1. e4\n", "2 1"),
        ("1. e4 e5\n--------\n1. d4\nThanks for reading\n", "2 1"),
        ("; Title\nMore title\n{Still more}\nRound 1\n[Variant \"battle\"] 1. e4 1-0\nThe end", "1"),
        ("[Event \"a\"]\n[Variant \"battle\"]\n[Event \"b\"]\n[Variant \"battle\"]\n1. e4 *", "0 1"),
    ]);
}

#[test]
fn a_long_line_may_hold_many_games_or_a_paragraph() {
    assert_eq!(shape(&"1. e4 * ".repeat(1000)), ["1"; 1000].join(" "));
    let paragraph = "Thanks for reading. ".repeat(100);
    assert_shapes(&[
        (&format!("1. e4 *\n{paragraph}"), "1"),
        (&format!("1. e4 *\n{paragraph} 1. d4 *"), "1 bad"),
    ]);
}

#[test]
fn a_comment_between_games_goes_with_its_paragraph() {
    let games = good_games(
        "[Variant \"battle\"] 1. e4 1-0\n{Won}\n\n{Two}\n[Variant \"battle\"] 1. d4 0-1\n\n{The end}",
    );
    assert_eq!(games[0].annotations()[0].comments, ["Won"]);
    assert_eq!(games[1].comments(), ["Two"]);
    assert_eq!(games[1].annotations()[0].comments, ["The end"]);
}
