use hpchess_rules::{Ruleset, Variant, pgn::Reader};

use crate::{good_games, only_game};

const CLEAN: &str = r#"[Event "Club night"]
[White "Zoë"]
[Result "1-0"]
[Variant "hitpoint"]
[SetUp "1"]
[FEN "4k(3)3/7p/8/8/8/8/8/1N2K2R w K - 0 1"]

1. O-O h6 2. Nc3 h5 3. Rf8xe8 1-0

[Event "Club night"]
[Result "*"]
[Variant "battle"]

1. e4 d5 2. exd5 Ra8@E *
"#;

#[test]
fn every_habit_reads_the_same_as_a_clean_file() {
    let edit = |from: &str, to: &str| {
        assert!(CLEAN.contains(from), "{from}");
        CLEAN.replace(from, to)
    };
    let habits = [
        format!("\u{feff}{CLEAN}"),
        edit("[Event", "\u{feff}[Event"),
        edit("\n", "\r\n"),
        edit("\n", "\r"),
        edit("\n", "\r\r\n"),
        edit("\n", " "),
        edit(" ", "\u{a0}").replace("Club\u{a0}", "Club "),
        edit(" \"", " “").replace("\"]", "”]").replace(" - ", " – ").replace("O-O", "O–O"),
        edit(" \"", "\n\"").replace('[', "[\n").replace(']', "\n]"),
        edit(" *\n", "*\n"),
        edit("\n", "\n\n"),
        edit("\n\n1.", "\n\n\n\n1."),
        edit("\n\n", "\n"),
        edit("[", " \t[ "),
        edit("[SetUp \"1\"]\n", ""),
        edit(". ", "."),
        edit(" d5", " 1. ... d5"),
        edit(" d5", " 1…d5"),
        edit("1. e4 d5 2. exd5", "e4 d5 exd5"),
        edit("O-O", "0-0"),
        edit("1-0", "1–0"),
        edit(" 1-0\n", "\n").replace(" *\n", "").replace("[Result \"1-0\"]\n", ""),
        edit("\"1-0\"", "\"*\"").replace(" 1-0\n\n", "\n"),
        edit("O-O h6 2. Nc3 h5 3. Rf8xe8", "e1g1 h7h6 2. b1c3 h6h5 3. f1f8xe8"),
        edit("Nc3", "Nb1c3").replace("Rf8xe8", "Rff8xe8#").replace("exd5", "e4xd5"),
        edit("\"hitpoint\"", "\"HIT-POINT chess\"").replace("\"battle\"", "\"BattleChess\""),
        edit("[Variant", "[VARIANT").replace("[FEN", "[fen").replace("[White", "[white"),
        edit("[Event", "Round 2 (e4 openings)\n[Event"),
        edit("[Event", "% an escaped line\n[Event"),
        format!("{CLEAN}\u{1a}"),
    ];
    let titles = [
        "My games",
        "1. Club games",
        "2026",
        "[My games]",
        "*** Bob's {best} ***",
        "* Games *",
        "Won 1-0",
        "# b4",
        "1. d4 repertoire",
        "1.e4 games",
        "[Club \"A\" games]",
        "[Club night, \"blitz\"]",
        "Game1",
    ];
    let clean = good_games(CLEAN);
    assert_eq!(clean.len(), 2);
    for text in habits.into_iter().chain(titles.map(|title| format!("{title}\n=====\n{CLEAN}"))) {
        assert_eq!(good_games(&text), clean, "{text}");
    }
}

#[test]
fn utf16_reads_the_same() {
    let units = || format!("\u{feff}{CLEAN}").encode_utf16().collect::<Vec<u16>>().into_iter();
    assert_eq!(good_games(units().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()), good_games(CLEAN));
    assert_eq!(good_games(units().flat_map(u16::to_be_bytes).collect::<Vec<u8>>()), good_games(CLEAN));
}

#[test]
fn unescaped_quotes_and_backslashes_stay_in_a_tag() {
    let record = only_game("[Event \"The \"Big\" One\"]\n[Site \"C:\\games\"]\n[Variant \"battle\"]");
    assert_eq!((record.tag("Event"), record.tag("Site")), (Some("The \"Big\" One"), Some("C:\\games")));
}

#[test]
fn a_game_with_no_moves_and_no_result_is_still_a_game() {
    let records = good_games("[Variant \"battle\"]\n\n[Variant \"hitpoint\"]\n\n1. e4");
    assert_eq!(records.iter().map(|record| record.game().moves().len()).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn the_default_ruleset_serves_only_games_that_name_none() {
    let text = "Openings\n1. e4 *\n[Variant \"hitpoint\"]\n1. e4 *";
    let reader = Reader::new(text.as_bytes()).with_default_ruleset(Ruleset::builtin(Variant::Battle));
    let variants: Vec<Variant> = reader.map(|record| record.unwrap().game().ruleset().variant()).collect();
    assert_eq!(variants, [Variant::Battle, Variant::Hitpoint]);
}
