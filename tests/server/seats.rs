use crate::support::*;

fn invitation(server: &Server) -> (Seat, String) {
    let created =
        server.post("/api/games", json!({"variant": "battle", "opponent": "friend", "color": "black"})).ok();
    (Seat::from_json(server, &created), text(&created["invite"]))
}

#[test]
fn only_a_post_with_the_invitation_takes_the_seat() {
    let server = Server::start();
    let (host, invite) = invitation(&server);
    let join = |body| server.post(&host.path("/join"), body);

    assert_eq!(server.get(&format!("/game/{}?invite={invite}", host.id)).send().status, 200);
    server.get(&host.path(&format!("/join?invite={invite}"))).refused(405, "wrong-method");
    join(json!({"invite": "guess"})).refused(403, "forbidden");
    Seat { token: invite.clone(), ..host.clone() }.play(0, "e4").refused(401, "no-seat");
    host.offer("abandon").refused(409, "refused");
    assert_has(&host.game(), json!({"players": {"white": {"joined": false}}}));

    let (mut socket, _) = host.socket();
    let joined = join(json!({"invite": invite, "name": "  Ada \n L "})).ok();
    assert_eq!(joined["seats"], json!(["white"]));
    assert_has(&socket.next("update"), json!({"players": {"white": {"joined": true, "name": "Ada L"}}}));
    Seat::from_json(&server, &joined).play(0, "e4").ok();
    join(json!({"invite": invite})).refused(409, "refused");
}

#[test]
fn a_join_can_be_repeated_only_with_its_nonce() {
    let server = Server::start();
    let (host, invite) = invitation(&server);
    let join = |nonce: String| server.post(&host.path("/join"), json!({"invite": invite, "nonce": nonce}));
    join("a".repeat(31)).refused(400, "bad-request");
    assert_eq!(join("a".repeat(32)).ok(), join("a".repeat(32)).ok());
    join("b".repeat(32)).refused(409, "refused");
}

#[test]
fn nobody_acts_without_a_token_of_this_game() {
    let server = Server::start();
    let (seat, other) = (server.local_game("battle"), server.local_game("battle"));
    for (route, body) in [
        ("/moves", json!({"ply": 0, "move": "e4"})),
        ("/actions", json!({"type": "resign"})),
        ("/hint", json!({})),
    ] {
        server.post(&seat.path(route), &body).refused(401, "no-seat");
        server.post(&seat.path(route), &body).token(&other.token).refused(401, "no-seat");
    }
    seat.get("/links").token(&other.token).refused(401, "no-seat");
    assert_has(&seat.game(), json!({"ply": 0, "reason": null}));
}

#[test]
fn links_keep_their_secrets_in_the_fragment() {
    let server = Server::with(&["--public-url", "https://chess.example.org/"]);
    let (host, invite) = invitation(&server);
    let watch = format!("https://chess.example.org/game/{}", host.id);
    let expected = json!({
        "reach": "public",
        "watch": {"url": watch},
        "seat": {"url": format!("{watch}#seat={}", host.token)},
        "invite": {"url": format!("{watch}#invite={invite}")},
    });
    let links = host.get("/links").ok();
    assert_has(&links, expected);
    assert!(text(&links["invite"]["qr"][0]).starts_with("11111110"));
    assert_has(&server.get(&host.path("/links")).ok(), json!({"seat": null, "invite": null}));

    let private = Server::start();
    assert_has(
        &private.local_game("battle").get("/links").ok(),
        json!({"reach": "this-computer", "invite": null}),
    );
}

#[test]
fn no_secret_reaches_the_disk_the_log_or_a_watcher() {
    let server = Server::with(&["--verbose", "--log-json"]);
    let (host, invite) = invitation(&server);
    let (mut watcher, first) = host.watch();
    let guest = Seat::from_json(&server, &server.post(&host.path("/join"), json!({"invite": invite})).ok());
    guest.play(0, "e4").ok();
    host.socket();
    host.get(&format!("/links?token={}", host.token)).ok();

    let mut seen = format!("{first}{}{}", watcher.next("update"), watcher.next("update"));
    for path in ["", "/pgn", "/links"].map(|rest| host.path(rest)) {
        seen += &server.get(&path).send().body;
    }
    seen += &server.get(&format!("/api/games?ids={}", host.id)).send().body;
    seen += &server.get(&format!("/game/{}", host.id)).send().body;
    let events: Vec<Value> = server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(events.iter().any(|event| event["path"] == host.path("/moves")));

    let files = std::fs::read_dir(server.folder.path()).unwrap();
    let mut bytes: Vec<u8> = files.flat_map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    let holds = |bytes: &[u8], part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
    assert!(holds(&bytes, b"e2e4"), "the files hold the game");
    bytes.extend(seen.bytes());
    for secret in [&host.token, &guest.token, &invite] {
        let raw = u128::from_str_radix(secret, 16).unwrap().to_be_bytes();
        assert!(secret.len() == 32 && !holds(&bytes, secret.as_bytes()) && !holds(&bytes, &raw));
    }
}
