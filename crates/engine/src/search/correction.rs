//! How the evaluation has tended to err after each move.

use super::{
    history::{PieceTo, nudge},
    tuning::{MAX_HISTORY, Tuning},
};
use crate::score::Value;

const ENTRIES: usize = 1 << 12;

pub(super) struct Corrections(Box<[i16; ENTRIES]>);

impl Corrections {
    pub(super) fn new() -> Corrections {
        Corrections(Box::new([0; _]))
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(0);
    }

    /// What to add to the evaluation of a position that this move led to.
    #[inline(always)]
    pub(super) fn get(&self, tuning: &Tuning, previous: PieceTo) -> Value {
        tuning.correction * Value::from(self.0[previous.hash() as usize % ENTRIES]) / 65_536
    }

    /// Learns that a search found the corrected evaluation too low. `error` is by how much, times its depth.
    #[inline(always)]
    pub(super) fn learn(&mut self, tuning: &Tuning, previous: PieceTo, error: Value) {
        let bonus = (error * tuning.correction_rate / 4).clamp(-MAX_HISTORY / 4, MAX_HISTORY / 4);
        nudge(&mut self.0[previous.hash() as usize % ENTRIES], bonus);
    }
}
