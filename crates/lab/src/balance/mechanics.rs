//! How much each of a ruleset's mechanics is used.

use hpchess_rules::{Numbers, Retaliation::Never, Variant};

use super::{Mechanic, MechanicKind, deeds::Deeds};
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
        let (is_hitpoint, turns) = (numbers.variant() == Variant::Hitpoint, numbers.variant().has_facing());
        let retaliates = numbers.variant() == Variant::Battle && numbers.retaliation() != Never;
        let all = [
            (Attack, "Attacks", true),
            (Healing, "Heals", is_hitpoint && numbers.heal() > 0),
            (SelfAttack, "Self-attacks", is_hitpoint),
            (FatigueDeath, "Fatigue deaths", is_hitpoint && numbers.fatigue() > 0),
            (Castling, "Castling", is_hitpoint),
            (Turning, "Turns", turns),
            (Pass, "Passes", turns),
            (Retaliation, "Retaliations", retaliates),
            (RetaliationDeath, "Retaliation deaths", retaliates),
            (Stand, "Stands", numbers.stand_moves().is_some()),
            (Promotion, "Promotions", true),
        ];
        let usage = |(kind, label, exists): (_, _, bool)| {
            exists.then(|| Usage { kind, label, per_game: Ratio::default(), games_with: Ratio::default() })
        };
        MechanicsTally(all.into_iter().filter_map(usage).collect())
    }

    pub(super) fn add(&mut self, deeds: &Deeds) {
        for usage in &mut self.0 {
            let count = deeds.mechanics.iter().filter(|&&kind| kind == usage.kind).count();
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
