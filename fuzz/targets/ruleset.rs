//! The input is a ruleset file and, after a line of `---`, a goal file for it. What is accepted reads back
//! from each form that it is written in, and the ruleset can be played and searched.

#![no_main]

use hpchess_fuzz::{RULESETS, check_game, check_refusal};
use hpchess_lab::tune::Goals;
use hpchess_rules::{Game, Ruleset, pgn};

const DIVIDER: &[u8] = b"\n---\n";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let divider = bytes.windows(DIVIDER.len()).position(|window| window == DIVIDER);
    let (rules, goals) = divider.map_or((bytes, &[][..]), |at| (&bytes[..at], &bytes[at + DIVIDER.len()..]));
    let file_stem = String::from_utf8_lossy(&goals[..goals.len().min(60)]);
    match Ruleset::read(rules, &file_stem) {
        Ok(ruleset) => {
            check_ruleset(&ruleset);
            check_goals(goals, &ruleset);
        }
        Err(error) => {
            check_refusal(&error);
            check_goals(goals, &RULESETS[2 + bytes.len() % 2]);
        }
    }
});

fn check_ruleset(ruleset: &Ruleset) {
    assert_eq!(ruleset.to_inline_toml().parse().as_ref(), Ok(ruleset));
    assert_eq!(Ruleset::read(ruleset.to_toml().as_bytes(), ruleset.name()).as_ref(), Ok(ruleset));
    let record = pgn::Record::new(Game::new(ruleset.clone()));
    assert_eq!(pgn::Reader::new(record.to_string().as_bytes()).next().unwrap().as_ref(), Ok(&record));
    check_game(record.into_game());
}

fn check_goals(file: &[u8], ruleset: &Ruleset) {
    if file.is_empty() {
        return;
    }
    match Goals::read(file, ruleset) {
        Ok(goals) => {
            let text = goals.to_toml();
            assert_eq!(Goals::read(text.as_bytes(), ruleset).expect(&text).to_toml(), text);
        }
        Err(error) => check_refusal(&error),
    }
}
