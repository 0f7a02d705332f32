//! How the evaluation has tended to err, in positions with the same pawns or the same kings.

use hpchess_rules::{Color, Position, Role};

use super::{
    history::nudge,
    tuning::{CORRECTION_RATE, CORRECTION_UNITS, MAX_HISTORY},
};
use crate::score::Value;

const INDEX_BITS: u32 = 12;
const ROLES: [Role; 2] = [Role::Pawn, Role::King];

pub(super) struct Corrections(Box<[[i16; 1 << INDEX_BITS]; 2]>);

impl Corrections {
    pub(super) fn new() -> Corrections {
        Corrections(Box::new([[0; _]; _]))
    }

    pub(super) fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    /// What to add to the evaluation of a position.
    #[inline(always)]
    pub(super) fn get(&self, position: &Position) -> Value {
        let entry = |table: usize| Value::from(self.0[table][index(position, ROLES[table])]);
        (entry(0) + entry(1)) / CORRECTION_UNITS
    }

    /// Learns that a search to this depth found the corrected evaluation too low by `error`.
    #[inline(always)]
    pub(super) fn learn(&mut self, position: &Position, depth: i32, error: Value) {
        let bonus = (error * depth * CORRECTION_RATE).clamp(-MAX_HISTORY / 4, MAX_HISTORY / 4);
        for (table, role) in self.0.iter_mut().zip(ROLES) {
            nudge(&mut table[index(position, role)], bonus);
        }
    }
}

#[inline(always)]
fn index(position: &Position, role: Role) -> usize {
    let (both, white) = (position.by_role(role), position.by_role(role) & position.by_color(Color::White));
    let hash = both.0.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ white.0;
    (hash.wrapping_mul(0xd1b5_4a32_d192_ed03) >> (64 - INDEX_BITS)) as usize ^ position.turn() as usize
}
