//! A table from the leading bits of evenly spread integers to the place where those keys start.

use super::kernel::FANOUT;
use alloc::{boxed::Box, vec};

/// Buckets then hold 4 to 8 keys on average, so under 1% of uniform queries pass their window.
const KEYS_PER_BUCKET: usize = 4;

/// A query that passes its window costs a wrong branch and a search; beyond one in this many, a tree wins.
const KEYS_PER_OVERFLOW: usize = 16;

pub(super) struct Directory {
    starts: Box<[u32]>,
    shift: u32,
}

impl Directory {
    /// `None` if the keys are bunched, or if `budget` bytes give too few buckets.
    pub(super) fn build(
        offsets: impl ExactSizeIterator<Item = u64>,
        span: u64,
        budget: usize,
    ) -> Option<Self> {
        let len = offsets.len();
        let most_buckets = (len / KEYS_PER_BUCKET).min(budget / size_of::<u32>()) as u64;
        let least_shift = (span | 1).ilog2().saturating_sub(most_buckets.checked_ilog2()?);
        let shift = (least_shift..u64::BITS).find(|shift| span >> shift < most_buckets)?;
        let mut starts = vec![0_u32; (span >> shift) as usize + 1].into_boxed_slice();
        for offset in offsets {
            *starts.get_mut(usize::try_from(offset >> shift).ok()?)? += 1;
        }
        let (mut total, mut overflow) = (0, 0);
        for start in &mut starts {
            let count = core::mem::replace(start, total);
            total += count;
            overflow += (count as usize).saturating_sub(FANOUT);
        }
        (overflow <= len / KEYS_PER_OVERFLOW).then_some(Self { starts, shift })
    }

    /// A place before which every key is below `offset`, which is at most the span.
    #[inline(always)]
    pub(super) fn start(&self, offset: u64) -> usize {
        self.starts[(offset >> self.shift) as usize] as usize
    }
}
