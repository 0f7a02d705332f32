use std::io::Read;

use crate::support::{Server, assert_has, eventually, json};

/// Black's rook can kill White's king, and Black has nothing else as good.
const BLACK_WINS: &str = "4r1k1/8/8/8/8/8/Q7/4K(4)3 b";

#[test]
fn analysis_deepens_with_the_best_line_first() {
    let server = Server::start();
    let asked = json!({"variant": "hitpoint", "moves": ["e4"], "lines": 3, "movetime_ms": 400});
    let reports = server.post("/api/analysis", asked).lines();
    assert!(reports.is_sorted_by(|a, b| a["depth"].as_u64() < b["depth"].as_u64()));
    let lines = reports.last().unwrap()["lines"].as_array().unwrap();
    let scores: Vec<i64> = lines.iter().map(|line| line["score"]["cp"].as_i64().unwrap()).collect();
    // Black is to move, so the best score is the lowest.
    assert!(scores.len() == 3 && scores.is_sorted(), "{scores:?}");
}

#[test]
fn a_forced_end_is_scored_from_whites_side_and_ends_the_stream() {
    let server = Server::start();
    let reports = server
        .post("/api/analysis", json!({"variant": "battle", "fen": BLACK_WINS, "movetime_ms": 60_000}))
        .lines();
    assert_eq!(reports.len(), 1);
    assert_has(&reports[0]["lines"][0]["score"], json!({"mate": -1, "chances": -1.0}));
    assert_eq!(reports[0]["lines"][0]["moves"][0]["san"], "Rxe1");
}

#[test]
fn hanging_up_stops_the_search_and_frees_its_place() {
    let server = Server::behind_proxy();
    let analyse =
        |movetime_ms| server.post("/api/analysis", json!({"variant": "battle", "movetime_ms": movetime_ms}));
    let streams = [(); 6].map(|()| {
        let mut stream = analyse(60_000).open().unwrap();
        stream.read_exact(&mut [0; 12]).unwrap();
        stream
    });
    assert_eq!(
        analyse(1).refused(429, "rate-limited"),
        "too many analyses and pictures running from your address"
    );

    server.await_engine_move();

    drop(streams);
    eventually(|| (server.get("/healthz").ok()["searches"] == 0).then_some(()));
    assert_eq!(analyse(1).lines().len(), 1);
}

#[test]
fn review_finds_a_missed_win_and_blames_no_best_move() {
    let server = Server::start();
    let game =
        json!({"variant": "battle", "fen": "4r(1)1k(5)1/8/8/8/8/8/6Q1/4K(4)3 b", "moves": ["Ra8", "Qxg8"]});
    let verdicts = server.post("/api/review", &game).lines();
    assert_eq!(verdicts.len(), 2);
    assert_has(&verdicts[0], json!({"ply": 0, "judgement": "blunder"}));
    assert_eq!(
        (&verdicts[0]["score"]["mate"], &verdicts[0]["best"]["score"]["mate"]),
        (&json!(1), &json!(-1))
    );
    assert_eq!(verdicts[0]["best"]["moves"][0]["san"], "Rxe1");
    assert_has(&verdicts[1], json!({"ply": 1, "judgement": null}));

    let mut later = game;
    later["from_ply"] = json!(1);
    assert_eq!(server.post("/api/review", later).lines(), verdicts[1..]);
}

#[test]
fn requests_past_the_limits_are_refused() {
    let server = Server::start();
    let refusal = |path, body| server.post(path, body).refused(400, "bad-request");
    assert_eq!(
        refusal("/api/analysis", json!({"variant": "battle", "lines": 4})),
        "lines: it must be from 1 to 3"
    );
    assert!(
        refusal("/api/analysis", json!({"variant": "battle", "movetime_ms": 60_001}))
            .starts_with("movetime_ms")
    );
    assert!(
        refusal("/api/review", json!({"variant": "battle", "moves": [], "nodes": 500_001}))
            .starts_with("nodes")
    );
    server
        .post("/api/analysis", json!({"variant": "battle", "fen": BLACK_WINS, "moves": ["Rxe1"]}))
        .refused(409, "game-over");
}

#[test]
fn a_reply_is_the_engines_move_in_a_game_that_is_not_kept() {
    let server = Server::start();
    let reply = |asked| server.post("/api/reply", asked);
    let won = reply(json!({"variant": "battle", "fen": BLACK_WINS, "level": 10, "nodes": 1000})).ok();
    assert_has(&won, json!({"uci": "e8e1", "san": "Rxe1"}));
    reply(json!({"variant": "battle", "fen": BLACK_WINS, "moves": ["Rxe1"]})).refused(409, "game-over");
    assert!(
        reply(json!({"variant": "battle", "level": 11})).refused(400, "bad-request").starts_with("level")
    );
    assert!(reply(json!({"variant": "battle", "nodes": 0})).refused(400, "bad-request").starts_with("nodes"));
}
