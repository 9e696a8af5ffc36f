//! One bit for each value between the least and the greatest of some dense, distinct integers.

use alloc::{boxed::Box, vec};

pub(super) struct Bitmap {
    /// An even number of words, with at least one bit past the span.
    words: Box<[u64]>,
    /// For each pair of words, the number of keys before it. Empty if there was no room.
    ranks: Box<[u32]>,
}

impl Bitmap {
    /// `None` if the bits need more than `budget` bytes, or if an offset repeats or exceeds `span`.
    pub(super) fn build(
        offsets: impl Iterator<Item = u64>,
        span: u64,
        budget: usize,
    ) -> Option<Self> {
        let pairs = usize::try_from((span / 64 + 2).div_ceil(2)).ok()?;
        let spare = budget.checked_sub(pairs.checked_mul(2 * size_of::<u64>())?)?;
        let mut words = vec![0_u64; 2 * pairs].into_boxed_slice();
        let (mut previous, mut bits) = (None, 0);
        for offset in offsets {
            if Some(offset) <= previous || offset > span {
                return None;
            }
            // The word is kept in a register: reading it back would wait for the last store.
            let same_word = previous.unwrap_or(0) / 64 == offset / 64;
            bits = (bits * u64::from(same_word)) | (1 << (offset % 64));
            words[(offset / 64) as usize] = bits;
            previous = Some(offset);
        }
        let ranked = if pairs * size_of::<u32>() <= spare { &words[..] } else { &[] };
        let mut total = 0;
        let ranks = ranked.chunks_exact(2).map(|pair| {
            let before = total;
            total += pair[0].count_ones() + pair[1].count_ones();
            before
        });
        Some(Self { ranks: ranks.collect(), words })
    }

    /// `offset` is at most one past the span.
    #[inline(always)]
    pub(super) fn contains(&self, offset: u64) -> bool {
        self.words[(offset / 64) as usize] >> (offset % 64) & 1 != 0
    }

    /// The number of keys below `offset`, which is at most one past the span.
    #[inline(always)]
    pub(super) fn rank(&self, offset: u64) -> Option<usize> {
        let pair = (offset / 128) as usize;
        let before = *self.ranks.get(pair)?;
        let bits = self.words[2 * pair] as u128 | (self.words[2 * pair + 1] as u128) << 64;
        Some((before + (bits & ((1 << (offset % 128)) - 1)).count_ones()) as usize)
    }
}
