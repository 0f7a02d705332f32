//! Hit-point Chess is a race against the kings. A king can be hit only from an empty square beside it, a
//! *door*, so the evaluation counts doors and the pieces that can get to them.

mod evaluation;
mod senses;
mod weights;

use hpchess_rules::{Bitboard, Hitpoint, Move, MoveKind, Numbers, Position, Role};

use self::evaluation::HitpointTerms;
use super::{Strategy, material::Material, occupant, terms::Terms};
use crate::score::Value;

/// For how many plies beyond the horizon blows to a king are followed, even if they do not kill.
const KING_BLOW_PLIES: u32 = 2;
/// With fewer officers than this, having to move may be what loses.
const OFFICERS_TO_WAIT: u32 = 2;

pub(crate) struct HitpointStrategy {
    material: Material,
    terms: HitpointTerms,
}

impl Strategy for HitpointStrategy {
    type Rules = Hitpoint;
    type Terms = HitpointTerms;

    const FUTILITY_MARGIN: Value = 70;

    fn new(numbers: &Numbers) -> HitpointStrategy {
        let (material, terms) = HitpointTerms::new(numbers, HitpointTerms::FITTED);
        HitpointStrategy { material, terms }
    }

    #[inline(always)]
    fn evaluate(&self, position: &Position) -> Value {
        self.terms.evaluate(&self.material, position) as Value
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
