//! What a piece is worth at each HP, from a ruleset's table.

use hpchess_rules::{Bitboard, Move, Numbers, Piece, Position, Role, Rules, Selection};

use super::{king, occupant};
use crate::score::Value;

/// How many of each role an army has, which is how likely a blow is to come from one.
const ARMY: [f64; 6] = [4.0, 2.0, 2.0, 2.0, 1.0, 1.0];
/// The share of its worth that a piece which deals no damage keeps, for standing in the way.
const HARMLESS_SHARE: f64 = 0.25;

/// One game's idea of worth, before a ruleset's numbers are applied.
pub(super) struct Weights {
    /// For each role, the worth of a piece with average HP and attack. For the king, that of its whole life.
    pub(super) worth: [f64; 6],
    /// The share of that which a piece keeps down to its last HP.
    pub(super) presence: f64,
}

pub(super) struct Material {
    /// By role and HP.
    worth: [[i16; 128]; 6],
    /// Each role's attack, in sixteenths of the army's average.
    punch: [Value; 6],
    strongest_attack: u8,
}

impl Material {
    pub(super) fn new(numbers: &Numbers, weights: &Weights) -> Material {
        let mean_attack = army_mean(|role| numbers.attack(role).into()).max(0.5);
        let punch = Role::ALL.map(|role| f64::from(numbers.attack(role)) / mean_attack);
        let mean_stamina = army_mean(|role| stamina(numbers, numbers.hp(role), mean_attack));

        let mut worth = [[0; 128]; 6];
        for role in Role::ALL {
            let (base, full) = (weights.worth[role as usize], numbers.hp(role));
            let full_stamina = stamina(numbers, full, mean_attack);
            for hp in 1..=full {
                let stamina = stamina(numbers, hp, mean_attack);
                let factor = if role == Role::King {
                    // Each blow matters more than the one before.
                    (stamina / full_stamina).sqrt()
                } else {
                    (HARMLESS_SHARE + (1.0 - HARMLESS_SHARE) * punch[role as usize])
                        * (weights.presence + (1.0 - weights.presence) * stamina / mean_stamina)
                };
                worth[role as usize][usize::from(hp)] = (base * factor) as i16;
            }
        }
        Material {
            worth,
            punch: punch.map(|punch| (16.0 * punch) as Value),
            strongest_attack: Role::ALL.map(|role| numbers.attack(role)).into_iter().fold(0, u8::max),
        }
    }

    #[inline(always)]
    pub(super) fn at(&self, role: Role, hp: u8) -> Value {
        self.worth[role as usize][usize::from(hp & 127)].into()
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
    pub(super) fn punch(&self, role: Role) -> Value {
        self.punch[role as usize]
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

fn army_mean(of: impl Fn(Role) -> f64) -> f64 {
    Role::ALL.into_iter().map(|role| ARMY[role as usize] * of(role)).sum::<f64>() / ARMY.iter().sum::<f64>()
}

/// How many blows it takes to remove this much HP. Whole blows are what kill, so they count as much as the
/// smooth quotient does.
fn stamina(numbers: &Numbers, hp: u8, mean_attack: f64) -> f64 {
    let smooth = f64::from(hp) / mean_attack;
    let whole = army_mean(|role| match numbers.attack(role) {
        0 => smooth,
        attack => f64::from(hp.div_ceil(attack)).min(2.0 * smooth.ceil()),
    });
    (smooth + whole) / 2.0
}
