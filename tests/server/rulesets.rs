use crate::support::*;

const READ: &str = "/api/rulesets/read";

#[test]
fn a_file_with_no_name_is_named_from_the_file() {
    let server = Server::start();
    let text = "\u{feff}Base = 'BattleChess'\r\n\r\n[pieces]\r\nking = { hp = 20 }\r\n";
    for (file_name, name) in
        [("my design (2).toml", "my-design-2"), ("battle.toml", "battle-custom"), ("", "custom")]
    {
        let answer = server.post(READ, json!({"text": text, "file_name": file_name})).ok();
        assert_has(&answer["ruleset"], json!({"name": name, "pieces": {"king": {"hp": 20}}}));
    }
    let named =
        server.post(READ, json!({"text": "name = 'mine'\nbase = 'battle'", "file_name": "other.toml"}));
    assert_eq!(named.ok()["ruleset"]["name"], "mine");
}

#[test]
fn the_commented_file_reads_back_as_the_same_ruleset() {
    let server = Server::start();
    let first =
        server.post(READ, json!({"text": "{ name = 'tired', base = 'hitpoint', rules.fatigue = 2 }"})).ok();
    assert!(first["file"].as_str().unwrap().starts_with("# A ruleset for Hit-point Chess."));
    assert_eq!(server.post(READ, json!({"text": first["file"]})).ok(), first);
}

#[test]
fn a_refusal_is_the_readers_own_message() {
    let server = Server::start();
    let refusal = |text: &str| server.post(READ, json!({"text": text})).refused(400, "bad-request");
    assert_eq!(
        refusal("base = 'battle'\npieces.king.hp = 0"),
        "line 2: hp must be a whole number from 1 to 250, not 0"
    );
    assert_eq!(refusal(&"#".repeat(70_000)), "a ruleset may be at most 64 KB");
}

#[test]
fn the_keys_are_described_for_a_form() {
    let keys = Server::start().get("/api/rulesets/keys").ok();
    let key = |path: &str| keys["keys"].as_array().unwrap().iter().find(|key| key["path"] == path).unwrap();
    assert_eq!(
        *key("pieces.queen.hp"),
        json!({
            "path": "pieces.queen.hp", "table": "pieces", "role": "queen", "name": "hp", "label": "HP",
            "help": "Its full HP.", "type": "number", "min": 1, "max": 250, "can_be_off": false,
            "basic_in": ["hitpoint", "battle", "chess"], "defaults": {"hitpoint": 30, "battle": 10, "chess": 1},
        })
    );
    assert_eq!(key("rules.retaliation")["choices"], json!(["always", "in-reach", "never"]));
    assert_eq!(key("rules.quiet_moves")["defaults"], json!({"hitpoint": 50, "battle": null, "chess": 50}));
    assert_eq!(key("start")["type"], "position");
}
