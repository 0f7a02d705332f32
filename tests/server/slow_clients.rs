//! Clients that stall or vanish. Those that take time to find out are in `tests/hosting/silence.spec.js`.

use crate::support::*;

#[test]
fn half_sent_uploads_fill_only_their_own_visitors_share() {
    let server = Server::behind_proxy();
    let upload = || server.post("/api/pgn/read", "{").header("content-length", 4 << 20);
    let uploads = [(); 8].map(|()| upload().header("x-forwarded-for", "192.0.2.1").open().unwrap());
    let large = padded(r#"{"variant": "battle"}"#, 100_000);
    let ask = |visitor| server.post("/api/position", &large).header("x-forwarded-for", visitor).send();

    let refusal = eventually(|| Some(ask("192.0.2.1")).filter(|reply| reply.status != 200));
    assert!(refusal.refusal(429, "rate-limited").contains("large transfers"));
    ask("192.0.2.2").json();
    server.local_game("battle").play(0, "e4").header("x-forwarded-for", "192.0.2.1").ok();
    drop(uploads);
    eventually(|| (ask("192.0.2.1").status == 200).then_some(()));
}

#[test]
fn a_client_that_hangs_up_leaves_a_move_whole_or_unplayed() {
    let server = Server::start();
    let seat = server.local_game("battle");
    let (mut watcher, _) = seat.watch();
    drop(seat.play(0, "d4").header("content-length", 100).open());
    for (ply, mv) in passes(20).into_iter().enumerate() {
        drop(seat.play(ply, mv).open());
        seat.play(ply, mv).ok();
        assert_has(&watcher.next("update"), json!({"ply": ply + 1}));
    }
    assert_eq!(seat.game()["moves"], json!(passes(20)));
}
