//! The input is the body of `POST /api/games` and then socket messages, a line each. A leading space sends one
//! from the guest. Every answer is JSON, and the game that it shows is one that the rules can replay.

#![no_main]

use hpchess_rules::{Game, Ruleset};
use hpchess_server::fuzzing::Sitting;
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut lines = bytes.split(|&byte| byte == b'\n');
    let Some(mut sitting) = lines.next().and_then(Sitting::open) else { return };
    for line in lines.take(16) {
        let answer: Value = serde_json::from_str(&sitting.hear(line.starts_with(b" "), line)).unwrap();
        if answer["type"] == "error" {
            assert!(answer["error"].as_str().is_some_and(|message| !message.is_empty()), "{answer}");
        }
    }
    let view: Value = serde_json::from_str(&sitting.show()).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let ruleset: Ruleset = text(&view["ruleset"]["toml"]).parse().unwrap();
    let mut game = Game::from_fen(ruleset, &text(&view["start_fen"])).unwrap();
    for mv in view["moves"].as_array().unwrap() {
        game.play(game.position().parse_uci(&text(mv)).unwrap()).unwrap();
    }
    assert_eq!(game.position().to_string(), text(&view["fen"]));
    assert!(game.outcome().is_none_or(|outcome| view["reason"] == outcome.reason.name()));
});
