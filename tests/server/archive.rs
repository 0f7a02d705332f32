//! `hpchess games`, beside a running server.

use std::{fs, path::Path, process::Output};

use hpchess_rules::pgn::Reader;
use rusqlite::Connection;

use crate::support::*;

fn games(database: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_hpchess"));
    command.arg("games").args(arguments.split(' ')).arg("--db").arg(database);
    let Output { status, stdout, stderr } = command.output().unwrap();
    (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[test]
fn an_export_has_every_game_as_the_site_gives_it() {
    let server = Server::start();
    let named = server.create(json!({"variant": "skirmish", "opponent": "friend", "name": "\"Zoë\" \\ ]"}));
    let [timed, _] = server.under_way(json!({"initial_ms": 3_600_000}));
    timed.act("resign").ok();
    let [on_days, _] = server.under_way(json!({"days_per_move": 2}));
    let expected = [&named, &timed, &on_days].map(|seat| seat.get("/pgn").send().body);
    let export = || games(&server.database(), &format!("export --public-url http://{}", server.address));
    assert_eq!(export(), (0, expected.concat(), String::new()));
    assert_eq!(Reader::new(export().1.as_bytes()).map(Result::unwrap).count(), 3);

    let database = Connection::open(server.database()).unwrap();
    database.execute("UPDATE moves SET uci = 'a1h8' WHERE game = ?", [&timed.id]).unwrap();
    let (status, rest, complaint) = export();
    assert_eq!((status, rest), (1, format!("{}{}", expected[0], expected[2])));
    assert!(complaint.contains(&format!("game {} cannot be read", timed.id)), "{complaint}");
}

#[test]
fn an_older_database_is_exported_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.db");
    assert!(games(&path, "export").2.contains("there is no such file") && !path.exists());
    Connection::open(&path).unwrap().execute_batch(include_str!("fixtures/format-1.sql")).unwrap();
    let before = fs::read(&path).unwrap();
    let count = || Reader::new(games(&path, "export").1.as_bytes()).map(Result::unwrap).count();
    assert_eq!(count(), 5);
    assert_eq!(games(&path, "remove h5q5b83917f7 --dry-run").1, "h5q5b83917f7\n");
    assert!(fs::read(&path).unwrap() == before);
    assert_eq!(games(&path, "remove h5q5b83917f7").1, "Removed 1 game.\n");
    assert_eq!(count(), 4);
}

#[test]
fn a_removed_game_leaves_the_running_server_and_no_other_suffers() {
    let server = Server::start();
    let [[watched, _], [moving, _], [other, _]] =
        [(); 3].map(|()| server.under_way(json!({"initial_ms": 3_600_000})));
    let challenge = server.create(json!({"variant": "battle", "opponent": "friend", "listed": true}));
    let (mut watcher, _) = watched.watch();

    let (status, _, complaint) = games(&server.database(), &format!("remove {} 000000000000", watched.id));
    assert!(
        status == 1 && complaint.contains("there is no game 000000000000, so none was removed"),
        "{complaint}"
    );
    let link = format!("https://example.org/game/{}#seat=x", watched.id.to_uppercase());
    let removed = games(&server.database(), &format!("remove {link} {} {}", challenge.id, moving.id));
    assert_eq!(removed.1, "Removed 3 games.\n");

    moving.play(2, "d4").refused(404, "not-found");
    other.play(2, "d4").ok();
    assert_has(&watcher.next("error"), json!({"code": "not-found"}));
    assert_eq!(watcher.closing_code(), Some(1000));
    watched.get("").refused(404, "not-found");
    eventually(|| (server.get("/api/challenges").ok()["challenges"] == json!([])).then_some(()));
    let sql = "SELECT (SELECT count(*) FROM seats), (SELECT count(*) FROM moves)";
    let rows = Connection::open(server.database()).unwrap().query_row(sql, [], |row| row.try_into());
    assert_eq!(rows, Ok((2, 3)));
}

#[test]
fn old_games_go_and_unfinished_ones_only_if_asked() {
    let mut server = Server::start();
    let [finished, unfinished] = [(); 2].map(|()| server.local_game("battle"));
    finished.act("resign").ok();
    server.kill();
    for seat in [&finished, &unfinished] {
        copy_game(&server.database(), &seat.id, 100, "updated_ms = updated_ms - n * 86400000 + 3600000");
    }
    let remove = |flags: &str| games(&server.database(), &format!("remove {flags}"));
    assert_eq!(remove("--older-than 90d --dry-run").1.lines().count(), 10);
    assert_eq!(remove("--older-than 90D").1, "Removed 10 games.\n");
    assert_eq!(remove("--older-than 80d --unfinished").1, "Removed 30 games.\n");
    assert_eq!(remove("--older-than 9999999999year").1, "Removed 0 games.\n");
    for slip in ["--older-than 6m", "--older-than 90", "--unfinished", "--dry-run", "x"] {
        assert_eq!(remove(slip).0, 2, "{slip}");
    }
}
