//! The hand-written evaluation.

use hpchess_rules::{Battle, Bitboard, Color, Numbers, Position, Role, Rules};

use crate::{
    score::Value,
    strategy::{
        advancement, centrality, closeness, for_each_officer, king,
        material::{Material, Weights},
        occupant, pawn_reach,
    },
};

const WEIGHTS: Weights = Weights { worth: [135.0, 250.0, 250.0, 330.0, 440.0, 1800.0], presence: 0.4 };
const TEMPO: Value = 12;
const PAWN_ADVANCE: [Value; 8] = [0, 0, 4, 10, 24, 50, 100, 0];
/// For each square that an officer reaches, by role.
const MOBILITY: [Value; 6] = [0, 5, 4, 3, 2, 0];
const CENTRALITY: Value = 3;
/// For each step that an officer is nearer to the enemy king.
const APPROACH: Value = 3;
/// For each square at or around the enemy king that a piece of average attack reaches.
const KING_PRESSURE: Value = 8;
/// With fewer officers than this against it, a king comes out, and can be hunted.
const ENDGAME_OFFICERS: Value = 4;
/// For each officer short of that, and each step that a king is nearer to the middle.
const KING_CENTRALITY: Value = 3;
/// Likewise for each step that the leading side's king is nearer to the other.
const KING_HUNT: Value = 4;

pub(super) struct Terms;

pub(super) fn new(numbers: &Numbers) -> (Material, Terms) {
    (Material::new(numbers, &WEIGHTS), Terms)
}

impl Terms {
    #[inline(always)]
    pub(super) fn evaluate(&self, material: &Material, position: &Position) -> Value {
        let us = position.turn();
        let lead = self.side(material, position, us) - self.side(material, position, !us);
        let hunter = if lead > 0 { us } else { !us };
        let hunt =
            KING_HUNT * openness(position, !hunter) * closeness(king(position, us), king(position, !us));
        TEMPO + lead + lead.clamp(-hunt, hunt)
    }

    #[inline(always)]
    fn side(&self, material: &Material, position: &Position, color: Color) -> Value {
        let (home, goal) = (king(position, color), king(position, !color));
        let ours = position.by_color(color);
        let court = Battle::reach(Role::King, color.forward(), goal, Bitboard::EMPTY) | Bitboard::from(goal);
        let press = |role, reach: Bitboard| (reach & court).count() as Value * material.punch(role);

        let mut value = material.of(occupant(position, home))
            + KING_CENTRALITY * openness(position, !color) * centrality(home);
        let mut pressure = press(Role::Pawn, pawn_reach(position, color));
        for square in ours & position.by_role(Role::Pawn) {
            value += material.at(Role::Pawn, occupant(position, square).hp())
                + PAWN_ADVANCE[advancement(square, color)];
        }
        for_each_officer::<Battle>(
            position,
            color,
            #[inline(always)]
            |square, role, piece, reach| {
                pressure += press(role, reach);
                value += material.at(role, piece.hp())
                    + MOBILITY[role as usize] * (reach & !ours).count() as Value
                    + CENTRALITY * centrality(square)
                    + APPROACH * closeness(square, goal);
            },
        );
        value + KING_PRESSURE * pressure / 16
    }
}

/// How many officers a side is short of a middlegame's.
#[inline(always)]
fn openness(position: &Position, color: Color) -> Value {
    let officers = position.by_color(color) & !(position.by_role(Role::Pawn) | position.by_role(Role::King));
    (ENDGAME_OFFICERS - officers.count() as Value).max(0)
}
