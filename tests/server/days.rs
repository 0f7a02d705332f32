//! Days for each move, on a clock that the tests move on.

use crate::support::*;

fn days(count: u32) -> Value {
    json!({"days_per_move": count})
}

/// Rounded, since the tests take time too.
fn hours(ms: &Value) -> u64 {
    (ms.as_f64().unwrap() / 3_600_000.0).round() as u64
}

fn games_in_memory(server: &Server) -> Value {
    server.get("/healthz").ok()["games_in_memory"].take()
}

#[test]
fn each_move_has_the_whole_time() {
    let mut server = Server::with_clock();
    let [white, black] = server.friends(json!({"variant": "battle", "clock": days(3)}));
    server.skip(20 * DAY_S);
    assert_has(&white.play(0, "e4").ok(), json!({"clock": {"days_per_move": 3, "running": null}}));
    assert_eq!(server.summary(&white.id)["time_left_ms"], Value::Null);
    black.play(1, "e5").ok();

    for (ply, seat, clock, mv) in
        [(2, &white, "white_ms", "d4"), (3, &black, "black_ms", "d5"), (4, &white, "white_ms", "a3")]
    {
        server.skip(71 * HOUR_S);
        assert_eq!(hours(&seat.game()["clock"][clock]), 1);
        assert_eq!(hours(&server.summary(&seat.id)["time_left_ms"]), 1);
        assert_eq!(seat.play(ply, mv).ok()["clock"][clock], 72 * 3_600_000);
    }
    let pgn = white.get("/pgn").send().body;
    assert!(pgn.contains(r#"[TimeControl "1/259200"]"#) && !pgn.contains("%clk"), "{pgn}");

    server.skip(71 * HOUR_S);
    black.offer("abandon").ok();
    let (mut watcher, _) = white.watch();
    server.skip(HOUR_S);
    assert_has(&watcher.next("update"), json!({"result": "1-0", "reason": "time", "clock": {"black_ms": 0}}));
    white.offer("rematch").ok();
    let rematch = text(&black.accept("rematch").ok()["rematch"]);
    assert_eq!(server.summary(&rematch)["clock"]["days_per_move"], 3);
}

#[test]
fn a_deadline_falls_for_a_game_that_is_not_in_memory() {
    let mut server = Server::with_clock();
    let [[short, _], [long, _], [asked, _]] = [1, 14, 2].map(|count| server.under_way(days(count)));
    server.kill();
    server.revive();
    server.skip(DAY_S - 600);
    assert_eq!(
        (games_in_memory(&server), server.summary(&short.id)["outcome"].take()),
        (json!(0), Value::Null)
    );

    server.skip(600);
    let outcome = eventually(|| Some(server.summary(&short.id)["outcome"].take()).filter(Value::is_object));
    assert_has(&outcome, json!({"winner": "black", "reason": "time"}));
    assert_eq!(games_in_memory(&server), 1);
    assert_eq!(hours(&server.summary(&long.id)["time_left_ms"]), 13 * 24);

    // However soon after its deadline a game is loaded, it is over.
    server.skip(DAY_S);
    assert_has(&asked.at(&server).game(), json!({"result": "0-1", "reason": "time"}));
}

#[test]
fn time_used_outlasts_a_stop_or_a_crash_and_downtime_costs_nothing() {
    let mut server = Server::with_clock();
    let [white, _] = server.under_way(days(3));
    #[cfg(unix)]
    {
        server.skip(30);
        server.ask_to_stop();
        server.wait_for_exit();
        server.revive();
        assert!(server.summary(&white.id)["time_left_ms"].as_u64().unwrap() <= 72 * 3_600_000 - 30_000);
    }
    server.skip(2 * DAY_S);
    let database = rusqlite::Connection::open(server.database()).unwrap();
    let uptime =
        || database.query_row("SELECT ms / 1000 FROM uptime", [], |row| row.get::<_, u32>(0)).unwrap();
    eventually(|| (uptime() >= 2 * DAY_S).then_some(()));
    server.kill();
    server.skip_while_down(30 * DAY_S);
    server.revive();

    assert_eq!(hours(&white.at(&server).game()["clock"]["white_ms"]), 24);
    server.skip(DAY_S);
    white.at(&server).play(2, "d4").refused(409, "game-over");
}

#[test]
fn a_takeback_moves_the_deadline_to_the_other_side() {
    let mut server = Server::with_clock();
    let [white, black] = server.under_way(days(1));
    white.play(2, "d4").ok();
    server.skip(23 * HOUR_S);
    white.offer("takeback").ok();
    black.accept("takeback").ok();
    server.kill();
    server.revive();
    server.skip(23 * HOUR_S);
    assert_eq!(hours(&server.summary(&white.id)["time_left_ms"]), 1);
    server.skip(HOUR_S);
    eventually(|| (server.summary(&white.id)["outcome"]["winner"] == "black").then_some(()));
}

#[test]
fn a_clock_is_minutes_or_days() {
    let server = Server::start();
    let create = |clock: Value| {
        server.post("/api/games", json!({"variant": "battle", "opponent": "friend", "clock": clock}))
    };
    for (clock, cause) in [
        (days(0), "clock.days_per_move: it must be from 1 to 14"),
        (days(15), "from 1 to 14"),
        (days(257), "from 1 to 14"),
        (json!({"days_per_move": 1.5}), "clock.days_per_move"),
        (json!({"days_per_move": 1, "initial_ms": 5000}), "not both"),
        (json!({"days_per_move": 1, "increment_ms": 5}), "no increment"),
        (json!({}), "give initial_ms or days_per_move"),
    ] {
        let message = create(clock).refused(400, "bad-request");
        assert!(message.contains(cause), "{message}");
    }
    let as_answered = server.summary(&text(&create(days(14)).ok()["id"]))["clock"].take();
    assert_has(&create(as_answered.clone()).ok()["clock"], as_answered);
}
