//! How much each of a ruleset's mechanics is used.

use hpchess_rules::{Color, Kind, Role, Ruleset, Style, Wing};

use super::{Mechanic, MechanicKind, activity::Activity, cast};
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
    pub(super) fn new(ruleset: &Ruleset) -> MechanicsTally {
        use MechanicKind::*;
        let (numbers, kinds) = (ruleset.numbers(), cast::in_play(ruleset));
        // The two games list all their mechanics whatever the start. Others list those that their pieces can use.
        let is_game = numbers.specialised().is_some();
        let any = |test: &dyn Fn(Color, Role, &Kind) -> bool| {
            let all = Color::ALL.into_iter().flat_map(|side| Role::ALL.map(|role| (side, role)));
            let mut listed =
                all.filter(|&it| is_game || kinds.iter().any(|&(side, role, _)| (side, role) == it));
            listed.any(|(side, role)| test(side, role, numbers.kind(side, role)))
        };
        let has_style = |style| any(&|_, _, kind| kind.style() == style);
        let (shoots, strikes) = (has_style(Style::Shoot), has_style(Style::Strike));
        let has_right =
            |side| [Wing::King, Wing::Queen].into_iter().any(|wing| ruleset.start().can_castle(side, wing));
        let pawns_charge = any(&|_, role, kind| role == Role::Pawn && kind.style() == Style::Charge);
        let retaliates = numbers.has_retaliation();
        let all = [
            (Attack, if numbers.has_hit_points() { "Attacks" } else { "Captures" }, true),
            (Shot, "Shots", shoots),
            (Strike, "Strikes", strikes && (shoots || has_style(Style::Charge))),
            (Flanking, "Flanking blows", numbers.has_flanking()),
            (Armour, "Blows on armour", any(&|_, _, kind| kind.armour() > 0)),
            (Healing, "Heals", any(&|_, _, kind| kind.heal().is_some_and(|heal| heal > 0))),
            (SelfAttack, "Self-attacks", numbers.has_friendly_fire() && (shoots || strikes)),
            (FatigueDeath, "Fatigue deaths", any(&|_, _, kind| kind.fatigue() > 0)),
            (
                Castling,
                "Castling",
                numbers.has_castling() && (is_game || Color::ALL.into_iter().any(has_right)),
            ),
            (Turning, "Turns", any(&|side, role, _| numbers.faces(side, role))),
            (Pass, "Passes", any(&|side, role, _| numbers.passes(side, role))),
            (Retaliation, "Retaliations", retaliates),
            (RetaliationDeath, "Retaliation deaths", retaliates),
            (DyingBlow, "Dying blows", retaliates && numbers.has_dying_blow()),
            (Check, "Checks", numbers.has_check()),
            (EnPassant, "En passant", numbers.has_en_passant() && numbers.has_double_step() && pawns_charge),
            (Stand, "Stands", numbers.has_stand() && !numbers.has_bare_king()),
            (Promotion, "Promotions", any(&|_, role, _| role == Role::Pawn)),
            (Goal, "Wins at the goal", !numbers.goal().is_empty()),
            (BareKing, "Bare kings", numbers.has_bare_king()),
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
