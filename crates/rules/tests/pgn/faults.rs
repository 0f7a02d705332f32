use std::io::{self, Read};

use hpchess_rules::pgn::{Error, MAX_NESTING, MAX_PLIES, Reader};

use crate::{battle, only_game, read};

/// The error of a bad game, having checked that the games around it are still read.
fn fault(bad: impl AsRef<[u8]>) -> String {
    let good = b"[Variant \"battle\"] 1. d4 *\n";
    let results = read([good, bad.as_ref(), b"\n\n[Event \"next\"]\n", good].concat());
    assert_eq!(results.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true], "{results:?}");
    assert_eq!(results[2].as_ref().unwrap().tag("Event"), Some("next"));
    results[1].as_ref().unwrap_err().to_string()
}

const MAX_GAME_BYTES: usize = 2 << 20;
const WON: &str = "[Variant \"battle\"]\n[FEN \"4k(1)3/8/8/8/8/8/8/K3R3\"]\n";

#[test]
fn each_fault_is_named_with_its_game_and_line() {
    let cases = [
        (battle("1. e4 e5\n2. Ke3 Ke7 *"), "line 5, move 2. Ke3: the king on e1"),
        (battle("1. e4 (1. d4 Nf9) *"), "line 4, move 1... Nf9: \"Nf9\" is not a move"),
        (battle("1. e4 \u{1b}c"), "line 4, move 1... \\u{1b}c: "),
        ("1. e4 *".into(), "line 2: there is no Variant tag"),
        ("[Variant \"atomic\"] *".into(), "line 2: in the Variant tag, \"atomic\" is not one of the games"),
        ("[Variant \"battle\"]\n[FEN \"8/8\"] *".into(), "line 3: in the FEN tag, "),
        ("[Ruleset \"{ base = 'battle', hp = 1 }\"] *".into(), "line 2: in the Ruleset tag, unknown key"),
        (
            "[Variant \"hitpoint\"]\n[Ruleset \"{ base = 'battle' }\"] *".into(),
            "line 2: in the Variant tag, it says hitpoint",
        ),
        (
            "[Variant \"battle\"]\n[Variant \"hitpoint\"] *".into(),
            "line 3: the tag \"Variant\" differs from that on line 2",
        ),
        ("[Variant 'battle']\n1. e4 *".into(), "line 2: \"[Variant 'battle']\" is not a tag"),
        (
            "[Variant \"battle\"]\n[SetUp \"1\"]\n1. e4 *".into(),
            "line 3: in the SetUp tag, 1 says that a FEN",
        ),
        (
            "[Site \"?\"] at home (again)\nin May\n[Variant \"battle\"]\n\n1. e4 *".into(),
            "line 2: \"at\" stands among the tags",
        ),
        (
            format!("{WON}1. Rxe8 0-1"),
            "line 4: the result 0-1 contradicts the board, which shows 1-0 king-lost",
        ),
        (format!("{WON}[Reason \"time\"]\n1. Rxe8"), "line 4: the reason time contradicts the board"),
        (
            format!("{WON}[Reason \"king-lost\"]\n1-0"),
            "line 4: the result 1-0 contradicts the board, where the game goes on",
        ),
        (
            format!("{WON}1/2-1/2"),
            "line 4: the result 1/2-1/2 contradicts the board, where the game goes on: BattleChess",
        ),
        (
            format!("{WON}[Result \"1-0\"]\n0-1"),
            "line 5: the result 0-1 after the moves contradicts the Result tag",
        ),
        (format!("{WON}[Reason \"resignation\"] *"), "line 4: resignation cannot give the result *"),
        (format!("{WON}1. Rxe8 Kd8"), "line 4, move 1... Kd8: the game is over: 1-0 king-lost"),
        (battle("1. e4 {oops\ne5 *"), "line 4: the comment that opens here has no closing }"),
        (battle("1. e4 (1. d4\nd5 *"), "line 4: the variation that opens here has no closing )"),
        (battle("1. e4 ) *"), "line 4: this ) closes no variation"),
        (battle("(1. e4) *"), "line 4: a variation must follow a move"),
    ];
    for (text, expected) in cases {
        let error = fault(&text);
        assert!(error.starts_with(&format!("game 2, {expected}")), "{text}\n{error}");
    }
}

