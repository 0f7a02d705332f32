use crate::support::*;

#[test]
fn only_our_own_host_names_are_answered() {
    let server = Server::with(&["--public-url", "https://chess.example.org"]);
    for host in ["localhost:8064", "LOCALHOST", "[::1]:8064", "chess.example.org"] {
        server.get("/healthz").header("host", host).ok();
    }
    for host in [
        "evil.example",
        "localhost.evil.example",
        "127.0.0.1.evil.example",
        "chess.example.org.evil.example",
        "",
    ] {
        server.get("/healthz").header("host", host).refused(403, "forbidden");
    }
}

#[test]
fn another_sites_page_can_neither_write_nor_open_a_socket() {
    let server = Server::with(&["--public-url", "https://chess.example.org"]);
    let seat = server.local_game("battle");
    let socket = |origin| Socket::open(server.address, &seat.id, &[("origin", origin)]).err();
    for origin in ["https://evil.example", "null", "http://127.0.0.1:1", "http://chess.example.org"] {
        seat.play(0, "e4").header("origin", origin).refused(403, "forbidden");
        assert_eq!(socket(origin), Some(403));
    }
    let downgraded = seat.play(0, "e4").header("host", "chess.example.org");
    downgraded.header("origin", "http://chess.example.org").refused(403, "forbidden");
    assert_eq!(seat.game()["ply"], 0);

    let own = format!("http://{}", server.address);
    for origin in [&own, "https://chess.example.org"] {
        seat.play(0, "e4").header("origin", origin).ok();
        assert_eq!(socket(origin), None);
    }
}

#[test]
fn every_answer_carries_the_policy() {
    let server = Server::start();
    for path in ["/", "/nothing", "/api/nothing", "/healthz", "/assets/logo.svg"] {
        let reply = server.get(path).send();
        let policy = reply.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none'") && policy.contains("frame-ancestors 'none'"));
        assert!(!policy.contains("unsafe") && !policy.contains('*'));
        assert_eq!(reply.header("x-content-type-options"), Some("nosniff"));
        assert_eq!(reply.header("access-control-allow-origin"), None);
    }
}

#[test]
fn an_embed_differs_only_in_that_it_may_be_framed() {
    let server = Server::start();
    let policy = |path| server.get(path).send().header("content-security-policy").unwrap().to_owned();
    assert_eq!(policy("/embed?variant=battle"), policy("/").replace("frame-ancestors 'none'; ", ""));
}

#[test]
fn a_name_stays_text() {
    let server = Server::start();
    let create = |name| json!({"variant": "battle", "opponent": "friend", "name": name});
    let seat = server.create(create("<b>\\\"]\n[Result \"1-0"));
    assert_eq!(seat.game()["players"]["white"]["name"], r#"<b>\"] [Result "1-0"#);
    let pgn = seat.get("/pgn").send().body;
    assert!(pgn.lines().any(|line| line == r#"[White "<b>\\\"] [Result \"1-0"]"#), "{pgn}");
    assert!(!server.get(&format!("/game/{}", seat.id)).send().body.contains("<b>\\"));

    for name in ["\u{1b}[2J", "a\0b", "\u{202e}backward"] {
        assert!(server.post("/api/games", create(name)).refused(400, "bad-request").contains("control"));
    }
}
