//! `alloc::collections::binary_heap`, with a checked `BinaryHeap`.

use ordcheck_runtime::runtime::heaps;

pub use crate::real::collections::binary_heap::*;
use crate::real::collections::{TryReserveError, binary_heap as real};
use crate::real::vec::Vec;

#[repr(transparent)]
pub struct BinaryHeap<T> {
    base: real::BinaryHeap<T>,
}

container!(BinaryHeap<T>);

macro_rules! constructors {
    ($($bound:ident)?) => {
        impl<T: $($bound)?> BinaryHeap<T> {
            #[inline]
            #[must_use]
            pub const fn new() -> Self {
                Self { base: real::BinaryHeap::new() }
            }

            #[inline]
            #[must_use]
            pub fn with_capacity(capacity: usize) -> Self {
                Self { base: real::BinaryHeap::with_capacity(capacity) }
            }
        }

        impl<T: $($bound)?> Default for BinaryHeap<T> {
            #[inline]
            fn default() -> Self {
                Self::new()
            }
        }
    };
}

#[cfg(since_1_94)]
constructors!();
#[cfg(not(since_1_94))]
constructors!(Ord);

impl<T> BinaryHeap<T> {
    forward! {
        [iter](&self)() -> Iter<'_, T>;
        #[must_use]
        [peek](&self)() -> Option<&T>;
        #[must_use]
        [capacity](&self)() -> usize;
        #[must_use]
        [as_slice](&self)() -> &[T];
        #[must_use]
        [len](&self)() -> usize;
        #[must_use]
        [is_empty](&self)() -> bool;
        [clear](&mut self)();
        [reserve](&mut self)(additional: usize);
        [reserve_exact](&mut self)(additional: usize);
        [try_reserve](&mut self)(additional: usize) -> Result<(), TryReserveError>;
        [try_reserve_exact](&mut self)(additional: usize) -> Result<(), TryReserveError>;
        [shrink_to_fit](&mut self)();
        [shrink_to](&mut self)(min_capacity: usize);
    }

    #[inline]
    #[must_use = "`self` will be dropped if the result is not used"]
    #[track_caller]
    pub fn into_vec(mut self) -> Vec<T> {
        heaps::before_emptying("into_vec", &mut self.base);
        self.base.into_vec()
    }

    #[inline]
    #[track_caller]
    pub fn drain(&mut self) -> Drain<'_, T> {
        heaps::before_emptying("drain", &mut self.base);
        self.base.drain()
    }
}

impl<T: Ord> BinaryHeap<T> {
    #[inline]
    #[track_caller]
    pub fn push(&mut self, item: T) {
        heaps::push(&mut self.base, item);
    }

    #[inline]
    #[track_caller]
    pub fn pop(&mut self) -> Option<T> {
        heaps::pop(&mut self.base)
    }

    #[inline]
    #[track_caller]
    pub fn peek_mut(&mut self) -> Option<PeekMut<'_, T>> {
        heaps::peek_mut(&mut self.base)
    }

    #[inline]
    #[track_caller]
    pub fn append(&mut self, other: &mut Self) {
        heaps::append(&mut self.base, &mut other.base);
    }

    #[inline]
    #[track_caller]
    pub fn retain<F: FnMut(&T) -> bool>(&mut self, keep: F) {
        heaps::retain(&mut self.base, keep);
    }

    #[inline]
    #[must_use = "`self` will be dropped if the result is not used"]
    #[track_caller]
    pub fn into_sorted_vec(self) -> Vec<T> {
        heaps::into_sorted_vec(self.base)
    }
}

impl<T: Ord> From<Vec<T>> for BinaryHeap<T> {
    #[inline]
    #[track_caller]
    fn from(items: Vec<T>) -> Self {
        Self { base: heaps::from_vec("from", items) }
    }
}

impl<T: Ord, const N: usize> From<[T; N]> for BinaryHeap<T> {
    #[inline]
    #[track_caller]
    fn from(items: [T; N]) -> Self {
        Self::from(Vec::from(items))
    }
}

impl<T> From<BinaryHeap<T>> for Vec<T> {
    #[inline]
    #[track_caller]
    fn from(heap: BinaryHeap<T>) -> Self {
        heap.into_vec()
    }
}

impl<T: Ord> FromIterator<T> for BinaryHeap<T> {
    #[inline]
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self { base: heaps::from_vec("collect", items.into_iter().collect()) }
    }
}

impl<T: Ord> Extend<T> for BinaryHeap<T> {
    #[inline]
    #[track_caller]
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        heaps::extend(&mut self.base, items);
    }
}

impl<'a, T: 'a + Ord + Copy> Extend<&'a T> for BinaryHeap<T> {
    #[inline]
    #[track_caller]
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, items: I) {
        self.extend(items.into_iter().copied());
    }
}

impl<T> IntoIterator for BinaryHeap<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    #[inline]
    #[track_caller]
    fn into_iter(mut self) -> IntoIter<T> {
        heaps::before_emptying("into_iter", &mut self.base);
        self.base.into_iter()
    }
}

into_iterator! {
    ['a, T] &'a BinaryHeap<T> => Iter<'a, T>, &'a T, by iter;
}
