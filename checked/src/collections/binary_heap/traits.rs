//! The heap's conversions and iteration.

use alloc::collections::binary_heap::{IntoIter, Iter};
use alloc::vec::Vec;

use super::BinaryHeap;
use crate::collections::checks::heap;
use crate::print::Opaque;

wraps_std!(BinaryHeap<T>);

/// Takes O(n) time, as does the audit of the new heap.
impl<T: Ord> From<Vec<T>> for BinaryHeap<T> {
    #[inline]
    #[track_caller]
    fn from(elements: Vec<T>) -> Self {
        heap::from_vec::<Opaque, _>("from", elements).into()
    }
}

/// Takes O(n) time, as does the audit of the new heap.
impl<T: Ord, const N: usize> From<[T; N]> for BinaryHeap<T> {
    #[inline]
    #[track_caller]
    fn from(elements: [T; N]) -> Self {
        Self::from(Vec::from(elements))
    }
}

/// Takes O(n) time, as does the audit of the new heap.
impl<T: Ord> FromIterator<T> for BinaryHeap<T> {
    #[inline]
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        heap::from_vec::<Opaque, _>("collect", elements.into_iter().collect()).into()
    }
}

/// The same as [`BinaryHeap::into_vec`].
impl<T> From<BinaryHeap<T>> for Vec<T> {
    #[inline]
    #[track_caller]
    fn from(heap: BinaryHeap<T>) -> Self {
        heap.into_vec()
    }
}

/// Takes at most O(n + m) time, as does the audit of the result.
impl<T: Ord> Extend<T> for BinaryHeap<T> {
    #[inline]
    #[track_caller]
    fn extend<I: IntoIterator<Item = T>>(&mut self, elements: I) {
        heap::extend::<Opaque, _>(&mut self.inner, elements);
    }
}

impl<'a, T: 'a + Ord + Copy> Extend<&'a T> for BinaryHeap<T> {
    #[inline]
    #[track_caller]
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, elements: I) {
        self.extend(elements.into_iter().copied());
    }
}

/// Gives up the elements in an unspecified order, which a shuffle seed chooses.
impl<T> IntoIterator for BinaryHeap<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    #[inline]
    #[track_caller]
    fn into_iter(mut self) -> IntoIter<T> {
        heap::before_emptying::<Opaque, _>("into_iter", &mut self.inner);
        self.inner.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a BinaryHeap<T> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> Iter<'a, T> {
        self.inner.iter()
    }
}
