//! Generating, checking and playing moves never touches the heap.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    hint::black_box,
};

use hpchess_rules::{perft, perft_played};
use proptest::prelude::*;

use crate::{samples::positions, seeded};

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every request goes to the system's allocator unchanged, and the count itself does not allocate.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises about `layout` are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `pointer` came from `System`, through `alloc` above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn allocations_in<T>(work: impl FnOnce() -> T) -> u64 {
    let before = ALLOCATIONS.get();
    black_box(work());
    ALLOCATIONS.get() - before
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn generation_and_play_do_not_allocate(position in positions()) {
        let allocations = allocations_in(|| {
            for mv in position.legal_moves() {
                let mut next = position;
                black_box((next.is_legal(mv), next.play(mv).unwrap(), next.outcome(), next.key()));
            }
            (perft(&position, 2), perft_played(&position, 2))
        });
        prop_assert_eq!(allocations, 0);
        prop_assert!(allocations_in(|| position.to_string()) > 0, "the count is not working");
    }
}
