//! The rulesets that ship beside the games' own.

use super::Ruleset;
use crate::{UnknownName, words::same_name};

/// A ready-made [`Ruleset`], to offer wherever a game is chosen.
///
/// ```
/// use hpchess_rules::{Preset, Ruleset};
///
/// for preset in Preset::ALL {
///     println!("{}: {}", preset.title(), preset.description());
///     assert_eq!(Ruleset::named(preset.name()), Ok(preset.ruleset()));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    name: &'static str,
    title: &'static str,
    description: &'static str,
    toml: &'static str,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Preset] = &[
        Preset {
            name: "hitpoint-quick",
            title: "Quick Hit-point Chess",
            description: "Hit-point Chess in about a third of the moves",
            toml: include_str!("../../presets/hitpoint-quick.toml"),
        },
        Preset {
            name: "battle-tuned",
            title: "Tuned BattleChess",
            description: "BattleChess with numbers found by self-play",
            toml: include_str!("../../presets/battle-tuned.toml"),
        },
        Preset {
            name: "duel",
            title: "Duel Chess",
            description: "Ordinary moves, and survivors hit back",
            toml: include_str!("../../presets/duel.toml"),
        },
        Preset {
            name: "betza",
            title: "Hit Points",
            description: "Ralph Betza's game, in which a piece's hit points are its value in chess",
            toml: include_str!("../../presets/betza.toml"),
        },
        Preset {
            name: "vanguard",
            title: "Vanguard",
            description: "Facing, flanking and a healer, from both games",
            toml: include_str!("../../presets/vanguard.toml"),
        },
        Preset {
            name: "skirmish",
            title: "Skirmish",
            description: "Ten minutes on 6x6, with archers and walls",
            toml: include_str!("../../presets/skirmish.toml"),
        },
        Preset {
            name: "battle-decisive",
            title: "Decisive BattleChess",
            description: "BattleChess that always ends, with a knight worth more than a pawn",
            toml: include_str!("../../presets/battle-decisive.toml"),
        },
    ];

    /// The name for programs, which is also its ruleset's.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The name for people.
    pub const fn title(&self) -> &'static str {
        self.title
    }

    /// What it is for, in one short line with no full stop.
    pub const fn description(&self) -> &'static str {
        self.description
    }

    /// Its rules.
    pub fn ruleset(&self) -> Ruleset {
        self.toml.parse().expect("the tests read every preset")
    }
}

impl Ruleset {
    /// A game's own ruleset or a [`Preset`], by its name or its title, in any letter case.
    ///
    /// # Errors
    ///
    /// If neither has that name.
    pub fn named(name: &str) -> Result<Ruleset, UnknownName> {
        let preset = || {
            let is_named = |preset: &&Preset| same_name(name, preset.name) || same_name(name, preset.title);
            Preset::ALL.iter().find(is_named).map(Preset::ruleset)
        };
        name.parse().ok().map(Ruleset::builtin).or_else(preset).ok_or_else(|| {
            UnknownName::new(
                name,
                "one of the games: hitpoint, battle or chess, or a preset: hitpoint-quick, battle-tuned, duel, betza, \
                 vanguard, skirmish or battle-decisive",
            )
        })
    }

    /// The preset that this is, name and numbers alike. Anyone may give other numbers a preset's name, so
    /// the name alone proves nothing.
    pub fn preset(&self) -> Option<Preset> {
        Preset::ALL.iter().copied().find(|preset| preset.name == self.name && preset.ruleset() == *self)
    }
}
