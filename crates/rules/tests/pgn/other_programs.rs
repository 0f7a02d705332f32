//! What other programs, books and web pages write.

use crate::{battle, movetext, only_game, read};

/// The movetext that each game of a file is written with, or its error.
fn rewritten(text: &str) -> String {
    let games = read(text).into_iter().map(|game| match game {
        Ok(record) => {
            assert_eq!(only_game(&record.to_string()), record, "{text}");
            movetext(&record)
        }
        Err(error) => error.to_string(),
    });
    games.collect::<Vec<_>>().join(" | ")
}

#[track_caller]
fn assert_rewrites(file: impl Fn(&str) -> String, cases: &[(&str, &str)]) {
    let found = cases.iter().map(|&(text, expected)| (text, expected, rewritten(&file(text))));
    let wrong: Vec<_> = found.filter(|(_, expected, found)| found != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Each case is what stands for `e5` in `1. e4 e5 2. Nf3`, and how that is written.
#[track_caller]
fn assert_annotations(cases: &[(&str, &str)]) {
    let expected: Vec<String> = cases.iter().map(|(_, notes)| format!("1. e4 e5 {notes} 2. Nf3 *")).collect();
    let cases: Vec<(&str, &str)> =
        cases.iter().zip(&expected).map(|(case, text)| (case.0, &**text)).collect();
    assert_rewrites(|notes| battle(&format!("1. e4 {notes} 2. Nf3")), &cases);
}

#[test]
fn typography_and_punctuation_make_no_difference() {
    let forms = [
        "1. e4 e5 2. ♘f3",
        "1. ♙e4 ♟\u{fe0e}e5 2.♞f3",
        "1. e2–e4 e7‑e5 2. Ng1−f3",
        "１．ｅ４　ｅ５　２．Ｎｆ３",
        "\u{200e}1.\u{200b}e4\u{200b}e5\u{2060} 2\u{200f}.\u{202f}N\u{ad}f3\u{202c}",
        "1. e4 e5 2. N\u{200b}f3",
        "1. e4, e5, 2. Nf3.",
        "1.e4,e5,2.Nf3",
        "1) e4 e5 2) Nf3",
        "1: e4 e5 2:Nf3",
        "1 e4 e5 2Nf3",
        "1-e4 e5 2.- Nf3",
        "> [Round \"?\"]\n>\n> 1. e4 e5\n>> 2. Nf3",
        "1. e4 - e5 | 2. Nf3",
        "1. e4 — e5\n-----\n2. Nf3",
        "“1. e4 e5 2. Nf3”",
        "```\n1. e4 e5 2. Nf3\n```",
        "1. e4+ e5 ++ 2. Nf3†",
        "1. e4 e5 () ) } 2. Nf3",
    ];
    assert_rewrites(battle, &forms.map(|form| (form, "1. e4 e5 2. Nf3 *")));
}

#[test]
fn a_sign_becomes_its_nag_or_else_a_comment() {
    assert_annotations(&[
        ("e5? ± {so}", "$2 $16 {so}"),
        ("e5?±", "$2 $16"),
        ("e5+!?+-", "$5 $18"),
        ("e5+−", "$18"),
        ("e5++/-", "$16"),
        ("e5 +/= =+ -/+ -+ = ∞ =/∞", "$14 $15 $17 $19 $10 $13 $44"),
        ("e5=,", "$10"),
        ("e5⁉ ‼", "$5 $3"),
        ("e5\n⩲\n", "$14"),
        ("e5 N", "$146"),
        ("e5N", "$146"),
        ("e5TN", "$146"),
        ("e5 +0.35/12 0:05 (12)", "{+0.35/12} {0:05} {(12)}"),
        ("e5 <so it goes>", "{<so it goes>}"),
        ("e5（1... c5）", "(1... c5)"),
        ("e5 $x\u{7}\u{7}y", "{$x y}"),
        ("e5 (!)", "$1"),
        ("e5!!!", "{!!!}"),
        ("e5 $256 $x", "{$256} {$x}"),
        ("e5 e.p.", "{e.p.}"),
        ("e5\n👍\n", "{👍}"),
        ("e5 ($142 1... c5) (⌓d5)", "(1... c5 $142) (1... d5 $142)"),
    ]);
}

#[test]
fn what_a_variation_cannot_play_is_kept_as_a_comment() {
    for null in ["--", "Z0", "0000", "@@@@", "null", "pass"] {
        assert_annotations(&[(&format!("e5 (1... {null} 2. d4)"), &format!("{{(1... {null} 2. d4)}}"))]);
    }
    assert_annotations(&[
        ("e5 (1... c5 2. -- d6 (2... e6) 3. d4!)", "(1... c5 {2. -- d6 (2... e6) 3. d4!})"),
        ("e5 (1... c5 2. Ke3 {why?} d6) (1... d5)", "(1... c5 {2. Ke3 why? d6}) (1... d5)"),
        ("e5 ({Or} 1... Sf6 {[%clk 0:01:00]}d4)", "{(Or 1... Sf6 [clk 0:01:00] d4)}"),
        ("e5 (a fine move, isn't it?)", "{(a fine move, isn't it?)}"),
        ("e5 ((1... d5) 1... c5)", "({(1... d5)} 1... c5)"),
        ("e5 (1... c5 1-0)", "(1... c5 {1-0})"),
    ]);
    assert_rewrites(
        battle,
        &[
            ("(1. d4) 1. e4", "{(1. d4)} 1. e4 *"),
            ("1. e4 -- {and so on} (2. d4) *", "1. e4 {--} {and so on} {(2. d4)} *"),
        ],
    );
}

#[test]
fn a_comment_may_hold_tags_and_braces_or_stand_in_brackets() {
    assert_annotations(&[
        ("e5 {see\n[Event \"x\"]\n}", "{see [Event \"x\"]}"),
        (
            "e5 {see\n\n[Event \"x\"]\n[Variant \"hitpoint\"]\n\n1. d4 1-0\n}",
            "{see [Event \"x\"] [Variant \"hitpoint\"] 1. d4 1-0}",
        ),
        ("e5 {\n[Event \"x\"]\n{a}\n}", "; [Event \"x\"] {a}"),
        ("e5 {a {b} c}", "; a {b} c"),
        ("e5 {a {b} {c}", "{a {b} {c}"),
        ("e5 [%clk 0:01:30]", "{[%clk 0:01:30]}"),
        ("e5\n[#]\n", "{[#]}"),
        ("e5 [1... c5 [1... d5]\n2. c3]", "{[1... c5 [1... d5] 2. c3]}"),
        ("e5 [Black is fine]", "{[Black is fine]}"),
    ]);
}

#[test]
fn a_loose_tag_is_read_whole_wherever_it_stands() {
    let cases = [
        (r#"[Site "C:\games\"]"#, "Site", r"C:\games\"),
        (r#"[Site "\\host\games\"]"#, "Site", r"\\host\games\"),
        (r#"[Site "a \"b\"] c"]"#, "Site", r#"a "b"] c"#),
        ("[Round 3]", "Round", "3"),
        ("[WhiteElo 1500]", "WhiteElo", "1500"),
        ("[White Elo \"1500\"]", "WhiteElo", "1500"),
        ("[Event Club night]", "Event", "Club night"),
        ("[Event: \"x\"]", "Event", "x"),
        ("[Event=x]", "Event", "x"),
        ("[Event\"x\"],", "Event", "x"),
        ("[White 'O'Brien']", "White", "O'Brien"),
        ("[Opening ‘x’]", "Opening", "x"),
        ("[Event «x»]", "Event", "x"),
        ("[\u{200b}Event\u{200e} \"x\"\u{200b}]", "Event", "x"),
        ("[Event \"Club\nnight\"]", "Event", "Club night"),
    ];
    let unclosed =
        [("[Event \"x]", "Event", "x"), ("[Event x\"]", "Event", "x"), ("[Event \"x\"", "Event", "x")];
    let cases = cases
        .into_iter()
        .flat_map(|case| [(case, "\n"), (case, " ")])
        .chain(unclosed.map(|case| (case, "\n")));
    for ((tag, name, value), gap) in cases {
        let others = format!("[Black \"Bo\"]{gap}[Variant \"battle\"]");
        for tags in [format!("{tag}{gap}{others}"), format!("{others}{gap}{tag}")] {
            let record = only_game(&format!("{tags}\n\n1. e4 e5 2. Nf3"));
            assert_eq!((record.tag(name), record.tag("Black")), (Some(value), Some("Bo")), "{tags}");
            assert_eq!(movetext(&record), "1. e4 e5 2. Nf3 *", "{tags}");
        }
    }
    let record =
        only_game("[Variant Hit‑point\u{a0}Chess\u{200b}]\n[fen 4k3/8/8/8/8/8/4P3/4K3]\n[Board 2]\n1. e4");
    assert_eq!(record.game().start().to_string(), "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
    assert_eq!(record.tag("Board"), Some("2"));
}

#[test]
fn a_repeated_tag_keeps_both_values_unless_it_is_a_standard_one() {
    let twice = |name: &str| format!("[{name} \"a\"]\n[{name} \"b\"]\n{}", battle("*"));
    assert_eq!(only_game(&twice("Annotator")).tag("Annotator"), Some("a, b"));
    assert!(rewritten(&twice("White")).ends_with("differs from that on line 1"));
}

#[test]
fn a_result_is_read_however_it_is_spelled() {
    let draws =
        ["1/2", "½", "½–½", "1/2 - 1/2", "0.5-0.5", "0,5:0,5", "1⁄2"].map(|text| (text, "1. e4 1/2-1/2"));
    let wins = [("1:0", "1. e4 1-0"), ("1 - 0", "1. e4 1-0"), ("0−1", "1. e4 0-1"), ("0-0", "1. e4 *")];
    for cases in [&draws[..], &wins] {
        assert_rewrites(|result| format!("[Variant \"hitpoint\"]\n1. e4 {result}"), cases);
        assert_rewrites(|result| format!("[Variant \"hitpoint\"]\n[Result \"{result}\"]\n1. e4"), cases);
        assert_rewrites(
            |result| format!("[Variant \"hitpoint\"]\n[Result \"{result}\"]\n1. e4\n{result}\n"),
            cases,
        );
    }
}

#[test]
fn a_last_0_0_is_castling_only_where_it_can_be_and_is_not_the_stated_result() {
    assert_rewrites(
        |rest| format!("[Variant \"hitpoint\"]\n[FEN \"4k2r/8/8/8/8/8/8/4K2R w Kk\"]\n{rest}"),
        &[
            ("1. 0-0 0-0", "1. O-O O-O *"),
            ("1. 0-0 0-0 0-0. (Both left.)", "1. O-O O-O *"),
            ("1. 0-0+1-0", "1. O-O 1-0"),
            ("1. 0-0 0-0 0-0", "1. O-O O-O *"),
            ("[Result \"0-0\"] 1. 0-0 0-0", "1. O-O *"),
            ("[Result \"0-0\"] 1. 0-0 0-0\n0-0", "1. O-O O-O *"),
            ("[Result \"0-0\"] 0-0 {Nobody came.}\n\n[Variant \"battle\"] e4", "{Nobody came.} * | 1. e4 *"),
        ],
    );
}
