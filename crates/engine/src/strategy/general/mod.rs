//! Any ruleset. All that it knows is drawn from the rules: what a piece reaches, deals and survives, and how the game
//! is won.

mod evaluation;
mod exchange;
mod features;
mod fitted;
mod geometry;
mod ordering;
mod pawns;
mod phased;
mod profile;
mod survey;
mod temperament;
mod tuning;
mod weights;
mod worth;

use hpchess_rules::{
    Bitboard, Color, General, Move, MoveKind, Numbers, Piece, Position, QuietResult, Retaliation, Role,
    Rules, Square, Style as Attack, Tiring,
};

pub use self::temperament::temperament;
use self::{
    evaluation::GeneralTerms,
    ordering::{Hunches, Outlook},
    worth::Worths,
};
use super::{NullMove, Strategy, battle, blend, hitpoint, is_perverse, king, occupant, terms::Terms};
use crate::{score::Value, search::Tuning};

/// The gain of a move that wins the game other than by killing the king.
const VICTORY: Value = 3000;
/// For the king with more HP, when the counter is about to decide the game.
const KING_LEAD: Value = 1500;
/// Where no rule limits quiet moves: the plies that pass before a lead starts to fade, and those that it fades over.
const PATIENCE: u32 = 8;
const FADE_PLIES: u32 = 100;
/// A draw by the counter that is further off than this is beyond any search.
const HORIZON_PLIES: u32 = 30;
/// For how many plies beyond the horizon attacks that do not kill are followed.
const SKIRMISH_PLIES: u32 = 4;
/// With fewer officers than this, and no pass, having to move may be what loses.
const OFFICERS_TO_WAIT: u32 = 2;

pub(crate) struct GeneralStrategy {
    worths: Worths,
    terms: GeneralTerms,
    tuning: Tuning,
    hunches: Hunches,
}

impl Strategy for GeneralStrategy {
    type Rules = General;
    type Terms = GeneralTerms;
    type Outlook = Outlook;

    const NULL_MOVE: NullMove = NullMove::VerifiedFrom(7);

    fn new(numbers: &Numbers) -> GeneralStrategy {
        let (worths, terms) = GeneralTerms::new(numbers, GeneralTerms::FITTED);
        let tunings = [tuning::TUNED, battle::tuning::TUNED, hitpoint::tuning::TUNED];
        let shares = temperament(numbers);
        GeneralStrategy {
            worths,
            terms,
            tuning: Tuning::blend(tunings, shares),
            hunches: Hunches::new(shares),
        }
    }

    fn tuning(&self) -> Tuning {
        self.tuning
    }

    #[inline(always)]
    fn evaluate(&self, position: &Position) -> Value {
        self.terms.evaluate(&self.worths, position) as Value
    }

    #[inline(always)]
    fn temper(&self, position: &Position, value: Value) -> Value {
        let (us, counter) = (position.turn(), position.counter());
        let Some(limit) = General::counter_limit(position) else {
            return blend(value, 0, counter.saturating_sub(PATIENCE).min(FADE_PLIES), 2 * FADE_PLIES);
        };
        if is_decided_on_hp(position) {
            let lead = Value::from(position.king_hp(us)) - Value::from(position.king_hp(!us));
            let verdict = KING_LEAD * lead.signum() + lead;
            // Kings that strike back lose their HP together, so a lead in the stand cannot be lost.
            let is_certain = position.is_stand() && position.numbers().retaliation() == Retaliation::Always;
            if is_certain { verdict } else { blend(value, verdict, counter.pow(2), limit.pow(2)) }
        } else {
            blend(value, 0, counter, limit + limit / 4)
        }
    }

    fn is_settled(&self, position: &Position, best: Move) -> bool {
        let is_fight = best.promotion().is_some()
            || best.kind() == MoveKind::Attack && self.is_forcing(position, best, self.gain(position, best));
        !is_fight && !position.is_stand() && position.counter() < HORIZON_PLIES
    }

    #[inline(always)]
    fn gain(&self, position: &Position, mv: Move) -> Value {
        let (numbers, mover, worths) = (position.numbers(), occupant(position, mv.from()), &self.worths);
        let kind = numbers.kind_of(mover);
        let promotion = mv.promotion().map_or(0, |role| worths.promotion(mover.color(), role));
        if let (MoveKind::Attack, Some(square)) = (mv.kind(), mv.target()) {
            return promotion + self.attack_gain(position, mv, mover, square);
        }
        let arrival = VICTORY * Value::from(numbers.goal().contains(mv.to()) && mover.role() == Role::King);
        match (mv.kind(), mv.target()) {
            (MoveKind::Heal, Some(square)) => {
                let patient = occupant(position, square);
                let hp =
                    numbers.kind_of(patient).hp().min(patient.hp().saturating_add(kind.heal().unwrap_or(0)));
                let sign = if patient.color() == mover.color() { 1 } else { -1 };
                promotion + arrival + sign * (worths.at(patient, hp) - worths.of(patient))
                    - worths.loss(mover, kind.fatigue())
            }
            (MoveKind::Step, _) => promotion + arrival - worths.loss(mover, kind.fatigue()),
            _ => arrival,
        }
    }

    #[inline(always)]
    fn could_gain_quietly(&self, position: &Position) -> bool {
        let (us, ours) = (position.turn(), position.by_color(position.turn()));
        self.worths.has_healers(us)
            || !(ours & position.by_role(Role::Pawn) & self.terms.side(us).geometry.near_promotion).is_empty()
            || self.is_near_goal(position, us)
    }

