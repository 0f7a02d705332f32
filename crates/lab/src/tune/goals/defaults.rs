//! What a goal file means by saying nothing.

use hpchess_rules::{Key, Role, Ruleset, ValueKind, Variant};

use super::{Goal, Goals};
use crate::{
    balance::MechanicKind,
    tune::{
        knob::{Bound, Knob, OFF},
        measure::Measure,
    },
};

/// Greater numbers would take a ruleset away from its game's own code, which plays it better.
const MOST_IN_THE_TWO_GAMES: u16 = 99;

impl Goals {
    /// The goals of a ruleset with no goal file.
    pub fn standard(ruleset: &Ruleset) -> Goals {
        let measures = Measure::all().filter(|measure| measure.suits(ruleset));
        Goals {
            ruleset: ruleset.clone(),
            goals: measures.filter_map(|measure| goal(measure, ruleset)).collect(),
            bounds: Knob::all(ruleset).into_iter().map(|knob| bound(knob, ruleset)).collect(),
            closeness: 1.0,
            max_changes: None,
        }
    }
}

pub(super) fn starts_with(ruleset: &Ruleset, role: Role) -> bool {
    !ruleset.start().by_role(role).is_empty()
}

/// Whether a kind's worth shows in the damage that it deals. A king has other cares, and a healer other work.
pub(super) fn is_fighter(ruleset: &Ruleset, role: Role) -> bool {
    let fights = |(_, piece)| ruleset.numbers().kind_of(piece).heal().is_none() && piece.role() == role;
    role != Role::King && ruleset.start().pieces().any(fights)
}

/// Whether a knob is offered unasked. In the two games those are the basic keys, and under other rules also the
/// numbers that are in use.
pub(super) fn is_usual(knob: Knob, ruleset: &Ruleset) -> bool {
    let is_in_use = knob.choices().is_none() && ![0, OFF].contains(&knob.value(ruleset));
    knob.key.of_both_sides().is_basic(ruleset.variant())
        || ruleset.numbers().specialised().is_none() && is_in_use
}

fn goal(measure: Measure, ruleset: &Ruleset) -> Option<Goal> {
    let (numbers, start) = (ruleset.numbers(), ruleset.start());
    let can_heal = start.pieces().any(|(_, piece)| numbers.kind_of(piece).heal() > Some(0));
    let squares = f64::from(numbers.floor().count());
    let [shortest, longest] = match numbers.specialised() {
        Some(Variant::Battle) => [70.0, 130.0],
        Some(_) => [100.0, 300.0],
        None => [squares, 3.0 * squares],
    };
    let retaliates = numbers.has_retaliation();
    let (min, max, weight) = match measure {
        Measure::Fairness => (Some(0.45), Some(0.55), 2.0),
        Measure::Length => (Some(shortest), Some(longest), 1.0),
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

/// From a third to twice the number, and in the two games wide enough to take in the game's own, which mends a
/// wild one.
fn bound(knob: Knob, ruleset: &Ruleset) -> Bound {
    let own = knob.value(ruleset);
    let game = ruleset.numbers().specialised();
    let base = game.map_or(own, |game| knob.value(&Ruleset::builtin(game)));
    let is_absent =
        knob.key.role().is_some() && !ruleset.start().pieces().any(|(_, piece)| knob.is_of(piece));
    let (least, most) = knob.limits(ruleset).into_inner();
    let most = if game.is_some() { MOST_IN_THE_TWO_GAMES } else { most };
    let (low, high) = match knob.key.kind() {
        _ if !is_usual(knob, ruleset) => (own, own),
        _ if knob.key == Key::QUIET_MOVES => (own.min(20), own.max(100)),
        // A 0 turns a rule off, or disarms a piece, and is surely meant.
        ValueKind::Points { .. } if !is_absent && own > 0 && own != OFF => {
            (own.min(base).div_ceil(3).max(least), (2 * own.max(base)).min(most))
        }
        _ => (own, own),
    };
    Bound { knob, values: knob.ladder(low, high, own) }
}
