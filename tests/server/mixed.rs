//! Rulesets that mix the games, through every route.

use crate::support::*;

fn vectors() -> Value {
    let all: Value =
        serde_json::from_str(include_str!("../../crates/rules/tests/conformance/mechanics.json")).unwrap();
    all["rulesets"].clone()
}

fn rules_page(server: &Server, ruleset: &str) -> String {
    let query: String = ruleset.bytes().map(|byte| format!("%{byte:02x}")).collect();
    let page = server.get(&format!("/rules?ruleset={query}")).send();
    assert_eq!(page.status, 200, "{ruleset}");
    page.body
}

fn legal(server: &Server, ruleset: &str, fen: &str, uci: &str) -> Value {
    let answer = server.post("/api/position", json!({"ruleset": ruleset, "fen": fen})).ok();
    answer["position"]["moves"].as_array().unwrap().iter().find(|mv| mv["uci"] == uci).unwrap().clone()
}

#[test]
fn every_vector_is_read_and_has_a_rules_page() {
    let server = Server::start();
    for (name, ruleset) in vectors().as_object().unwrap() {
        let read = server.post("/api/rulesets/read", json!({"text": ruleset})).ok();
        assert!(
            read["warnings"].is_array()
                && !text(&read["ruleset"]["black_pieces"]["king"]["moves"]).is_empty()
        );
        if !name.starts_with("moves-") {
            assert!(rules_page(&server, &text(ruleset)).contains("Writing moves"), "{name}");
        }
    }
}

