//! Listed games, which anyone may join.

use std::{sync::Barrier, thread};

use crate::support::*;

fn listed(clock: Value) -> Value {
    json!({"variant": "battle", "opponent": "friend", "listed": true, "clock": clock, "name": "Ann"})
}

fn ids(server: &Server, list: &str) -> Vec<String> {
    server.get("/api/challenges").ok()[list].as_array().unwrap().iter().map(|it| text(&it["id"])).collect()
}

fn join(server: &Server, maker: &Seat, body: Value) -> Request {
    server.post(&maker.path("/join"), body)
}

#[test]
fn anyone_takes_a_challenge_and_it_becomes_a_game_to_watch() {
    let server = Server::start();
    let maker = server.create(listed(json!({"days_per_move": 3})));
    let private = server.create(json!({"variant": "battle", "opponent": "friend"}));
    server.under_way(Value::Null);
    let list = server.get("/api/challenges").ok();
    let expected = json!({"id": maker.id, "name": "Ann", "color": "black", "variant": "battle", "clock": {"days_per_move": 3}});
    assert_has(&list["challenges"][0], expected);
    assert_eq!((list["challenges"].as_array().unwrap().len(), &list["games"]), (1, &json!([])));
    join(&server, &private, json!({})).refused(403, "forbidden");

    let asked = json!({"name": "Bo", "nonce": "n".repeat(32)});
    let taker = join(&server, &maker, asked.clone()).ok();
    assert_eq!(join(&server, &maker, asked).ok(), taker);
    assert_eq!((ids(&server, "challenges"), ids(&server, "games")), (vec![], vec![maker.id.clone()]));

    maker.act("resign").ok();
    maker.offer("rematch").ok();
    Seat::from_json(&server, &taker).accept("rematch").ok();
    assert_eq!(ids(&server, "games"), [""; 0]);
}

#[test]
fn of_those_who_race_one_gets_the_seat() {
    let server = Server::start();
    for _ in 0..10 {
        let (maker, start) = (server.create(listed(Value::Null)), Barrier::new(6));
        let race = |name: usize| {
            start.wait();
            (join(&server, &maker, json!({"name": name.to_string()})).send().status, name.to_string())
        };
        let mut results = thread::scope(|scope| {
            [0, 1, 2, 3, 4, 5].map(|name| scope.spawn(move || race(name))).map(|it| it.join().unwrap())
        });
        results.sort();
        assert_eq!(results.each_ref().map(|result| result.0), [200, 409, 409, 409, 409, 409]);
        assert_eq!(maker.game()["players"]["black"]["name"], results[0].1);
    }
}

#[test]
fn a_live_challenge_goes_with_its_maker() {
    let mut server = Server::with_clock();
    let [maker, silent] = [(); 2].map(|()| server.create(listed(json!({"initial_ms": 300_000}))));
    let socket = maker.socket();
    server.skip(600);
    eventually(|| (ids(&server, "challenges") == [maker.id.clone()]).then_some(()));
    assert_eq!(server.summary(&silent.id)["outcome"]["reason"], "abandoned");

    drop(socket);
    eventually(|| ids(&server, "challenges").is_empty().then_some(()));
    assert!(join(&server, &maker, json!({})).refused(409, "refused").contains("has left"));
    let socket = maker.socket();
    assert_eq!(ids(&server, "challenges").len(), 1);

    drop(socket);
    eventually(|| ids(&server, "challenges").is_empty().then_some(()));
    server.skip(60);
    eventually(|| (server.summary(&maker.id)["outcome"]["reason"] == "abandoned").then_some(()));
}

#[test]
fn other_challenges_outlast_a_restart_and_lapse_in_two_weeks() {
    let mut server = Server::with_clock();
    let [first, second, cancelled] =
        [Value::Null, json!({"days_per_move": 1}), Value::Null].map(|it| server.create(listed(it)));
    drop(first.socket());
    cancelled.act("abort").ok();
    server.kill();
    server.revive();
    server.skip(13 * DAY_S);
    assert_eq!(ids(&server, "challenges").len(), 2);
    join(&server, &second, json!({})).ok();
    server.skip(2 * DAY_S);
    eventually(|| ids(&server, "challenges").is_empty().then_some(()));
    assert_eq!(server.summary(&first.id)["outcome"]["reason"], "abandoned");
    assert_eq!(second.at(&server).game()["reason"], Value::Null);
}

#[test]
fn the_list_has_limits() {
    let server = Server::behind_proxy();
    let post = |client: usize| {
        server.post("/api/games", listed(Value::Null)).header("x-forwarded-for", format!("192.0.2.{client}"))
    };
    let own: Vec<_> = (0..20).map(|_| Seat::from_json(&server, &post(0).ok())).collect();
    post(0).refused(429, "rate-limited");
    own[0].act("abort").ok();
    post(0).ok();
    (20..200).for_each(|number| drop(post(number / 20).ok()));
    post(99).refused(503, "busy");
    assert_eq!(ids(&server, "challenges").len(), 200);

    let against_the_engine = json!({"variant": "battle", "opponent": "engine", "listed": true});
    assert!(server.post("/api/games", against_the_engine).refused(400, "bad-request").starts_with("listed"));
}

#[test]
fn a_host_can_turn_the_list_off() {
    let mut earlier = Server::start();
    let created = earlier.post("/api/games", listed(Value::Null)).ok();
    assert!(earlier.get("/").send().body.contains("Open challenges"));
    earlier.kill();
    let folder = std::mem::replace(&mut earlier.folder, tempfile::tempdir().unwrap());
    let server = Server::inside(folder, &["--no-challenges"]);
    let maker = Seat::from_json(&server, &created);

    server.get("/api/challenges").refused(403, "forbidden");
    server.post("/api/games", listed(Value::Null)).refused(403, "forbidden");
    join(&server, &maker, json!({})).refused(403, "forbidden");
    assert!(!server.get("/").send().body.contains("challenges"));
    join(&server, &maker, json!({"invite": created["invite"]})).ok();
}
