//! No text makes a reader panic. What it accepts is sound, and what it refuses gets one printable line.

use std::fmt::Display;

use hpchess_rules::{Position, Ruleset};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};

use crate::{
    samples::{game_at, positions, states},
    seeded,
};

/// At a place, how many characters to drop and which to insert.
type Edit = (Index, usize, Vec<char>);

fn edits(alphabet: &str) -> impl Strategy<Value = Vec<Edit>> {
    let character = prop_oneof![8 => select(alphabet.chars().collect::<Vec<_>>()), 1 => any::<char>()];
    vec((any::<Index>(), 0..3usize, vec(character, 0..3)), 1..4)
}

fn mutated(text: &str, edits: &[Edit]) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    for (place, dropped, inserted) in edits {
        let start = place.index(chars.len() + 1);
        chars.splice(start..chars.len().min(start + dropped), inserted.iter().copied());
    }
    chars.into_iter().collect()
}

fn noise() -> impl Strategy<Value = String> {
    vec(any::<char>(), 0..30).prop_map(String::from_iter)
}

fn accepted<T>(result: Result<T, impl Display>) -> Option<T> {
    if let Err(error) = &result {
        let message = error.to_string();
        assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
    }
    result.ok()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn fen(state in states(), edits in edits("pnbrqkPKR0189/() esw-"), noise in noise()) {
        let game = game_at(&state);
        for text in [mutated(&state.fen(), &edits), noise] {
            if let Some(position) = accepted(Position::from_fen(&text, game.ruleset())) {
                prop_assert_eq!(Position::from_fen(&position.to_string(), game.ruleset()), Ok(position));
                prop_assert!(position.legal_moves().iter().all(|&mv| position.effects(mv).is_ok()));
            }
        }
    }

    #[test]
    fn moves(position in positions(), edits in edits("abcdefgh12345678NBRQKPOnqxw@=+-"), noise in noise()) {
        let moves = position.legal_moves();
        let written = moves.iter().step_by(moves.len() / 8 + 1).flat_map(|&mv| [position.san(mv), mv.to_string()]);
        for text in written.map(|text| mutated(&text, &edits)).chain([noise]) {
            let read = [position.parse_move(&text), position.parse_uci(&text)];
            prop_assert!(read.into_iter().filter_map(accepted).all(|mv| moves.contains(&mv)), "{}", text);
        }
    }

    #[test]
    fn rulesets(
        state in states(),
        edits in edits("[]{}=.,'\"#\n\r\\ 09-_ahp"),
        noise in noise(),
        bytes in vec(any::<u8>(), 0..40),
    ) {
        let game = game_at(&state);
        let texts = [state.table.toml(), game.ruleset().to_toml(), game.ruleset().to_inline_toml()];
        let files = texts.map(|text| mutated(&text, &edits).into_bytes());
        for file in files.into_iter().chain([noise.clone().into_bytes(), bytes]) {
            if let Some(ruleset) = accepted(Ruleset::read(&file[..], &noise)) {
                prop_assert_eq!(ruleset.to_inline_toml().parse(), Ok(ruleset));
            }
        }
    }
}
