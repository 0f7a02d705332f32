use crate::support::*;

#[test]
fn a_defence_is_given_only_where_one_holds() {
    let server = Server::start();
    let ask = |fen: &str, win_in: u32| {
        server.post("/api/defence", json!({"variant": "battle", "fen": fen, "win_in": win_in}))
    };

    // The knight's next blow kills, and the king's one way out is g7.
    assert_has(&ask("6nk(4)/7n/6N1/8/8/8/8/K7 b", 1).ok()["defence"], json!({"uci": "h8g7"}));
    assert_eq!(ask("6nk(4)/6nn/6N1/8/8/8/8/K7 b", 1).ok(), json!({"defence": null}));

    assert!(ask("k7/8/8/8/8/8/8/K7 b", 4).refused(400, "bad-request").starts_with("win_in: "));
    ask("8/8/8/8/8/8/8/K7 b", 1).refused(409, "game-over");
}
