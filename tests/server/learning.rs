use crate::support::*;

#[track_caller]
fn assert_page(server: &Server, path: &str, status: u16, phrases: &[&str]) -> String {
    let reply = server.get(path).send();
    assert_eq!(reply.status, status, "{path}");
    for phrase in phrases {
        assert!(reply.body.contains(phrase), "{path} lacks {phrase}");
    }
    reply.body
}

#[test]
fn the_rules_are_served_as_text_with_their_credits() {
    let server = Server::start();
    assert_page(
        &server,
        "/rules",
        200,
        &["A. Black", "The inventor's rules", "Our rulings", "hits the black pawn"],
    );
    assert_page(&server, "/rules?variant=battle", 200, &["alphablu3", "values are ours", "Our rulings"]);
    let source =
        r#"href="https://dmtdesignfactory.blogspot.com/2012/03/draft-design-2-territorial-acquisition.html""#;
    for path in ["/", "/rules?variant=battle"] {
        assert_page(&server, path, 200, &[source]);
    }
}

#[test]
fn a_rulesets_page_says_only_what_is_true_of_it() {
    let server = Server::start();
    let path = "/rules?ruleset=base='battle'%0Arules.retaliation='never'%0Arules.stand_moves=1%0Apieces.rook.attack=6";
    let page =
        assert_page(&server, path, 200, &["never strikes back", "lasts 1 move for", "for 6 (1 HP left)"]);
    assert!(!page.contains("strikes back for") && !page.contains("Retaliation"));

    let path = "/rules?ruleset=base='hitpoint'%0Arules.fatigue=0%0Apieces.king.attack=0";
    let page = assert_page(&server, path, 200, &["A move with no hit is free"]);
    assert!(!page.contains("can kill the"));
}

#[test]
fn a_bad_link_gets_the_readers_message_as_text() {
    let server = Server::start();
    assert_page(&server, "/rules?ruleset=base='battle'%0Arules.hael=3", 400, &["did you mean heal?"]);
    assert!(!assert_page(&server, "/rules?variant=%3Cu%3E", 400, &["&lt;u&gt;"]).contains("<u>"));
    assert_page(&server, "/learn?variant=go", 400, &["no such course"]);
    assert_page(&server, "/learn?variant=battle&lesson=healer", 404, &["no such lesson"]);
    assert_page(&server, "/learn?ruleset=base='battle'%0Apieces.king.hp=1", 200, &["Learn BattleChess"]);
}

#[test]
fn a_king_left_in_danger_is_shown_to_fall() {
    let server = Server::start();
    let ask = |lesson, mv| {
        server.post("/api/lesson", json!({"variant": "battle", "lesson": lesson, "moves": [mv]}))
    };
    let answer = ask("danger", "Kf6").ok();
    assert!(text(&answer["mistake"]).contains("rook on f8 kills the white king"));
    assert_has(&answer["history"][1], json!({"uci": "f8f6"}));
    ask("danger", "Ke8").refused(422, "illegal-move");
    ask("castling", "O-O").refused(404, "not-found");
}
