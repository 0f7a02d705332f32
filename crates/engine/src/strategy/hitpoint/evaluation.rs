//! The hand-written evaluation of Hit-point Chess: material, and the siege of each king's doors.

use hpchess_rules::{Bitboard, Color, Hitpoint, Numbers, Position, Role, Rules};

use super::weights::{FITTED, Weights};
use crate::strategy::{
    MAX_ARMY, advancement, closeness, for_each_officer, king,
    material::{Material, mean_attack},
    occupant, pawn_reach,
    terms::{Terms, by_advancement, count},
};

/// Healing more than this many average blows at once is no better.
const MAX_HEALING: f64 = 3.0;

pub(crate) struct HitpointTerms {
    weights: Weights,
    /// A heal, in average blows.
    healing: f64,
    pawn_advance: [f64; 8],
}

impl Terms for HitpointTerms {
    type Weights = Weights;
    type Material = Material;

    const FITTED: Weights = FITTED;

    fn new(numbers: &Numbers, mut weights: Weights) -> (Material, HitpointTerms) {
        let healing = (f64::from(numbers.heal()) / mean_attack(numbers)).min(MAX_HEALING);
        weights.material.worth[Role::HEALER as usize] += weights.healer_worth * healing;
        let (material, pawn_advance) =
            (Material::new(numbers, &weights.material), by_advancement(weights.pawn_advance));
        (material, HitpointTerms { weights, healing, pawn_advance })
    }

    #[inline(always)]
    fn evaluate(&self, material: &Material, position: &Position) -> f64 {
        let us = position.turn();
        let lead = self.side(material, position, us) - self.side(material, position, !us);
        let fallen = (2.0 * MAX_ARMY as f64 - count(position.occupied())).max(0.0);
        self.weights.tempo + lead * (1.0 + self.weights.thinning * fallen)
    }
}

impl HitpointTerms {
    #[inline(always)]
    fn side(&self, material: &Material, position: &Position, color: Color) -> f64 {
        let weights = &self.weights;
        let (home, goal) = (king(position, color), king(position, !color));
        let (ours, empty) = (position.by_color(color), !position.occupied());
        let doorways = Bitboard::from(goal).neighbours();

        let mut siege = Siege { doors: doorways & empty, ..Siege::default() };
        siege.add(material.punch(Role::Pawn), pawn_reach(position, color) & empty);
        siege.add(
            material.punch(Role::King),
            Hitpoint::reach(Role::King, color.forward(), home, !empty) & empty,
        );
        let (mut worth, mut value, mut approach) = (material.of(occupant(position, home)), 0.0, 0.0);
        for square in ours & position.by_role(Role::Pawn) {
            worth += material.at(Role::Pawn, occupant(position, square).hp());
            value += self.pawn_advance[advancement(square, color)];
        }
        for_each_officer::<Hitpoint>(
            position,
            color,
            #[inline(always)]
            |square, role, piece, reach| {
                worth += material.at(role, piece.hp());
                siege.add(material.punch(role), reach & empty);
                if role == Role::HEALER {
                    value += weights.patient * self.healing * count(reach & ours);
                } else {
                    approach += material.punch(role) * f64::from(closeness(square, goal));
                }
            },
        );

        let prey = material.frail(position, siege.reached.neighbours() & position.by_color(!color));
        let danger = weights.open_door * f64::from(!siege.doors.is_empty())
            + weights.besieger * siege.punch
            + weights.strongest[usize::from(color != position.turn())] * siege.strongest
            + weights.intruder * count(doorways & ours)
            + weights.approach * approach;
        f64::from(worth)
            + value
            + weights.space * count(siege.reached)
            + weights.prey * count(prey)
            + danger * material.frailty(occupant(position, goal))
    }
}

/// Where a side's pieces can go, and the punch of those that can go to a door of the enemy king.
#[derive(Default)]
struct Siege {
    doors: Bitboard,
    reached: Bitboard,
    punch: f64,
    strongest: f64,
}

impl Siege {
    #[inline(always)]
    fn add(&mut self, punch: f64, squares: Bitboard) {
        let punch = punch * f64::from(!(squares & self.doors).is_empty());
        self.reached |= squares;
        self.punch += punch;
        self.strongest = self.strongest.max(punch);
    }
}
