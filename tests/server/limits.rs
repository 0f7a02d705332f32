//! The figures are those of `docs/hosts/limits.md`. Limits too large to reach here have unit tests.

use std::io::{self, Write};

use crate::support::*;

const VISITOR: &str = "192.0.2.1";
const LOCAL_GAME: &str = r#"{"variant": "battle", "opponent": "local"}"#;

/// An allowance refills while it is spent, so its end may come later than its burst, but never sooner.
#[track_caller]
fn assert_rate_limited(burst: usize, mut send: impl FnMut() -> Reply) {
    let refusal = (0..20 * burst).map(|sent| (sent, send())).find(|(_, reply)| reply.status == 429);
    let (allowed, reply) = refusal.expect("the limit is reached");
    reply.refusal(429, "rate-limited");
    assert!(allowed >= burst && reply.header("retry-after").is_some(), "{allowed}");
}

#[test]
fn sizes_are_refused_just_past_their_edge() {
    let server = Server::start();
    server.post("/api/games", padded(LOCAL_GAME, 256 * 1024)).ok();
    server.post("/api/games", padded(LOCAL_GAME, 256 * 1024 + 1)).refused(413, "too-large");

    let with_header =
        |kb: usize| server.get("/healthz").header("cookie", "x".repeat(kb * 1024)).send().status;
    assert_eq!([31, 33].map(with_header), [200, 431]);

    let with_headers =
        |count: usize| server.get("/healthz").header("x", "\r\nx: ".repeat(count - 4)).send().status;
    assert_eq!([100, 101].map(with_headers), [200, 431]);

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
fn a_body_is_refused_by_its_stated_length_or_as_it_comes() {
    let server = Server::start();
    let post = |body: &str| server.post("/api/pgn/read", body);
    let game = r#"{"pgn": "*", "variant": "battle"}"#;
    post(&padded(game, 4 << 20)).ok();
    assert!(post(&padded(game, (4 << 20) + 1)).refused(413, "too-large").contains("4 MB"));
    post("").header("content-length", 1_u64 << 40).refused(413, "too-large");

    let chunked =
        |chunks: &str| post(chunks).without("content-length").header("transfer-encoding", "chunked");
    let in_one_chunk = |length| chunked(&format!("{length:x}\r\n{}\r\n0\r\n\r\n", padded(game, length)));
    in_one_chunk(4 << 20).ok();
    in_one_chunk((4 << 20) + 1).refused(413, "too-large");
    assert!(chunked("nonsense\r\n").refused(400, "bad-request").contains("malformed"));
}

#[test]
fn a_client_that_sends_far_too_much_still_hears_why() {
    let server = Server::start();
    let mut upload = server.post("/api/games", "").header("content-length", 12 << 20).open().unwrap();
    upload.write_all(&vec![b' '; 12 << 20]).unwrap();
    assert!(io::read_to_string(upload).unwrap().contains("at most 256 KB"));

    let (mut socket, _) = server.local_game("battle").socket();
    socket.send(" ".repeat(6 << 20));
    assert_eq!(socket.closing_code(), Some(1009));
}

#[test]
fn a_pgn_is_refused_just_past_each_edge() {
    let server = Server::start();
    let read =
        |pgn: String| server.post("/api/pgn/read", json!({"pgn": pgn, "variant": "battle"})).send().status;
    assert_eq!([2000, 2001].map(|games| read("e4 *\n".repeat(games))), [200, 413]);
    assert_eq!([20_000, 20_001].map(|moves| read(format!("e4 {} *", "(d4)".repeat(moves - 1)))), [200, 413]);

    let write = |field: &str, items: Vec<Value>| {
        server.post("/api/pgn/write", json!({"variant": "battle", field: items})).send().status
    };
    assert_eq!([20_000, 20_001].map(|moves| write("nodes", vec![json!({"uci": "e4"}); moves])), [200, 413]);
    let tags = |count| (0..count).map(|number| json!([format!("Tag{number}"), "x"])).collect();
    assert_eq!([256, 257].map(|count| write("tags", tags(count))), [200, 400]);
}

#[test]
fn analyses_have_a_rate() {
    let server = Server::behind_proxy();
    // A review of no moves is over at once.
    assert_rate_limited(100, || server.post("/api/review", json!({"variant": "battle", "moves": []})).send());
}

#[test]
fn painted_pictures_have_a_rate_of_their_own() {
    let server = Server::behind_proxy();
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

    let (seat, moves) = (server.long_game(9998), passes(10_000));
    assert_has(&seat.play(9998, moves[9998]).ok(), json!({"reason": null}));
    assert_has(&seat.play(9999, moves[9999]).ok(), json!({"result": "*", "reason": "ply-cap"}));
    assert_eq!(seat.watch().1["history"].as_array().unwrap().len(), 10_000);
}

#[test]
fn each_visitor_behind_a_proxy_has_a_rate_for_new_games() {
    let server = Server::behind_proxy();
    let create = |from: &str| server.post("/api/games", LOCAL_GAME).header("x-forwarded-for", from);
    let seat = Seat::from_json(&server, &create("192.0.2.2").ok());
    seat.act("resign").ok();

    let mut made_up = (1..=u8::MAX).cycle().map(|n| format!("198.51.100.{n}, {VISITOR}"));
    assert_rate_limited(120, || create(&made_up.next().unwrap()).send());
    assert_rate_limited(120, || seat.offer("rematch").header("x-forwarded-for", "192.0.2.3").send());
    assert_rate_limited(120, || server.post("/api/games", LOCAL_GAME).send());
    create("192.0.2.2").ok();
}

#[test]
fn a_visitor_is_the_same_from_any_port() {
    let server = Server::behind_proxy();
    for address in [VISITOR, "[2001:db8::1]"] {
        let create = |from: String| server.post("/api/games", LOCAL_GAME).header("x-forwarded-for", from);
        let mut ports = 50_000..;
        // Were it not read, both would share the proxy's allowance, and the second would find it spent.
        assert_rate_limited(120, || create(format!("{address}:{}", ports.next().unwrap())).send());
    }
}

#[test]
fn files_requests_messages_and_hints_have_rates() {
    let server = Server::behind_proxy();
    let allowed = |path: &str| {
        let statuses = server.ask("HEAD", path).header("x-forwarded-for", VISITOR).over_and_over();
        statuses.take(100_000).position(|status| status == 429).expect("the limit is reached")
    };
    // Files come first, to show that they leave the allowance for other requests whole.
    assert!(allowed(&server.assets_of("/")[0]) >= 10_000);
    assert!((1500..10_000).contains(&allowed("/healthz")));

    // The hint is a win in one, which takes no time to find.
    let seat =
        server.create(json!({"variant": "battle", "opponent": "local", "fen": "4k(1)3/8/8/8/8/8/8/K3R3"}));
    assert_rate_limited(60, || seat.post("/hint", json!({})).header("x-forwarded-for", "192.0.2.2").send());

    let (mut socket, _) = seat.watch();
    for _ in 0..10_000 {
        socket.0.write(r#"{"type": "ping"}"#.into()).unwrap();
    }
    socket.0.flush().unwrap();
    assert_eq!(socket.closing_code(), Some(1013));
}

#[test]
fn a_visitor_may_hold_two_hundred_sockets() {
    let server = Server::behind_proxy();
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
    let creations = server.post("/api/games", LOCAL_GAME).header("x-forwarded-for", VISITOR).over_and_over();
    assert_eq!(creations.take(200).filter(|&status| status == 201).count(), 200);
    assert_eq!(server.log().matches("--proxy does not name").count(), 1);
}
