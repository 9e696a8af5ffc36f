//! A table from an integer's place in the keys' range to the place where such keys start.

use crate::flat::unlikely;
use alloc::{boxed::Box, vec};

/// A window holds this many buckets of mean size, so that hardly any query passes its window.
const BUCKETS_PER_WINDOW: usize = 4;

/// A query in a bucket that is longer than a window costs a wrong branch and a search. Beyond one in
/// this many, a tree wins.
const KEYS_PER_CROWDED_KEY: usize = 12;

/// Marks the start of such a bucket.
const CROWDED: u32 = 1 << 31;

/// Fewer segments follow the keys' density less closely, and more fall out of the cache.
const BUCKETS_PER_SEGMENT: usize = 16;

pub(super) struct Directory {
    buckets: Buckets,
    /// Where each bucket's window starts. The last ones start early, so as to end with the keys.
    starts: Box<[u32]>,
}

/// Cuts the range of offsets into buckets.
struct Buckets {
    /// An offset times this is a fixed-point number, whose whole part is its bucket or segment.
    scale: u64,
    /// Empty if all buckets are equally wide. Otherwise the range is cut into equal segments, each
    /// of which has buckets in proportion to its keys, and this holds the first of them.
    segments: Box<[u32]>,
}

impl Buckets {
    fn even(count: usize, span: u64) -> Self {
        let scale = ((count as u128) << u64::BITS) / (u128::from(span) + 1);
        Self { scale: scale.try_into().unwrap_or(u64::MAX), segments: Box::default() }
    }

    #[inline(always)]
    fn of(&self, offset: u64) -> usize {
        let scaled = offset as u128 * self.scale as u128;
        let whole = (scaled >> u64::BITS) as usize;
        if self.segments.is_empty() {
            return whole;
        }
        unlikely();
        // Only keys that were not in order lie beyond the last segment.
        let Some(&[first, end]) = self.segments.get(whole..whole + 2) else { return whole };
        let (first, end) = (first as u64, end as u64);
        (first + (((scaled as u64 >> u32::BITS) * (end - first)) >> u32::BITS)) as usize
    }

    /// For each bucket up to `last`, the number of keys before it. `None` if a key lies beyond.
    #[inline(always)]
    fn starts<T>(
        &self,
        last: usize,
        items: &[T],
        offset: impl Fn(&T) -> u64,
    ) -> Option<Box<[u32]>> {
        let mut starts = vec![items.len() as u32; last + 1].into_boxed_slice();
        // Going backwards needs only stores, where counting would wait for the one before.
        for (place, item) in items.iter().enumerate().rev() {
            *starts.get_mut(self.of(offset(item)))? = place as u32;
        }
        let mut next = u32::MAX;
        for start in starts.iter_mut().rev() {
            next = next.min(*start);
            *start = next;
        }
        Some(starts)
    }
}

impl Directory {
    /// `None` if the keys are bunched, or if `budget` bytes give too few buckets. There must be
    /// at least a `window` of keys, and fewer than 2³¹.
    pub(super) fn build<T>(
        items: &[T],
        offset: impl Fn(&T) -> u64 + Copy,
        span: u64,
        window: usize,
        budget: usize,
    ) -> Option<Self> {
        let len = items.len();
        // Each table has one entry more than it has buckets or segments.
        let room = (budget / size_of::<u32>()).checked_sub(2)?;
        let count = (len * BUCKETS_PER_WINDOW / window).min(room - room / BUCKETS_PER_SEGMENT);
        let fill = |buckets: Buckets| {
            let mut starts = buckets.starts(count, items, offset)?;
            let (mut end, mut crowded, last_start) = (len as u32, 0, (len - window) as u32);
            for start in starts.iter_mut().rev() {
                let size = core::mem::replace(&mut end, *start) - *start;
                let is_crowded = u32::from(size > window as u32);
                crowded += is_crowded * size;
                *start = last_start.min(*start) | (is_crowded * CROWDED);
            }
            (crowded as usize <= len / KEYS_PER_CROWDED_KEY).then_some(Self { buckets, starts })
        };
        fill(Buckets::even(count, span)).or_else(|| {
            let segment_count = count / BUCKETS_PER_SEGMENT;
            let even = Buckets::even(segment_count, span);
            let mut segments = even.starts(segment_count, items, offset)?;
            for start in &mut segments {
                *start = (u64::from(*start) * count as u64 / len as u64) as u32;
            }
            fill(Buckets { segments, ..even })
        })
    }

    /// The start of a window before which every key is below `offset`, which is at most the span.
    #[inline(always)]
    pub(super) fn start(&self, offset: u64) -> usize {
        self.window_start(offset) & !CROWDED as usize
    }

    /// The same if the window also holds every key with that offset, and otherwise past all keys.
    #[inline(always)]
    pub(super) fn window_start(&self, offset: u64) -> usize {
        self.starts[self.buckets.of(offset)] as usize
    }

    #[cfg(test)]
    pub(super) fn has_segments(&self) -> bool {
        !self.buckets.segments.is_empty()
    }
}
