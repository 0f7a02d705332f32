use hpchess_rules::pgn::{MAX_NESTING, Reader};
use serde_json::Value;

use crate::support::{Server, assert_has, json};

const STUDY: &str = r#"[White "<b>Ada</b>"]
[Ruleset "{ name = 'tough', base = 'battle', pieces = { king = { hp = 20 } } }"]

{Before} 1. e4!? {[%clk 0:01:00] <script>} ({Or} 1. d4 d5 (1... Ra8@E) 2. c4) (1. c4) 1... e5 1-0"#;

/// Reads a game and writes the same tree back.
fn through_tree(server: &Server, pgn: &str) -> String {
    let mut study = server.post("/api/pgn/read", json!({"pgn": pgn})).ok();
    study["ruleset"] = study["ruleset"]["toml"].clone();
    study.as_object_mut().unwrap().retain(|key, _| !key.starts_with("game"));
    server.post("/api/pgn/write", study).send().body
}

fn as_written(pgn: &str) -> String {
    Reader::new(pgn.as_bytes()).next().unwrap().unwrap().to_string()
}

#[test]
fn a_game_comes_back_whole_from_its_tree() {
    let server = Server::start();
    // Each variation goes a move further, and holds the next.
    let levels: String =
        ["(e1@e e8@e e1@s ", "(e1@n e8@n e1@s "].into_iter().cycle().take(MAX_NESTING).collect();
    let nested = format!("[Variant \"battle\"] e4 {levels}{}", ")".repeat(MAX_NESTING));
    for pgn in [STUDY, &STUDY.replace("[White", "[Reason \"time\"]\n[White"), &nested] {
        assert_eq!(through_tree(&server, pgn), as_written(pgn));
    }
}

#[test]
fn the_main_line_comes_first_and_variations_share_a_parent() {
    let study = Server::start().post("/api/pgn/read", json!({"pgn": STUDY})).ok();
    let nodes = study["nodes"].as_array().unwrap();
    let shape: Value = nodes.iter().map(|node| json!([node["san"], node["parent"]])).collect();
    assert_eq!(
        shape,
        json!([["e4", null], ["e5", 0], ["d4", null], ["d5", 2], ["c4", 3], ["c4", null], ["Ra8@E", 2]])
    );
    assert_has(&nodes[0], json!({"nags": [5], "clock_ms": 60_000, "comments": ["<script>"]}));
}

#[test]
fn a_bad_game_gets_the_readers_message_and_spares_the_others() {
    let server = Server::start();
    let pgn = format!("1. e4 e5 2. Ke3 *\n{STUDY}");
    let read =
        |game: Value| server.post("/api/pgn/read", json!({"pgn": pgn, "variant": "battle", "game": game}));
    assert_eq!(read(Value::Null).ok()["game"], 2);
    assert!(read(json!(1)).refused(400, "bad-request").starts_with("game 1, line 1, move 2. Ke3: the king"));
    assert_eq!(read(json!(3)).refused(400, "bad-request"), "the text has no game 3");
}

#[test]
fn a_tree_that_is_no_game_is_refused() {
    let server = Server::start();
    let write = |nodes: Value| server.post("/api/pgn/write", json!({"variant": "battle", "nodes": nodes}));
    assert!(
        write(json!([{"parent": 0, "uci": "e2e4"}])).refused(400, "bad-request").contains("after its parent")
    );
    assert!(
        write(json!([{"uci": "e2e4"}, {"parent": 0, "uci": "e2e4"}]))
            .refused(422, "illegal-move")
            .starts_with("nodes[1]")
    );
}

#[test]
fn a_comment_before_a_variation_stays_with_its_move_in_the_main_line() {
    let nodes =
        json!([{"uci": "e2e4"}, {"parent": 0, "uci": "c7c5", "preface": ["Sharper:"], "comments": ["so"]}]);
    let pgn =
        Server::start().post("/api/pgn/write", json!({"variant": "battle", "nodes": nodes})).send().body;
    assert!(pgn.ends_with("1. e4 c5 {Sharper:} {so} *\n\n"), "{pgn}");
}

#[test]
fn what_could_not_be_read_back_is_not_written() {
    let server = Server::start();
    let write =
        |comment: String| server.post("/api/pgn/write", json!({"variant": "battle", "comments": [comment]}));
    assert!(write("a ".repeat(1_100_000)).refused(413, "too-large").contains("2 MB of tags and annotations"));
    // JSON spells a quotation mark and a line's end in two bytes each.
    let tag = json!({"variant": "battle", "tags": [["Event", "\"".repeat(1_050_000)]]});
    assert!(server.post("/api/pgn/write", tag).refused(413, "too-large").contains("over 4 MB"));

    let pgn = write("a".repeat(2_000_000)).send().body;
    let study = server.post("/api/pgn/read", json!({"pgn": pgn})).ok();
    assert_eq!(study["comments"][0].as_str().unwrap().len(), 2_000_000);
}

fn nodes_of(server: &Server, moves: &str) -> Value {
    server.post("/api/pgn/read", json!({"pgn": moves, "variant": "battle"})).ok()["nodes"].take()
}

#[test]
fn a_review_is_read_back_from_its_comments() {
    let server = Server::start();
    let game =
        json!({"variant": "battle", "fen": "4r(1)1k(5)1/8/8/8/8/8/6Q1/4K(4)3 b", "moves": ["Ra8", "Qxg8"]});
    let judged = server.post("/api/review", &game).lines();
    let comment = judged[0]["remark"]["comment"].as_str().unwrap();
    assert_eq!(comment, "[%eval #1] Blunder. Rxe1 was better.");
    assert_eq!(judged[1]["remark"], json!({"comment": "", "words": "", "evaluation": null}));

    let nodes = nodes_of(&server, &format!("[FEN {}] 1... Ra8 {{Mine.}} {{{comment}}} 2. Qxg8", game["fen"]));
    assert_has(&nodes[0], json!({"comments": ["Mine.", comment], "other_comments": ["Mine."]}));
    assert_eq!(nodes[0]["remark"], judged[0]["remark"]);
    assert_eq!(nodes[0]["verdict"]["best"]["moves"], judged[0]["best"]["moves"]);
    for ply in 0..2 {
        assert_has(
            &nodes[ply]["verdict"],
            json!({"score": judged[ply]["score"], "judgement": judged[ply]["judgement"]}),
        );
    }
}

#[test]
fn neither_a_persons_words_nor_an_engines_scores_are_a_review() {
    let nodes = nodes_of(
        &Server::start(),
        "1. e4 {Mistake. d4 was better.} e5 {Solid [%eval 0.25,12] and dull} 2. a3 {[%eval 0] Mistake. Ke8 was better.}",
    );
    assert!(nodes[0]["remark"].is_null());
    assert_has(&nodes[1], json!({"other_comments": ["Solid and dull"]}));
    assert_eq!(nodes[1]["remark"]["comment"], "[%eval 0.25,12]");
    assert_eq!(nodes[1]["remark"]["evaluation"]["cp"], 25);
    assert_eq!(nodes[2]["other_comments"], json!(["Mistake. Ke8 was better."]));
    assert!(nodes.as_array().unwrap().iter().all(|node| node["verdict"].is_null()));
}
