//! Hit-point Chess is a race against the kings. A king can be hit only from an empty square beside it, a
//! *door*, so the evaluation counts doors and the pieces that can get to them.

mod evaluation;
mod features;
pub(super) mod tuning;
mod weights;

use hpchess_rules::{Bitboard, Hitpoint, Move, MoveKind, Numbers, Position, Role};

use self::evaluation::HitpointTerms;
use super::{
    NullMove, Strategy, doorways, is_perverse, is_promotion_near, material::Material, occupant, terms::Terms,
};
use crate::{score::Value, search::Tuning};

/// In move ordering, for a piece that leaves its king's side.
const OPENING_A_DOOR: i32 = -6000;
/// With fewer officers than this, having to move may be what loses.
const OFFICERS_TO_WAIT: u32 = 2;

pub(crate) struct HitpointStrategy {
    material: Material,
    terms: HitpointTerms,
}

impl Strategy for HitpointStrategy {
    type Rules = Hitpoint;
    type Terms = HitpointTerms;
    type Outlook = Bitboard;

    /// It loses Elo here. Quiet moves cost HP, so a pass can be better than any of them.
    const NULL_MOVE: NullMove = NullMove::Untried;

    fn new(numbers: &Numbers) -> HitpointStrategy {
        let (material, terms) = HitpointTerms::new(numbers, HitpointTerms::FITTED);
        HitpointStrategy { material, terms }
    }

    fn tuning(&self) -> Tuning {
        tuning::TUNED
    }

    #[inline(always)]
    fn evaluate(&self, position: &Position) -> Value {
        self.terms.evaluate(&self.material, position) as Value
    }

    #[inline(always)]
    fn temper(&self, _: &Position, value: Value) -> Value {
        value
    }

    fn is_settled(&self, position: &Position, best: Move) -> bool {
        !(best.kind() == MoveKind::Attack && self.is_forcing(position, best, 0))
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
    fn could_gain_quietly(&self, position: &Position) -> bool {
        let healers = position.by_color(position.turn()) & position.by_role(Role::HEALER);
        !healers.is_empty() || is_promotion_near(position)
    }

    #[inline(always)]
    fn urgency(&self, position: &Position, attack: Move) -> i32 {
        OPENING_A_DOOR * i32::from(doorways(position).contains(attack.from()))
    }

    #[inline(always)]
    fn outlook(&self, position: &Position) -> Bitboard {
        doorways(position)
    }

    #[inline(always)]
    fn promise(&self, _: &Position, doorways: &Bitboard, mv: Move) -> i32 {
        OPENING_A_DOOR * i32::from(doorways.contains(mv.from()))
    }

    /// Hitting a friend spares the mover's fatigue, and is a pawn's way to step aside, but seldom pays.
    #[inline(always)]
    fn is_idle(position: &Position, mv: Move) -> bool {
        is_perverse(position, mv)
    }

    #[inline(always)]
    fn quiescence_targets(&self, position: &Position, _: u32) -> Bitboard {
        self.material.frail(position, position.by_color(!position.turn()))
    }

    /// Blows are this game's ordinary moves, and the evaluation sees the race against the kings, so only kills are.
    #[inline(always)]
    fn is_forcing(&self, position: &Position, mv: Move, _: Value) -> bool {
        let attack = position.numbers().attack(occupant(position, mv.from()).role());
        mv.target().is_some_and(|square| occupant(position, square).hp() <= attack)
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
        true
    }

    #[inline(always)]
    fn is_king_in_peril(&self, position: &Position) -> bool {
        self.material.is_king_in_peril::<Hitpoint>(position)
    }
}
