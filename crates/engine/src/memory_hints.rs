//! Advice to the processor and the kernel, which changes only how fast the search's tables are reached.

#![allow(unsafe_code, reason = "no safe code can give either")]

/// Starts to fetch a value from memory, so that other work can hide the wait.
#[inline(always)]
pub(crate) fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads a value nor faults.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_value).cast());
    }
}

/// Asks that a vector's unused room be given huge pages. With ordinary ones, nearly every probe of a large table
/// also misses the processor's cache of addresses. A refusal is harmless.
pub(crate) fn prefer_huge_pages<T>(_vector: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let room = _vector.spare_capacity_mut().as_mut_ptr_range();
        let start = room.start.map_addr(|address| address.next_multiple_of(HUGE_PAGE));
        let length = room.end.addr().saturating_sub(start.addr()) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range is empty or within the vector's own memory, and this advice changes none of its contents.
        unsafe { libc::madvise(start.cast(), length, libc::MADV_HUGEPAGE) };
    }
}
