//! Whatever the library writes, it reads back as the same thing.

use hpchess_rules::{Move, Ruleset};
use proptest::prelude::*;

use crate::{
    samples::{game_at, positions, states},
    seeded,
};

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn fen(state in states()) {
        prop_assert_eq!(game_at(&state).position().to_string(), state.fen());
    }

    #[test]
    fn san_uci_and_bits(position in positions()) {
        for mv in position.legal_moves() {
            let (san, uci) = (position.san(mv), mv.to_string());
            prop_assert_eq!(position.parse_move(&san), Ok(mv), "{}", san);
            prop_assert_eq!(position.parse_move(&uci), Ok(mv));
            prop_assert_eq!(position.parse_uci(&uci), Ok(mv));
            prop_assert_eq!(position.parse_uci(&uci.to_uppercase()), Ok(mv));
            prop_assert_eq!(Move::from_bits(mv.to_bits()), Some(mv));
        }
    }

    #[test]
    fn any_bits_are_refused_or_kept(bits in prop_oneof![0..1u32 << 12, 0..1u32 << 24, any::<u32>()]) {
        prop_assert!(Move::from_bits(bits).is_none_or(|mv| mv.to_bits() == bits));
    }

    #[test]
    fn rulesets(state in states(), own_start in any::<bool>()) {
        let start = if own_start { format!("start = '{}'\n", state.fen()) } else { String::new() };
        let ruleset: Ruleset = format!("name = 'sample'\n{start}{}", state.table.toml()).parse().unwrap();
        for text in [ruleset.to_toml(), ruleset.to_inline_toml()] {
            prop_assert_eq!(text.parse(), Ok(ruleset.clone()), "{}", text);
        }
        let renamed: Ruleset = ruleset.to_toml().replace("sample", "other").parse().unwrap();
        prop_assert_eq!(renamed.fingerprint(), ruleset.fingerprint());
    }
}
