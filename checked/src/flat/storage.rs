//! The memory policy: spare capacity and index together take at most half of the elements' own size.

use alloc::vec::Vec;

/// Below this length the size of a container hardly matters.
const SMALL_LEN: usize = 256;

/// What the index of a small container may take: a bitmap over some 15,000 values. With a quarter of
/// this, `reginfo` spent a fifth of its time on AMDGPU in classes that had none.
const SMALL_BUDGET: usize = 2_048;

/// A buffer grows by this fraction. An insert is linear anyway, and appending stays amortised O(1).
const GROWTH_DIVISOR: usize = 8;

/// Removals give memory back when more than this fraction is spare.
const SLACK_DIVISOR: usize = 4;

/// An owned or a borrowed buffer.
pub(super) trait Storage {
    type Item;

    fn slice(&self) -> &[Self::Item];

    /// As `slice().len()`, which an unoptimized build pays for with checks of the pointer.
    fn count(&self) -> usize;

    /// Unused capacity, in elements.
    fn spare(&self) -> usize;

    /// Gives back excess capacity.
    fn trim(&mut self);

    /// Shorter buffers get no index.
    const LEAST_INDEXED: usize = 0;

    /// The bytes that an index may take. Capacity that the user reserved does not count against it.
    fn index_budget(&self) -> usize {
        let len = self.slice().len();
        if len < Self::LEAST_INDEXED {
            return 0;
        }
        let budget = (len / 2 - self.spare().min(len / SLACK_DIVISOR)) * size_of::<Self::Item>();
        if len < SMALL_LEN { budget.max(SMALL_BUDGET) } else { budget }
    }
}

impl<T> Storage for Vec<T> {
    type Item = T;

    #[inline(always)]
    fn slice(&self) -> &[T] {
        self.as_slice()
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn spare(&self) -> usize {
        self.capacity() - self.len()
    }

    #[inline(always)]
    fn trim(&mut self) {
        let (len, capacity) = (self.len(), self.capacity());
        if capacity > SMALL_LEN && capacity - len > len / SLACK_DIVISOR {
            self.shrink_to(len + len / GROWTH_DIVISOR);
        }
    }
}

impl<T> Storage for &[T] {
    type Item = T;

    /// Building an index allocates, and a small static table may belong to an allocator.
    const LEAST_INDEXED: usize = 128;

    #[inline(always)]
    fn slice(&self) -> &[T] {
        self
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.len()
    }

    fn spare(&self) -> usize {
        0
    }

    fn trim(&mut self) {}
}

#[inline(always)]
pub(super) fn make_room<T>(items: &mut Vec<T>, additional: usize) {
    if items.spare() < additional {
        let len = items.len();
        let step = if len < SMALL_LEN / 2 { len.max(4) } else { len / GROWTH_DIVISOR };
        items.reserve_exact(additional.max(step));
    }
}

#[inline(always)]
pub(super) fn insert<T>(items: &mut Vec<T>, place: usize, item: T) {
    make_room(items, 1);
    items.insert(place, item);
}

#[inline(always)]
#[track_caller]
pub(super) fn remove<T>(items: &mut Vec<T>, place: usize) -> T {
    let item = items.remove(place);
    items.trim();
    item
}

/// Puts each of `fresh` before the element that was at its place. `places` ascend. No user code runs.
pub(super) fn interleave<T>(items: &mut Vec<T>, places: &[usize], fresh: Vec<T>) {
    let Some(&first) = places.first() else { return };
    make_room(items, fresh.len());
    if first == places[places.len() - 1] {
        items.splice(first..first, fresh);
        return;
    }
    let mut later = items.drain(first..).collect::<Vec<_>>().into_iter();
    let mut moved = first;
    for (&place, item) in places.iter().zip(fresh) {
        items.extend(later.by_ref().take(place - moved));
        items.push(item);
        moved = place;
    }
    items.extend(later);
}
