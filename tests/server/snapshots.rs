//! The answer of every route and each kind of socket message, held to the files in `snapshots/`.

use std::{fs, path::Path};

use crate::support::*;

struct Case {
    variant: &'static str,
    changes: &'static str,
    /// Ends in a fight.
    moves: [&'static str; 3],
    /// White has one way to win at once, so even a timed search always gives the same answer.
    won: &'static str,
    lesson: &'static str,
}

const HITPOINT: Case = Case {
    variant: "hitpoint",
    changes: "",
    moves: ["e2e4", "d7d6", "e4e5"],
    won: "8/8/k(1)7/8/1P6/8/8/7K w",
    lesson: "hit",
};

const BATTLE: Case = Case {
    variant: "battle",
    changes: "",
    moves: ["e2e4", "d7d5", "e4d5"],
    won: "8/8/k(1)7/1P6/8/8/8/7K w",
    lesson: "attack",
};

#[test]
fn hitpoint() {
    tour(HITPOINT).check("hitpoint");
}

#[test]
fn battle() {
    tour(BATTLE).check("battle");
}

#[test]
fn a_changed_ruleset() {
    let changes =
        "name='Glass'\npieces.pawn.hp=7\npieces.king.hp=4\nrules.retaliation='never'\nrules.quiet_moves=5";
    tour(Case { changes, ..BATTLE }).check("changed");
}

fn tour(case: Case) -> Transcript {
    let server = Server::start();
    let mut log = Transcript::new(&server);
    let ruleset = format!("base='{}'\n{}", case.variant, case.changes);
    log.ask("health", server.get("/healthz"));
    log.ask("health for a proxy", server.ask("OPTIONS", "/healthz"));
    questions(&server, &mut log, &case, &ruleset);
    game_at_one_screen(&server, &mut log, &case, &ruleset);
    game_between_friends(&server, &mut log, &case, &ruleset);
    challenge(&server, &mut log, &ruleset);
    for page in ["/", "/learn", "/puzzles", "/analysis", "/editor", "/design", "/rules", "/embed", "/nothing"]
    {
        log.ask("page", server.get(&format!("{page}?ruleset={}", ruleset.replace('\n', "%0A"))));
    }
    log.ask("file", server.get("/assets/logo.svg"));

    let routes = routes_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/server/src"));
    assert!(routes.len() > 40, "the routes were not found: {routes:?}");
    for (method, route) in routes {
        assert!(
            log.requests.iter().any(|asked| takes(method, &route, asked)),
            "{method} {route} has no snapshot"
        );
    }
    log
}

fn questions(server: &Server, log: &mut Transcript, case: &Case, ruleset: &str) {
    let post = |route: &str, mut body: Value| {
        body["ruleset"] = ruleset.into();
        server.post(&format!("/api/{route}"), body)
    };
    let Case { variant, moves, won, lesson, .. } = *case;
    log.ask("ruleset", server.post("/api/rulesets/read", json!({"text": ruleset})));
    log.ask("reply", server.post("/api/reply", json!({"ruleset": ruleset, "seed": 1, "nodes": 100})));
    log.ask("keys", server.get("/api/rulesets/keys"));
    log.ask("rulesets", server.get("/api/rulesets"));
    log.ask("position", post("position", json!({"moves": moves})));
    log.ask("premove", post("position", json!({"fen": won, "swap_turn": true})));
    log.ask("illegal", post("position", json!({"moves": ["e2e4", "e2e4"]})));
    // Before any timed search has filled the hash table.
    let review = log.ask("review", post("review", json!({"moves": moves, "nodes": 300})));
    log.ask_masking("analysis", post("analysis", json!({"fen": won})), &["nodes"]);
    log.ask("defence", post("defence", json!({"win_in": 1})));
    let puzzle = json!({"fen": won, "last_move": "h1h2", "solution": ["a6a7", "h2h3", "a7a8"]});
    log.ask("puzzles", post("puzzles/check", json!({"puzzles": [puzzle]})));

    let ask =
        |moves| server.post("/api/lesson", json!({"variant": variant, "lesson": lesson, "moves": moves}));
    let start = log.ask("lesson", ask(json!([])));
    log.ask("lesson tried", ask(json!([start["position"]["moves"][0]["uci"]])));

    let nodes = json!([
        {"uci": moves[0], "parent": null, "nags": [1]},
        {"uci": moves[1], "parent": 0},
        {"uci": moves[2], "parent": 1, "comments": [review["remark"]["comment"]]},
        {"uci": "a2a3", "parent": null, "comments": ["Slow."]},
    ]);
    let pgn = log.ask("pgn written", post("pgn/write", json!({"tags": [["White", "Ann"]], "nodes": nodes})));
    log.ask("pgn read", server.post("/api/pgn/read", json!({"pgn": pgn})));

    for format in ["svg", "png", "gif"] {
        log.ask("picture", post(&format!("diagram.{format}"), json!({"moves": moves, "size": 64})));
        log.ask("linked picture", server.get(&format!("/api/diagram.{format}?variant={variant}&size=64")));
    }

    let test = log.ask("balance", post("balance", json!({"games": 2, "nodes": 10, "time_ms": 180_000})));
    for file in ["report.html", "games.pgn"] {
        log.ask("balance file", server.get(&format!("/api/balance/{}/{file}", text(&test["id"]))));
    }
    let asked =
        json!({"key": "pieces.king.hp", "values": [1, 2], "games": 1, "nodes": 10, "time_ms": 180_000});
    let sweep = log.ask("sweep", post("sweep", asked));
    log.ask("sweep file", server.get(&format!("/api/sweep/{}/sweep.html", text(&sweep["id"]))));
}

fn game_at_one_screen(server: &Server, log: &mut Transcript, case: &Case, ruleset: &str) {
    let create = |opponent, fen| {
        server
            .post("/api/games", json!({"ruleset": ruleset, "opponent": opponent, "fen": fen, "name": "Ann"}))
    };
    let seat = Seat::from_json(server, &log.ask("created", create("local", "")));
    seat.play_all(&case.moves[..2]);
    log.ask("moved", seat.play(2, case.moves[2]));
    log.ask("stale", seat.play(0, "a2a3"));
    log.ask("game", seat.get("?history_from=2"));
    log.ask("game's page", server.get(&format!("/game/{}", seat.id)));
    log.ask("resigned", seat.act("resign"));
    for file in ["pgn", "diagram.svg", "diagram.png", "diagram.gif"] {
        log.ask("game's file", seat.get(&format!("/{file}?size=64")));
    }
    log.ask("list", server.get(&format!("/api/games?ids={}", seat.id)));

    let seat = Seat::from_json(server, &log.ask("against the engine", create("engine", case.won)));
    let hint = log.ask("hint", seat.post("/hint", json!({})));
    log.ask("won", seat.play(0, &text(&hint["uci"])));
    log.ask("over at the start", create("local", "8/8/8/8/8/8/8/K7 b"));
    log.ask("no such game", server.get("/api/games/nothing"));
}

fn game_between_friends(server: &Server, log: &mut Transcript, case: &Case, ruleset: &str) {
    let clock = json!({"initial_ms": 600_000, "increment_ms": 2000});
    let game = json!({"ruleset": ruleset, "opponent": "friend", "clock": clock});
    let created = log.ask("invited", server.post("/api/games", game));
    let white = Seat::from_json(server, &created);
    log.ask("links", white.get("/links"));
    let join = server.post(&white.path("/join"), json!({"invite": created["invite"], "name": "Bo"}));
    let black = Seat::from_json(server, &log.ask("joined", join));

    let (mut watcher, _) = white.watch();
    let (mut socket, game) = white.socket();
    log.requests.push(format!("GET {}", white.path("/socket")));
    log.note("hello", "socket", game);
    log.note(
        "present",
        "socket",
        eventually(|| Some(watcher.next("presence")).filter(|it| it["white"] == true)),
    );
    let mut exchange = |label, message: Value, answers: &[&str]| {
        socket.send(message);
        answers.iter().for_each(|kind| log.note(label, "socket", socket.next(kind)));
    };
    exchange("move", json!({"type": "move", "id": 1, "ply": 0, "move": case.moves[0]}), &["update", "ack"]);
    exchange("out of turn", json!({"type": "move", "id": 2, "ply": 1, "move": case.moves[1]}), &["error"]);
    exchange("ping", json!({"type": "ping"}), &["pong"]);
    exchange("offer", json!({"type": "offer", "id": 3, "offer": "takeback"}), &["update", "ack"]);
    log.ask("accepted", black.accept("takeback"));
    white.act("abort").ok();
    white.offer("rematch").ok();
    log.ask("rematch", black.accept("rematch"));
}

fn challenge(server: &Server, log: &mut Transcript, ruleset: &str) {
    let game =
        json!({"ruleset": ruleset, "opponent": "friend", "listed": true, "clock": {"days_per_move": 3}});
    let maker = Seat::from_json(server, &log.ask("listed", server.post("/api/games", game)));
    log.ask("challenges", server.get("/api/challenges"));
    log.ask("taken", server.post(&maker.path("/join"), json!({})));
    log.ask("to watch", server.get("/api/challenges"));
    let seats = json!({"seats": [{"id": maker.id, "token": maker.token, "colors": ["white"]}]});
    let given = log.ask_masking("handover", server.post("/api/handover", seats), &["key", "link"]);
    log.ask("handed over", server.get("/api/handover").token(&text(&given["key"])));
}

/// The method and path of each `.route(…)` in the server's source. A router cannot be asked for them.
fn routes_in(path: &Path) -> Vec<(&'static str, String)> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| routes_in(&entry.unwrap().path())).collect();
    }
    let source = fs::read_to_string(path).unwrap();
    let routes = source.split(".route(").skip(1).flat_map(|call| {
        let line = call.lines().next().unwrap();
        let route = line.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let (route, handlers) = route.unwrap_or_else(|| panic!("write a route out, on one line: {line}"));
        let methods = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];
        let methods: Vec<_> =
            methods.into_iter().filter(|it| handlers.contains(&(it.to_lowercase() + "("))).collect();
        assert!(!methods.is_empty(), "{route} has no method");
        methods.into_iter().map(|method| (method, route.to_owned()))
    });
    routes.collect()
}

fn takes(method: &str, route: &str, request: &str) -> bool {
    let Some(path) = request.strip_prefix(method).map(str::trim) else { return false };
    let [route, path] = [route, path.trim_start_matches("/api")].map(|it| it.split('/').collect::<Vec<_>>());
    route.len() == path.len()
        && route.iter().zip(path).all(|(part, given)| part.starts_with('{') || *part == given)
}
