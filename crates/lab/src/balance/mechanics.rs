//! How much each of a ruleset's mechanics is used.

use hpchess_rules::Numbers;

use super::{Mechanic, MechanicKind, activity::Activity};
use crate::stats::Ratio;

#[derive(Debug)]
pub(super) struct MechanicsTally(Vec<Usage>);

#[derive(Debug)]
struct Usage {
    kind: MechanicKind,
    label: &'static str,
    per_game: Ratio,
    games_with: Ratio,
}

impl MechanicsTally {
    pub(super) fn new(numbers: &Numbers) -> MechanicsTally {
        use MechanicKind::*;
        let (turns, retaliates) = (numbers.has_facing(), numbers.has_retaliation());
        let all = [
            (Attack, "Attacks", true),
            (Healing, "Heals", numbers.heal() > 0),
            (SelfAttack, "Self-attacks", numbers.has_friendly_fire()),
            (FatigueDeath, "Fatigue deaths", numbers.has_fatigue()),
            (Castling, "Castling", numbers.has_castling()),
            (Turning, "Turns", turns),
            (Pass, "Passes", turns),
            (Retaliation, "Retaliations", retaliates),
            (RetaliationDeath, "Retaliation deaths", retaliates),
            (Stand, "Stands", numbers.has_stand()),
            (Promotion, "Promotions", true),
        ];
        let usage = |(kind, label, exists): (_, _, bool)| {
            exists.then(|| Usage { kind, label, per_game: Ratio::default(), games_with: Ratio::default() })
        };
        MechanicsTally(all.into_iter().filter_map(usage).collect())
    }

    pub(super) fn add(&mut self, activity: &Activity) {
        for usage in &mut self.0 {
            let count = activity.mechanics.iter().filter(|&&kind| kind == usage.kind).count();
            usage.per_game.push(count as f64);
            usage.games_with.push(count > 0);
        }
    }

    pub(super) fn report(&self) -> Vec<Mechanic> {
        let mechanic = |usage: &Usage| Mechanic {
            kind: usage.kind,
            label: usage.label.into(),
            count: usage.per_game.totals().0 as u64,
            per_game: usage.per_game.rate(),
            games_with: usage.games_with.share(),
        };
        self.0.iter().map(mechanic).collect()
    }
}
