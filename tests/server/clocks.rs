//! A busy machine only ever takes more time, so these tests hold clocks between bounds that they measure.

use std::time::{Duration, Instant};

use crate::support::*;

const HOUR: u64 = 3_600_000;

fn timed(server: &Server, initial_ms: u64, increment_ms: u64) -> Seat {
    let clock = json!({"initial_ms": initial_ms, "increment_ms": increment_ms});
    server.create(json!({"variant": "battle", "opponent": "local", "clock": clock}))
}

fn left(game: &Value, clock: &str) -> u64 {
    game["clock"][clock].as_u64().unwrap()
}

fn since(start: Instant) -> u64 {
    start.elapsed().as_millis() as u64 + 1
}

#[test]
fn a_move_costs_its_thinking_and_earns_the_increment() {
    let server = Server::start();
    let seat = timed(&server, HOUR, 5000);
    assert_has(&seat.play(0, "e4").ok(), json!({"clock": {"white_ms": HOUR, "running": null}}));
    let start = Instant::now();
    assert_has(&seat.play(1, "e5").ok(), json!({"clock": {"black_ms": HOUR, "running": "white"}}));
    seat.game_when(|game| left(game, "white_ms") <= HOUR - 100);

    let game = seat.play(2, "d4").ok();
    let spent = HOUR + 5000 - left(&game, "white_ms");
    assert!((100..=since(start)).contains(&spent), "{spent}");
    assert_eq!(game["history"][0]["clock_ms"], game["clock"]["white_ms"]);
    assert_eq!(left(&seat.play(2, "d4").ok(), "white_ms"), left(&game, "white_ms"));
    assert!(seat.get("/pgn").send().body.contains(r#"[TimeControl "3600+5"]"#));

    let stopped = seat.act("resign").ok()["clock"].clone();
    assert_eq!((&stopped["running"], &seat.game()["clock"]), (&Value::Null, &stopped));
}

#[test]
fn the_flag_falls_with_nobody_asking() {
    let server = Server::start();
    let seat = timed(&server, 1000, 0);
    let (mut watcher, _) = seat.watch();
    let start = Instant::now();
    seat.play_all(&["e4", "e5"]);
    let [.., ending] = [(); 3].map(|()| watcher.next("update"));
    assert!(since(start) >= 1000);
    let clock = json!({"white_ms": 0, "black_ms": 1000, "running": null});
    assert_has(&ending, json!({"result": "0-1", "reason": "time", "clock": clock}));
    seat.play(2, "d4").refused(409, "game-over");
}

#[test]
fn a_takeback_restores_both_clocks() {
    let server = Server::start();
    let [white, black] =
        server.friends(json!({"variant": "battle", "clock": {"initial_ms": HOUR, "increment_ms": 180_000}}));
    let play = |ply: usize| [&white, &black][ply % 2].play(ply, passes(6)[ply]).ok();
    let [.., before] = [0, 1, 2, 3].map(play);
    let [banked_white, banked_black] =
        [2, 3].map(|ply| white.game()["history"][ply]["clock_ms"].as_u64().unwrap());
    assert_eq!(left(&before, "black_ms"), banked_black);
    play(4);
    play(5);

    white.offer("takeback").ok();
    let start = Instant::now();
    let game = black.accept("takeback").ok();
    assert_has(&game, json!({"ply": 4, "clock": {"black_ms": banked_black, "running": "white"}}));
    assert!((banked_white - since(start)..=banked_white).contains(&left(&game, "white_ms")));
}

#[test]
fn downtime_is_charged_to_nobody_and_the_clock_runs_again_unasked() {
    let mut server = Server::start();
    let [seat, forgotten] = [HOUR, 3000].map(|initial| timed(&server, initial, 0));
    seat.play_all(&["e4", "e5"]);
    forgotten.play_all(&["e4", "e5"]);
    server.kill();
    std::thread::sleep(Duration::from_secs(1));

    let start = Instant::now();
    server.revive();
    let game = seat.at(&server).game();
    assert_has(&game, json!({"clock": {"black_ms": HOUR, "running": "white"}}));
    assert!(left(&game, "white_ms") >= HOUR - since(start));
    // A list reads only the database, so it does not wake the game.
    let listed = || server.get(&format!("/api/games?ids={}", forgotten.id)).ok();
    eventually(|| (listed()["games"][0]["outcome"]["reason"] == "time").then_some(()));
}
