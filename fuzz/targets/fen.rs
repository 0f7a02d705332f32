//! The input is a FEN. If it is accepted, it reads back, and can be played and searched.

#![no_main]

use hpchess_fuzz::{RULESETS, check_game, check_refusal};
use hpchess_rules::Game;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for ruleset in &*RULESETS {
        match Game::from_fen(ruleset.clone(), &String::from_utf8_lossy(bytes)) {
            Ok(game) => check_game(game),
            Err(error) => check_refusal(&error),
        }
    }
});
