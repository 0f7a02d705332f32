//! The input is a piece's moves. What is accepted has one spelling, which means the same, and can be played.

#![no_main]

use hpchess_fuzz::{check_game, check_refusal};
use hpchess_rules::{Color, Game, Key, Role, Ruleset, Variant};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let role = Role::ALL[text.len() % 6];
    let with_moves = |text: &str| Ruleset::builder(Variant::Chess).set(Key::moves(role), text).build();
    match with_moves(text) {
        Ok(ruleset) => {
            assert_eq!(
                with_moves(&ruleset.numbers().kind(Color::Black, role).betza()).as_ref(),
                Ok(&ruleset)
            );
            check_game(Game::new(ruleset));
        }
        Err(error) => check_refusal(&error),
    }
});
