use std::io::Read;

use crate::support::*;

#[test]
fn a_link_a_post_and_a_stored_game_give_the_same_file() {
    let server = Server::start();
    let seat = server.local_game("battle");
    seat.play_all(&["e4", "d5", "exd5", "Nf6"]);
    let posted =
        json!({"variant": "battle", "moves": ["e4", "d5", "exd5"], "size": 96, "orientation": "black"});
    for (file, media_type) in [("svg", "image/svg+xml"), ("png", "image/png"), ("gif", "image/gif")] {
        let query = format!("diagram.{file}?size=96&orientation=black&ply=3");
        let stored = seat.get(&format!("/{query}")).file(media_type);
        let linked = server.get(&format!("/api/{query}&variant=battle&moves=e2e4,d7d5,e4d5,g8f6"));
        assert!(stored == linked.file(media_type), "{file}");
        assert!(stored == server.post(&format!("/api/diagram.{file}"), &posted).file(media_type), "{file}");
    }
    assert_eq!(frames(&seat.get("/diagram.gif?size=64").file("image/gif")), 5);
}

#[test]
fn a_bad_request_names_its_field() {
    let server = Server::start();
    let get = |query: &str| server.get(&format!("/api/diagram.svg?variant=battle&{query}"));
    for query in [
        "size=1441",
        "size=63",
        "size=big",
        "delay_ms=19",
        "delay_ms=60001",
        "ply=1",
        "fen=8/8",
        "orientation=up",
    ] {
        let message = get(query).refused(400, "bad-request");
        assert!(message.contains(query.split('=').next().unwrap()), "{message}");
    }
    assert_eq!(get("size=1440").send().status, 200);
    assert!(get("moves=e4,e4").refused(422, "illegal-move").starts_with("moves[1]: "));
    server.get("/api/games/nothing/diagram.png").refused(404, "not-found");
    server.post("/api/diagram.png", json!({"variant": "battle", "flip": true})).refused(400, "bad-request");
}

#[test]
fn a_live_game_goes_ahead_of_animations_and_hanging_up_stops_them() {
    let server = Server::behind_proxy();
    let visit = |request: Request| request.header("x-forwarded-for", "192.0.2.1");
    // Every frame spans the board, so this is work for far longer than the test waits.
    let moves: Vec<_> = ["a1@e", "h8@e", "a1@w", "h8@w"].into_iter().cycle().take(2000).collect();
    let long = json!({"variant": "battle", "fen": "4k2r/8/8/8/8/8/8/R3K3", "moves": moves});
    let downloads = [(); 6].map(|()| {
        let mut download = visit(server.post("/api/diagram.gif", &long)).open().unwrap();
        download.read_exact(&mut [0; 1]).unwrap();
        download
    });
    let one_more = || visit(server.get("/api/diagram.png?variant=battle&size=64")).send();

    server.await_engine_move();
    assert!(one_more().refusal(429, "rate-limited").contains("pictures running"));
    drop(downloads);
    eventually(|| (0..5).all(|_| server.get("/healthz").ok()["searches"] == 0).then_some(()));
    eventually(|| (one_more().status == 200).then_some(()));
}

#[test]
fn an_animation_that_gives_way_to_games_comes_out_the_same() {
    let server = Server::start();
    let asked = json!({"variant": "battle", "moves": passes(300), "size": 160});
    let alone = server.post("/api/diagram.gif", &asked).file("image/gif");
    let request = server.post("/api/diagram.gif", &asked);
    let download = std::thread::spawn(|| request.file("image/gif"));
    while !download.is_finished() {
        server.await_engine_move();
    }
    assert!(frames(&alone) == 301 && download.join().unwrap() == alone);
}
