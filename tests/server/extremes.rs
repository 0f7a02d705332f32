//! Extreme but legal games, through each route. `scripts/limits/extremes.py` has the forms that take longer.

use crate::support::*;

const QUEENS: &str = "qqqqkqqq/qqqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQQ/QQQQKQQQ";

fn uniform(numbers: &str) -> String {
    ["pawn", "knight", "bishop", "rook", "queen", "king"]
        .map(|role| format!("pieces.{role} = {numbers}\n"))
        .concat()
}

fn try_every_route(changes: &str) {
    let server = Server::start();
    for base in ["hitpoint", "battle"] {
        let ruleset = format!("base = '{base}'\n{changes}");
        let ask = |route: &str, mut body: Value| {
            body["ruleset"] = ruleset.clone().into();
            server.post(&format!("/api/{route}"), body)
        };
        let seat =
            server.create(json!({"ruleset": ruleset, "opponent": "engine", "level": 5, "color": "black"}));
        let moves = seat.game_when(|game| game["ply"] == 1)["moves"].take();
        let study = server.post("/api/pgn/read", json!({"pgn": seat.get("/pgn").send().body})).ok();
        assert_eq!(study["nodes"][0]["uci"], moves[0]);

        let analysis = ask("analysis", json!({"lines": 3, "movetime_ms": 30})).lines();
        assert_eq!(analysis[0]["lines"].as_array().unwrap().len(), 3);
        assert_eq!(ask("review", json!({"moves": moves, "nodes": 500})).lines()[0]["ply"], 0);
        assert!(ask("defence", json!({"win_in": 1})).ok()["defence"].is_object());
        assert_eq!(
            ask("balance", json!({"games": 1, "nodes": 10})).lines().pop().unwrap()["report"]["games"],
            1
        );
        assert!(seat.get("/diagram.svg").file("image/svg+xml").starts_with(b"<svg"));
        assert!(seat.get("/diagram.png?size=64").file("image/png").starts_with(b"\x89PNG"));
    }
}

#[test]
fn a_board_full_of_queens() {
    try_every_route(&format!("start = '{QUEENS}'"));
}

#[test]
fn the_most_hp_and_the_least_attack() {
    try_every_route(&uniform("{ hp = 99, attack = 1 }"));
}

#[test]
fn one_hp_everywhere() {
    try_every_route(&uniform("{ hp = 1 }"));
}

#[test]
fn a_game_of_five_thousand_plies() {
    let mut server = Server::start();
    let seat = server.long_game(5000);
    assert_eq!(seat.post("/hint", json!({})).ok()["ply"], 5000);
    let study = server.post("/api/pgn/read", json!({"pgn": seat.get("/pgn").send().body})).ok();
    assert_eq!(study["games"][0]["plies"], 5000);
    let last = json!({"variant": "battle", "moves": passes(5000), "from_ply": 4999, "nodes": 500});
    assert_eq!(server.post("/api/review", last).lines()[0]["ply"], 4999);
    // `extremes.py` draws every frame. So many are still streamed in several parts.
    assert_eq!(frames(&seat.get("/diagram.gif?size=64&ply=300").file("image/gif")), 301);
    assert!(seat.get("/diagram.png?size=64").file("image/png").starts_with(b"\x89PNG"));
}
