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
fn a_pong_tells_the_time() {
    let server = Server::start();
    let seat = timed(&server, HOUR, 0);
    seat.play_all(&["e4", "e5"]);
    let (mut socket, _) = seat.watch();
    let earlier = seat.game_when(|game| left(game, "white_ms") <= HOUR - 100);
    socket.send(json!({"type": "ping"}));
    let pong = socket.next("pong");
    assert!((left(&seat.game(), "white_ms")..=left(&earlier, "white_ms")).contains(&left(&pong, "white_ms")));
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
    let start = Instant::now();
    seat.play_all(&["e4", "e5"]);
    forgotten.play_all(&["e4", "e5"]);
    server.kill();
    let lived = since(start);
    std::thread::sleep(Duration::from_secs(1));

    let start = Instant::now();
    server.revive();
    let game = seat.at(&server).game();
    assert_has(&game, json!({"clock": {"black_ms": HOUR, "running": "white"}}));
    assert!(left(&game, "white_ms") >= HOUR - lived - since(start));
    eventually(|| (server.summary(&forgotten.id)["outcome"]["reason"] == "time").then_some(()));
}

#[test]
fn kill_after_kill_keeps_the_time_used_in_a_turn() {
    let mut server = Server::start();
    let seat = timed(&server, HOUR, 0);
    seat.play_all(&["e4", "e5"]);
    for used in [1500, 3000] {
        // What a kill gives back depends on how long the disk takes, so this waits for the disk.
        let database = rusqlite::Connection::open(server.database()).unwrap();
        let sql = "SELECT ms - turn_began_ms FROM uptime, games";
        eventually(|| {
            (database.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap() >= used).then_some(())
        });
        server.kill();
        server.revive();
        assert!(left(&seat.at(&server).game(), "white_ms") <= HOUR - used as u64);
    }
}

#[cfg(unix)]
#[test]
fn a_clean_stop_gives_no_time_back() {
    let mut server = Server::start();
    let seat = timed(&server, HOUR, 0);
    seat.play_all(&["e4", "e5"]);
    seat.game_when(|game| left(game, "white_ms") <= HOUR - 400);
    server.ask_to_stop();
    assert!(server.wait_for_exit().success());
    server.revive();
    // The turn is stored before it starts, so a restart can only charge more.
    assert!(left(&seat.at(&server).game(), "white_ms") <= HOUR - 399);
}

#[cfg(unix)]
#[test]
fn no_flag_falls_while_a_stop_waits_for_a_slow_request() {
    let mut server = Server::start();
    let seat = timed(&server, 2000, 0);
    let unfinished = server.post("/api/games", "").without("content-length").header("content-length", 9);
    let unfinished = unfinished.open().unwrap();
    seat.play_all(&["e4", "e5"]);
    server.ask_to_stop();
    std::thread::sleep(Duration::from_millis(2200));
    drop(unfinished);
    assert!(server.wait_for_exit().success());
    assert!(!server.log().split_once("shutting down").unwrap().1.contains("game over"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_refused_write_pauses_the_clock_for_everyone_until_there_is_room() {
    let server = Server::start();
    let [white, black] = server.friends(json!({"variant": "battle", "clock": {"initial_ms": HOUR}}));
    white.play(0, "e4").ok();
    black.play(1, "e5").ok();
    white.game_when(|game| left(game, "white_ms") <= HOUR - 300);
    let mut sockets = [white.socket().0, black.socket().0];
    fill_disk(&server);
    sockets[0].send(json!({"type": "move", "ply": 2, "move": "d4"}));
    let paused = sockets[0].next("update");
    assert_has(&sockets[0].next("error"), json!({"code": "storage"}));
    assert_has(&paused, json!({"ply": 2, "clock": {"running": null, "paused": true}}));
    assert!(left(&paused, "white_ms") <= HOUR - 300);
    white.play(2, "d4").refused(503, "storage");
    assert_eq!([&sockets[1].next("update")["clock"], &black.game()["clock"]], [&paused["clock"]; 2]);

    let start = Instant::now();
    free_disk(&server);
    for socket in &mut sockets {
        let resumed = socket.next("update");
        assert_has(&resumed, json!({"ply": 2, "clock": {"running": "white", "paused": false}}));
        assert!(left(&paused, "white_ms") - left(&resumed, "white_ms") <= since(start));
    }
}
