use std::io::{self, Read};

use hpchess_rules::pgn::{Error, Reader};

use crate::{battle, fault, read};

const WON: &str = "[Variant \"battle\"]\n[FEN \"4k(1)3/8/8/8/8/8/8/K3R3\"]\n";

#[test]
fn each_fault_is_named_with_its_game_and_line() {
    let cases = [
        (battle("1. e4 e5\n2. Ke3 Ke7 *"), "line 5, move 2. Ke3: the king on e1"),
        (battle("1. e4 (1. d4) Nf9 *"), "line 4, move 1... Nf9: \"Nf9\" is not a move"),
        (battle("1. e4 \u{1b}c"), "line 4, move 1... \\u{1b}c: "),
        ("1. e4 *".into(), "line 2: there is no Variant tag"),
        ("[Variant \"atomic\"] *".into(), "line 2: in the Variant tag, \"atomic\" is not one of the games"),
        ("[Variant \"battle\"]\n[FEN \"8/8\"] *".into(), "line 3: in the FEN tag, "),
        ("[Ruleset \"{ base = 'battle', speed = 1 }\"] *".into(), "line 2: in the Ruleset tag, unknown key"),
        (
            "[Variant \"hitpoint\"]\n[Ruleset \"{ base = 'battle' }\"] *".into(),
            "line 2: in the Variant tag, it says hitpoint",
        ),
        (
            "[Variant \"battle\"]\n[Variant \"hitpoint\"] *".into(),
            "line 3: the tag \"Variant\" differs from that on line 2",
        ),
        ("[Variant battle\n1. e4 *".into(), "line 2: \"[Variant battle\" is not a tag"),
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
        (battle("1. e4 (1. -- d5 *"), "line 4: the variation that opens here has no closing )"),
        (battle("1. e4 -- 2. d4 *"), "line 4, move 1... --: these games have no null move"),
        (battle("1. e4 0000 e5 *"), "line 4, move 1... 0000: these games have no null move"),
        (battle("1. e4 e5 2. N f3 *"), "line 4, move 2. f3: the N before it may be a knight or a novelty"),
        (battle("1. e4 e5 2. ♘ f3 *"), "line 4, move 2. ♘: "),
        (battle("1. e4 e5 2. \u{e028}f3 *"), "line 4, move 2. \\u{e028}f3: "),
        (battle("1. e4 e5 2. ¤f3 *"), "line 4, move 2. ¤f3: "),
        (battle("1. e4 e5 2. 0-0"), "line 4, move 2. 0-0: "),
        (battle("1. e4 1-0 0-1"), "line 4: the result 0-1 contradicts the 1-0 before it"),
    ];
    for (text, expected) in cases {
        let error = fault(&text);
        assert!(error.starts_with(&format!("game 2, {expected}")), "{text}\n{error}");
    }
}

#[test]
fn text_with_no_game_is_reported() {
    let errors: Vec<String> =
        read("\nDear diary\n").into_iter().map(|result| result.unwrap_err().to_string()).collect();
    assert_eq!(errors, ["game 1, line 2: \"Dear diary\" is neither a tag nor a move"]);
    assert!(read(" \n\n").is_empty());
}

#[test]
fn lines_that_end_in_cr_are_judged_one_at_a_time() {
    let game = |white: &[u8]| [b"[White \"", white, b"\"]\r[Variant \"battle\"]\r1. e4 *\r"].concat();
    let results = read([game(b"Ann"), game(b"Zo\xeb"), game(b"Bob")].concat());
    let lines: Vec<_> = results.iter().map(|game| game.as_ref().err().map(Error::line)).collect();
    assert_eq!(lines, [None, Some(4), None]);
    let long = game(&vec![b'x'; 1 << 20]).repeat(9);
    assert_eq!(read(long).iter().flatten().count(), 9);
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
