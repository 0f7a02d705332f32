//! Games that share the engine's one thread.

use crate::support::*;

const HOUR: u64 = 3_600_000;

fn against_level(server: &Server, level: u8, clock: Value) -> Seat {
    server.create(json!({"variant": "battle", "opponent": "engine", "level": level, "clock": clock}))
}

#[test]
fn an_engine_that_waits_for_a_thread_shows_a_stopped_clock_and_is_not_charged() {
    let server = Server::start();
    let seat = against_level(&server, 10, json!({"initial_ms": 10_000}));
    seat.play(0, "e1@e").ok();
    seat.game_when(|game| game["ply"] == 2);
    let (mut socket, _) = seat.socket();
    // On so long a clock, each takes all the time that it is given.
    for _ in 0..3 {
        against_level(&server, 10, json!({"initial_ms": HOUR})).play(0, "e4").ok();
    }
    seat.play(2, "e1@w").ok();
    assert_eq!(socket.next("update")["ply"], 3);
    let clock = json!({"running": null, "paused": false, "black_ms": 10_000});
    assert_has(&socket.next("update"), json!({"ply": 3, "clock": clock}));
    let waited = std::time::Instant::now();

    assert_has(&socket.next("update"), json!({"ply": 3, "clock": {"running": "black"}}));
    let moved = socket.next("update");
    let charged = 10_000 - moved["clock"]["black_ms"].as_u64().unwrap();
    assert!(moved["ply"] == 4 && u128::from(charged) < waited.elapsed().as_millis(), "{charged}");
}

#[test]
fn a_low_level_answers_ahead_of_every_waiting_game_and_each_of_those_gets_its_turn() {
    let server = Server::start();
    let clocks = [json!({"initial_ms": HOUR}), Value::Null];
    let crowd = [0, 0, 0, 1].map(|clock| against_level(&server, 10, clocks[clock].clone()));
    let low = clocks.map(|clock| against_level(&server, 1, clock));
    for seat in crowd.iter().chain(&low) {
        seat.play(0, "e4").ok();
    }
    let answered_at = |seat: &Seat| {
        seat.game_when(|game| game["ply"] == 2);
        server.get(&format!("/api/games?ids={}", seat.id)).ok()["games"][0]["updated_ms"].as_u64().unwrap()
    };
    assert!(low.iter().map(answered_at).max() < crowd.iter().map(answered_at).max());
}

#[test]
fn an_elo_is_kept_across_a_restart_and_a_level_keeps_its_number() {
    let mut server = Server::start();
    let by_elo = server.create(json!({"variant": "battle", "opponent": "engine", "elo": 410}));
    let by_level = against_level(&server, 7, Value::Null);
    server.kill();
    server.revive();
    let engine = |seat: &Seat| seat.at(&server).game()["players"]["black"].clone();
    assert_has(&engine(&by_elo), json!({"level": 1, "elo": 410}));
    assert_eq!(engine(&by_level), json!({"name": null, "level": 7, "joined": true}));
    by_elo.at(&server).play(0, "e4").ok();
    by_elo.at(&server).game_when(|game| game["ply"] == 2);
    for bad in [json!({"elo": 99}), json!({"elo": 900, "level": 2})] {
        let mut body = json!({"variant": "battle", "opponent": "engine"});
        body.as_object_mut().unwrap().extend(bad.as_object().unwrap().clone());
        assert!(server.post("/api/games", body).refused(400, "bad-request").starts_with("elo: "));
    }
}

#[test]
fn the_engine_offers_to_abandon_a_deadlock_and_no_other_stall() {
    let server = Server::start();
    let after_a_pass = |board: &str| {
        let fen = format!("{board} w - - 10 80");
        let seat = server.create(json!({"variant": "battle", "opponent": "engine", "level": 10, "fen": fen}));
        seat.play(0, "a1@e").ok();
        (seat.game_when(|game| game["ply"] == 2), seat)
    };
    assert_eq!(after_a_pass("6nk/8/8/8/8/8/8/K(3)7").0["offer"], Value::Null);
    let (game, seat) = after_a_pass("6nk(7)/8/8/8/8/8/8/K(7)7");
    assert_has(&game["offer"], json!({"offer": "abandon", "by": "black"}));
    assert_has(&seat.accept("abandon").ok(), json!({"result": "*", "reason": "abandoned"}));
}
