use hpchess_rules::Preset;

use crate::support::{Server, assert_has, json};

#[test]
fn presets_follow_the_games_in_the_list_and_are_taken_by_name() {
    let server = Server::start();
    let list = server.get("/api/rulesets").ok();
    for (index, preset) in (3..).zip(Preset::ALL) {
        let (ruleset, name) = (preset.ruleset(), preset.name());
        let expected = json!({
            "name": name,
            "builtin": false,
            "toml": ruleset.to_inline_toml(),
            "preset": {"title": preset.title(), "description": preset.description()},
        });
        assert_has(&list["rulesets"][index], expected.clone());
        let game =
            server.post("/api/games", json!({"variant": name.to_uppercase(), "opponent": "local"})).ok();
        assert_has(&game, json!({"variant": ruleset.variant().name(), "ruleset": expected}));
        let page = server.get(&format!("/rules?variant={name}")).send().body;
        assert!(page.contains(&format!("<h1>{}</h1>", preset.title())));
    }
}

#[test]
fn a_namesake_is_never_taken_for_the_preset() {
    let server = Server::start();
    let namesake = "name = 'battle-tuned'\nbase = 'battle'\npieces.pawn.hp = 99";
    let answer = server.post("/api/position", json!({"ruleset": namesake})).ok();
    assert_has(
        &answer["ruleset"],
        json!({"name": "battle-tuned", "preset": null, "pieces": {"pawn": {"hp": 99}}}),
    );
    let both = server.post("/api/position", json!({"variant": "battle-tuned", "ruleset": namesake}));
    assert!(both.refused(400, "bad-request").contains("differs from that preset"));
}
