use crate::support::*;

#[test]
fn the_fixed_routes_play_a_game() {
    let server = Server::start();
    let created = server.post("/api/games", r#"{"variant": "battle", "opponent": "local"}"#).send();
    let seat = Seat::from_json(&server, &created.json());
    assert_eq!((created.status, created.header("location")), (201, Some(&*seat.path(""))));

    server.post(&seat.path("/moves"), r#"{"ply": 0, "move": "e2e4"}"#).token(&seat.token).ok();
    seat.play(1, "e5").ok();
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w - - 0 2";
    let game = server.get(&seat.path("")).ok();
    assert_has(&game, json!({"fen": fen, "moves": ["e2e4", "e7e5"], "result": "*", "seats": []}));
    assert_has(&seat.game(), json!({"seats": ["white", "black"]}));
    assert_eq!(seat.get("?history_from=1").ok()["history"], json!([game["history"][1]]));

    let pgn = server.get(&seat.path("/pgn")).send().body;
    assert!(pgn.contains(r#"[Variant "battle"]"#) && pgn.contains("1. e4 e5 *"), "{pgn}");
}

#[test]
fn a_repeat_is_harmless_and_a_bad_move_says_why() {
    let server = Server::start();
    let [white, black] = server.friends(json!({"variant": "hitpoint"}));
    black.play(0, "e2e4").refused(409, "not-your-turn");
    assert!(white.play(0, "e2e5").refused(422, "illegal-move").contains("e5"));
    white.play(0, "nonsense").refused(422, "illegal-move");
    white.play(0, "e2e4").ok();
    black.play(1, "e7e5").ok();

    assert_has(&white.play(0, "e4").ok(), json!({"moves": ["e2e4", "e7e5"]}));
    assert!(white.play(0, "d2d4").refused(409, "stale").contains("ply 2"));
    white.play(3, "d2d4").refused(409, "stale");
    black.play(0, "e2e4").refused(409, "stale");
    white.post("/actions", json!({"type": "move", "move": "d2d4"})).refused(400, "bad-request");
    assert_eq!(white.game()["ply"], 2);
}

#[test]
fn of_moves_sent_at_once_exactly_one_is_played() {
    let server = Server::start();
    let seat = &server.local_game("battle");
    let moves = ["a2a3", "b2b3", "c2c3", "d2d3", "e2e3", "f2f3", "g2g3", "h2h3"];
    let statuses = std::thread::scope(|scope| {
        moves
            .map(|mv| scope.spawn(move || seat.play(0, mv).send().status))
            .map(|sender| sender.join().unwrap())
    });
    let played: Vec<_> =
        moves.iter().zip(statuses).filter(|(_, status)| *status == 200).map(|(mv, _)| mv).collect();
    assert_eq!(seat.game()["moves"], json!(played));
    assert_eq!(played.len(), 1);
}

#[test]
fn a_late_resend_cannot_replay_a_move_that_was_taken_back() {
    let server = Server::start();
    let seat = server.local_game("battle");
    let play = |revision| seat.post("/moves", json!({"ply": 0, "move": "e2e4", "revision": revision}));
    play(0).ok();
    assert_has(&seat.offer("takeback").ok(), json!({"ply": 0, "revision": 1}));
    assert!(play(0).refused(409, "stale").contains("taken back"));
    assert_has(&play(1).ok(), json!({"ply": 1}));
}

#[test]
fn a_game_ends_on_the_board() {
    let server = Server::start();
    let seat =
        server.create(json!({"variant": "battle", "opponent": "local", "fen": "4k(1)3/8/8/8/8/8/8/K3R3"}));
    let outcome = json!({"winner": "white", "text": "White wins: Black's king has fallen."});
    let ending =
        json!({"result": "1-0", "reason": "king-lost", "position": {"moves": [], "outcome": outcome}});
    assert_has(&seat.play(0, "e1e8").ok(), ending.clone());
    assert_has(&seat.play(0, "e1e8").ok(), ending);
    seat.play(1, "a1a2").refused(409, "game-over");
    seat.post("/hint", json!({})).refused(409, "game-over");
}

#[test]
fn the_engine_opens_answers_and_hints() {
    let server = Server::start();
    let seat =
        server.create(json!({"variant": "hitpoint", "opponent": "engine", "level": 2, "color": "black"}));
    assert_has(&seat.game_when(|game| game["ply"] == 1), json!({"players": {"white": {"level": 2}}}));
    let hint = seat.post("/hint", json!({})).ok();
    seat.play(1, &text(&hint["uci"])).ok();
    assert_eq!(seat.game_when(|game| game["ply"] == 3)["history"][1]["san"], hint["san"]);

    let [white, _] = server.friends(json!({"variant": "battle"}));
    white.post("/hint", json!({})).refused(403, "forbidden");
}

#[test]
fn a_bad_request_names_its_fault() {
    let server = Server::start();
    for (body, fault) in [
        ("{", "bad JSON"),
        (r#"{"opponent": "local"}"#, "variant"),
        (r#"{"variant": "draughts", "opponent": "local"}"#, "variant"),
        (r#"{"variant": "battle", "opponent": "cat"}"#, "opponent"),
        (r#"{"variant": "battle", "opponent": "local", "colour": "black"}"#, "colour"),
        (r#"{"variant": "battle", "opponent": "engine", "level": 11}"#, "level"),
        (r#"{"variant": "battle", "opponent": "local", "fen": "8/8"}"#, "fen"),
        (r#"{"variant": "battle", "opponent": "local", "fen": "4k3/8/8/8/8/8/8/8"}"#, "over before"),
        (r#"{"variant": "battle", "opponent": "local", "ruleset": "base = 'hitpoint'"}"#, "base"),
    ] {
        let message = server.post("/api/games", body).refused(400, "bad-request");
        assert!(message.contains(fault), "{body}: {message}");
    }
    server.post("/api/games", "\u{feff}{\"variant\": \"Battle\",\r\n\"opponent\": \"local\"}\r\n").ok();
    server.get("/api/games/nothing").refused(404, "not-found");
    server.get("/api/nothing").refused(404, "not-found");
    server.get("/api/position").refused(405, "wrong-method");
}

#[test]
fn a_list_has_only_the_games_asked_for() {
    let server = Server::start();
    let [seat, _other] = ["battle", "hitpoint"].map(|variant| server.local_game(variant));
    seat.play(0, "e4").ok();
    let list = server.get(&format!("/api/games?ids=nothing,{}", seat.id.to_uppercase())).ok();
    assert_eq!(list["games"].as_array().unwrap().len(), 1);
    assert_has(&list["games"][0], json!({"id": seat.id, "ply": 1, "turn": "black", "outcome": null}));
    server.get("/api/games").refused(400, "bad-request");
}

#[test]
fn the_example_bot_plays_a_game_to_its_end() {
    let server = Server::start();
    let mut bot = assert_cmd::Command::new("python3");
    bot.args([
        concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bot.py"),
        &format!("http://{}", server.address),
    ]);
    let output = bot.env("no_proxy", "*").timeout(PATIENCE).assert().success().get_output().stdout.clone();
    let output = String::from_utf8(output).unwrap();
    let id = output.lines().next().unwrap().rsplit('/').next().unwrap();
    let game = server.get(&format!("/api/games/{id}")).ok();
    assert_eq!(output.lines().last().unwrap(), game["position"]["outcome"]["text"]);
}
