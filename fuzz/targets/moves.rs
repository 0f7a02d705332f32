//! The input is a FEN, or else the start is used, and then a move on each line. One that is accepted is among
//! the legal moves, and reads back.

#![no_main]

use hpchess_fuzz::{RULESETS, check_move, check_position, check_refusal};
use hpchess_rules::Position;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let (fen, moves) = text.split_once('\n').unwrap_or(("", &text));
    for ruleset in &*RULESETS {
        let mut position = Position::from_fen(fen, ruleset).unwrap_or(*ruleset.start());
        for text in moves.lines().take(16) {
            match position.parse_uci(text) {
                Ok(mv) => assert!(mv.to_string().eq_ignore_ascii_case(text)),
                Err(error) => check_refusal(&error),
            }
            match position.parse_move(text) {
                Ok(mv) => {
                    assert!(position.legal_moves().contains(&mv));
                    check_move(&position, mv);
                    position.play(mv).unwrap();
                    check_position(&position, ruleset);
                }
                Err(error) => check_refusal(&error),
            }
        }
    }
});
