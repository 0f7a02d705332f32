//! A player who answers the engine at once.

use std::time::{Duration, Instant};

use crate::support::{Server, json, text};

/// Plays game after game until `is_enough`, and gives the time that each of the engine's answers took.
pub fn spar(
    server: &Server,
    level: u8,
    initial_ms: Option<u64>,
    is_enough: impl Fn(&[Duration]) -> bool,
) -> Vec<Duration> {
    let clock = initial_ms.map(|initial_ms| json!({"initial_ms": initial_ms}));
    let mut answers = Vec::new();
    while !is_enough(&answers) {
        let seat = server
            .create(json!({"variant": "hitpoint", "opponent": "engine", "level": level, "clock": clock}));
        let (mut socket, mut game) = seat.socket();
        while game["reason"].is_null() && !is_enough(&answers) {
            let (mv, sent) = (text(&game["position"]["moves"][0]["uci"]), Instant::now());
            let _ = seat.post("/moves", json!({"ply": game["ply"], "move": mv})).send();
            game = socket.next("update");
            while game["reason"].is_null() && game["position"]["turn"] == "black" {
                game = socket.next("update");
            }
            answers.extend((game["position"]["turn"] == "white").then(|| sent.elapsed()));
        }
        assert!(game["reason"] != "time" || game["result"] == "0-1", "the engine lost on time");
        let _ = seat.act("resign").send();
    }
    answers
}
