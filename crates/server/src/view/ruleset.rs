use std::collections::BTreeMap;

use hpchess_rules::{Position, Role, Ruleset};
use serde::Serialize;

use super::{Text, role_key};
use crate::Rulebook;

#[derive(Debug, Serialize)]
pub struct RulesetView {
    name: String,
    variant: &'static str,
    title: &'static str,
    builtin: bool,
    preset: Option<PresetView>,
    /// What to send as `ruleset` to name this one.
    toml: String,
    start: Text<Position>,
    pieces: BTreeMap<&'static str, PieceView>,
    has_facing: bool,
    agreed_draw: bool,
    heal: u8,
    fatigue: u8,
    retaliation: &'static str,
    stand_moves: Option<u16>,
    quiet_moves: Option<u16>,
    /// The few rules that a newcomer needs, with this ruleset's numbers.
    primer: Vec<String>,
}

#[derive(Debug, Serialize)]
struct PresetView {
    title: &'static str,
    description: &'static str,
}

#[derive(Debug, Serialize)]
struct PieceView {
    name: &'static str,
    hp: u8,
    attack: u8,
    moves: &'static str,
}

impl RulesetView {
    pub fn new(ruleset: &Ruleset) -> RulesetView {
        let (numbers, variant) = (ruleset.numbers(), ruleset.variant());
        let book = Rulebook::of(ruleset);
        let piece = |role: Role| PieceView {
            name: role.name(variant),
            hp: numbers.hp(role),
            attack: numbers.attack(role),
            moves: book.movement[role as usize],
        };
        RulesetView {
            name: ruleset.name().into(),
            variant: variant.name(),
            title: variant.title(),
            builtin: ruleset.is_builtin(),
            preset: ruleset
                .preset()
                .map(|it| PresetView { title: it.title(), description: it.description() }),
            toml: ruleset.to_inline_toml(),
            start: Text(*ruleset.start()),
            pieces: Role::ALL.map(|role| (role_key(role), piece(role))).into(),
            has_facing: variant.has_facing(),
            agreed_draw: variant.allows_agreed_draw(),
            heal: numbers.heal(),
            fatigue: numbers.fatigue(),
            retaliation: numbers.retaliation().name(),
            stand_moves: numbers.stand_moves(),
            quiet_moves: numbers.quiet_moves(),
            primer: [book.primer, book.switches].concat(),
        }
    }
}
