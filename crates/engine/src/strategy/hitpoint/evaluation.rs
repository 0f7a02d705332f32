//! The hand-written evaluation.

use hpchess_rules::{Bitboard, Color, Hitpoint, Numbers, Position, Role, Rules};

use crate::{
    score::Value,
    strategy::{
        advancement, centrality, closeness, for_each_officer, king,
        material::{Material, Weights},
        occupant, pawn_reach,
    },
};

const WEIGHTS: Weights = Weights { worth: [90.0, 260.0, 230.0, 300.0, 200.0, 3000.0], presence: 0.3 };
const TEMPO: Value = 15;
const PAWN_ADVANCE: [Value; 8] = [0, 0, 2, 6, 14, 28, 50, 0];
/// For each square that an officer can go to.
const MOBILITY: Value = 2;
const CENTRALITY: Value = 2;
/// For each step that an officer is nearer to the enemy king.
const APPROACH: Value = 5;
/// For each door of one's own king.
const OPEN_DOOR: Value = 25;
/// For each piece of average attack that can get to a door of the enemy king.
const AT_DOOR: Value = 50;
/// For each step that a healer is nearer to its own king, if it heals as much as an average blow takes.
const NURSING: Value = 10;
/// What such a healer is worth beyond its attack.
const HEALER_WORTH: f64 = 300.0;

pub(super) struct Terms {
    nursing: Value,
}

pub(super) fn new(numbers: &Numbers) -> (Material, Terms) {
    let blow = Role::ALL.map(|role| f64::from(numbers.attack(role))).iter().sum::<f64>() / 6.0;
    let healing = (f64::from(numbers.heal()) / blow.max(0.5)).min(3.0);
    let mut weights = WEIGHTS;
    weights.worth[Role::HEALER as usize] += HEALER_WORTH * healing;
    (Material::new(numbers, &weights), Terms { nursing: (f64::from(NURSING) * healing) as Value })
}

impl Terms {
    #[inline(always)]
    pub(super) fn evaluate(&self, material: &Material, position: &Position) -> Value {
        TEMPO + self.side(material, position, position.turn())
            - self.side(material, position, !position.turn())
    }

    #[inline(always)]
    fn side(&self, material: &Material, position: &Position, color: Color) -> Value {
        let (home, goal) = (king(position, color), king(position, !color));
        let empty = !position.occupied();
        let doors = Bitboard::from(goal).neighbours() & empty;
        let siege = |role, reach: Bitboard| Value::from(!(reach & doors).is_empty()) * material.punch(role);

        let mut value = material.of(occupant(position, home)) + OPEN_DOOR * doors.count() as Value;
        let mut besiegers = siege(Role::Pawn, pawn_reach(position, color))
            + siege(Role::King, Hitpoint::reach(Role::King, color.forward(), home, !empty));
        for square in position.by_color(color) & position.by_role(Role::Pawn) {
            value += material.at(Role::Pawn, occupant(position, square).hp())
                + PAWN_ADVANCE[advancement(square, color)];
        }
        for_each_officer::<Hitpoint>(
            position,
            color,
            #[inline(always)]
            |square, role, piece, reach| {
                value += material.at(role, piece.hp());
                besiegers += siege(role, reach);
                value += if role == Role::HEALER {
                    self.nursing * closeness(square, home)
                } else {
                    MOBILITY * (reach & empty).count() as Value
                        + CENTRALITY * centrality(square)
                        + APPROACH * closeness(square, goal)
                };
            },
        );
        value + AT_DOOR * besiegers / 16
    }
}
