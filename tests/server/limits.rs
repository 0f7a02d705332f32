//! The figures are those of `docs/hosting.md`. Limits too large to reach here have unit tests.

use std::{io::Read, net::TcpStream};

use crate::support::*;

const VISITOR: &str = "192.0.2.1";
const LOCAL_GAME: &str = r#"{"variant": "battle", "opponent": "local"}"#;

fn behind_proxy() -> Server {
    Server::with(&["--proxy", "127.0.0.1"])
}

/// An allowance refills while it is spent, so its end may come later than its burst, but never sooner.
#[track_caller]
fn assert_rate_limited(burst: usize, mut send: impl FnMut() -> Reply) {
    let refusal = (0..20 * burst).map(|sent| (sent, send())).find(|(_, reply)| reply.status == 429);
    let (allowed, reply) = refusal.expect("the limit is reached");
    reply.refusal(429, "rate-limited");
    assert!(allowed >= burst && reply.header("retry-after").is_some(), "{allowed}");
}

fn padded(json: &str, length: usize) -> String {
    json.to_owned() + &" ".repeat(length - json.len())
}

#[test]
fn sizes_are_refused_just_past_their_edge() {
    let server = Server::start();
    server.post("/api/games", padded(LOCAL_GAME, 256 * 1024)).ok();
    server.post("/api/games", padded(LOCAL_GAME, 256 * 1024 + 1)).refused(413, "too-large");

    let with_header =
        |kb: usize| server.get("/healthz").header("cookie", "x".repeat(kb * 1024)).send().status;
    assert_eq!([31, 33].map(with_header), [200, 431]);

    let list = |games| server.get(&format!("/api/games?ids={}", vec!["x"; games].join(",")));
    list(100).ok();
    list(101).refused(413, "too-large");

    let (mut socket, _) = server.local_game("battle").socket();
    socket.send(padded(r#"{"type": "ping"}"#, 4096));
    socket.next("pong");
    socket.send(padded(r#"{"type": "ping"}"#, 4097));
    assert_eq!(socket.closing_code(), Some(1009));
}

#[test]
fn painted_pictures_have_a_rate_of_their_own() {
    let server = behind_proxy();
    let get = |format: &str| {
        let path = format!("/api/diagram.{format}?variant=battle&size=64&fen=k7/8/8/8/8/8/8/K7");
        server.get(&path).header("x-forwarded-for", VISITOR).send()
    };
    assert_rate_limited(30, || get("png"));
    assert_eq!(get("svg").status, 200);
}

#[test]
fn names_and_clocks_are_refused_just_past_their_edge() {
    let server = Server::start();
    let status = |name_chars: usize, initial_ms: u32, increment_ms: u32| {
        let clock = json!({"initial_ms": initial_ms, "increment_ms": increment_ms});
        let game =
            json!({"variant": "battle", "opponent": "local", "name": "é".repeat(name_chars), "clock": clock});
        server.post("/api/games", game).send().status
    };
    assert_eq!([status(40, 1000, 0), status(0, 10_800_000, 180_000)], [201; 2]);
    assert_eq!(
        [status(41, 1000, 0), status(0, 999, 0), status(0, 10_800_001, 0), status(0, 1000, 180_001)],
        [400; 4]
    );
}

#[test]
fn a_game_stops_at_ten_thousand_plies() {
    let mut server = Server::start();
    let ask = |plies| server.post("/api/position", json!({"variant": "battle", "moves": passes(plies)}));
    ask(10_000).ok();
    ask(10_001).refused(413, "too-large");

    let (seat, moves) = (server.local_game("battle"), passes(10_000));
    server.kill();
    let mut database = rusqlite::Connection::open(server.database()).unwrap();
    let transaction = database.transaction().unwrap();
    for (ply, mv) in (0_u32..).zip(&moves[..9998]) {
        transaction
            .execute("INSERT INTO moves (game, ply, uci) VALUES (?, ?, ?)", (&seat.id, ply, mv))
            .unwrap();
    }
    transaction.commit().unwrap();
    server.revive();

    let seat = seat.at(&server);
    assert_has(&seat.play(9998, moves[9998]).ok(), json!({"reason": null}));
    assert_has(&seat.play(9999, moves[9999]).ok(), json!({"result": "*", "reason": "ply-cap"}));
    assert_eq!(seat.watch().1["history"].as_array().unwrap().len(), 10_000);
}

#[test]
fn each_visitor_behind_a_proxy_has_a_rate_for_new_games() {
    let server = behind_proxy();
    let create = |from: &str| server.post("/api/games", LOCAL_GAME).header("x-forwarded-for", from);
    let seat = Seat::from_json(&server, &create("192.0.2.2").ok());
    seat.act("resign").ok();

    let mut made_up = (1..=u8::MAX).cycle().map(|n| format!("198.51.100.{n}, {VISITOR}"));
    assert_rate_limited(40, || create(&made_up.next().unwrap()).send());
    assert_rate_limited(40, || seat.offer("rematch").header("x-forwarded-for", "192.0.2.3").send());
    assert_rate_limited(40, || server.post("/api/games", LOCAL_GAME).send());
    create("192.0.2.2").ok();
}

#[test]
fn requests_messages_and_hints_have_rates() {
    let server = behind_proxy();
    assert_rate_limited(500, || server.get("/healthz").header("x-forwarded-for", VISITOR).send());

    // The hint is a win in one, which takes no time to find.
    let seat =
        server.create(json!({"variant": "battle", "opponent": "local", "fen": "4k(1)3/8/8/8/8/8/8/K3R3"}));
    assert_rate_limited(60, || seat.post("/hint", json!({})).header("x-forwarded-for", "192.0.2.2").send());

    let (mut socket, _) = seat.watch();
    for _ in 0..2000 {
        socket.0.write(r#"{"type": "ping"}"#.into()).unwrap();
    }
    socket.0.flush().unwrap();
    assert_eq!(socket.closing_code(), Some(1013));
}

#[test]
fn a_visitor_may_hold_two_hundred_sockets() {
    let server = behind_proxy();
    let seat = server.local_game("battle");
    let open = |from| Socket::open(server.address, &seat.id, &[("x-forwarded-for", from)]);
    let mut held: Vec<_> = (0..200).map(|_| open(VISITOR).unwrap().hello(None)).collect();
    assert_eq!([VISITOR, "192.0.2.2"].map(|from| open(from).err()), [Some(429), None]);
    held.pop();
    eventually(|| open(VISITOR).ok());
}

#[test]
fn loopback_is_exempt_whatever_it_claims() {
    let server = Server::start();
    for _ in 0..100 {
        server.post("/api/games", LOCAL_GAME).header("x-forwarded-for", VISITOR).ok();
    }
}

/// One test, so that the twenty seconds of each wait pass together.
#[test]
fn idle_games_leave_memory_and_silent_clients_are_dropped() {
    let server = Server::start();
    let [idle, watched] = ["battle", "hitpoint"].map(|variant| server.local_game(variant));
    let before = idle.play(0, "e4").ok();
    let ticking =
        server.create(json!({"variant": "battle", "opponent": "local", "clock": {"initial_ms": 3_600_000}}));
    ticking.play_all(&["e4", "e5"]);
    let (mut watcher, _) = watched.watch();
    let mut no_hello = watched.connect();
    let mut no_request = TcpStream::connect(server.address).unwrap();
    no_request.set_read_timeout(Some(PATIENCE)).unwrap();
    assert_eq!(server.get("/healthz").ok()["games_in_memory"], 3);

    server.post("/api/games", "{").header("content-length", 100).refused(408, "too-slow");
    assert_eq!(no_hello.closing_code(), Some(1008));
    no_request.read_to_end(&mut Vec::new()).unwrap();
    eventually(|| (server.get("/healthz").ok()["games_in_memory"] == 2).then_some(()));

    assert_eq!(idle.game(), before);
    watched.play(0, "e4").ok();
    watcher.next("update");
}
