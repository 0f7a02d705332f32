use crate::support::*;

/// White's and Black's seats, after a move each.
fn under_way(server: &Server, variant: &str) -> [Seat; 2] {
    let [white, black] = server.friends(json!({"variant": variant, "name": "Host"}));
    white.play(0, "e4").ok();
    black.play(1, "e5").ok();
    [white, black]
}

fn against_engine(server: &Server, variant: &str) -> Seat {
    server.create(json!({"variant": variant, "opponent": "engine", "level": 1}))
}

#[test]
fn resigning_loses_in_every_kind_of_game() {
    let server = Server::start();
    let [white, black] = under_way(&server, "battle");
    let local = server.local_game("battle");
    local.play(0, "e4").ok();
    for (seat, result) in [(black, "1-0"), (local, "1-0"), (against_engine(&server, "hitpoint"), "0-1")] {
        assert_has(&seat.act("resign").ok(), json!({"result": result, "reason": "resignation"}));
    }
    white.act("resign").refused(409, "game-over");
    white.offer("takeback").refused(409, "game-over");
}

#[test]
fn a_game_can_be_aborted_only_before_both_have_moved() {
    let server = Server::start();
    let [white, black] = server.friends(json!({"variant": "battle"}));
    white.play(0, "e4").ok();
    for seat in [black, server.local_game("battle"), against_engine(&server, "battle")] {
        assert_has(
            &seat.act("abort").ok(),
            json!({"result": "*", "reason": "abandoned", "can_abort": false}),
        );
    }
    under_way(&server, "battle")[0].act("abort").refused(409, "refused");
}

#[test]
fn a_draw_between_friends_needs_consent() {
    let server = Server::start();
    let [white, black] = under_way(&server, "hitpoint");
    let standing = json!({"offer": {"offer": "draw", "by": "white"}, "result": "*"});
    black.accept("draw").refused(409, "refused");
    white.offer("draw").ok();
    assert_has(&white.offer("draw").ok(), standing.clone());
    white.accept("draw").refused(409, "refused");
    black.accept("abandon").refused(409, "refused");
    assert_has(&black.decline("draw").ok(), json!({"offer": null}));

    white.offer("draw").ok();
    assert_has(&white.play(2, "d4").ok(), standing);
    assert_has(&black.play(3, "d5").ok(), json!({"offer": null}));

    black.offer("draw").ok();
    assert_has(
        &white.accept("draw").ok(),
        json!({"result": "1/2-1/2", "reason": "agreement", "offer": null}),
    );
}

#[test]
fn battlechess_has_no_agreed_draw_but_can_be_abandoned() {
    let server = Server::start();
    let [white, black] = under_way(&server, "battle");
    assert_has(&white.offer("abandon").ok(), json!({"reason": null}));
    for seat in [black, server.local_game("battle"), against_engine(&server, "battle")] {
        assert!(seat.offer("draw").refused(409, "refused").contains("no draw by agreement"));
        assert_has(&seat.offer("abandon").ok(), json!({"result": "*", "reason": "abandoned"}));
    }
}

#[test]
fn one_screen_draws_at_once_and_the_engine_plays_on_early() {
    let server = Server::start();
    assert_has(&server.local_game("hitpoint").offer("draw").ok(), json!({"reason": "agreement"}));
    assert!(against_engine(&server, "hitpoint").offer("draw").refused(409, "refused").contains("declines"));
}

#[test]
fn a_takeback_between_friends_undoes_the_askers_last_move() {
    let server = Server::start();
    let [white, black] = under_way(&server, "battle");
    assert_has(&black.offer("takeback").ok(), json!({"ply": 2}));
    assert_has(&white.accept("takeback").ok(), json!({"moves": ["e2e4"], "revision": 1}));
    black.offer("takeback").refused(409, "refused");

    white.offer("takeback").ok();
    assert_has(&black.play(1, "d5").ok(), json!({"offer": null}));
    black.accept("takeback").refused(409, "refused");

    white.offer("takeback").ok();
    assert_has(&black.accept("takeback").ok(), json!({"moves": [], "revision": 2}));
}

