use std::fs;

use rusqlite::Connection;
use tempfile::{TempDir, tempdir};

use crate::support::*;

/// A released format must open for good, so a dump of one never changes.
const FORMAT_1: &str = include_str!("fixtures/format-1.sql");

fn folder_with_database(sql: &str) -> TempDir {
    let folder = tempdir().unwrap();
    Connection::open(folder.path().join("games.db")).unwrap().execute_batch(sql).unwrap();
    folder
}

/// As `sqlite3 .dump` writes it, with no word of whose it is.
fn dump_of_format_1() -> &'static str {
    FORMAT_1.split_once("PRAGMA application_id").unwrap().0
}

#[test]
fn a_database_of_format_1_opens() {
    expect_games_of_format_1(&Server::inside(folder_with_database(FORMAT_1), &[]));
}

#[test]
fn a_dump_of_format_1_opens() {
    expect_games_of_format_1(&Server::inside(folder_with_database(dump_of_format_1()), &[]));
}

#[test]
fn a_dump_by_sqlite3_is_restored() {
    let (server, elsewhere) = (Server::start(), tempdir().unwrap());
    let [white, black] = server.friends(json!({"variant": "battle", "name": "Zoë O'Neil"}));
    white.play(0, "e4").ok();
    white.offer("abandon").ok();
    let sqlite3 = || assert_cmd::Command::new("sqlite3");
    let dump = sqlite3().arg(server.database()).args(["ANALYZE", ".dump"]).assert().success();
    sqlite3()
        .arg(elsewhere.path().join("games.db"))
        .write_stdin(&*dump.get_output().stdout)
        .assert()
        .success();

    let mut restored = Server::inside(elsewhere, &[]);
    assert_eq!(black.at(&restored).game(), black.game());
    black.at(&restored).play(1, "e5").ok();
    restored.kill();
    restored.revive();
    assert_eq!(black.at(&restored).game()["ply"], 2);
}

#[test]
fn a_kill_in_mid_migration_loses_nothing() {
    const COPIES: u32 = 20_000;
    let mut server = Server::start();
    server.kill();
    server.folder = folder_with_database(FORMAT_1);
    copy_game(&server.database(), "h8s1dkcps0c9", COPIES, "");
    let log = server.database().with_extension("db-wal");
    let state = |server: &Server| -> (u32, u32, u32, String) {
        let sql =
            "SELECT user_version, (SELECT count(*) FROM games), (SELECT count(*) FROM moves), integrity_check
                   FROM pragma_user_version, pragma_integrity_check";
        Connection::open(server.database()).unwrap().query_row(sql, [], |row| row.try_into()).unwrap()
    };
    let before = state(&server);

    // The migration outgrows SQLite's cache, so its first pages reach the log long before it commits.
    server
        .revive_until(|_| eventually(|| fs::metadata(&log).ok().filter(|log| log.len() > 100_000).map(drop)));
    assert_eq!(state(&server), before, "it should have been killed before it committed");
    server.revive();
    let (format, games, moves, verdict) = state(&server);
    assert!(
        format > before.0 && games > COPIES && (games, moves, verdict) == (before.1, before.2, "ok".into())
    );
    expect_games_of_format_1(&server);
}

fn expect_games_of_format_1(server: &Server) {
    let seat = |id: &str, token: &str| Seat { address: server.address, id: id.into(), token: token.into() };
    let friend = seat("h5q5b83917f7", "4ea158f7f416492677ab0b765540eb92");
    let expected = json!({
        "moves": ["e2e4", "d7d5", "e4d5"],
        "fen": "rnbqkbnr/ppp1pppp/8/3p(1)4/4P(1)3/8/PPPP1PPP/RNBQKBNR b - - 0 2",
        "ruleset": {"name": "glass"},
        "players": {"white": {"name": "Zoë"}},
        "offer": {"id": 1, "offer": "abandon", "by": "black"},
        "clock": {"increment_ms": 2000, "running": "black"},
    });
    assert_has(&friend.game(), expected);
    friend.accept("abandon").ok();

    let expected = json!({"result": "0-1", "reason": "resignation", "players": {"black": {"level": 4}}});
    assert_has(&seat("h8s1dkcps0c9", "b54b0cd75ad732d0b541bbcbdbfdeaf0").game(), expected);
    server.post("/api/games/ryb9fz470fgt/join", json!({"invite": "9e1b45e67edf0319beeb6d1dd965165a"})).ok();

    let local = |id| seat(id, "11f90679f912b8203bfdb4c3f95a2b36");
    let expected = json!({
        "start_fen": "4k3/8/8/8/8/8/P7/4K(9)3 b - - 3 7",
        "moves": ["e8d8", "a2a3", "d8c8"],
        "revision": 1,
        "clock": {"initial_ms": 600_000, "white_ms": 599_695, "black_ms": 600_896},
        "rematch": "henn7qa3mbf3",
    });
    assert_has(&local("0e7vk1m8rda2").game(), expected);
    local("henn7qa3mbf3").play(0, "Kd8").ok();
}

