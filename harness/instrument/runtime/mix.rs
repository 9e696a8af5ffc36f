//! The one function from which the runtime's hashes and ids are made.

/// Spreads each bit of either word over the whole result.
#[inline(always)]
pub(super) const fn mix(a: u64, b: u64) -> u64 {
    let product = (a ^ b).wrapping_add(0x243f_6a88_85a3_08d3) as u128 * 0x9e37_79b9_7f4a_7c15;
    let folded = product as u64 ^ (product >> 64) as u64;
    (folded ^ folded >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32)
}
