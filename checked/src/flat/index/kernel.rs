//! Counting the keys of one node that lie below a query, with vector instructions or without.

/// Keys in a node. Sixteen 32-bit keys fill a cache line.
pub(super) const FANOUT: usize = 16;

/// Ascending keys, aligned so that reading them touches as few cache lines as it can.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Node<L>(pub(super) [L; FANOUT]);

/// A key as a vector lane. Lanes are signed because AVX2 has no unsigned comparison.
pub(super) trait Lane: Copy + Ord {
    const BITS: u32;

    /// Keeps the order of the values that fit in `BITS` bits.
    fn from_unsigned(value: u64) -> Self;

    fn count_below(kernel: impl Kernel, keys: &[Self; FANOUT], query: Self) -> usize;
}

impl Lane for i32 {
    const BITS: u32 = 32;

    #[inline(always)]
    fn from_unsigned(value: u64) -> i32 {
        value as i32 ^ i32::MIN
    }

    #[inline(always)]
    fn count_below(kernel: impl Kernel, keys: &[i32; FANOUT], query: i32) -> usize {
        kernel.count_below_32(keys, query)
    }
}

impl Lane for i64 {
    const BITS: u32 = 64;

    #[inline(always)]
    fn from_unsigned(value: u64) -> i64 {
        value as i64 ^ i64::MIN
    }

    #[inline(always)]
    fn count_below(kernel: impl Kernel, keys: &[i64; FANOUT], query: i64) -> usize {
        kernel.count_below_64(keys, query)
    }
}

/// A way to count. Whatever the keys, a count is at most `FANOUT`.
pub(super) trait Kernel: Copy {
    fn count_below_32(self, keys: &[i32; FANOUT], query: i32) -> usize;
    fn count_below_64(self, keys: &[i64; FANOUT], query: i64) -> usize;
}

/// Bisects without branches, on any processor.
#[derive(Clone, Copy)]
pub(super) struct Portable;

/// The number of slots, of `FANOUT`, that come before the first which `is_below` rejects.
#[inline(always)]
fn bisect(is_below: impl Fn(usize) -> bool) -> usize {
    let mut count = 8 * is_below(7) as usize;
    count += 4 * is_below(count + 3) as usize;
    count += 2 * is_below(count + 1) as usize;
    count += is_below(count) as usize;
    count + is_below(FANOUT - 1) as usize
}

impl Kernel for Portable {
    #[inline(always)]
    fn count_below_32(self, keys: &[i32; FANOUT], query: i32) -> usize {
        bisect(|slot| keys[slot] < query)
    }

    #[inline(always)]
    fn count_below_64(self, keys: &[i64; FANOUT], query: i64) -> usize {
        bisect(|slot| keys[slot] < query)
    }
}

/// A search that any kernel can run.
pub(super) trait Search {
    type Output;

    fn run<K: Kernel>(self, kernel: K) -> Self::Output;
}
