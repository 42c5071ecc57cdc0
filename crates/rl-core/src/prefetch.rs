//! Asking for a cache line ahead of its use.

/// Starts to load an item, and goes on without waiting. It does nothing on other processors.
///
/// A table of a thousand states outgrows the cache, and a plain load would hold up the next choice.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let place = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "stable Rust has no safe prefetch")]
    // SAFETY: SSE is part of x86-64, and a prefetch never faults, whatever its address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(place.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}
