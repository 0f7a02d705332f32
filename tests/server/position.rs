use crate::support::*;

fn legal<'a>(answer: &'a Value, uci: &str) -> Option<&'a Value> {
    answer["position"]["moves"].as_array().unwrap().iter().find(|mv| mv["uci"] == uci)
}

#[test]
fn every_legal_move_comes_with_its_san_and_effects() {
    let server = Server::start();
    let question = json!({"ruleset": "base = 'battle'\npieces.pawn.attack = 2", "moves": ["e4", "d7d5"]});
    let answer = server.post("/api/position", &question).ok();
    let effects = json!([
        {"type": "damaged", "piece": "p", "square": "d5", "amount": 2, "hp": 3, "cause": "attack"},
        {"type": "damaged", "piece": "P", "square": "e4", "amount": 2, "hp": 3, "cause": "retaliation"},
    ]);
    assert_has(legal(&answer, "e4d5").unwrap(), json!({"san": "exd5", "kind": "attack", "effects": effects}));
    assert_has(&answer["history"][0], json!({"uci": "d7d5"}));

    let seat = server.create(json!({"ruleset": answer["ruleset"]["toml"], "opponent": "local"}));
    assert_eq!(seat.play_all(&["e4", "d5"])["position"], answer["position"]);
}

#[test]
fn the_turn_can_be_swapped_and_nothing_is_stored() {
    let server = Server::start();
    let answer = server.post("/api/position", json!({"variant": "hitpoint", "swap_turn": true})).ok();
    assert!(legal(&answer, "e7e5").is_some() && legal(&answer, "e2e4").is_none());
    assert_has(&server.get("/healthz").ok(), json!({"status": "ok", "games_in_memory": 0}));
}

#[test]
fn a_bad_move_is_named_by_its_place() {
    let server = Server::start();
    let request = server.post("/api/position", json!({"variant": "battle", "moves": ["e4", "e4"]}));
    assert!(request.refused(422, "illegal-move").starts_with("moves[1]: "));
}

#[test]
fn the_built_in_rulesets_are_listed() {
    let list = Server::start().get("/api/rulesets").ok();
    assert_has(
        &list["rulesets"][0],
        json!({"name": "hitpoint", "pieces": {"queen": {"name": "healer", "hp": 30}}}),
    );
    assert_has(&list["rulesets"][1], json!({"name": "battle", "agreed_draw": false}));
}
