use serde_json::{Value, json};

use crate::support::{Folder, Run, assert_says};

const GOOD: &str = "[Variant \"battle\"]\n[White \"Ann\"]\n\n1. e4 {Bold} d5 (1... e5) 2. exd5 *\n\n";
const BAD: &str = "[Variant \"battle\"]\n\n1. e4 Nf5 *\n\n";

#[test]
fn json_has_exactly_the_five_fields() {
    let won = "[Variant \"battle\"]\n[Ruleset \"{ name = 'x', base = 'battle', pieces = { king = { hp = 1 } } }\"]\n\
               [FEN \"k7/K7/8/8/8/8/8/8\"]\n\n1. Kxa8 1-0\n";
    let out = Folder::new().run("replay - --json", &format!("{GOOD}{won}")).out();
    let games: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let fen = "rnbqkbnr/ppp1pppp/8/3p(2)4/4P(2)3/8/PPPP1PPP/RNBQKBNR b - - 0 2";
    assert_eq!(
        games,
        [
            json!({"variant": "battle", "plies": 3, "fen": fen, "result": "*", "reason": null}),
            json!({"variant": "battle", "plies": 1, "fen": "K7/8/8/8/8/8/8/8 b - - 1 1", "result": "1-0", "reason": "king-lost"}),
        ]
    );
}

#[test]
fn a_bad_game_is_reported_and_the_rest_are_read() {
    let (folder, file) = (Folder::new(), format!("{GOOD}{BAD}{GOOD}"));
    let run = folder.run("replay - --json", &file);
    assert_eq!(String::from_utf8_lossy(&run.0.stdout).lines().count(), 2);
    assert_says(&run.err(), &["game 2, line 8", "Nf5", "1 of 3 games"]);
    assert_says(&folder.run("replay - --game 3", &file).out(), &["Game 3"]);
    assert_says(&folder.run("replay - --game 4", &file).err(), &["only 3 games"]);
}

#[test]
fn what_is_missing_is_named() {
    let folder = Folder::new();
    assert_says(&folder.run("replay -", "\n\n").err(), &["holds no game"]);
    assert_says(&folder.run("replay lost.pgn", "").err(), &["cannot open lost.pgn"]);
    assert_says(&folder.run("replay -", "1. e4 *").err(), &["--variant"]);
    assert_says(&folder.run("replay - --variant battle", "1. e4 *").out(), &["BattleChess"]);
}

#[test]
fn games_are_shown_with_their_notes_and_in_words() {
    let show = |flags| Folder::new().run(&format!("replay - {flags}"), GOOD).out();
    assert_says(&show(""), &["Ann vs Black", "Bold", "e5", "*p2*", "[P2]", "Unfinished, Black to move"]);
    assert_says(&show("--explain"), &["Bold", "The pawn strikes back for 3"]);
    assert_eq!(show("--boards").matches("a     b     c").count(), 3);
}

#[test]
fn a_file_cannot_command_the_terminal() {
    let folder = Folder::new();
    let file = "[Variant \"battle\"]\n[White \"a\x1b]0;x\x07\"]\n[Event \"\u{9b}2J\u{202e}\"]\n\n1. e4 {\x1b[2J} *\n";
    for flags in ["", "--explain"] {
        let mut command = folder.command(&format!("replay - {flags}"));
        command.env("CLICOLOR_FORCE", "1");
        let out = Run::of(command, file).out();
        assert!(out.contains('♚'));
        assert!(
            !["\x1b]", "\x1b[2J", "\x07", "\u{9b}", "\u{202e}"].iter().any(|code| out.contains(code)),
            "{out:?}"
        );
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::new();
    folder.write("many.pgn", &GOOD.repeat(10_000));
    for flags in ["", "--json"] {
        let mut replay = folder.start(&format!("replay many.pgn {flags}"));
        replay.line();
        assert!(replay.hang_up());
    }
}

#[test]
fn each_move_is_a_row_whose_names_stay_text() {
    let named =
        GOOD.replace("Ann", "=1+1, \\\"Zoë\\\"").replace("exd5", "exd5 {[%eval #-3,12] [%clk 0:00:05.5]}");
    let rows =
        |format: &str| Folder::new().run(&format!("replay - --moves {format}"), &format!("{BAD}{named}")).0;
    let (csv, jsonl) = (rows("CSV"), rows("jsonl"));
    assert!(!csv.status.success() && String::from_utf8_lossy(&csv.stderr).contains("game 1"));

    let last = String::from_utf8(jsonl.stdout).unwrap().lines().nth(2).unwrap().to_owned();
    let fen = "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w - - 0 2";
    let row = json!({
        "game": 2, "white": "=1+1, \"Zoë\"", "black": "?", "ruleset": "battle", "ply": 3, "fen": fen, "side": "white",
        "uci": "e4d5", "san": "exd5", "piece": "pawn", "damage_dealt": 3, "damage_taken": 3, "healed": 0, "kills": 0,
        "clock": 5.5, "eval": null, "mate": -3, "result": "*", "white_points": null,
    });
    assert_eq!(serde_json::from_str::<Value>(&last).unwrap(), row);

    let mut table = csv::Reader::from_reader(&csv.stdout[..]);
    let (columns, cells) = (table.headers().unwrap().clone(), table.records().nth(2).unwrap().unwrap());
    assert_eq!(columns.len(), row.as_object().unwrap().len());
    for (column, cell) in columns.iter().zip(&cells) {
        let expected = match &row[column] {
            Value::String(name) if column == "white" => format!("'{name}"),
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            number => number.to_string(),
        };
        assert_eq!(cell, expected, "{column}");
    }
}
