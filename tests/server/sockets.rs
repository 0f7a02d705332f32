use std::io::Write;

use tokio_tungstenite::tungstenite::Message;

use crate::support::*;

#[test]
fn a_move_reaches_everyone_before_it_is_acknowledged() {
    let server = Server::start();
    let [white, black] = server.friends(json!({"variant": "hitpoint"}));
    let mut sockets = [white.socket(), black.socket(), white.watch()];
    assert_eq!(
        sockets.each_ref().map(|(_, game)| game["seats"].clone()),
        [json!(["white"]), json!(["black"]), json!([])]
    );

    let command = json!({"type": "move", "id": 7, "ply": 0, "revision": 0, "move": "e2e4"});
    sockets[0].0.send(&command);
    for (socket, _) in &mut sockets {
        let update = socket.next("update");
        assert_has(&update, json!({"ply": 1, "history_from": 0, "position": white.game()["position"]}));
        assert_has(&update["history"][0], json!({"san": "e4"}));
    }
    assert_has(&sockets[0].0.next("ack"), json!({"id": 7}));

    // The connection dies, and the move is sent again on another.
    let (mut again, game) = white.socket();
    again.send(&command);
    assert_has(&again.next("ack"), json!({"id": 7}));
    assert_eq!((&game["moves"], &white.game()["moves"]), (&json!(["e2e4"]), &json!(["e2e4"])));
}

#[test]
fn a_takeback_shortens_the_history() {
    let server = Server::start();
    let seat = server.local_game("battle");
    seat.play_all(&["e4", "e5"]);
    let (mut socket, _) = seat.socket();
    socket.send(json!({"type": "offer", "offer": "takeback"}));
    assert_has(&socket.next("update"), json!({"ply": 1, "revision": 1, "history_from": 1, "history": []}));
}

#[test]
fn a_bad_command_is_answered_and_the_socket_stays_open() {
    let server = Server::start();
    let (mut watcher, _) = server.local_game("battle").watch();
    watcher.send(json!({"type": "resign", "id": 1}));
    assert_has(&watcher.next("error"), json!({"id": 1, "code": "no-seat"}));
    for nonsense in ["{", "[]", r#"{"type": "dance"}"#] {
        watcher.send(nonsense);
        assert_has(&watcher.next("error"), json!({"id": null, "code": "bad-request"}));
    }
    watcher.send(json!({"type": "ping"}));
    watcher.next("pong");
    watcher.0.send(Message::binary("{}")).unwrap();
    assert_eq!(watcher.closing_code(), Some(1003));
}

#[test]
fn each_kind_of_bad_frame_has_its_close_code() {
    let server = Server::start();
    let seat = server.local_game("battle");
    // A mask of zeros leaves the payload as it is.
    let frame =
        |first: u8, payload: &[u8]| [&[first, 0x80 | payload.len() as u8, 0, 0, 0, 0], payload].concat();
    let fragments = [frame(0x01, b" "), frame(0x00, &[b' '; 64]).repeat(64)].concat();
    let unmasked = vec![0x81, 2, b'{', b'}'];
    for (bytes, code) in
        [(frame(0x81, &[0xff]), 1007), (frame(0x83, b""), 1002), (unmasked, 1002), (fragments, 1009)]
    {
        let (mut socket, _) = seat.watch();
        socket.0.get_mut().write_all(&bytes).unwrap();
        assert_eq!(socket.closing_code(), Some(code));
    }
}

#[test]
fn a_socket_needs_a_game_and_a_valid_hello() {
    let server = Server::start();
    assert_eq!(Socket::open(server.address, "nothing", &[]).unwrap_err(), 404);
    let seat = server.local_game("battle");
    seat.get("/socket").refused(400, "bad-request");
    for (first, code) in
        [(json!({"type": "hello", "token": "guess"}), "no-seat"), (json!({"type": "resign"}), "bad-request")]
    {
        let mut socket = seat.connect();
        socket.send(first);
        assert_has(&socket.next("error"), json!({"code": code}));
        assert_eq!(socket.closing_code(), Some(1008));
    }

    let mut eager = seat.connect();
    eager.0.send(Message::Ping("early".into())).unwrap();
    eager.hello(None);
}

#[test]
fn a_silent_player_is_away_until_heard_from_again() {
    let server = Server::start();
    let [white, _] = server.friends(json!({"variant": "battle"}));
    let (mut watcher, _) = white.watch();
    assert_eq!(watcher.next("presence")["white"], false);
    // A socket that is not read answers no ping, like one whose line was cut.
    let (mut silent, _) = white.socket();
    assert_eq!([(); 2].map(|()| watcher.next("presence")["white"] == true), [true, false]);
    silent.send(json!({"type": "ping"}));
    assert_eq!(watcher.next("presence")["white"], true);
}

#[test]
fn presence_follows_the_players_and_a_close_is_answered() {
    let server = Server::start();
    let [white, black] = server.friends(json!({"variant": "battle"}));
    let (mut socket, _) = white.socket();
    assert_has(&socket.next("presence"), json!({"white": true, "black": false}));
    let (mut other, _) = black.socket();
    assert_has(&socket.next("presence"), json!({"white": true, "black": true}));
    other.0.close(None).unwrap();
    assert_eq!(other.closing_code(), None);
    assert_has(&socket.next("presence"), json!({"white": true, "black": false}));
}
