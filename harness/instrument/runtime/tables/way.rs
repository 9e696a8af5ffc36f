//! How a seed moves an order. Chance alone would leave two entries in place under half the seeds.

use crate::runtime::mix::mix;

/// A table with room for no more than this has at most 32 buckets.
pub(super) const SMALL_CAPACITY: usize = 28;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Way {
    /// Seeds 1, 9 and so on. A loop over a small table runs backwards. Doing that to a large one
    /// would make `iter().next()` slow, so there each block of 32 buckets moves to the other end.
    Reversed,
    /// Seeds 2, 10 and so on: each bucket moves to the other end.
    Mirrored,
    /// Seeds 3, 11 and so on: at random, but the same for all tables, as under a fixed hasher.
    Shared,
    /// At random. Tables with hashers of their own get orders of their own.
    Random,
}

impl Way {
    pub(crate) fn of(seed: u64) -> Self {
        match seed % 8 {
            1 => Self::Reversed,
            2 => Self::Mirrored,
            3 => Self::Shared,
            _ => Self::Random,
        }
    }
}

/// The hash that `seed` gives a key. `order` is what sets this table's order apart from that of
/// another with the same keys, if its hasher is a random one.
pub(super) fn shuffled(hash: u64, order: Option<u64>, seed: u64) -> u64 {
    let unshuffled = order.map_or(hash, |order| mix(hash, order));
    match Way::of(seed) {
        Way::Reversed => unshuffled ^ !31,
        Way::Mirrored => !unshuffled,
        Way::Shared => mix(hash, mix(seed, 0)),
        Way::Random => mix(unshuffled, mix(seed, 0)),
    }
}
