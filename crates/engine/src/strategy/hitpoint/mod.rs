//! Hit-point Chess is a race against the kings. A king can be hit only from an empty square beside it, a
//! *door*, so the evaluation counts doors and the pieces that can get to them.

mod senses;

use hpchess_rules::{Bitboard, Color, Hitpoint, Move, MoveKind, Numbers, Position, Role, Rules};

use super::{
    Strategy, advancement, centrality, closeness, for_each_officer, king,
    material::{Material, Weights},
    occupant, pawn_reach,
};
use crate::score::Value;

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
/// For how many plies beyond the horizon blows to a king are followed, even if they do not kill.
const KING_BLOW_PLIES: u32 = 2;
/// With fewer officers than this, having to move may be what loses.
const OFFICERS_TO_WAIT: u32 = 2;

pub(crate) struct HitpointStrategy {
    material: Material,
    nursing: Value,
}

impl Strategy for HitpointStrategy {
    type Rules = Hitpoint;

    const FUTILITY_MARGIN: Value = 70;

    fn new(numbers: &Numbers) -> HitpointStrategy {
        let blow = Role::ALL.map(|role| f64::from(numbers.attack(role))).iter().sum::<f64>() / 6.0;
        let healing = (f64::from(numbers.heal()) / blow.max(0.5)).min(3.0);
        let mut weights = WEIGHTS;
        weights.worth[Role::HEALER as usize] += HEALER_WORTH * healing;
        HitpointStrategy {
            material: Material::new(numbers, &weights),
            nursing: (f64::from(NURSING) * healing) as Value,
        }
    }

    #[inline(always)]
    fn evaluate(&self, position: &Position) -> Value {
        TEMPO + self.side(position, position.turn()) - self.side(position, !position.turn())
    }

    #[inline(always)]
    fn temper(&self, _: &Position, value: Value) -> Value {
        value
    }

    /// Blows are this game's ordinary moves, so only a kill unsettles it.
    fn is_settled(&self, position: &Position, best: Move) -> bool {
        let attack = position.numbers().attack(occupant(position, best.from()).role());
        !(best.kind() == MoveKind::Attack
            && best.target().is_some_and(|square| occupant(position, square).hp() <= attack))
    }

    #[inline(always)]
    fn gain(&self, position: &Position, mv: Move) -> Value {
        let (numbers, mover) = (position.numbers(), occupant(position, mv.from()));
        let promotion = self.material.promotion(numbers, mv);
        let Some(target) = mv.target() else {
            let fatigue = if mv.kind() == MoveKind::Castle { 0 } else { numbers.fatigue() };
            return promotion - self.material.loss(mover, fatigue);
        };
        let target = occupant(position, target);
        let sign = if target.color() == mover.color() { 1 } else { -1 };
        if mv.kind() == MoveKind::Attack {
            return promotion - sign * self.material.loss(target, numbers.attack(mover.role()));
        }
        let healed = numbers.hp(target.role()).min(target.hp() + numbers.heal());
        sign * (self.material.at(target.role(), healed) - self.material.of(target))
            - self.material.loss(mover, numbers.fatigue())
    }

    #[inline(always)]
    fn quiescence_targets(&self, position: &Position, plies: u32) -> Bitboard {
        let enemies = position.by_color(!position.turn());
        let king =
            if plies < KING_BLOW_PLIES { enemies & position.by_role(Role::King) } else { Bitboard::EMPTY };
        self.material.frail(position, enemies) | king
    }

    #[inline(always)]
    fn is_forcing(&self, position: &Position, mv: Move, _: Value) -> bool {
        let attack = position.numbers().attack(occupant(position, mv.from()).role());
        let target = mv.target().and_then(|square| position.piece_at(square));
        target.is_some_and(|target| target.role() == Role::King || target.hp() <= attack)
    }

    #[inline(always)]
    fn can_wait(&self, position: &Position) -> bool {
        let officers = !(position.by_role(Role::Pawn) | position.by_role(Role::King));
        (position.by_color(position.turn()) & officers).count() >= OFFICERS_TO_WAIT
    }

    #[inline(always)]
    fn is_redundant(_: &Position, _: Move) -> bool {
        false
    }

    /// An attack is not among these, since healing can undo it.
    #[inline(always)]
    fn is_irreversible(before: &Position, after: &Position) -> bool {
        before.by_role(Role::Pawn) != after.by_role(Role::Pawn)
            || before.occupied().count() != after.occupied().count()
    }

    #[inline(always)]
    fn minds_counter(_: &Position) -> bool {
        false
    }

    #[inline(always)]
    fn is_king_in_peril(&self, position: &Position) -> bool {
        self.material.is_king_in_peril::<Hitpoint>(position)
    }
}

impl HitpointStrategy {
    #[inline(always)]
    fn side(&self, position: &Position, color: Color) -> Value {
        let (home, goal) = (king(position, color), king(position, !color));
        let empty = !position.occupied();
        let doors = Bitboard::from(goal).neighbours() & empty;
        let siege =
            |role, reach: Bitboard| Value::from(!(reach & doors).is_empty()) * self.material.punch(role);

        let mut value = self.material.of(occupant(position, home)) + OPEN_DOOR * doors.count() as Value;
        let mut besiegers = siege(Role::Pawn, pawn_reach(position, color))
            + siege(Role::King, Hitpoint::reach(Role::King, color.forward(), home, !empty));
        for square in position.by_color(color) & position.by_role(Role::Pawn) {
            value += self.material.at(Role::Pawn, occupant(position, square).hp())
                + PAWN_ADVANCE[advancement(square, color)];
        }
        for_each_officer::<Hitpoint>(
            position,
            color,
            #[inline(always)]
            |square, role, piece, reach| {
                value += self.material.at(role, piece.hp());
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
