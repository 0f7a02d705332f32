//! Clients that stall or vanish. `benches/faults.rs` has those that take longer to find out.

use std::{
    io::{self, Read, Write},
    net::TcpStream,
};

use crate::support::*;

#[test]
fn half_sent_uploads_fill_only_their_own_visitors_share() {
    let server = Server::behind_proxy();
    let upload = || server.post("/api/pgn/read", "{").header("content-length", 4 << 20);
    let uploads = [(); 8].map(|()| upload().header("x-forwarded-for", "192.0.2.1").open().unwrap());
    let large = padded(r#"{"variant": "battle"}"#, 100_000);
    let ask = |visitor| server.post("/api/position", &large).header("x-forwarded-for", visitor).send();

    let refusal = eventually(|| Some(ask("192.0.2.1")).filter(|reply| reply.status != 200));
    assert!(refusal.refusal(429, "rate-limited").contains("large transfers"));
    ask("192.0.2.2").json();
    server.local_game("battle").play(0, "e4").header("x-forwarded-for", "192.0.2.1").ok();
    drop(uploads);
    eventually(|| (ask("192.0.2.1").status == 200).then_some(()));
}

#[test]
fn a_client_that_hangs_up_leaves_a_move_whole_or_unplayed() {
    let server = Server::start();
    let seat = server.local_game("battle");
    let (mut watcher, _) = seat.watch();
    drop(seat.play(0, "d4").header("content-length", 100).open());
    for (ply, mv) in passes(20).into_iter().enumerate() {
        drop(seat.play(ply, mv).open());
        seat.play(ply, mv).ok();
        assert_has(&watcher.next("update"), json!({"ply": ply + 1}));
    }
    assert_eq!(seat.game()["moves"], json!(passes(20)));
}

/// One test, so that the twenty seconds of each wait pass together.
#[test]
fn idle_games_leave_memory_and_silent_clients_are_dropped_unless_they_are_proxies() {
    let (server, proxied) = (Server::start(), Server::behind_proxy());
    let mut from_proxy = proxied.get("/healthz").without("connection").open().unwrap();
    from_proxy.peek(&mut [0]).unwrap();
    let [idle, watched] = ["battle", "hitpoint"].map(|variant| server.local_game(variant));
    let before = idle.play(0, "e4").ok();
    let ticking =
        server.create(json!({"variant": "battle", "opponent": "local", "clock": {"initial_ms": 3_600_000}}));
    ticking.play_all(&["e4", "e5"]);
    let (mut watcher, _) = watched.watch();
    let mut no_hello = watched.connect();
    let unfinished = ["", "GET /healthz HTTP/1.1\r\nhost: loc"].map(|text| {
        let mut stream = TcpStream::connect(server.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    });
    assert_eq!(server.get("/healthz").ok()["games_in_memory"], 3);

    server.post("/api/games", "{").header("content-length", 100).refused(408, "too-slow");
    assert_eq!(no_hello.closing_code(), Some(1008));
    for mut stream in unfinished {
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
    eventually(|| (server.get("/healthz").ok()["games_in_memory"] == 2).then_some(()));

    from_proxy.write_all(b"GET /healthz HTTP/1.0\r\n\r\n").unwrap();
    assert_eq!(io::read_to_string(from_proxy).unwrap().matches(" 200 OK").count(), 2);
    assert_eq!(idle.game(), before);
    watched.play(0, "e4").ok();
    watcher.next("update");
}