#[test]
fn a_newer_or_foreign_database_is_refused_untouched() {
    let file_of = |bytes: usize| {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("games.db"), "x".repeat(bytes)).unwrap();
        folder
    };
    for (folder, cause) in [
        (folder_with_database(&format!("{FORMAT_1} PRAGMA user_version = 999;")), "newer hpchess"),
        (
            folder_with_database(&format!(
                "PRAGMA journal_mode = WAL; {FORMAT_1} PRAGMA user_version = 999;"
            )),
            "newer hpchess",
        ),
        (folder_with_database("CREATE TABLE recipes (name TEXT);"), "another program"),
        (folder_with_database("CREATE TABLE games (name TEXT); PRAGMA user_version = 1;"), "another program"),
        (folder_with_database("PRAGMA user_version = 1;"), "another program"),
        (
            folder_with_database(&format!("{} CREATE TABLE chat (line);", dump_of_format_1())),
            "another program",
        ),
        (file_of(1), "not a database"),
        (file_of(2), "not a database"),
        (file_of(1000), "not a database"),
    ] {
        let path = folder.path().join("games.db");
        let before = fs::read(&path).unwrap();
        let message = refusal_to_start(&path, "0");
        assert!(message.contains(cause) && message.contains("games.db"), "{message}");
        assert!(!message.contains("Error code"), "{message}");
        assert!(fs::read(&path).unwrap() == before);
    }
    assert!(refusal_to_start(tempdir().unwrap().path(), "0").contains("it is a folder"));
    #[cfg(unix)]
    assert!(refusal_to_start("/dev/null".as_ref(), "0").contains("not a database"));
}

#[test]
fn a_second_server_is_kept_off_the_database() {
    let server = Server::start();
    assert!(refusal_to_start(&server.database(), "0").contains("another hpchess server"));
    #[cfg(unix)]
    {
        let alias = server.folder.path().join("alias.db");
        std::os::unix::fs::symlink(server.database(), &alias).unwrap();
        assert!(refusal_to_start(&alias, "0").contains("another hpchess server"));
    }
    server.local_game("battle").play(0, "e4").ok();
}

#[test]
fn a_backup_can_be_taken_while_it_runs() {
    let (server, elsewhere) = (Server::start(), tempdir().unwrap());
    let seat = server.local_game("battle");
    seat.play(0, "e4").ok();
    let copy = elsewhere.path().join("games.db");
    Connection::open(server.database()).unwrap().execute("VACUUM INTO ?", [copy.to_str()]).unwrap();
    let restored = Server::inside(elsewhere, &[]);
    assert_eq!(seat.at(&restored).game(), seat.game());
}

#[test]
fn a_busy_port_gets_advice() {
    let (server, folder) = (Server::start(), tempdir().unwrap());
    assert!(server.address.ip().is_loopback());
    let message = refusal_to_start(&folder.path().join("games.db"), &server.address.to_string());
    assert!(message.contains(&format!("port {} is already in use", server.address.port())), "{message}");
    assert!(message.contains("hpchess serve --listen"));
}

#[test]
fn lan_makes_links_with_this_computers_own_address() {
    let server = Server::with(&["--lan"]);
    let links = server.create(json!({"variant": "battle", "opponent": "friend"})).get("/links").ok();
    let invite = text(&links["invite"]["url"]);
    let host: std::net::SocketAddr = invite.split('/').nth(2).unwrap().parse().unwrap();
    // A computer on no network can only say so.
    let reach = if host.ip().is_loopback() { "this-computer" } else { "network" };
    assert_eq!((host.port(), host.ip().is_unspecified()), (server.address.port(), false));
    assert_eq!(links["reach"], reach);
    server.get("/healthz").header("host", host).header("origin", format!("http://{host}")).ok();
}
