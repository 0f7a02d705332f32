//! The hash table of positions that have been searched, which all of a search's threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hpchess_rules::Move;

use crate::{
    memory_hints::{prefer_huge_pages, prefetch},
    score::{DECISIVE, Value},
};

/// An entry in two words: its data, and its key mixed with that data. If two threads write at once and leave a
/// word each, the key no longer matches.
///
/// From its low end, the data has the move (24 bits), the value (16), the depth (7), the bound (2), and the
/// number of the search that stored it (15).
type Slot = [AtomicU64; 2];

/// The slots that a key may use: one cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

const SEARCH_SHIFT: u32 = 49;
const LAST_SEARCH: u64 = u64::MAX >> SEARCH_SHIFT;
/// The plies of depth that an entry counts for less, for each search that it has aged.
const AGE_PENALTY: i64 = 4;
/// A bound on a position replaces what this search knew of it, unless that was deeper by more than this.
const DEPTH_GRACE: i32 = 3;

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
    /// An evaluation, or this value if it is known to be nearer the truth and is no forced end.
    #[inline(always)]
    pub(crate) fn refine(&self, eval: Value) -> Value {
        if self.value.abs() < DECISIVE && self.settles(eval, eval) { self.value } else { eval }
    }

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
    buckets: Vec<Bucket>,
    /// The number of the present search.
    search: u64,
    /// Slots from this search and earlier ones count as empty, which makes clearing free.
    cleared: u64,
}

impl Table {
    /// A table of this size, or `None` if the system will not give the memory.
    pub(crate) fn new(megabytes: usize) -> Option<Table> {
        let (count, mut buckets) = (megabytes.checked_mul((1 << 20) / size_of::<Bucket>())?, Vec::new());
        buckets.try_reserve_exact(count).ok()?;
        prefer_huge_pages(&mut buckets);
        buckets.resize_with(count, Bucket::default);
        Some(Table { buckets, search: 0, cleared: 0 })
    }

    pub(crate) fn clear(&mut self) {
        // Starting the numbers again early keeps that from happening within a game, which would change it.
        if self.search > LAST_SEARCH / 2 {
            self.wipe();
        }
        self.cleared = self.search;
    }

    pub(crate) fn begin_search(&mut self) {
        if self.search == LAST_SEARCH {
            self.wipe();
        }
        self.search += 1;
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let data = self.bucket(key).0.iter().find_map(|slot| self.data_for(slot, key))?;
        Some(Entry {
            mv: Move::from_bits(data as u32 & 0xff_ffff),
            value: shift_ending(((data >> 24) as i16).into(), -(ply as Value)),
            depth: depth_in(data),
            bound: match data >> 47 & 3 {
                0 => Bound::Exact,
                1 => Bound::Lower,
                _ => Bound::Upper,
            },
        })
    }

    #[inline(always)]
    pub(crate) fn store(&self, key: u64, ply: usize, entry: Entry) {
        let slots = &self.bucket(key).0;
        let (mut victim, mut least) = (&slots[0], i64::MAX);
        for slot in slots {
            if let Some(old) = self.data_for(slot, key) {
                let is_deeper =
                    old >> SEARCH_SHIFT == self.search && depth_in(old) > entry.depth + DEPTH_GRACE;
                if is_deeper && entry.bound != Bound::Exact {
                    return;
                }
                victim = slot;
                break;
            }
            let worth = self.worth(slot[0].load(Relaxed));
            if worth < least {
                (victim, least) = (slot, worth);
            }
        }
        let data = u64::from(entry.mv.map_or(0, Move::to_bits))
            | u64::from(shift_ending(entry.value, ply as Value) as u16) << 24
            | (entry.depth.min(127) as u64) << 40
            | (entry.bound as u64) << 47
            | self.search << SEARCH_SHIFT;
        victim[0].store(data, Relaxed);
        victim[1].store(data ^ key, Relaxed);
    }

    /// How much the present search has filled. Keys spread evenly, so the first slots stand for all.
    pub(crate) fn thousandths_used(&self) -> usize {
        let slots = self.buckets.iter().flat_map(|bucket| &bucket.0).take(1000);
        slots.filter(|[data, _]| data.load(Relaxed) >> SEARCH_SHIFT == self.search).count()
    }

    fn wipe(&mut self) {
        self.buckets.fill_with(Bucket::default);
        (self.search, self.cleared) = (0, 0);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    fn data_for(&self, [data, check]: &Slot, key: u64) -> Option<u64> {
        let data = data.load(Relaxed);
        (data ^ check.load(Relaxed) == key && data >> SEARCH_SHIFT > self.cleared).then_some(data)
    }

    #[inline(always)]
    fn worth(&self, data: u64) -> i64 {
        let search = data >> SEARCH_SHIFT;
        if search > self.cleared { i64::from(depth_in(data)) + AGE_PENALTY * search as i64 } else { i64::MIN }
    }
}

#[inline(always)]
fn depth_in(data: u64) -> i32 {
    (data >> 40 & 127) as i32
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

    const ENTRY: Entry = Entry { mv: None, value: 7 - WIN, depth: 3, bound: Bound::Upper };

    #[test]
    fn an_entry_keeps_its_distance_to_the_end_until_it_is_cleared() {
        let mut table = Table::new(1).unwrap();
        for _ in 0..2 * LAST_SEARCH {
            table.begin_search();
            assert_eq!(table.probe(42, 2), None);
            table.store(42, 4, ENTRY);
            assert_eq!(table.probe(42, 2), Some(Entry { value: 5 - WIN, ..ENTRY }));
            assert_eq!(table.probe(43, 2), None);
            table.clear();
        }
    }

    #[test]
    fn a_slot_that_two_threads_half_wrote_is_not_believed() {
        let mut table = Table::new(1).unwrap();
        table.begin_search();
        table.store(42, 0, ENTRY);
        table.bucket(42).0[0][0].fetch_xor(1 << 24, Relaxed);
        assert_eq!(table.probe(42, 0), None);
    }
}