    #[inline(always)]
    fn urgency(&self, position: &Position, attack: Move) -> i32 {
        self.weigh_attack(position, attack)
    }

    #[inline(always)]
    fn outlook(&self, position: &Position) -> Outlook {
        self.look_out(position)
    }

    #[inline(always)]
    fn promise(&self, position: &Position, outlook: &Outlook, mv: Move) -> i32 {
        self.weigh_quiet(position, outlook, mv)
    }

    #[inline(always)]
    fn is_idle(position: &Position, mv: Move) -> bool {
        is_perverse(position, mv)
    }

    #[inline(always)]
    fn quiescence_targets(&self, position: &Position, plies: u32) -> Bitboard {
        let enemies = position.by_color(!position.turn());
        if plies < SKIRMISH_PLIES && self.terms.has_lines {
            enemies
        } else {
            self.worths.frail(position, enemies)
        }
    }

    /// Blows are a striker's ordinary moves, so only its kills count.
    #[inline(always)]
    fn is_forcing(&self, position: &Position, mv: Move, gain: Value) -> bool {
        let kills = || {
            mv.target()
                .is_some_and(|it| General::exchange(position, mv).damage >= occupant(position, it).hp())
        };
        let strikes = position.numbers().kind_of(occupant(position, mv.from())).style() == Attack::Strike;
        gain > 0 && !strikes || gain >= 0 && kills()
    }

    #[inline(always)]
    fn can_wait(&self, position: &Position) -> bool {
        let (us, numbers) = (position.turn(), position.numbers());
        let officers = position.by_color(us) & !(position.by_role(Role::Pawn) | position.by_role(Role::King));
        let needed = if numbers.passes(us, Role::King) { 0 } else { OFFICERS_TO_WAIT };
        officers.count() >= needed && !position.has_only_kings() && !self.is_near_goal(position, !us)
    }

    /// Of a piece's three passes only the about-turn is kept, so that two passes repeat the position.
    #[inline(always)]
    fn is_redundant(position: &Position, mv: Move) -> bool {
        mv.facing().is_some_and(|facing| {
            let piece = occupant(position, mv.from());
            position.numbers().passes(piece.color(), piece.role()) && facing != piece.facing().opposite()
        })
    }

    /// Under some rules pawns go back and wounds heal, but under none does a piece return.
    #[inline(always)]
    fn is_irreversible(before: &Position, after: &Position) -> bool {
        before.occupied().count() != after.occupied().count()
    }

    #[inline(always)]
    fn minds_counter(position: &Position) -> bool {
        match General::counter_limit(position) {
            Some(limit) => position.counter() + HORIZON_PLIES >= limit || is_decided_on_hp(position),
            None => (PATIENCE..PATIENCE + FADE_PLIES).contains(&position.counter()),
        }
    }

    #[inline(always)]
    fn is_king_in_peril(&self, position: &Position) -> bool {
        let home = king(position, position.turn());
        !self.worths.frail(position, home.into()).is_empty()
            && General::can_lose_king(position, position.turn())
    }
}

impl GeneralStrategy {
    /// What a blow wins, less the retaliation and, for a charger that takes the square, the exchange that follows there.
    #[inline(always)]
    fn attack_gain(&self, position: &Position, mv: Move, mover: Piece, square: Square) -> Value {
        let (numbers, target, worths) = (position.numbers(), occupant(position, square), &self.worths);
        let kind = numbers.kind_of(mover);
        // A blow at a friend is seldom played, so a guess will do, unless it takes a king to its goal.
        if target.color() == mover.color() && !numbers.goal().contains(mv.to()) {
            return -worths.loss(target, kind.attack());
        }
        let exchange = General::exchange(position, mv);
        let (won, kills) = (worths.loss(target, exchange.damage), exchange.damage >= target.hp());
        let arrives = kind.style() == Attack::Strike || kills && kind.style() == Attack::Charge;
        if numbers.goal().contains(mv.to()) && arrives && mover.role() == Role::King {
            return VICTORY;
        }
        if target.color() == mover.color() {
            return -won;
        }
        let is_last = || numbers.has_bare_king() && position.by_color(target.color()).count() == 2;
        if kills && (target.role() == Role::King || is_last()) {
            return VICTORY;
        }
        let fatigue = if numbers.tiring() == Tiring::AllMoves { kind.fatigue() } else { 0 };
        let hp = mover.hp().saturating_sub(exchange.retaliation.unwrap_or(0).saturating_add(fatigue));
        let gain = won - (worths.of(mover) - worths.at(mover, hp));
        if arrives && kind.style() == Attack::Charge && hp > 0 {
            gain - self.reprisal(
                position,
                (mover, hp),
                mv.to(),
                (position.occupied() ^ mv.from() ^ square) | mv.to(),
            )
        } else {
            gain
        }
    }

    #[inline(always)]
    fn is_near_goal(&self, position: &Position, color: Color) -> bool {
        self.terms.side(color).geometry.steps_to_goal[king(position, color) as usize] <= 1
    }
}

/// Whether the counter, at its limit, gives the game to the king with more HP.
#[inline(always)]
fn is_decided_on_hp(position: &Position) -> bool {
    position.is_stand() || matches!(position.numbers().quiet_limit(), Some((_, QuietResult::KingHp)))
}
