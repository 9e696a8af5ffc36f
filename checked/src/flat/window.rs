//! Searches of a few integer keys: all of a small container, or the window to which an index leads.
//!
//! Their number is a constant, so they need no loop, and equality can be tested many keys at a time.

use crate::bisect;
use crate::order::{HOOK, Order, Ordinal};
use core::cmp::Ordering;
use core::hint::select_unpredictable;

/// From half this many keys up to this many, a search is as fast as any index could be read.
pub(super) const FEW: usize = 16;

const HALF: usize = FEW / 2;

/// Whether the first and the last half of [`FEW`] keys are there, and together are all of them.
#[inline(always)]
pub(super) fn fits<T>(items: &[T]) -> bool {
    items.len() >= HALF && items.len() <= FEW
}

/// The keys in an index's window: a cache line of the commonest ones.
#[inline(always)]
pub(super) const fn len_for(bits: u32) -> usize {
    if bits <= u32::BITS { FEW } else { HALF }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
fn value<T, O: Order<T>>(item: &T) -> u128 {
    match O::ordinal(item, HOOK) {
        Some(ordinal) => ordinal.value,
        None => 0,
    }
}

/// As `O::cmp`, without a branch even for a tuple.
///
/// Every test here is on a type. One on `key`, which a closure captures, would last long enough for
/// the compiler to make a branch of the search's next step, which doubles its time.
#[inline(always)]
pub(super) fn compare<T, O: Order<T>>(item: &T, key: Ordinal) -> Ordering {
    let Some(Ordinal { value, bits }) = O::ordinal(item, HOOK) else { return Ordering::Equal };
    let (low, key_low) = (value as u64, key.value as u64);
    if bits <= u64::BITS {
        return low.cmp(&key_low);
    }
    // A comparison of 128 bits would become a branch too.
    let (high, key_high) = ((value >> u64::BITS) as u64, (key.value >> u64::BITS) as u64);
    let is_tied = high == key_high;
    select_unpredictable(is_tied, low, high).cmp(&select_unpredictable(is_tied, key_low, key_high))
}

/// The half of a window that [`fits`] in which `key` is if it is anywhere, and where that starts.
#[inline(always)]
fn half_for<T, O: Order<T>>(window: &[T], key: Ordinal) -> (usize, &[T]) {
    let start = window.len() - HALF;
    let (lower, upper) = ((0, &window[..HALF]), (start, &window[start..][..HALF]));
    select_unpredictable(compare::<T, O>(&window[start], key).is_gt(), lower, upper)
}

/// As `binary_search`, in a window that [`fits`] and has no ties.
#[inline(always)]
pub(super) fn search<T, O: Order<T>>(window: &[T], key: Ordinal) -> Result<usize, usize> {
    let (start, half) = half_for::<T, O>(window, key);
    let found = bisect::search_by(half, |item| compare::<T, O>(item, key));
    let (Ok(place) | Err(place)) = found;
    select_unpredictable(found.is_ok(), Ok(start + place), Err(start + place))
}

/// Whether `key` is in a window that [`fits`].
#[inline(always)]
pub(super) fn contains<T, O: Order<T>>(window: &[T], key: Ordinal) -> bool {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if super::IS_OPTIMIZED && key.bits <= u64::BITS {
        return contains_with_sse2::<T, O>(window, key);
    }
    let (_, half) = half_for::<T, O>(window, key);
    bisect::search_by(half, |item| compare::<T, O>(item, key)).is_ok()
}

/// For keys of at most 64 bits. Each `set` of neighbouring integers compiles to one load.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
#[allow(unsafe_code)]
fn contains_with_sse2<T, O: Order<T>>(window: &[T], key: Ordinal) -> bool {
    use core::arch::x86_64::*;

    // SAFETY: the target has SSE2.
    unsafe {
        let found = if key.bits <= u32::BITS {
            let equal = |first: usize| {
                let lane = |place: usize| value::<T, O>(&window[first..][..4][place]) as i32;
                let keys = _mm_setr_epi32(lane(0), lane(1), lane(2), lane(3));
                _mm_cmpeq_epi32(keys, _mm_set1_epi32(key.value as i32))
            };
            let upper = window.len() - HALF;
            let lower = _mm_or_si128(equal(0), equal(4));
            _mm_or_si128(lower, _mm_or_si128(equal(upper), equal(upper + 4)))
        } else {
            let (_, half) = half_for::<T, O>(window, key);
            let equal = |first: usize| {
                let lane = |place: usize| value::<T, O>(&half[first + place]) as i64;
                _mm_cmpeq_epi32(_mm_set_epi64x(lane(1), lane(0)), _mm_set1_epi64x(key.value as i64))
            };
            // SSE2 compares only 32 bits at once. Packing leaves a key's two answers in one 16-bit lane.
            let four = |first: usize| _mm_packs_epi32(equal(first), equal(first + 2));
            _mm_cmpeq_epi16(_mm_packs_epi16(four(0), four(4)), _mm_set1_epi16(-1))
        };
        _mm_movemask_epi8(found) != 0
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;
    use core::fmt::Debug;

    use super::*;
    use crate::order::{Natural, Reversed};

    /// Looks for each of 33 keys in every window that can be made of those with odd numbers.
    fn agrees<T: Debug, O: Order<T>>(make: impl Fn(u8) -> T) {
        for len in HALF..=FEW {
            let mut window = Vec::from_iter((0..len as u8).map(|number| make(2 * number + 1)));
            window.sort_by(O::cmp);
            for query in (0..=2 * FEW as u8).map(&make) {
                let expected = window.binary_search_by(|item| O::cmp(item, &query));
                let key = O::ordinal(&query, HOOK).unwrap();
                assert_eq!(search::<T, O>(&window, key), expected, "{query:?}");
                assert_eq!(contains::<T, O>(&window, key), expected.is_ok(), "{query:?}");
                #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                if key.bits <= u64::BITS {
                    assert_eq!(contains_with_sse2::<T, O>(&window, key), expected.is_ok());
                }
            }
        }
    }

    #[test]
    fn every_width_and_length_agrees_with_std() {
        agrees::<_, Natural>(|number| number as i8 - 9);
        agrees::<_, Reversed>(|number| u32::from(number) << 26);
        // Keys that are absent share one half or the other with keys that are there.
        agrees::<_, Natural>(|number| i64::from(number / 3) << 32 | i64::from(number % 3));
        agrees::<_, Reversed>(|number| (u16::from(number / 3), i32::from(number % 3) - 1));
        agrees::<_, Natural>(|number| u128::from(number / 3) << 64 | u128::from(number % 3));
    }
}
