use hpchess_rules::{Game, Preset, Ruleset, Variant, pgn};

#[test]
fn each_preset_bears_its_name_and_differs_from_its_base() {
    for preset in Preset::ALL {
        let ruleset = preset.ruleset();
        assert_eq!((ruleset.name(), ruleset.preset()), (preset.name(), Some(*preset)));
        assert_ne!(ruleset.fingerprint(), Ruleset::builtin(ruleset.variant()).fingerprint());
    }
}

#[test]
fn games_and_presets_are_found_in_any_spelling_and_listed_when_none_is() {
    let refusal = Ruleset::named("shogi").unwrap_err().to_string();
    let games = Variant::BASES.iter().map(|&game| (game.title(), Ruleset::builtin(game)));
    for (title, ruleset) in games.chain(Preset::ALL.iter().map(|preset| (preset.title(), preset.ruleset()))) {
        for spelling in [ruleset.name(), &ruleset.name().to_uppercase().replace('-', "_"), title] {
            assert_eq!(Ruleset::named(spelling).as_ref(), Ok(&ruleset), "{spelling}");
        }
        assert!(refusal.contains(ruleset.name()), "{refusal}");
    }
}

#[test]
fn a_namesake_is_not_the_preset_and_pgn_carries_either_whole() {
    for preset in Preset::ALL {
        let text = format!("name = '{}'\nbase = 'battle'\npieces.pawn.hp = 99", preset.name());
        let namesake: Ruleset = text.parse().unwrap();
        assert_eq!((namesake.name(), namesake.preset()), (preset.name(), None));
        for ruleset in [namesake, preset.ruleset()] {
            let written = pgn::Record::new(Game::new(ruleset.clone())).to_string();
            assert!(written.replace(r#"\""#, "\"").contains(&ruleset.to_inline_toml()), "{written}");
            let read = pgn::Reader::new(written.as_bytes()).next().unwrap().unwrap();
            assert_eq!(read.game().ruleset(), &ruleset);
        }
    }
}

#[test]
fn a_preset_that_describes_itself_agrees_with_the_list_and_gives_credit() {
    // These two were released with no labels, and stored games hold them so.
    let unlabelled = ["hitpoint-quick", "battle-tuned"];
    for preset in Preset::ALL.iter().filter(|preset| !unlabelled.contains(&preset.name())) {
        let ruleset = preset.ruleset();
        assert_eq!((ruleset.title(), ruleset.description()), (preset.title(), Some(preset.description())));
        assert!(ruleset.author().is_some() && ruleset.link() == ruleset.web_link(), "{}", preset.name());
    }
}
