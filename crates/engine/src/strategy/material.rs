//! What a piece is worth at each HP, from a ruleset's table.

use hpchess_rules::{Bitboard, Move, Numbers, Piece, Position, Role, Rules, Selection};
use libm::pow;

use super::{king, occupant, tunable::tunable};
use crate::score::Value;

/// How many of each role an army has, which is how likely a blow is to come from one.
const ARMY: [f64; 6] = [4.0, 2.0, 2.0, 2.0, 1.0, 1.0];
/// The stamina, in blows, at which the weights apply unscaled.
const USUAL_STAMINA: f64 = 4.0;
/// What a king is worth merely for being alive, so that under any numbers killing it is a big gain.
const KING_ALIVE: f64 = 100.0;
/// The fit sees no piece with more punch than this, and says nothing of one.
const MAX_PUNCH: f64 = 3.0;

tunable! {
    /// One game's idea of worth, before a ruleset's numbers are applied. A *power* is an exponent.
    struct Formula {
        /// For each role, the worth of a piece with average HP and attack. For the king, that of its whole life.
        worth: [f64; 6],
        /// The share of that which a piece that deals no damage keeps, for standing in the way.
        harmless: f64,
        /// The rest grows with this power of its attack.
        attack_power: f64,
        /// All of it grows with this power of its stamina. Below 1, the last HP are worth the most.
        stamina_power: f64,
        /// The worth of all pieces but the king grows with these powers of the army's stamina, and the king's.
        army_powers: [f64; 2],
        /// Likewise the king's.
        king_powers: [f64; 2],
        /// The power of its stamina that a wounded king keeps. Below 1, each blow matters more than the last.
        king_curve: f64,
        /// Danger to a king weighs more by this power of its stamina, inverted.
        frailty_power: f64,
    }
}

pub(crate) struct Material {
    /// By role and HP.
    worth: [[Value; 128]; 6],
    /// By a king's HP.
    frailty: [f64; 128],
    /// The damage that each role deals, over the army's average.
    punch: [f64; 6],
    strongest_attack: u8,
}

impl Material {
    pub(super) fn new(numbers: &Numbers, formula: &Formula) -> Material {
        let damage = |role| army_mean(|victim| numbers.attack(role).min(numbers.hp(victim)).into());
        let punch = Role::ALL.map(|role| (damage(role) / army_mean(damage).max(0.5)).min(MAX_PUNCH));
        let army = army_mean(|role| stamina(numbers, numbers.hp(role)));
        let king = stamina(numbers, numbers.hp(Role::King));
        let pace = |[a, b]: [f64; 2]| pow(army / USUAL_STAMINA, a) * pow(king / USUAL_STAMINA, b);
        let might =
            |punch: f64| formula.harmless + (1.0 - formula.harmless) * pow(punch, formula.attack_power);

        let (mut worth, mut frailty) = ([[0; 128]; 6], [0.0; 128]);
        for role in Role::ALL {
            let base = formula.worth[role as usize];
            for hp in 1..=numbers.hp(role) {
                let stamina = stamina(numbers, hp);
                let value = if role == Role::King {
                    frailty[usize::from(hp)] = pow(USUAL_STAMINA / stamina, formula.frailty_power);
                    KING_ALIVE + base * pace(formula.king_powers) * pow(stamina / king, formula.king_curve)
                } else {
                    base * pace(formula.army_powers)
                        * might(punch[role as usize])
                        * pow(stamina / army, formula.stamina_power)
                };
                worth[role as usize][usize::from(hp)] = value.round() as Value;
            }
        }
        let strongest_attack = Role::ALL.map(|role| numbers.attack(role)).into_iter().fold(0, u8::max);
        Material { worth, frailty, punch, strongest_attack }
    }

    #[inline(always)]
    pub(super) fn at(&self, role: Role, hp: u8) -> Value {
        self.worth[role as usize][usize::from(hp & 127)]
    }

    #[inline(always)]
    pub(super) fn of(&self, piece: Piece) -> Value {
        self.at(piece.role(), piece.hp())
    }

    /// What a piece's side loses when it takes this much damage.
    #[inline(always)]
    pub(super) fn loss(&self, piece: Piece, damage: u8) -> Value {
        self.of(piece) - self.at(piece.role(), piece.hp().saturating_sub(damage))
    }

    /// What a move's promotion gains, taking the pawn for unhurt.
    #[inline(always)]
    pub(super) fn promotion(&self, numbers: &Numbers, mv: Move) -> Value {
        let unhurt = |role| self.at(role, numbers.hp(role));
        mv.promotion().map_or(0, |role| unhurt(role) - unhurt(Role::Pawn))
    }

    #[inline(always)]
    pub(super) fn punch(&self, role: Role) -> f64 {
        self.punch[role as usize]
    }

    /// How much danger to this king weighs. It is 1 at the usual stamina, and more with less.
    #[inline(always)]
    pub(super) fn frailty(&self, king: Piece) -> f64 {
        self.frailty[usize::from(king.hp() & 127)]
    }

    /// Those of some pieces that one blow might kill.
    #[inline(always)]
    pub(super) fn frail(&self, position: &Position, pieces: Bitboard) -> Bitboard {
        let mut frail = 0;
        for square in pieces {
            frail |= u64::from(occupant(position, square).hp() <= self.strongest_attack) << square as u32;
        }
        Bitboard(frail)
    }

    /// As [`Strategy::is_king_in_peril`](super::Strategy::is_king_in_peril).
    #[inline(always)]
    pub(super) fn is_king_in_peril<R: Rules>(&self, position: &Position) -> bool {
        let king = king(position, position.turn());
        let hp = occupant(position, king).hp();
        let mut in_peril = false;
        if hp <= self.strongest_attack {
            R::for_each_move(&position.swap_turn(), Selection::attacks_on(king.into()), |mv| {
                in_peril |= position.numbers().attack(occupant(position, mv.from()).role()) >= hp;
            });
        }
        in_peril
    }
}

/// The damage of an average blow, kept from zero so that it can divide.
pub(super) fn mean_attack(numbers: &Numbers) -> f64 {
    army_mean(|role| numbers.attack(role).into()).max(0.5)
}

pub(super) fn army_mean(of: impl Fn(Role) -> f64) -> f64 {
    Role::ALL.into_iter().map(|role| ARMY[role as usize] * of(role)).sum::<f64>() / ARMY.iter().sum::<f64>()
}

/// How many blows it takes to remove this much HP. Whole blows are what kill, so they count as much as the
/// smooth quotient does.
fn stamina(numbers: &Numbers, hp: u8) -> f64 {
    let smooth = f64::from(hp) / mean_attack(numbers);
    let whole = army_mean(|role| match numbers.attack(role) {
        0 => smooth,
        attack => f64::from(hp.div_ceil(attack)).min(2.0 * smooth.ceil()),
    });
    (smooth + whole) / 2.0
}
