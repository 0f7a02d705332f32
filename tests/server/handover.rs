//! The link that moves a browser's seats.

use crate::support::*;

fn seat_of(seat: &Seat) -> Value {
    json!({"id": seat.id, "token": seat.token, "colors": ["white"]})
}

#[test]
fn the_key_gives_the_seats_for_thirty_days_and_nothing_stored_does() {
    let mut server = Server::with_clock();
    let held = [(); 3].map(|()| server.local_game("battle"));
    let seats = json!({"seats": held.each_ref().map(seat_of)});
    let given = server.post("/api/handover", &seats).ok();
    let key = text(&given["key"]);
    assert_eq!(given["link"]["url"], format!("http://{}/#seats={key}", server.address));

    server.kill();
    let database = rusqlite::Connection::open(server.database()).unwrap();
    let sql = "SELECT group_concat(seats || lower(hex(key_hash))) FROM handovers";
    let stored = || database.query_row(sql, [], |row| row.get::<_, String>(0)).unwrap();
    assert!(stored().contains(&held[0].id) && !stored().contains(&key));
    assert!(held.iter().all(|seat| !stored().contains(&seat.token)));

    server.revive();
    server.skip(29 * DAY_S);
    assert_eq!(server.get("/api/handover").token(&key).ok(), seats);
    server.get("/api/handover").token(&key[1..]).refused(404, "not-found");
    server.get("/api/handover").refused(404, "not-found");
    server.skip(DAY_S);
    server.get("/api/handover").token(&key).refused(404, "not-found");
    server.post("/api/handover", json!({"seats": []})).ok();
    assert!(!stored().contains(&held[0].id));
}

#[test]
fn it_stores_only_seats_and_only_so_many() {
    let server = Server::behind_proxy();
    let seat = seat_of(&server.local_game("battle"));
    let give = |seats: Vec<&Value>| server.post("/api/handover", json!({"seats": seats}));
    give(vec![&seat; 5000]).ok();
    give(vec![&seat; 5001]).refused(413, "too-large");
    for (field, value) in [("id", json!("../x")), ("token", json!("secret")), ("colors", json!(["red"]))] {
        let mut bad = seat.clone();
        bad[field] = value;
        assert!(give(vec![&seat, &bad]).refused(400, "bad-request").contains("seats[1]"));
    }
    assert!(give(vec![]).over_and_over().take(40).any(|status| status == 429));
}
