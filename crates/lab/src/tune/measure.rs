//! The figures that a goal may be about. Each is a ratio of two sums over games, so that single games under
//! different rulesets can be pooled.

use hpchess_rules::{Role, Variant};

use crate::{
    balance::{Glance, MechanicKind},
    stats::{Estimate, Ratio, Unit},
};

/// What one game adds above and below the line of a measure's ratio.
pub type Sample = [f32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Fairness,
    Length,
    Finished,
    Draws,
    KingRush,
    /// A kind's share of all the damage dealt to enemies.
    Damage(Role),
    /// Uses a game.
    Mechanic(MechanicKind),
}

/// Each with its key, and the one game that has it, if not both do.
const MECHANICS: [(MechanicKind, &str, Option<Variant>, &str); 10] = [
    (MechanicKind::Healing, "healing", Some(Variant::Hitpoint), "heals a game"),
    (MechanicKind::SelfAttack, "self_attacks", Some(Variant::Hitpoint), "attacks on one's own side, a game"),
    (MechanicKind::FatigueDeath, "fatigue_deaths", Some(Variant::Hitpoint), "deaths by fatigue, a game"),
    (MechanicKind::Castling, "castling", Some(Variant::Hitpoint), "castlings a game"),
    (MechanicKind::Turning, "turning", Some(Variant::Battle), "turns a game, without the king's"),
    (MechanicKind::Pass, "passes", Some(Variant::Battle), "turns of a king, a game"),
    (MechanicKind::Retaliation, "retaliation", Some(Variant::Battle), "retaliations a game"),
    (MechanicKind::RetaliationDeath, "retaliation_deaths", Some(Variant::Battle), "deaths by it, a game"),
    (MechanicKind::Stand, "stand", Some(Variant::Battle), "% of games that come down to the two kings"),
    (MechanicKind::Promotion, "promotions", None, "promotions a game"),
];

impl Measure {
    pub fn all(variant: Variant) -> impl Iterator<Item = Measure> {
        let mechanics = MECHANICS.into_iter().filter(move |row| row.2.is_none_or(|game| game == variant));
        [Measure::Fairness, Measure::Length, Measure::Finished, Measure::Draws, Measure::KingRush]
            .into_iter()
            .chain(Role::ALL.map(Measure::Damage))
            .chain(mechanics.map(|row| Measure::Mechanic(row.0)))
    }

    /// Its key in a goal file, and what it counts.
    pub fn words(self, variant: Variant) -> (&'static str, &'static str) {
        match self {
            Measure::Fairness => ("fairness", "% of the points that White takes"),
            Measure::Length => ("length", "plies a game"),
            Measure::Finished => ("finished", "% of games that end before the ply cap"),
            Measure::Draws => ("draws", "% of games"),
            Measure::KingRush => ("king_rush", "% of games in which a king dies early"),
            Measure::Damage(role) => (role.name(variant), "% of all damage that this piece deals"),
            Measure::Mechanic(kind) => {
                let row = MECHANICS.into_iter().find(|row| row.0 == kind).expect("it is one of the table's");
                (row.1, row.3)
            }
        }
    }

    pub fn key(self, variant: Variant) -> &'static str {
        self.words(variant).0
    }

    pub fn unit(self) -> Unit {
        match self {
            Measure::Mechanic(MechanicKind::Stand) => Unit::Share,
            Measure::Length | Measure::Mechanic(_) => Unit::Number,
            _ => Unit::Share,
        }
    }

    /// What a goal file writes for 1: shares are in percent there.
    pub fn file_scale(self) -> f64 {
        if self.unit() == Unit::Share { 100.0 } else { 1.0 }
    }

    pub fn sample(self, game: &Glance) -> Sample {
        match self {
            Measure::Fairness => game.white_points.map_or([0.0; 2], |points| [points as f32, 1.0]),
            Measure::Length => [game.plies as f32, 1.0],
            Measure::Finished => [game.white_points.is_some().into(), 1.0],
            Measure::Draws => [(game.white_points == Some(0.5)).into(), 1.0],
            Measure::KingRush => [game.is_rush.into(), 1.0],
            Measure::Damage(role) => {
                [game.damage_dealt[role as usize], game.damage_dealt.iter().sum()].map(|hp| hp as f32)
            }
            Measure::Mechanic(kind) => {
                [game.mechanics.iter().filter(|&&used| used == kind).count() as f32, 1.0]
            }
        }
    }

    /// The figure with its interval, unless the games are too few to tell.
    pub fn estimate(self, samples: impl Iterator<Item = Sample>) -> Option<Estimate> {
        let mut ratio = Ratio::default();
        samples.for_each(|[above, below]| ratio.add(above.into(), below.into()));
        if self.unit() == Unit::Share { ratio.share() } else { ratio.rate() }
    }
}

/// The measure over some games, unless none of them tells it.
pub fn pooled(samples: impl IntoIterator<Item = Sample>) -> Option<f64> {
    let add =
        |sums: [f64; 2], [above, below]: Sample| [sums[0] + f64::from(above), sums[1] + f64::from(below)];
    let [above, below] = samples.into_iter().fold([0.0; 2], add);
    (below > 0.0).then(|| above / below)
}
