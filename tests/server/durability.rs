use std::time::Duration;

use rusqlite::Connection;

use crate::support::*;

#[test]
fn games_come_back_whole_after_a_kill() {
    let mut server = Server::start();
    let ruleset = "name = 'glass'\nbase = 'battle'\npieces.pawn = { hp = 2, attack = 1 }";
    let [black, white] = server.friends(json!({"ruleset": ruleset, "name": "Zoë", "color": "black"}));
    white.play(0, "e4").ok();
    black.play(1, "d5").ok();
    white.play(2, "exd5").ok();
    black.offer("abandon").ok();

    let fen = "4k3/8/8/8/8/8/P7/4K(9)3 b - - 3 7";
    let ended = server.create(
        json!({"variant": "hitpoint", "opponent": "local", "fen": fen, "clock": {"initial_ms": 3_600_000}}),
    );
    ended.play_all(&["Kd8", "a3", "Kc8", "a4"]);
    ended.offer("takeback").ok();
    ended.act("resign").ok();
    ended.offer("rematch").ok();
    let waiting = server.post("/api/games", json!({"variant": "battle", "opponent": "friend"})).ok();

    let seats = [white, black, ended, Seat::from_json(&server, &waiting)];
    let before = seats.each_ref().map(Seat::game);
    server.kill();
    server.revive();
    let seats = seats.map(|seat| seat.at(&server));
    assert_eq!(seats.each_ref().map(Seat::game), before);
    seats[0].accept("abandon").ok();
    seats[3].post("/join", json!({"invite": waiting["invite"]})).ok();
}

#[test]
fn kills_under_load_lose_nothing_that_was_acknowledged() {
    assert!(kill_under_load(&mut Server::start(), 4, 6).moves >= 4 * 6);
}

#[test]
fn a_start_that_was_killed_in_the_middle_of_a_write_is_rolled_back() {
    let (before, after) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let database = Connection::open(before.path().join("games.db")).unwrap();
    // Too much for the cache, so that it reaches the file before the commit.
    let write = "PRAGMA application_id = 0; PRAGMA cache_size = 1; BEGIN; CREATE TABLE half AS SELECT zeroblob(100000)";
    database.execute_batch(write).unwrap();
    for name in ["games.db", "games.db-journal"] {
        std::fs::copy(before.path().join(name), after.path().join(name)).unwrap();
    }
    Server::inside(after, &[]).local_game("battle").play(0, "e4").ok();
}

#[test]
fn another_programs_write_is_waited_for() {
    let server = Server::start();
    let seat = server.local_game("battle");
    let database = Connection::open(server.database()).unwrap();
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    let waiting = seat.play(0, "e4").open().unwrap();
    std::thread::sleep(Duration::from_millis(200));
    database.execute_batch("COMMIT").unwrap();
    assert!(std::io::read_to_string(waiting).unwrap().starts_with("HTTP/1.1 200"));
}

#[test]
fn the_log_shrinks_again_after_it_has_grown() {
    let server = Server::start();
    let seat = server.local_game("battle");
    let log_bytes = || server.folder.path().join("games.db-wal").metadata().unwrap().len();
    let database = Connection::open(server.database()).unwrap();
    database.execute_batch("CREATE TABLE ballast AS SELECT zeroblob(12000000)").unwrap();
    assert!(log_bytes() > 12_000_000);
    seat.play_all(&["e4", "e5"]);
    assert!(log_bytes() <= 8 << 20);
}

#[test]
fn the_engine_resumes_unasked() {
    let mut server = Server::start();
    // On so long a clock, the engine thinks for seconds.
    let clock = json!({"initial_ms": 3_600_000});
    let seat = server.create(json!({"variant": "battle", "opponent": "engine", "level": 10, "clock": clock}));
    seat.play(0, "e4").ok();
    server.kill();
    server.revive();
    // A list reads only the database, so it does not wake the game.
    eventually(|| {
        (server.get(&format!("/api/games?ids={}", seat.id)).ok()["games"][0]["ply"] == 2).then_some(())
    });
    assert!(server.log().contains("resumed_games=1"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_gives_an_error_and_play_goes_on_once_there_is_room() {
    let mut server = Server::start();
    let failures = || server.log().matches("cannot write to the database").count();
    let seat = server.local_game("battle");
    seat.play(0, "e4").ok();
    let (mut watcher, _) = seat.watch();
    let engine =
        server.create(json!({"variant": "battle", "opponent": "engine", "level": 10, "color": "black"}));
    fill_disk(&server);

    assert!(seat.play(1, "d5").refused(503, "storage").ends_with("nothing has changed: its disk is full"));
    server.post("/api/games", json!({"variant": "battle", "opponent": "local"})).refused(503, "storage");
    assert_eq!(seat.game()["moves"], json!(["e2e4"]));
    // The third failure is the engine's, unless this test stalled so long that the engine moved first.
    eventually(|| (failures() >= 3 || engine.game()["ply"] == 1).then_some(()));

    free_disk(&server);
    seat.play(1, "e5").ok();
    assert_eq!(watcher.next("update")["history"][0]["uci"], "e7e5");
    engine.game_when(|game| game["ply"] == 1);
    server.kill();
    server.revive();
    assert_eq!(seat.at(&server).game()["moves"], json!(["e2e4", "e7e5"]));
}

#[cfg(unix)]
#[test]
fn a_start_on_a_full_disk_says_so_and_loses_nothing() {
    let mut server = Server::start();
    let seat = server.local_game("battle");
    seat.play(0, "e4").ok();
    server.ask_to_stop();
    assert!(server.wait_for_exit().success());
    for (database, blocks) in [("games.db", 0), ("games.db", 8), ("new.db", 0), ("new.db", 1)] {
        let script = format!(r#"ulimit -f {blocks}; exec "$0" serve --listen 0 --db {database}"#);
        let mut start = assert_cmd::Command::new("sh");
        start.args(["-c", &script, env!("CARGO_BIN_EXE_hpchess")]).current_dir(&server.folder);
        let refusal = start.timeout(PATIENCE).assert().code(1);
        let message = String::from_utf8_lossy(&refusal.get_output().stderr);
        assert!(message.contains("the disk is full") && !message.contains("Error code"), "{message}");
    }
    server.revive();
    seat.at(&server).play(1, "e5").ok();
}

#[cfg(unix)]
#[test]
fn a_graceful_shutdown_tells_the_sockets_and_leaves_one_whole_file() {
    use rustix::process::{Pid, Signal, kill_process};

    for signal in [Signal::TERM, Signal::INT] {
        let mut server = Server::start();
        let seat = server.local_game("battle");
        seat.play(0, "e4").ok();
        let sockets = [seat.connect(), seat.socket().0];
        server.get(&format!("/api/games?ids={}", seat.id)).ok();
        kill_process(Pid::from_child(&server.child), signal).unwrap();
        assert_eq!(sockets.map(|mut socket| socket.closing_code()), [Some(1012); 2]);
        assert!(server.wait_for_exit().success());

        let elsewhere = tempfile::tempdir().unwrap();
        std::fs::copy(server.database(), elsewhere.path().join("games.db")).unwrap();
        let restored = Server::inside(elsewhere, &[]);
        assert_eq!(seat.at(&restored).game()["moves"], json!(["e2e4"]));
    }
}
