//! Two commands at once. Either may come first, but the game must be what both were told.

use std::{sync::Barrier, thread, time::Duration};

use crate::support::*;

const ROUNDS: usize = 8;

/// Whether each succeeded. The only other answer is that the game has moved on.
fn at_once(requests: [Request; 2]) -> [bool; 2] {
    let barrier = &Barrier::new(2);
    let replies = thread::scope(|scope| {
        let send = |request: Request| {
            scope.spawn(move || {
                barrier.wait();
                request.send()
            })
        };
        requests.map(send).map(|thread| thread.join().unwrap())
    });
    replies.map(|reply| {
        assert!(matches!(reply.status, 200 | 409), "{}", reply.body);
        reply.status == 200
    })
}

/// Runs a race in fresh games after `e4 e5`. It gives what the game must then hold, before a kill and after.
fn race(run: impl Fn(&Seat, &Seat) -> Value) {
    let mut server = Server::start();
    let games = [(); ROUNDS].map(|()| {
        let [white, black] = server.friends(json!({"variant": "hitpoint"}));
        white.play(0, "e4").ok();
        black.play(1, "e5").ok();
        let (mut watcher, mut seen) = white.watch();
        let expected = run(&white, &black);
        let game = white.game();
        assert_has(&game, expected);
        while ["fen", "revision", "reason", "offer", "rematch"].iter().any(|key| seen[key] != game[key]) {
            seen = watcher.next("update");
        }
        (white, game)
    });
    server.kill();
    server.revive();
    for (seat, game) in games {
        assert_eq!(seat.at(&server).game(), game);
    }
}

#[test]
fn a_move_against_a_resignation() {
    race(|white, black| {
        let [moved, resigned] = at_once([white.play(2, "d4"), black.act("resign")]);
        assert!(resigned);
        json!({"result": "1-0", "reason": "resignation", "ply": 2 + u8::from(moved)})
    });
}

#[test]
fn two_resignations() {
    race(|white, black| {
        let [by_white, by_black] = at_once([white.act("resign"), black.act("resign")]);
        assert_ne!(by_white, by_black);
        json!({"result": if by_white { "0-1" } else { "1-0" }})
    });
}

#[test]
fn a_move_against_the_acceptance_of_a_draw() {
    race(|white, black| {
        white.offer("draw").ok();
        let [moved, accepted] = at_once([white.play(2, "d4"), black.accept("draw")]);
        assert!(accepted);
        json!({"reason": "agreement", "ply": 2 + u8::from(moved)})
    });
}

#[test]
fn a_withdrawal_against_an_acceptance() {
    race(|white, black| {
        white.offer("draw").ok();
        let [_, accepted] = at_once([white.decline("draw"), black.accept("draw")]);
        json!({"offer": null, "reason": accepted.then_some("agreement")})
    });
}

#[test]
fn a_move_against_a_takeback() {
    race(|white, black| {
        white.offer("takeback").ok();
        let [moved, taken_back] = at_once([white.play(2, "d4"), black.accept("takeback")]);
        assert_ne!(moved, taken_back);
        json!({"offer": null, "ply": if moved { 3 } else { 0 }})
    });
}

#[test]
fn crossed_offers_agree_a_draw_and_then_one_rematch() {
    race(|white, black| {
        for offer in ["draw", "rematch"] {
            assert_eq!(at_once([white.offer(offer), black.offer(offer)]), [true; 2]);
        }
        let rematch = text(&black.game()["rematch"]);
        Seat { id: rematch.clone(), ..black.clone() }.play(0, "e4").ok();
        json!({"reason": "agreement", "offer": null, "rematch": rematch})
    });
}

#[test]
fn two_tabs_on_one_seat_play_one_move() {
    race(|white, black| {
        let [first, second] = at_once([white.play(2, "d4"), white.play(2, "c4")]);
        assert_ne!(first, second);
        assert_eq!(at_once([black.play(3, "a6"), black.play(3, "a6")]), [true; 2]);
        json!({"moves": ["e2e4", "e7e5", if first { "d2d4" } else { "c2c4" }, "a7a6"]})
    });
}

#[test]
fn a_seat_is_present_until_its_last_tab_closes() {
    let server = Server::start();
    let [white, black] = server.friends(json!({"variant": "battle"}));
    let [mut first, mut second] = [white.socket().0, white.socket().0];
    first.send(json!({"type": "move", "ply": 0, "move": "e4"}));
    assert_eq!(second.next("update")["ply"], 1);
    drop(first);
    eventually(|| (server.get("/healthz").ok()["sockets"] == 1).then_some(()));
    let (mut opponent, _) = black.socket();
    assert_eq!(opponent.next("presence")["white"], true);
    drop(second);
    assert_eq!(opponent.next("presence")["white"], false);
}

#[test]
fn one_of_two_guests_gets_the_seat() {
    let server = Server::start();
    for _ in 0..ROUNDS {
        let created = server.post("/api/games", json!({"variant": "battle", "opponent": "friend"})).ok();
        let host = Seat::from_json(&server, &created);
        let join =
            |name| server.post(&host.path("/join"), json!({"invite": created["invite"], "name": name}));
        let [ada, bob] = at_once(["Ada", "Bob"].map(join));
        assert_ne!(ada, bob);
        assert_eq!(host.game()["players"]["black"]["name"], if ada { "Ada" } else { "Bob" });
    }
}

#[test]
fn a_move_against_the_flag() {
    let server = &Server::start();
    thread::scope(|scope| {
        for thinking_ms in (980..=1004).step_by(2) {
            scope.spawn(move || {
                let seat = server
                    .create(json!({"variant": "battle", "opponent": "local", "clock": {"initial_ms": 1000}}));
                seat.play_all(&["e4", "e5"]);
                thread::sleep(Duration::from_millis(thinking_ms));
                let reply = seat.play(2, "d4").send();
                let expected = if reply.status == 200 {
                    json!({"ply": 3, "result": "1-0", "clock": {"black_ms": 0}})
                } else {
                    reply.refusal(409, "game-over");
                    json!({"ply": 2, "result": "0-1", "clock": {"white_ms": 0}})
                };
                assert_has(&seat.game_when(|game| game["reason"] == "time"), expected);
            });
        }
    });
}
