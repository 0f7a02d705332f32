//! What a goal file means by saying nothing.

use hpchess_rules::{Color, Key, Role, Ruleset, ValueKind, Variant};

use super::{Goal, Goals};
use crate::{
    balance::MechanicKind,
    tune::{
        knob::{Bound, Knob},
        measure::Measure,
    },
};

impl Goals {
    /// The goals of a ruleset with no goal file.
    pub fn standard(ruleset: &Ruleset) -> Goals {
        let variant = ruleset.variant();
        Goals {
            ruleset: ruleset.clone(),
            goals: Measure::all(variant).filter_map(|measure| goal(measure, ruleset)).collect(),
            bounds: Knob::all(variant).map(|knob| bound(knob, ruleset)).collect(),
            closeness: 1.0,
        }
    }
}

pub(super) fn starts_with(ruleset: &Ruleset, role: Role) -> bool {
    ruleset.start().pieces().any(|(_, piece)| piece.role() == role)
}

/// Whether a kind's worth shows in the damage that it deals. A king has other cares, and a healer other work.
pub(super) fn is_fighter(ruleset: &Ruleset, role: Role) -> bool {
    let is_healer = Color::ALL.into_iter().any(|color| ruleset.numbers().kind(color, role).heal().is_some());
    starts_with(ruleset, role) && role != Role::King && !is_healer
}

fn goal(measure: Measure, ruleset: &Ruleset) -> Option<Goal> {
    let is_battle = ruleset.variant() == Variant::Battle;
    let can_heal = starts_with(ruleset, Role::HEALER) && ruleset.numbers().heal() > 0;
    let retaliates = ruleset.numbers().has_retaliation();
    let (min, max, weight) = match measure {
        Measure::Fairness => (Some(0.45), Some(0.55), 2.0),
        Measure::Length if is_battle => (Some(70.0), Some(130.0), 1.0),
        Measure::Length => (Some(100.0), Some(300.0), 1.0),
        Measure::Finished => (Some(0.98), None, 2.0),
        Measure::Draws => (None, Some(0.15), 1.0),
        Measure::KingRush => (None, Some(0.05), 2.0),
        Measure::Damage(role) if is_fighter(ruleset, role) => (Some(0.08), None, 0.5),
        Measure::Mechanic(MechanicKind::Healing) if can_heal => (Some(2.0), None, 1.0),
        Measure::Mechanic(MechanicKind::Turning) => (Some(4.0), None, 1.0),
        Measure::Mechanic(MechanicKind::Retaliation) if retaliates => (Some(6.0), None, 1.0),
        _ => return None,
    };
    Some(Goal { measure, min, max, weight })
}

/// From a third to twice the number, wide enough to take in the base game's, which mends a wild one.
fn bound(knob: Knob, ruleset: &Ruleset) -> Bound {
    let own = knob.value(ruleset);
    let base = knob.value(&Ruleset::builtin(ruleset.variant()));
    let is_absent = knob.key.role().is_some_and(|role| !starts_with(ruleset, role));
    let limits = knob.limits(ruleset);
    let (low, high) = match knob.key.kind() {
        _ if knob.key == Key::QUIET_MOVES => (own.min(20), own.max(100)),
        // A 0 turns a rule off, or disarms a piece, and is surely meant.
        ValueKind::Points { .. } if !is_absent && own > 0 => {
            (own.min(base).div_ceil(3).max(*limits.start()), (2 * own.max(base)).min(*limits.end()))
        }
        _ => (own, own),
    };
    Bound { knob, values: knob.ladder(low, high, own) }
}
