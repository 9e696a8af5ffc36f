//! Stable sorts that read the bits of integers and strings, for building containers.

use super::hook::HOOK;
use super::integer::Sealed;
use crate::primitive::{is, is_scalar, with_scalar_types};
use alloc::vec;

/// Below this, clearing and summing the counters costs more than comparing.
const MIN_LEN: usize = 256;

/// With more passes than this, a comparison sort is as fast.
const MAX_PASSES: u32 = 4;

/// The counters of a digit this wide still fit in the first-level cache.
const MAX_DIGIT_BITS: u32 = 11;

/// With this many more leading bits than log n, about one uniform key in 64 ties with another.
const SPARE_BITS: u32 = 6;

/// Sorts by `key` and returns true, unless a comparison sort would be faster or a key changes.
pub(super) fn sort<T: Copy>(items: &mut [T], key: impl Fn(&T) -> u128) -> bool {
    if items.len() < MIN_LEN || u32::try_from(items.len()).is_err() {
        return false;
    }
    if !looks_shuffled(&items[..64], &key) {
        return false;
    }
    let first = key(&items[0]);
    let varying = items.iter().fold(0, |varying, item| varying | (key(item) ^ first));
    let bits = u128::BITS - varying.leading_zeros();
    if bits == 0 || bits > u64::BITS {
        return false;
    }
    // Evenly spread keys seldom tie in their leading bits, so comparisons can settle the rest.
    let high = items[..64].iter().filter(|item| key(item) >> (bits - 1) & 1 == 1).count();
    let wanted =
        if (16..48).contains(&high) { bits.min(items.len().ilog2() + SPARE_BITS) } else { bits };
    let passes = wanted.div_ceil(items.len().ilog2().min(MAX_DIGIT_BITS));
    if passes > MAX_PASSES {
        return false;
    }
    let digit_bits = wanted.div_ceil(passes);
    let ignored = bits.saturating_sub(passes * digit_bits);
    let mut places = vec![0_u32; 1 << digit_bits];
    let mut scratch = items.to_vec();
    let (mut from, mut to) = if passes % 2 == 0 {
        (&mut *items, &mut scratch[..])
    } else {
        (&mut scratch[..], &mut *items)
    };
    for shift in (0..passes).map(|pass| ignored + pass * digit_bits) {
        let mask = places.len() - 1;
        let digit = |item: &T| (key(item) as u64 >> shift) as usize & mask;
        places.fill(0);
        from.iter().for_each(|item| places[digit(item)] += 1);
        places.iter_mut().fold(0, |total, place| total + core::mem::replace(place, total));
        let starts = (!is_scalar::<T>()).then(|| places.clone());
        for item in &*from {
            let place = &mut places[digit(item)];
            let Some(slot) = to.get_mut(*place as usize) else { break };
            *slot = *item;
            *place += 1;
        }
        // A key that changed since it was counted has overrun its bucket, and overwritten another.
        if starts.is_some_and(|starts| places[..mask] != starts[1..]) {
            to.copy_from_slice(from);
            return false;
        }
        (from, to) = (to, from);
    }
    if ignored > 0 {
        let runs = items.chunk_by_mut(|a, b| (key(a) ^ key(b)) as u64 >> ignored == 0);
        runs.filter(|run| run.len() > 1).for_each(|run| run.sort_by_key(&key));
    }
    true
}

/// As `sort`, if `T` is an integer or `char` that radix sorting can help.
#[allow(unsafe_code)]
pub(super) fn sort_primitives<T>(items: &mut [T]) -> bool {
    macro_rules! try_each {
        ($($integer:ty),*) => {$(
            if is::<T, $integer>() {
                // SAFETY: `T` is this very type, since it has no lifetime that `is` could overlook.
                let items = unsafe { &mut *(core::ptr::from_mut(items) as *mut [$integer]) };
                return sort(items, |item| item.ordinal(HOOK).value);
            }
        )*};
    }
    with_scalar_types!(try_each);
    false
}

/// Sorts by `text` and returns true, unless a comparison sort would be faster. Most of the work is done
/// on eight cached bytes of each string, so it follows few pointers.
pub(super) fn sort_texts<T>(items: &mut [T], text: impl Fn(&T) -> &[u8]) -> bool {
    const MIN_TEXTS: usize = 32;
    if items.len() < MIN_TEXTS || !looks_shuffled(&items[..MIN_TEXTS], &text) {
        return false;
    }
    let common = items.iter().map(&text).reduce(|common, other| {
        if other.starts_with(common) {
            return common;
        }
        &common[..common.iter().zip(other).take_while(|(a, b)| a == b).count()]
    });
    let skip = common.map_or(0, <[u8]>::len);
    let head = |item: &T| {
        let rest = &text(item)[skip..];
        let padded = || core::array::from_fn(|place| rest.get(place).copied().unwrap_or(0));
        u64::from_be_bytes(rest.first_chunk().copied().unwrap_or_else(padded))
    };
    items.sort_by_cached_key(head);
    let runs = items.chunk_by_mut(|a, b| head(a) == head(b)).filter(|run| run.len() > 1);
    runs.for_each(|run| run.sort_by(|a, b| text(a).cmp(text(b))));
    true
}

/// A comparison sort finishes ascending, descending or nearly constant input in about linear time.
fn looks_shuffled<'a, T, K: Ord>(sample: &'a [T], key: impl Fn(&'a T) -> K) -> bool {
    let rises = sample.windows(2).filter(|pair| key(&pair[0]) < key(&pair[1])).count();
    (sample.len() / 4..sample.len() * 3 / 4).contains(&rises)
}
