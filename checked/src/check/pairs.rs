//! Which pairs of a sorted sequence an audit compares.

use crate::rng::Rng;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Pairs {
    /// Each element and the next.
    Neighbours,
    /// Distances 1 and 2, which find local cycles, and a seeded partner, which finds overflow.
    Linear(u64),
    /// Every power-of-two distance, and a seeded partner.
    Doubling(u64),
    All,
}

impl Pairs {
    /// The most elements of which `cached`, and any container, compares every pair.
    pub(crate) const SMALL: usize = 64;

    /// The plan for `len` elements that are few, or in which something is already known to be wrong.
    pub(crate) fn for_diagnosis(len: usize) -> Self {
        if len <= Self::SMALL { Self::All } else { Self::Doubling(0) }
    }

    /// The plan for a sort or selection of `len` elements.
    pub(crate) fn for_sort(len: usize, full: bool, seed: u64) -> Self {
        const MOST_FOR_ALL_WHEN_FULL: usize = 5_000;
        match full {
            true if len > MOST_FOR_ALL_WHEN_FULL => Self::Doubling(seed),
            false if len > Self::SMALL => Self::Linear(seed),
            _ => Self::All,
        }
    }

    /// The distance to try after `distance`. There is none if the result is `usize::MAX`.
    #[inline(always)]
    fn next_distance(self, distance: usize) -> usize {
        match self {
            Self::Linear(_) if distance == 1 => 2,
            Self::Neighbours | Self::Linear(_) => usize::MAX,
            Self::Doubling(_) => distance.saturating_mul(2),
            Self::All => distance + 1,
        }
    }

    /// Chooses a partner, three or more places back, for each element from the fourth on.
    #[inline]
    pub(super) fn partners(self) -> Option<Rng> {
        match self {
            Self::Linear(seed) | Self::Doubling(seed) => Some(Rng::new(seed)),
            Self::Neighbours | Self::All => None,
        }
    }

    /// The first pair `a < b` below `len` that `is_wanted`. Near pairs come first, since they make
    /// the plainest witnesses.
    #[inline]
    pub(crate) fn find(
        self,
        len: usize,
        mut is_wanted: impl FnMut(usize, usize) -> bool,
    ) -> Option<(usize, usize)> {
        let mut distance = 1;
        // `while` loops are several times faster than ranges in the user's unoptimised build.
        while distance < len {
            let mut later = distance;
            while later < len {
                if is_wanted(later - distance, later) {
                    return Some((later - distance, later));
                }
                later += 1;
            }
            distance = self.next_distance(distance);
        }
        let mut rng = self.partners()?;
        (3..len).map(|later| (rng.below(later - 2), later)).find(|&(a, b)| is_wanted(a, b))
    }
}
