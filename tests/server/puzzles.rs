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

#[test]
fn each_puzzle_that_cannot_be_played_is_named_with_its_flaw() {
    let server = Server::start();
    let sound = json!({"fen": "6nk(8)/6nn/6N1/8/8/8/8/K6R b", "last_move": "h8@n", "solution": ["Nxh8", "h7g5", "g6h8"]});
    let cases = [
        ("fen", json!("9/8 b"), "its fen: "),
        ("last_move", json!("a1a2"), "its last_move: "),
        ("solution", json!(["g6h8", "h7h1", "g6h8"]), "move 2 of its solution: "),
        ("solution", json!(["g6h8", "h7g5", "a1a2"]), "its solution does not win the game"),
        ("solution", json!(["g6h8", "h7g5", "g6h8", "g5f3", "a1a2"]), "move 4 of its solution: "),
        ("solution", json!(["g6h8"]), "a solution has 3, 5 or 7 plies, not 1"),
    ];
    let mut puzzles = vec![sound; cases.len() + 1];
    for (puzzle, (field, value, _)) in puzzles.iter_mut().zip(&cases) {
        puzzle[field] = value.clone();
    }
    let check = |ruleset| server.post("/api/puzzles/check", json!({"ruleset": ruleset, "puzzles": puzzles}));

    let flaws = check("base = 'battle'").ok()["flaws"].clone();
    for (index, (_, _, start)) in cases.iter().enumerate() {
        assert!(flaws[index].as_str().is_some_and(|flaw| flaw.starts_with(start)), "{flaws}");
    }
    assert_eq!(flaws.as_array().unwrap()[cases.len()..], [json!(null)]);
    assert!(check("base = 'go'").refused(400, "bad-request").starts_with("ruleset: "));
}

#[test]
fn shipped_and_released_puzzle_files_have_no_flaw() {
    let server = Server::start();
    for file in [
        include_str!("../../crates/site/web/puzzles/hitpoint.json"),
        include_str!("../../crates/site/web/puzzles/battle.json"),
        include_str!("../fixtures/0.1/puzzles.json"),
    ] {
        let set: serde_json::Value = serde_json::from_str(file).unwrap();
        let none = vec![json!(null); set["puzzles"].as_array().unwrap().len()];
        assert_eq!(server.post("/api/puzzles/check", set).ok(), json!({"flaws": none}));
    }
}