#[test]
fn mixed_rulesets_pass_through_every_route() {
    let (server, vectors) = (Server::start(), vectors());
    for name in ["chess", "skirmish", "four-ranks", "random-1", "random-2", "random-3", "random-7"] {
        let ask = |route: &str, mut body: Value| {
            body["ruleset"] = vectors[name].clone();
            server.post(&format!("/api/{route}"), body)
        };
        let seat = server
            .create(json!({"ruleset": vectors[name], "opponent": "engine", "level": 1, "color": "black"}));
        let game = seat.game_when(|game| game["ply"] == 1);
        let moves = &game["moves"];
        assert_eq!(ask("position", json!({"moves": moves})).ok()["position"], game["position"], "{name}");
        assert_eq!(server.get(&format!("/game/{}", seat.id)).send().status, 200);
        assert_eq!(server.get(&format!("/api/games?ids={}", seat.id)).ok()["games"][0]["fen"], game["fen"]);

        let study = server.post("/api/pgn/read", json!({"pgn": seat.get("/pgn").send().body})).ok();
        assert_eq!((&study["nodes"][0]["uci"], &study["ruleset"]), (&moves[0], &game["ruleset"]));
        let written = ask("pgn/write", json!({"nodes": [{"parent": null, "uci": moves[0]}]})).send().body;
        assert!(written.contains(&format!("1. {}", text(&game["history"][0]["san"]))), "{written}");

        assert!(
            ask("analysis", json!({"movetime_ms": 20})).lines()[0]["lines"][0]["moves"][0]["uci"].is_string()
        );
        assert_eq!(ask("review", json!({"moves": moves, "nodes": 200})).lines()[0]["ply"], 0);
        assert!(ask("defence", json!({"win_in": 0})).ok()["defence"].is_object());
        assert_eq!(
            ask("balance", json!({"games": 1, "nodes": 5})).lines().pop().unwrap()["report"]["games"],
            1
        );

        let board = format!(r#"viewBox="0 0 {}00 {}00""#, game["ruleset"]["files"], game["ruleset"]["ranks"]);
        assert!(seat.get("/diagram.svg").send().body.contains(&board));
        assert!(seat.get("/diagram.png?size=65").file("image/png").starts_with(b"\x89PNG"));
        assert_eq!(frames(&seat.get("/diagram.gif?size=65").file("image/gif")), 2);
    }
}

#[test]
fn a_move_tells_of_shots_armour_flanking_en_passant_and_check() {
    let server = Server::start();
    let archers = "base = 'chess'\nrules.rear = 2\npieces.rook = { style = 'shoot', attack = 3 }\n\
                   black.pieces.pawn = { hp = 9, armour = 1 }";

    let shot = legal(&server, archers, "R7/7k/8/p7/8/8/8/4K3", "a8a8xa5");
    assert_has(&shot, json!({"from": "a8", "to": "a8", "target": "a5"}));
    assert_has(&shot["effects"][0], json!({"amount": 4, "armour": 1, "bonus": 2, "angle": "rear"}));

    let passing = legal(&server, "base = 'chess'", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6");
    assert_has(&passing, json!({"en_passant": true, "target": "d5"}));
    let checked =
        server.post("/api/position", json!({"variant": "chess", "moves": ["e4", "f5", "Qh5+"]})).ok();
    assert_eq!(checked["position"]["check"], true);
}

#[test]
fn a_designers_labels_are_shown_as_text() {
    let server = Server::start();
    let ruleset = |link: &str| {
        format!(
            "base = 'battle'\ntitle = '<b>Mine'\nauthor = '<i>Ada'\nlink = '{link}'\npieces.knight.title = '<u>Rider'"
        )
    };
    let page = rules_page(&server, &ruleset("javascript:alert(1)"));
    for shown in ["<h1>&lt;b&gt;Mine</h1>", "By &lt;i&gt;Ada.", "Based on BattleChess", "&lt;u&gt;Rider"] {
        assert!(page.contains(shown), "{shown}");
    }
    for hidden in ["<i>", "<u>", "href=\"javascript", "alphablu3"] {
        assert!(!page.contains(hidden), "{hidden}");
    }
    assert!(rules_page(&server, &ruleset("https://example.org/")).contains("href=\"https://example.org/\""));

    let seat = server.create(json!({"ruleset": ruleset(""), "opponent": "local"}));
    assert!(text(&seat.play_all(&["Nf3"])["history"][0]["text"]).contains("<u>Rider"));
    assert!(
        server.get(&format!("/game/{}", seat.id)).send().body.contains("<title>&lt;b&gt;Mine at one screen")
    );
    assert!(seat.get("/diagram.svg").send().body.contains("<title>&lt;b&gt;Mine after"));
}

#[test]
fn a_stored_game_named_like_chess_or_a_preset_keeps_its_rules() {
    let mut server = Server::start();
    let create = |name| {
        let ruleset = format!("name = '{name}'\nbase = 'battle'\npieces.pawn.hp = 9");
        server.create(json!({"ruleset": ruleset, "opponent": "local"}))
    };
    let seats = ["chess", "duel"].map(create);
    server.kill();
    server.revive();
    for seat in seats {
        let expected =
            json!({"variant": "battle", "builtin": false, "preset": null, "pieces": {"pawn": {"hp": 9}}});
        assert_has(&seat.at(&server).game()["ruleset"], expected);
    }
}

#[test]
fn chess_has_no_course_and_says_so() {
    let server = Server::start();
    assert!(server.get("/learn?variant=chess").send().body.contains("Only these two games have lessons"));
    let lesson = server.post("/api/lesson", json!({"variant": "chess", "lesson": "move"}));
    assert!(lesson.refused(404, "not-found").contains("lessons only for"));
}

#[test]
fn a_position_with_thousands_of_moves_is_listed_whole() {
    let ruleset = "base = 'chess'\nstart = 'qqqqkqqq/q1q1q1q1/8/1q1q1q1q/Q1Q1Q1Q1/8/1Q1Q1Q1Q/QQQQKQQQ'\n\
                   pieces.queen = { moves = 'QNCZDHAG', style = 'strike', reach = 'both', heal = 2, hp = 200 }\n\
                   pieces.king.hp = 250\nrules.friendly_fire = true";
    let game = Server::start().create(json!({"ruleset": ruleset, "opponent": "local"})).game();
    let moves = game["position"]["moves"].as_array().unwrap();
    let spellings: std::collections::HashSet<String> = moves.iter().map(|mv| text(&mv["san"])).collect();
    assert!(moves.len() > 1500 && spellings.len() == moves.len());
}