#[test]
fn a_takeback_stops_the_engine_and_it_thinks_afresh() {
    let server = Server::start();
    let seat = server.create(json!({"variant": "battle", "opponent": "engine", "level": 10}));
    seat.play(0, "e4").ok();
    assert_has(&seat.offer("takeback").ok(), json!({"moves": [], "revision": 1}));
    eventually(|| (server.get("/healthz").ok()["searches"] == 0).then_some(()));
    assert_eq!(seat.game()["ply"], 0);

    seat.play(0, "d4").ok();
    seat.game_when(|game| game["ply"] == 2);
    assert_has(&seat.offer("takeback").ok(), json!({"moves": [], "revision": 2}));
}

#[test]
fn a_rematch_swaps_the_colours_and_keeps_the_tokens() {
    let server = Server::start();
    let next = |seat: &Seat, game: &Value| Seat { id: text(&game["rematch"]), ..seat.clone() };
    let [white, black] = under_way(&server, "battle");
    white.offer("rematch").refused(409, "refused");
    white.act("resign").ok();
    assert_has(&white.offer("rematch").ok(), json!({"rematch": null}));
    let agreed = black.accept("rematch").ok();
    assert_eq!(white.offer("rematch").ok()["rematch"], agreed["rematch"]);
    let expected = json!({"ply": 0, "seats": ["black"], "players": {"black": {"name": "Host"}}});
    assert_has(&next(&white, &agreed).game(), expected);
    next(&black, &agreed).play(0, "e4").ok();

    for (seat, opening_plies) in [(server.local_game("battle"), 0), (against_engine(&server, "battle"), 1)] {
        seat.act("resign").ok();
        next(&seat, &seat.offer("rematch").ok()).game_when(|game| game["ply"] == opening_plies);
    }
}

#[test]
fn everyone_is_told_who_ended_an_offer_and_how() {
    let server = Server::start();
    let [white, black] = under_way(&server, "hitpoint");
    let (mut other_tab, game) = white.socket();
    assert_has(&game, json!({"last_offer": null, "next_offer_id": 1}));
    let endings = [
        (white.about(1, "withdraw", "draw"), "withdrawn", json!("white")),
        (white.decline("draw"), "withdrawn", json!("white")),
        (black.decline("draw"), "declined", json!("black")),
        (black.play(3, "d5"), "lapsed", json!("black")),
        (white.act("resign"), "game-over", Value::Null),
    ];
    for (id, (ending, end, by)) in (1..).zip(endings) {
        white.offer("draw").ok();
        assert_has(&other_tab.next("update"), json!({"offer": {"id": id, "plies": null}}));
        if end == "lapsed" {
            white.play(2, "d4").ok();
            assert_has(&other_tab.next("update"), json!({"offer": {"id": id}}));
        }
        ending.ok();
        let last = json!({"id": id, "offer": "draw", "by": "white", "end": end, "ended_by": by});
        assert_has(&other_tab.next("update"), json!({"offer": null, "last_offer": last}));
    }
}

#[test]
fn an_offer_with_an_id_replaces_none_and_one_without_says_that_it_did() {
    let server = Server::start();
    let [white, black] = under_way(&server, "hitpoint");
    white.about(1, "offer", "takeback").ok();
    assert!(white.about(2, "offer", "draw").refused(409, "refused").contains("withdraw it first"));
    for (id, offer) in [(1, "draw"), (2, "draw"), (1, "takeback")] {
        assert!(black.about(id, "offer", offer).refused(409, "refused").contains("answer it first"));
    }
    let replaced = json!({"id": 1, "end": "replaced", "ended_by": "white"});
    assert_has(&white.offer("draw").ok(), json!({"offer": {"id": 2}, "last_offer": replaced}));
    assert!(black.about(1, "accept", "takeback").refused(409, "stale").contains("replaced"));
    black.about(1, "accept", "draw").refused(409, "stale");
    assert_has(&black.game(), json!({"ply": 2, "reason": null}));
}

#[test]
fn a_late_command_never_touches_a_later_offer_even_after_a_restart() {
    let mut server = Server::start();
    let seats = under_way(&server, "hitpoint");
    seats[0].about(1, "offer", "draw").ok();
    seats[1].about(1, "decline", "draw").ok();
    server.kill();
    server.revive();
    let [white, black] = seats.map(|seat| seat.at(&server));
    assert_has(&white.about(1, "offer", "draw").ok(), json!({"offer": null, "next_offer_id": 2}));
    white.about(7, "offer", "draw").refused(409, "stale");

    let standing = black.about(2, "offer", "draw").ok();
    assert!(white.about(1, "withdraw", "draw").refused(409, "stale").contains("was declined"));
    white.about(1, "accept", "draw").refused(409, "stale");
    white.about(2, "withdraw", "draw").refused(409, "refused");
    black.about(2, "accept", "draw").refused(409, "refused");
    white.about(1, "offer", "draw").ok();
    assert_eq!(black.about(1, "decline", "draw").ok(), standing);
}

