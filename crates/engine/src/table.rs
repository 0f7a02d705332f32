//! The hash table of positions that have been searched.

use hpchess_rules::Move;

use crate::score::{DECISIVE, Value};

/// An entry in two words, so that a table is zeroed memory, which costs nothing until it is touched.
/// The first holds the key's low half and the move; the second the value, depth, bound and search number.
type Slot = [u64; 2];

/// The slots that a key may use.
const BUCKET: usize = 2;
/// The plies of depth that an entry counts for less, for each search that it has aged.
const AGE_PENALTY: i64 = 4;

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Exact,
    Lower,
    Upper,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// It may be illegal, since two positions can share a key.
    pub(crate) mv: Option<Move>,
    pub(crate) value: Value,
    pub(crate) depth: i32,
    pub(crate) bound: Bound,
}

impl Entry {
    /// Whether the value settles a search with this window.
    #[inline(always)]
    pub(crate) fn settles(&self, alpha: Value, beta: Value) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::Lower => self.value >= beta,
            Bound::Upper => self.value <= alpha,
        }
    }
}

pub(crate) struct Table {
    slots: Vec<Slot>,
    /// The number of the present search.
    search: u32,
    /// Slots from this search and earlier ones count as empty, which makes clearing free.
    cleared: u32,
}

impl Table {
    /// A table of this size, or `None` if the system will not give the memory.
    pub(crate) fn new(megabytes: usize) -> Option<Table> {
        let slots = megabytes.checked_mul((1 << 20) / size_of::<Slot>())?;
        // `vec!` would abort on failure, so ask first.
        Vec::<Slot>::new().try_reserve_exact(slots).ok()?;
        Some(Table { slots: vec![[0; 2]; slots], search: 0, cleared: 0 })
    }

    pub(crate) fn clear(&mut self) {
        self.cleared = self.search;
    }

    pub(crate) fn begin_search(&mut self) {
        if self.search == u32::MAX {
            self.slots.fill([0; 2]);
            (self.search, self.cleared) = (0, 0);
        }
        self.search += 1;
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let &[head, data] = self.slots[self.bucket(key)].iter().find(|slot| self.holds(slot, key))?;
        Some(Entry {
            mv: Move::from_bits((head >> 32) as u32),
            value: shift_ending((data as i16).into(), -(ply as Value)),
            depth: ((data >> 16) as u8).into(),
            bound: match (data >> 24) as u8 {
                0 => Bound::Exact,
                1 => Bound::Lower,
                _ => Bound::Upper,
            },
        })
    }

    #[inline(always)]
    pub(crate) fn store(&mut self, key: u64, ply: usize, entry: Entry) {
        let worth = |&index: &usize| match self.slots[index] {
            slot if self.holds(&slot, key) => i64::MIN,
            [_, data] if (data >> 32) as u32 <= self.cleared => i64::MIN + 1,
            [_, data] => i64::from((data >> 16) as u8) + AGE_PENALTY * (data >> 32) as i64,
        };
        let index = self.bucket(key).min_by_key(worth).expect("a bucket has slots");
        self.slots[index] = [
            u64::from(key as u32) | u64::from(entry.mv.map_or(0, Move::to_bits)) << 32,
            u64::from(shift_ending(entry.value, ply as Value) as u16)
                | u64::from(entry.depth as u8) << 16
                | (entry.bound as u64) << 24
                | u64::from(self.search) << 32,
        ];
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> std::ops::Range<usize> {
        let start = ((u128::from(key) * (self.slots.len() / BUCKET) as u128) >> 64) as usize * BUCKET;
        start..start + BUCKET
    }

    #[inline(always)]
    fn holds(&self, &[head, data]: &Slot, key: u64) -> bool {
        head as u32 == key as u32 && (data >> 32) as u32 > self.cleared
    }
}

/// The search counts the plies to a forced end from its root, and the table from the position itself.
#[inline(always)]
fn shift_ending(value: Value, plies: Value) -> Value {
    if value.abs() >= DECISIVE { value + value.signum() * plies } else { value }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::WIN;

    #[test]
    fn an_entry_keeps_its_distance_to_the_end_until_it_is_cleared() {
        let mut table = Table::new(1).unwrap();
        table.begin_search();
        let entry = Entry { mv: None, value: 7 - WIN, depth: 3, bound: Bound::Upper };
        table.store(42, 4, entry);
        assert_eq!(table.probe(42, 2), Some(Entry { value: 5 - WIN, ..entry }));
        assert_eq!(table.probe(43, 2), None);
        table.clear();
        table.begin_search();
        assert_eq!(table.probe(42, 2), None);
    }
}
