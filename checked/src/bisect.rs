//! A binary search that probes the same elements as std's, in the same order, with fewer instructions.
//!
//! What it saves pays for counting a checked call. std does not promise its probes, so the build
//! script compiles this file too, and compares the two before a checked search may use this one.

#![allow(unsafe_code)]

use core::cmp::Ordering::{self, Equal, Greater, Less};

/// Prefetching costs a quarter in a slice that a core's own caches hold, and saves up to half in a
/// larger one. The benchmark's `slice` rows lie on both sides.
const LEAST_PREFETCHED_BYTES: usize = 1 << 20;

/// As `binary_search_by`.
///
/// It is not `inline(always)`, so that it is optimised alone first. Otherwise the choice between `Ok`
/// and `Err` joins the caller's other paths, and stays a branch.
#[inline]
pub(crate) fn search_by<'a, T>(
    items: &'a [T],
    mut side: impl FnMut(&'a T) -> Ordering,
) -> Result<usize, usize> {
    // A pointer, unlike an index, takes a cycle off each step's load.
    let (mut base, mut size) = (items.as_ptr(), items.len());
    if size < 3 || const { size_of::<T>() == 0 } {
        return items.binary_search_by(side);
    }
    // It is a macro since an unoptimised build would pay for a closure.
    macro_rules! step {
        ($half:expr) => {
            // SAFETY: the `size` elements from `base` lie in `items`, and `$half` is less than
            // `size`. Whatever `side` answers, that stays so once `$half` is taken off `size`.
            let middle = unsafe { base.add($half) };
            // SAFETY: as above.
            let is_past = matches!(side(unsafe { &*middle }), Greater);
            // Unoptimised, the hint would cost several calls.
            base = match cfg!(debug_assertions) {
                true if is_past => base,
                true => middle,
                false => core::hint::select_unpredictable(is_past, base, middle),
            };
        };
    }
    if size_of_val(items) >= LEAST_PREFETCHED_BYTES {
        unlikely();
        while size > 8 {
            let half = size / 2;
            size -= half;
            prefetch(base.wrapping_add(size / 2));
            prefetch(base.wrapping_add(half + size / 2));
            step!(half);
        }
    }
    while size > 4 {
        let half = size / 2;
        size -= half;
        step!(half);
    }
    // Three or four elements leave two, and two leave one, so the last steps need no loop.
    step!(size / 2);
    step!(1);
    // SAFETY: `base` points to an element of `items`, and elements have a size.
    let (last, place) = unsafe { (&*base, base.offset_from_unsigned(items.as_ptr())) };
    let last = side(last);
    if matches!(last, Equal) { Ok(place) } else { Err(place + matches!(last, Less) as usize) }
}

/// Has the compiler lay the other branch out first.
#[cold]
#[inline(always)]
pub(crate) fn unlikely() {}

/// Asks for the cache line of an element that may be probed next. It maps no page in.
#[inline(always)]
fn prefetch<T>(_element: *const T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the target has SSE, and a prefetch reads nothing that the program can see.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_element.cast());
    }
}