#[test]
fn every_command_that_names_its_situation_can_be_sent_twice() {
    let server = Server::start();
    let twice = |seat: &Seat, command: Value| {
        let [first, second] = [(); 2].map(|()| seat.post("/actions", command.clone()).ok());
        assert_eq!(first, second, "{command}");
        first
    };
    let about = |id: u32, action, offer| json!({"type": action, "offer": offer, "offer_id": id});
    let [white, black] = under_way(&server, "hitpoint");
    for (id, seat, answer) in [(1, &white, "withdraw"), (2, &black, "decline"), (3, &black, "accept")] {
        twice(&white, about(id, "offer", "takeback"));
        twice(seat, about(id, answer, "takeback"));
    }
    white.post("/actions", json!({"type": "resign", "ply": 2, "revision": 0})).refused(409, "stale");
    let resigned = twice(&white, json!({"type": "resign", "ply": 0, "revision": 1}));
    assert_has(&resigned, json!({"result": "0-1", "revision": 1}));
    black.post("/actions", json!({"type": "resign", "ply": 0})).refused(409, "game-over");

    // Two offers of one kind agree, whether or not they crossed on the way.
    for second_id in [1, 2] {
        let [white, black] = under_way(&server, "hitpoint");
        twice(&white, about(1, "offer", "draw"));
        assert_has(&twice(&black, about(second_id, "offer", "draw")), json!({"reason": "agreement"}));
    }
    let local = server.local_game("battle");
    local.play_all(&["e4", "e5"]);
    assert_has(&twice(&local, about(1, "offer", "takeback")), json!({"ply": 1}));
    assert_has(&twice(&local, json!({"type": "abort", "ply": 1})), json!({"reason": "abandoned"}));
}

#[test]
fn a_takeback_says_how_many_plies_it_undoes() {
    let server = Server::start();
    let [white, black] = under_way(&server, "battle");
    assert_has(&black.offer("takeback").ok(), json!({"offer": {"plies": 1}}));
    assert_has(&white.offer("takeback").ok(), json!({"offer": {"plies": 2}}));
    let last = json!({"plies": 2, "end": "accepted", "ended_by": "black"});
    assert_has(&black.accept("takeback").ok(), json!({"ply": 0, "last_offer": last}));
}

#[test]
fn the_list_of_games_leads_whoever_offered_a_rematch_to_their_seat() {
    let server = Server::start();
    let [white, black] = under_way(&server, "battle");
    let listed = || server.get(&format!("/api/games?ids={}", white.id)).ok()["games"][0].clone();
    white.act("resign").ok();
    white.offer("rematch").ok();
    assert_has(&listed(), json!({"offer": {"offer": "rematch", "by": "white"}, "rematch": null}));
    black.accept("rematch").ok();
    assert_has(&Seat { id: text(&listed()["rematch"]), ..white.clone() }.game(), json!({"seats": ["black"]}));
}

#[test]
fn the_engine_takes_a_draw_late_in_a_game_that_it_is_losing() {
    let server = Server::start();
    // Black has only a king, which can hurt nobody.
    let ruleset = "base = 'hitpoint'\nrules.fatigue = 0\npieces.king.attack = 0\npieces.pawn.attack = 0";
    let fen = "7k/8/8/8/8/8/PPPPPP2/RRRNNNBK";
    let game = server.create(json!({"ruleset": ruleset, "fen": fen, "opponent": "engine", "level": 2}));
    for ply in (0..42).step_by(2) {
        let now = game.game_when(|game| game["ply"] == ply);
        // Pawn steps never repeat a position.
        let is_pawn_step = |mv: &&serde_json::Value| text(&mv["san"]).len() == 2;
        let step = now["position"]["moves"].as_array().unwrap().iter().find(is_pawn_step).unwrap();
        game.play(ply, &text(&step["uci"])).ok();
    }
    game.game_when(|game| game["ply"] == 42);
    assert_has(&game.offer("draw").ok(), json!({"reason": "agreement"}));
}
