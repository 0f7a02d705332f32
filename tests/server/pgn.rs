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
