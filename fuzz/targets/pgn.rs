//! The input is a PGN file. Each game that is accepted reads back as itself, with or without CRLF, and a
//! fault is on a line that exists.

#![no_main]

use hpchess_fuzz::{RULESETS, check_refusal};
use hpchess_rules::pgn::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let lines = bytes.split(|byte| b"\r\n".contains(byte)).count();
    let default = RULESETS[bytes.len() % 2].clone();
    for (number, game) in (1..).zip(Reader::new(bytes).with_default_ruleset(default)) {
        match game {
            Ok(record) => {
                let text = record.to_string();
                let twice = text.replace('\n', "\r\n") + &text;
                let again: Vec<_> = Reader::new(twice.as_bytes()).collect();
                assert_eq!(again, [Ok(record.clone()), Ok(record)], "{text}");
            }
            Err(error) => {
                check_refusal(&error);
                assert!(error.game() == number && (1..=lines).contains(&error.line()), "{error}");
            }
        }
    }
});
