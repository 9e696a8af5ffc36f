//! The vectorised test that a slice of scalars ascends.

use super::{cast_slice, with_scalar_types};

/// Whether `values` ascend (without repeats, if `STRICT`), or `None` if `T` is no integer or `char`.
#[inline]
pub(crate) fn is_ascending<T, const STRICT: bool>(values: &[T]) -> Option<bool> {
    macro_rules! dispatch {
        ($($name:ty),*) => {$(
            if let Some(values) = cast_slice::<T, $name>(values) {
                return Some(fastest::<$name, STRICT>(values));
            }
        )*};
    }
    with_scalar_types!(dispatch);
    None
}

#[inline(always)]
fn fastest<T: Copy + Ord, const STRICT: bool>(values: &[T]) -> bool {
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    if std::is_x86_feature_detected!("avx2") {
        #[allow(unsafe_code)]
        // SAFETY: the processor has just been found to support AVX2, and `T` is a scalar.
        return unsafe { with_avx2::<T, STRICT>(values) };
    }
    portable::<T, STRICT>(values)
}

/// # Safety
/// `T` must be an integer or `char`.
#[cfg(all(feature = "std", target_arch = "x86_64"))]
#[target_feature(enable = "avx2")]
#[allow(unsafe_code)]
unsafe fn with_avx2<T: Copy + Ord, const STRICT: bool>(values: &[T]) -> bool {
    use core::arch::x86_64::*;

    let (len, lanes) = (values.len(), size_of::<__m256i>() / size_of::<T>());
    // Unoptimised, each vector instruction is a call.
    if !(super::IS_OPTIMIZED || cfg!(test)) || !matches!(size_of::<T>(), 4 | 8) || len <= lanes {
        return portable::<T, STRICT>(values);
    }
    // AVX2 compares with signs, which takes half the instructions of comparing without. If the ends
    // are in order both ways, the two ways agree on whether everything ascends.
    // SAFETY: a scalar has no padding, and x86 puts its top byte last.
    let top =
        |value: &T| unsafe { *core::ptr::from_ref(value).cast::<i8>().add(size_of::<T>() - 1) };
    let (least, greatest) = (&values[0], &values[len - 1]);
    if least > greatest || top(least) > top(greatest) {
        return portable::<T, STRICT>(values);
    }
    let load = |first: usize| {
        debug_assert!(first + lanes <= len);
        // SAFETY: scalars have no padding, and `pairs` is given no place beyond `last`.
        unsafe { _mm256_loadu_si256(values.as_ptr().add(first).cast()) }
    };
    // A lane is set where a pair is out of order or, if `STRICT`, in order.
    let pairs = |first: usize| {
        let (a, b) =
            if STRICT { (load(first + 1), load(first)) } else { (load(first), load(first + 1)) };
        if size_of::<T>() == 4 { _mm256_cmpgt_epi32(a, b) } else { _mm256_cmpgt_epi64(a, b) }
    };
    let join = |a, b| if STRICT { _mm256_and_si256(a, b) } else { _mm256_or_si256(a, b) };
    let last = len - lanes - 1;
    let (mut all, mut first) = (pairs(last), 0);
    while first + 3 * lanes < last {
        let two = |first| join(pairs(first), pairs(first + lanes));
        all = join(all, join(two(first), two(first + 2 * lanes)));
        first += 4 * lanes;
    }
    while first < last {
        all = join(all, pairs(first));
        first += lanes;
    }
    _mm256_movemask_epi8(all) == -i32::from(STRICT)
}

/// Blocks of a fixed size with no early exit inside are what the compiler vectorises. The last
/// block overlaps the one before, which saves a scalar tail and its mispredicted branches.
#[inline(always)]
fn portable<T: Copy + Ord, const STRICT: bool>(values: &[T]) -> bool {
    match values.len() {
        0..=8 => pairs_ascend::<T, STRICT>(values),
        9..=32 => blocks_ascend::<T, STRICT, 8>(values),
        _ => blocks_ascend::<T, STRICT, 32>(values),
    }
}

#[inline(always)]
fn blocks_ascend<T: Copy + Ord, const STRICT: bool, const PAIRS: usize>(values: &[T]) -> bool {
    let mut rest = values;
    while rest.len() > PAIRS + 1 {
        if !pairs_ascend::<T, STRICT>(&rest[..PAIRS + 1]) {
            return false;
        }
        rest = &rest[PAIRS..];
    }
    pairs_ascend::<T, STRICT>(&values[values.len() - PAIRS - 1..][..PAIRS + 1])
}

#[inline(always)]
fn pairs_ascend<T: Copy + Ord, const STRICT: bool>(values: &[T]) -> bool {
    let mut ascends = true;
    let mut next = 1;
    while next < values.len() {
        let (a, b) = (values[next - 1], values[next]);
        ascends &= if STRICT { a < b } else { a <= b };
        next += 1;
    }
    ascends
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    /// Every length around the block sizes, with a tie and a descent at every place.
    fn agrees_with_std<T: Copy + Ord>(make: impl Fn(u8) -> T) {
        for len in 0..100u8 {
            for (place, step_back) in (0..=len).flat_map(|place| [(place, 2), (place, 3)]) {
                let value = |i| 2 * i + 3 - if i == place { step_back } else { 0 };
                let values: Vec<T> = (0..len).map(|i| make(value(i))).collect();
                let expected = (values.is_sorted(), values.is_sorted_by(|a, b| a < b));
                let chosen = (is_ascending::<T, false>(&values), is_ascending::<T, true>(&values));
                assert_eq!(chosen, (Some(expected.0), Some(expected.1)));
                assert_eq!((portable::<T, false>(&values), portable::<T, true>(&values)), expected);
            }
        }
    }

    #[test]
    fn both_paths_agree_with_std_across_the_sign_bit() {
        agrees_with_std(|n| n);
        agrees_with_std(|n| u32::from(n) << 24);
        agrees_with_std(|n| u32::from(n.wrapping_add(200)) << 24);
        agrees_with_std(|n| u64::from(n) << 56);
        agrees_with_std(|n| i64::from(n) - 100);
        agrees_with_std(char::from);
    }

    #[test]
    fn other_types_are_declined() {
        assert_eq!(is_ascending::<_, false>(&["a"]), None);
    }
}