#[test]
fn another_encoding_is_refused_rather_than_garbled() {
    let error = fault(b"[White \"Zo\xeb\"]\n[Variant \"battle\"]\n1. e4 *");
    assert_eq!(error, "game 2, line 2: the text is not UTF-8: save the file in that encoding");
    let unmarked: Vec<u8> = battle("1. e4 *").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(read(unmarked)[0].as_ref().unwrap_err().to_string().contains("not UTF-8"));
}

#[test]
fn text_with_no_game_is_reported() {
    let errors: Vec<String> =
        read("\nDear diary\n").into_iter().map(|result| result.unwrap_err().to_string()).collect();
    assert_eq!(errors, ["game 1, line 2: \"Dear diary\" is neither a tag nor a move"]);
    assert!(read(" \n\n").is_empty());
}

#[test]
fn nesting_stops_at_its_limit() {
    let nested = |depth: usize| battle(&format!("1. e4 {}{} *", "(1. d4 ".repeat(depth), ")".repeat(depth)));
    only_game(&nested(MAX_NESTING));
    assert!(fault(nested(MAX_NESTING + 1)).ends_with("variations may nest at most 64 deep"));
    assert!(fault(nested(100_000)).ends_with("variations may nest at most 64 deep"));
}

#[test]
fn length_stops_at_its_limit() {
    let longest = "e1@e e8@e e1@w e8@w\n".repeat(MAX_PLIES / 4);
    assert_eq!(only_game(&battle(&longest)).game().moves().len(), MAX_PLIES);
    assert!(fault(battle(&(longest + "e4"))).contains("at most 20000 plies"));
    assert!(
        fault(battle(&format!("e4 {}", "(d4)\n".repeat(100_000)))).contains("100000 with its variations")
    );
}

#[test]
fn size_stops_at_its_limits() {
    assert!(
        fault(battle(&format!("1. e4 {{{}}} *", "words\n".repeat(MAX_GAME_BYTES / 5))))
            .ends_with("at most 2 MB of text")
    );
    assert!(
        fault(battle(&format!("1. e4\n{}\n*", "x".repeat(MAX_GAME_BYTES + 1))))
            .ends_with("at most 2 MB long")
    );
    let tags: String = (0..300).map(|n| format!("[T{n} \"\"]\n")).collect();
    assert!(fault(tags + "*").contains("at most 256 tags"));
}

#[test]
fn a_game_with_the_most_tags_can_be_written_and_read_again() {
    let tags: String = (0..256).map(|n| format!("[T{n} \"\"]\n")).collect();
    let mut record = only_game(&(tags + &battle("*")));
    assert!(record.set_tag("Another", "").is_err() && record.set_tag("T0", "again").is_ok());
    assert_eq!(only_game(&record.to_string()), record);
}

#[test]
fn lines_that_end_in_cr_are_judged_one_at_a_time() {
    let game = |white: &[u8]| [b"[White \"", white, b"\"]\r[Variant \"battle\"]\r1. e4 *\r"].concat();
    let results = read([game(b"Ann"), game(b"Zo\xeb"), game(b"Bob")].concat());
    let lines: Vec<_> = results.iter().map(|game| game.as_ref().err().map(Error::line)).collect();
    assert_eq!(lines, [None, Some(4), None]);
    let long = game(&[b'x'; MAX_GAME_BYTES / 2]).repeat(3);
    assert_eq!(read(long).iter().flatten().count(), 3);
}

#[test]
fn a_failing_stream_is_one_error_and_then_the_end() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    for start in ["", "[Variant \"battle\"]\n1. e4\n", "[Variant \"battle\"]\n1. e4 *\n"] {
        let mut results: Vec<_> = Reader::new(start.as_bytes().chain(Broken)).collect();
        assert!(results.pop().unwrap().unwrap_err().to_string().ends_with("the disk is gone"), "{start}");
        assert!(results.iter().all(Result::is_ok));
    }
}
