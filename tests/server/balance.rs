use std::io::{BufRead, BufReader};

use hpchess_rules::pgn;

use crate::support::{Server, Value, assert_has, eventually, json, text};

/// Games of a few moves.
const SKIRMISH: &str = "base = 'battle'\nstart = '4k(4)3/pp6/8/8/8/8/6PP/R3K(4)3 w'\nrules.quiet_moves = 5";

fn outcome(server: &Server, asked: Value) -> Value {
    server.post("/api/balance", asked).lines().pop().unwrap()
}

fn file(server: &Server, outcome: &Value, name: &str, media_type: &str) -> String {
    let path = format!("/api/balance/{}/{name}", text(&outcome["id"]));
    String::from_utf8(server.get(&path).file(media_type)).unwrap()
}

#[test]
fn a_test_gives_the_games_and_the_report_that_the_command_gives() {
    let server = Server::start();
    let asked = json!({"ruleset": SKIRMISH, "games": 12, "nodes": 50, "seed": 7, "time_ms": 180_000});
    let outcome = outcome(&server, asked);

    let folder = server.folder.path();
    std::fs::write(folder.join("custom.toml"), SKIRMISH).unwrap();
    let args = "balance --variant custom.toml --games 12 --nodes 50 --seed 7 --out run".split(' ');
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_hpchess")).args(args).current_dir(folder).assert().success();
    let written = |name| std::fs::read_to_string(folder.join("run").join(name)).unwrap();

    assert_eq!(outcome["report"]["games"], 12);
    assert_eq!(outcome["report"], serde_json::from_str::<Value>(&written("report.json")).unwrap());
    assert_eq!(
        file(&server, &outcome, "games.pgn", "application/x-chess-pgn; charset=utf-8"),
        written("games.pgn")
    );
    assert_eq!(file(&server, &outcome, "report.html", "text/html; charset=utf-8"), written("report.html"));

    let page = server.get(&format!("/api/balance/{}/report.html", text(&outcome["id"]))).send();
    let policy = page.header("content-security-policy").unwrap();
    assert!(
        policy.starts_with("default-src 'none'; style-src 'sha256-") && !policy.contains("script"),
        "{policy}"
    );
    server.get("/api/balance/unknown/report.html").refused(404, "not-found");
}

#[test]
fn a_report_and_its_games_outlast_a_restart() {
    let mut server = Server::start();
    let outcome = outcome(&server, json!({"ruleset": SKIRMISH, "games": 2, "nodes": 50, "time_ms": 180_000}));
    let files = |server: &Server| {
        let html = file(server, &outcome, "report.html", "text/html; charset=utf-8");
        (html, file(server, &outcome, "games.pgn", "application/x-chess-pgn; charset=utf-8"))
    };
    let before = files(&server);
    server.kill();
    server.revive();
    assert_eq!(files(&server), before);
}

#[test]
fn a_test_that_runs_out_of_time_reports_the_first_games() {
    let server = Server::start();
    let outcome = outcome(&server, json!({"variant": "battle-tuned", "nodes": 50, "time_ms": 1}));
    let games = file(&server, &outcome, "games.pgn", "application/x-chess-pgn; charset=utf-8");
    let rounds: Vec<u64> = pgn::Reader::new(games.as_bytes())
        .map(|game| game.unwrap().tag("Round").unwrap().parse().unwrap())
        .collect();
    let count = rounds.len() as u64;
    assert!((1..2000).contains(&count) && rounds.iter().copied().eq(1..=count), "{rounds:?}");
    assert_has(
        &outcome["report"],
        json!({"games": count, "setup": {"games": count, "name": "battle-tuned"}}),
    );
}

