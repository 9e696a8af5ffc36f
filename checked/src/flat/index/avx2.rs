//! The AVX2 kernel.

#![allow(unsafe_code)]

use super::kernel::{FANOUT, Kernel, Search};
use core::arch::x86_64::*;

/// Proof that this processor has AVX2 and POPCNT.
#[derive(Clone, Copy)]
pub(in crate::flat) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        #[cfg(feature = "std")]
        let present =
            std::is_x86_feature_detected!("avx2") && std::is_x86_feature_detected!("popcnt");
        #[cfg(not(feature = "std"))]
        let present = cfg!(all(target_feature = "avx2", target_feature = "popcnt"));
        present.then_some(Self(()))
    }

    /// Calls `search` from a function that may use AVX2, so that the kernel is inlined into it.
    #[inline(always)]
    pub(super) fn run<S: Search>(self, search: S) -> S::Output {
        #[target_feature(enable = "avx2,popcnt")]
        fn with_avx2<S: Search>(search: S, kernel: Avx2) -> S::Output {
            search.run(kernel)
        }
        // SAFETY: only `detect` makes an `Avx2`, and only where both features are present.
        unsafe { with_avx2(search, self) }
    }
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn count_below_32(self, keys: &[i32; FANOUT], query: i32) -> usize {
        // SAFETY: as in `run`.
        unsafe { count_below_32(keys, query) }
    }

    #[inline(always)]
    fn count_below_64(self, keys: &[i64; FANOUT], query: i64) -> usize {
        // SAFETY: as in `run`.
        unsafe { count_below_64(keys, query) }
    }
}

// Each `setr` of neighbouring keys compiles to one load, and needs no pointer.

#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn count_below_32(k: &[i32; FANOUT], query: i32) -> usize {
    let query = _mm256_set1_epi32(query);
    let low = _mm256_setr_epi32(k[0], k[1], k[2], k[3], k[4], k[5], k[6], k[7]);
    let high = _mm256_setr_epi32(k[8], k[9], k[10], k[11], k[12], k[13], k[14], k[15]);
    count_lanes(_mm256_cmpgt_epi32(query, low), _mm256_cmpgt_epi32(query, high))
}

#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn count_below_64(k: &[i64; FANOUT], query: i64) -> usize {
    let query = _mm256_set1_epi64x(query);
    let below = |i: usize| {
        _mm256_cmpgt_epi64(query, _mm256_setr_epi64x(k[i], k[i + 1], k[i + 2], k[i + 3]))
    };
    count_lanes(_mm256_packs_epi32(below(0), below(4)), _mm256_packs_epi32(below(8), below(12)))
}

/// Counts the 32-bit lanes that are set in two masks.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn count_lanes(a: __m256i, b: __m256i) -> usize {
    _mm256_movemask_epi8(_mm256_packs_epi32(a, b)).count_ones() as usize / 2
}
