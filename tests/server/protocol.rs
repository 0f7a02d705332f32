//! HTTP as proxies, monitors and old programs speak it. `tests/hosting` has the real proxies.

use crate::support::*;

const PASSWORD: &str = "Basic Y2xhc3M6Y2hhbGs=";

#[test]
fn a_seat_needs_no_authorization_header() {
    let server = Server::start();
    let seat = server.create(json!({"variant": "battle", "opponent": "friend"}));
    for proxys_own in [PASSWORD, "Bearer a.proxys.own"] {
        let links =
            |token| seat.get("/links").header("authorization", proxys_own).header("seat-token", token);
        assert!(text(&links(seat.token.as_str()).ok()["invite"]["url"]).contains("#invite="));
        assert_has(&links("").ok(), json!({"invite": null, "seat": null}));
    }
}

#[test]
fn a_wrong_token_is_not_taken_for_a_wrong_password() {
    let server = Server::start();
    let seat = server.local_game("battle");
    let play = || seat.play(0, "e4").without("authorization");
    for request in [play().header("seat-token", "wrong"), play().header("authorization", PASSWORD)] {
        let reply = request.send();
        reply.refusal(403, "no-seat");
        assert_eq!(reply.header("www-authenticate"), None);
    }
    for request in [play(), play().token("wrong")] {
        let reply = request.send();
        reply.refusal(401, "no-seat");
        assert_eq!(reply.header("www-authenticate"), Some("Bearer"));
    }
}

#[test]
fn an_answer_is_plain_for_a_client_that_accepts_no_coding_of_ours() {
    let server = Server::start();
    let seat = server.local_game("battle");
    for (ply, codings) in ["identity;q=0", "*;q=0", "br, identity;q=0"].into_iter().enumerate() {
        let answer = seat.play(ply, passes(3)[ply]).header("accept-encoding", codings).ok();
        assert_has(&answer, json!({"ply": ply + 1}));
    }
    seat.play(0, "e4").header("accept-encoding", "*;q=0").refused(409, "stale");
    for path in ["/", "/nothing", &seat.path("")] {
        let reply = server.get(path).header("accept-encoding", "gzip").send();
        assert_eq!(reply.header("content-encoding"), Some("gzip"), "{path}");
    }
}

#[test]
fn health_can_be_checked_in_any_usual_way() {
    let server = Server::with(&["--public-url", "https://chess.example.org"]);
    for method in ["GET", "HEAD", "OPTIONS"] {
        assert_eq!(server.ask(method, "/healthz").old_style().without("host").send().status, 200, "{method}");
    }
}

#[test]
fn a_missing_host_lets_no_page_past_the_guard() {
    let server = Server::start();
    let old = || server.get("/healthz").old_style();
    old().without("host").header("origin", "http://").refused(403, "forbidden");
    assert!(old().header("host", "evil.example").refused(403, "forbidden").contains("evil.example"));
    server.get("/healthz").without("host").refused(400, "bad-request");
    old().header("host", "localhost\r\nhost: evil.example").refused(400, "bad-request");
}

#[test]
fn head_is_get_without_the_body() {
    let server = Server::start();
    let seat = server.local_game("battle");
    let game = format!("/game/{}", seat.id);
    for path in ["/", &game, "/nothing", "/assets/logo.svg", &seat.path("/pgn"), &seat.path("/diagram.svg")] {
        let [get, head] = ["GET", "HEAD"].map(|method| server.ask(method, path).send());
        assert_eq!((head.status, head.body.as_str()), (get.status, ""), "{path}");
        assert_eq!(head.header("content-type"), get.header("content-type"), "{path}");
        assert_eq!(head.header("content-length"), Some(get.body.len().to_string().as_str()), "{path}");
    }
}
