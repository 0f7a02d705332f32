//! Claims against a player who has vanished.

use crate::support::*;

fn live(server: &Server) -> [Seat; 2] {
    server.under_way(json!({"initial_ms": 3_600_000}))
}

fn claim(seat: &Seat, claim: &str) -> Request {
    seat.post("/actions", json!({"type": "claim", "claim": claim, "revision": 0}))
}

/// Waits until a socket's player is told that Black has gone.
fn hear_black_go(socket: &mut Socket) -> Value {
    eventually(|| Some(socket.next("presence")).filter(|news| news["absence"]["black_ms"].is_number()))
}

#[test]
fn a_live_game_can_be_claimed_a_minute_after_its_player_left() {
    let mut server = Server::with_clock();
    for (kind, result, reason) in [("win", "1-0", "forfeit"), ("abandon", "*", "abandoned")] {
        let [white, black] = live(&server);
        let ((mut stayer, _), leaver) = (white.socket(), black.socket());
        server.skip(600);
        assert!(claim(&white, kind).refused(409, "refused").contains("not away"));
        drop(leaver);
        assert!(hear_black_go(&mut stayer)["absence"]["black_ms"].as_u64().unwrap() <= 60_000);
        assert!(claim(&white, kind).refused(409, "refused").contains("long enough"));

        server.skip(60);
        assert_eq!(white.game()["absence"], json!({"white_ms": null, "black_ms": 0}));
        let ended = json!({"result": result, "reason": reason, "absence": null});
        assert_has(&claim(&white, kind).ok(), ended.clone());
        assert_has(&claim(&white, kind).ok(), ended);
    }
}

#[test]
fn a_return_cancels_the_countdown() {
    let mut server = Server::with_clock();
    let [white, black] = live(&server);
    let (mut stayer, _) = white.socket();
    drop(black.socket());
    hear_black_go(&mut stayer);
    server.skip(600);
    let _back = black.socket();
    assert_has(&stayer.next("presence"), json!({"black": true, "absence": null}));
    claim(&white, "win").refused(409, "refused");
}

#[test]
fn time_in_which_both_were_away_counts_against_neither() {
    let mut server = Server::with_clock();
    let [white, black] = live(&server);
    let (mut watcher, _) = white.watch();
    drop((white.socket(), black.socket()));
    eventually(|| Some(hear_black_go(&mut watcher)).filter(|news| news["white"] == false));
    server.skip(600);
    let _back = white.socket();
    claim(&white, "win").refused(409, "refused");
    server.skip(60);
    claim(&white, "win").ok();
}

#[test]
fn a_program_with_no_socket_is_missed_only_on_its_turn_and_when_it_asks_nothing() {
    let mut server = Server::with_clock();
    let [person, program] = live(&server);
    server.skip(600);
    claim(&person, "win").refused(409, "refused");
    person.play(2, "d4").ok();
    claim(&person, "win").refused(409, "refused");
    server.skip(600);
    program.game();
    claim(&person, "win").refused(409, "refused");
    server.skip(60);
    claim(&person, "win").ok();
}

#[test]
fn a_restart_gives_a_live_player_the_whole_minute() {
    let mut server = Server::with_clock();
    let [_, black] = live(&server);
    server.skip(600);
    black.offer("abandon").ok();
    server.kill();
    server.revive();
    claim(&black.at(&server), "win").refused(409, "refused");
}

#[test]
fn an_untimed_game_can_only_be_abandoned_after_a_week_of_the_absent_players_turn() {
    let mut server = Server::with_clock();
    let [white, black] = server.under_way(Value::Null);
    server.skip(30 * DAY_S);
    claim(&white, "abandon").refused(409, "refused");
    white.play(2, "d4").ok();
    server.skip(6 * DAY_S);
    black.game();
    // What waits to be stored, and the uptime, go to the disk with any change.
    server.local_game("battle");
    assert_eq!(white.game()["absence"], Value::Null);
    server.skip(3 * DAY_S);
    assert!(white.game()["absence"]["black_ms"].as_u64().unwrap() <= 4 * 86_400_000);
    server.local_game("battle");

    server.kill();
    server.skip_while_down(30 * DAY_S);
    server.revive();
    let white = white.at(&server);
    server.skip(4 * DAY_S - HOUR_S);
    claim(&white, "abandon").refused(409, "refused");
    server.skip(2 * HOUR_S);
    assert!(claim(&white, "win").refused(409, "refused").contains("no result"));
    assert_has(&claim(&white, "abandon").ok(), json!({"result": "*", "reason": "abandoned"}));
}

#[test]
fn other_games_cannot_be_claimed() {
    let mut server = Server::with_clock();
    let [_, on_days] = server.under_way(json!({"days_per_move": 14}));
    let [_, unbegun] = server.friends(json!({"variant": "battle"}));
    let local = server.local_game("battle");
    local.play_all(&["e4", "e5"]);
    let [_, untimed] = server.under_way(Value::Null);
    server.skip(10 * DAY_S);
    for seat in [on_days, unbegun, local] {
        claim(&seat, "abandon").refused(409, "refused");
        assert_eq!(seat.game()["absence"], Value::Null);
    }
    server
        .post(&untimed.path("/actions"), json!({"type": "claim", "claim": "abandon"}))
        .refused(401, "no-seat");
}
