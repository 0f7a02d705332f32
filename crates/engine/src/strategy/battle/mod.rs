//! BattleChess is won by material, and then by hunting the king. Nothing in its rules ends a game in which
//! both sides wait, so the evaluation itself must want progress.

mod evaluation;
mod features;
mod hunt;
mod ordering;
pub(crate) mod stand;
pub(super) mod tuning;
mod weights;

use hpchess_rules::{Battle, Bitboard, Move, MoveKind, Numbers, Position, Role, Rules};

use self::{
    evaluation::BattleTerms,
    ordering::{Outlook, Views},
};
use super::{NullMove, Strategy, blend, is_promotion_near, material::Material, occupant, terms::Terms};
use crate::{score::Value, search::Tuning};

/// For the king with more HP, when the counter is about to decide the game.
const KING_LEAD: Value = 1500;
/// The plies without an attack or a pawn's move that pass before a lead starts to fade.
const PATIENCE: u32 = 8;
/// The plies over which it then fades to half.
const FADE_PLIES: u32 = 100;
/// From this counter, a score says more about the fading than about the position.
const SETTLED_COUNTER: u32 = 30;
/// For how many plies beyond the horizon attacks that do not kill are followed.
const SKIRMISH_PLIES: u32 = 4;

pub(crate) struct BattleStrategy {
    material: Material,
    terms: BattleTerms,
    views: Views,
}

impl Strategy for BattleStrategy {
    type Rules = Battle;
    type Terms = BattleTerms;
    type Outlook = Outlook;

    const NULL_MOVE: NullMove = NullMove::Trusted;

    fn new(numbers: &Numbers) -> BattleStrategy {
        let (material, terms) = BattleTerms::new(numbers, BattleTerms::FITTED);
        BattleStrategy { material, terms, views: Views::new(numbers) }
    }

    fn tuning(&self) -> Tuning {
        tuning::TUNED
    }

    #[inline(always)]
    fn evaluate(&self, position: &Position) -> Value {
        self.terms.evaluate(&self.material, position) as Value
    }

    #[inline(always)]
    fn recognise(&self, position: &Position) -> Option<Value> {
        hunt::evaluate(&self.material, position)
    }

    #[inline(always)]
    fn temper(&self, position: &Position, value: Value) -> Value {
        let king_lead = || {
            let us = position.turn();
            Value::from(position.king_hp(us)) - Value::from(position.king_hp(!us))
        };
        let verdict = || KING_LEAD * king_lead().signum() + king_lead();
        match Battle::counter_limit(position) {
            Some(_) if position.has_only_kings() => {
                KING_LEAD * stand::forecast(position) as Value + king_lead()
            }
            Some(limit) => blend(value, verdict(), position.counter().pow(2), limit.pow(2)),
            None => {
                blend(value, 0, position.counter().saturating_sub(PATIENCE).min(FADE_PLIES), 2 * FADE_PLIES)
            }
        }
    }

    fn is_settled(&self, position: &Position, best: Move) -> bool {
        let is_fight =
            best.promotion().is_some() || best.kind() == MoveKind::Attack && self.gain(position, best) > 0;
        !is_fight && !position.has_only_kings() && position.counter() < SETTLED_COUNTER
    }

    #[inline(always)]
    fn gain(&self, position: &Position, mv: Move) -> Value {
        let numbers = position.numbers();
        let promotion = self.material.promotion(numbers, mv);
        if mv.kind() != MoveKind::Attack {
            return promotion;
        }
        let (attacker, defender) = (occupant(position, mv.from()), occupant(position, mv.to()));
        let attack = numbers.attack(attacker.role());
        let retaliation = Battle::retaliation(position, mv.from(), mv.to()).unwrap_or(0);
        promotion + self.material.loss(defender, attack) - self.material.loss(attacker, retaliation)
    }

    #[inline(always)]
    fn could_gain_quietly(&self, position: &Position) -> bool {
        is_promotion_near(position)
    }

    #[inline(always)]
    fn urgency(&self, position: &Position, attack: Move) -> i32 {
        ordering::urgency(position, attack)
    }

    #[inline(always)]
    fn outlook(&self, position: &Position) -> Outlook {
        Outlook::new(position)
    }

    #[inline(always)]
    fn promise(&self, position: &Position, outlook: &Outlook, mv: Move) -> i32 {
        outlook.promise(&self.views, position, mv)
    }

    /// Turns are tried late, but pruning them outright would miss the only way back for a piece.
    #[inline(always)]
    fn is_idle(_: &Position, _: Move) -> bool {
        false
    }

    #[inline(always)]
    fn quiescence_targets(&self, position: &Position, plies: u32) -> Bitboard {
        let enemies = position.by_color(!position.turn());
        if plies < SKIRMISH_PLIES { enemies } else { self.material.frail(position, enemies) }
    }

    #[inline(always)]
    fn is_forcing(&self, _: &Position, _: Move, gain: Value) -> bool {
        gain > 0
    }

    /// The king's turn is a pass, but unlike a null move it runs the counter.
    #[inline(always)]
    fn can_wait(&self, position: &Position) -> bool {
        !position.has_only_kings()
    }

    /// Of the king's three passes only the about-turn is kept, so that two passes repeat the position.
    #[inline(always)]
    fn is_redundant(position: &Position, mv: Move) -> bool {
        mv.facing().is_some_and(|facing| {
            let piece = occupant(position, mv.from());
            piece.role() == Role::King && facing != piece.facing().opposite()
        })
    }

    #[inline(always)]
    fn is_irreversible(_: &Position, after: &Position) -> bool {
        after.counter() == 0
    }

    #[inline(always)]
    fn minds_counter(position: &Position) -> bool {
        Battle::counter_limit(position).is_some()
            || (PATIENCE..PATIENCE + FADE_PLIES).contains(&position.counter())
    }

    #[inline(always)]
    fn is_king_in_peril(&self, position: &Position) -> bool {
        self.material.is_king_in_peril::<Battle>(position)
    }
}