#[test]
fn tests_tell_their_progress_leave_the_engine_free_and_stop_when_hung_up_on() {
    let server = Server::with(&["--proxy", "127.0.0.1", "--allow-design-tests"]);
    let test =
        || server.post("/api/balance", json!({"variant": "battle", "nodes": 1000, "time_ms": 180_000}));
    let streams = [(); 2].map(|()| {
        let mut lines = BufReader::new(test().open().unwrap()).lines().map(Result::unwrap);
        let progress: Value =
            serde_json::from_str(&lines.find(|line| line.starts_with('{')).unwrap()).unwrap();
        assert!(progress["games"].is_u64() && progress["left_ms"].as_u64().unwrap() < 180_000, "{progress}");
        lines
    });
    test().refused(429, "rate-limited");
    assert_has(&server.get("/healthz").ok(), json!({"design_tests": 2, "searches": 0}));
    let analysis = server.post("/api/analysis", json!({"variant": "battle", "movetime_ms": 1})).lines();
    assert!(analysis[0]["lines"].is_array());

    drop(streams);
    eventually(|| (server.get("/healthz").ok()["design_tests"] == 0).then_some(()));
}

#[test]
fn a_client_may_begin_only_so_many_tests() {
    let server = Server::with(&["--proxy", "127.0.0.1", "--allow-design-tests"]);
    let test = || server.post("/api/balance", json!({"ruleset": SKIRMISH, "games": 1, "nodes": 1})).send();
    let refused = (0..40).map(|_| test()).enumerate().find(|(_, reply)| reply.status != 200);
    let (allowed, reply) = refused.unwrap();
    assert!(allowed >= 10 && reply.refusal(429, "rate-limited").contains("design tests: wait"));
}

#[test]
fn numbers_past_the_limits_are_refused_by_name() {
    let server = Server::start();
    for (field, value) in [("games", 0), ("games", 2001), ("nodes", 10_001), ("time_ms", 180_001)] {
        let request = server.post("/api/balance", json!({"variant": "battle", field: value}));
        assert!(request.refused(400, "bad-request").starts_with(field));
    }
}

#[test]
fn a_server_behind_a_proxy_refuses_and_its_page_knows() {
    let offers_tests = |server: &Server| server.get("/design").send().body.contains("data-may-test");
    assert!(offers_tests(&Server::start()));
    for flags in [["--proxy", "127.0.0.1"], ["--public-url", "https://chess.example.org"]] {
        let server = Server::with(&flags);
        let refusal = server.post("/api/balance", json!({"variant": "battle"})).refused(403, "forbidden");
        assert!(refusal.contains("hpchess balance") && refusal.contains("--allow-design-tests"), "{refusal}");
        assert!(!offers_tests(&server));
    }
}

#[test]
fn a_sweep_tests_each_value_and_keeps_its_files() {
    let server = Server::start();
    let sweep = |more: Value| {
        let mut asked =
            json!({"ruleset": SKIRMISH, "key": "pieces.rook.attack", "values": ["1", 4], "nodes": 50});
        asked.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        server.post("/api/sweep", asked)
    };
    let last = sweep(json!({"games": 4, "time_ms": 180_000})).lines().pop().unwrap();
    assert_has(&last["sweep"], json!({"key": "pieces.rook.attack", "names": ["1", "4"]}));
    let alone = outcome(&server, json!({"ruleset": SKIRMISH, "games": 4, "nodes": 50, "time_ms": 180_000}));
    assert_eq!(last["sweep"]["reports"][1]["results"], alone["report"]["results"]);

    let path = format!("/api/sweep/{}/sweep", text(&last["id"]));
    assert_eq!(server.get(&format!("{path}.json")).ok(), last["sweep"]);
    assert!(server.get(&format!("{path}.html")).send().body.contains("<svg"));

    let hurried = sweep(json!({"time_ms": 1})).lines().pop().unwrap();
    let games = [0, 1].map(|run| hurried["sweep"]["reports"][run]["games"].as_u64().unwrap());
    assert!(games[0] == games[1] && games[0] < 1000, "{games:?}");

    for (fault, words) in [
        (json!({"key": "pieces.rook.atack"}), "did you mean"),
        (json!({"values": [1, 999]}), "0 to 250"),
        (json!({"values": []}), "two or more"),
        (json!({"games": 1001}), "from 1 to 1000"),
        (json!({"vary": 1}), "unknown field"),
    ] {
        assert!(sweep(fault).refused(400, "bad-request").contains(words), "{words}");
    }
}
