//! The heap and its methods.

use alloc::collections::TryReserveError;
use alloc::collections::binary_heap::{Drain, Iter, PeekMut};
use alloc::vec::Vec;

use crate::collections::checks::heap;
use crate::print::Opaque;

/// [`alloc::collections::BinaryHeap`], with its elements' order checked.
///
/// The [module](crate::collections) says what the checks cost and what they report. Under a
/// shuffle seed, each call that changes the heap also chooses which of the greatest elements comes
/// next, and stirs the order of iteration.
///
/// ```
/// use ordcheck::collections::BinaryHeap;
/// use std::cmp::Reverse;
///
/// let mut timers = BinaryHeap::new();
/// timers.push(Reverse((300, "flush")));
/// timers.push(Reverse((50, "ping")));
/// assert_eq!(timers.pop(), Some(Reverse((50, "ping"))));
/// ```
#[repr(transparent)]
pub struct BinaryHeap<T> {
    pub(super) inner: alloc::collections::BinaryHeap<T>,
}

impl<T: Ord> BinaryHeap<T> {
    /// Adds `item`.
    ///
    #[doc = cost!(audited "amortized O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let mut heap = BinaryHeap::from([3, 8, 5]);
    /// heap.push(9);
    /// assert_eq!(heap.peek(), Some(&9));
    /// ```
    #[inline]
    #[track_caller]
    pub fn push(&mut self, item: T) {
        heap::push::<Opaque, _>(&mut self.inner, item);
    }

    /// Moves out a greatest element: the one that `peek` showed.
    ///
    #[doc = cost!(audited "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let mut heap = BinaryHeap::from([3, 8, 5]);
    /// assert_eq!(heap.pop(), Some(8));
    /// ```
    #[inline]
    #[track_caller]
    pub fn pop(&mut self) -> Option<T> {
        heap::pop::<Opaque, _>(&mut self.inner)
    }

    /// Lends the element that `peek` shows. std's guard moves it into place when dropped.
    ///
    #[doc = cost!(audited under full "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let mut heap = BinaryHeap::from([3, 8, 5]);
    /// *heap.peek_mut().unwrap() = 0;
    /// assert_eq!(heap.peek(), Some(&5));
    /// ```
    #[inline]
    #[track_caller]
    pub fn peek_mut(&mut self) -> Option<PeekMut<'_, T>> {
        heap::peek_mut::<Opaque, _>(&mut self.inner)
    }

    /// Moves all of `other` into this heap.
    ///
    #[doc = cost!(audited "O(n + m)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let mut heap = BinaryHeap::from([3, 8, 5]);
    /// heap.append(&mut BinaryHeap::from([9]));
    /// assert_eq!(heap.peek(), Some(&9));
    /// ```
    #[inline]
    #[track_caller]
    pub fn append(&mut self, other: &mut Self) {
        heap::append::<Opaque, _>(&mut self.inner, &mut other.inner);
    }

    /// Drops the elements that `keep` rejects, asking in an unspecified order.
    ///
    #[doc = cost!(audited "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let mut heap = BinaryHeap::from([3, 8, 5]);
    /// heap.retain(|n| n % 2 == 1);
    /// assert_eq!(heap.peek(), Some(&5));
    /// ```
    #[inline]
    #[track_caller]
    pub fn retain<F>(&mut self, keep: F)
    where
        F: FnMut(&T) -> bool,
    {
        heap::retain::<Opaque, _>(&mut self.inner, keep);
    }

    /// Gives up the elements in ascending order. A shuffle seed chooses the order of ties.
    ///
    #[doc = cost!(audited "O(n log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let heap = BinaryHeap::from([3, 8, 5]);
    /// assert_eq!(heap.into_sorted_vec(), [3, 5, 8]);
    /// ```
    #[inline]
    #[must_use = "the elements are dropped if the vector is not used"]
    #[track_caller]
    pub fn into_sorted_vec(self) -> Vec<T> {
        heap::into_sorted_vec::<Opaque, _>(self.inner)
    }
}

/// std's bound follows the toolchain: its heap asked for `Ord` here until Rust 1.94.
macro_rules! constructors {
    ($($bound:ident)?) => {
        impl<T $(: $bound)?> BinaryHeap<T> {
            /// Makes an empty heap, without allocating.
            ///
            #[doc = cost!(unchecked "O(1)")]
            ///
            /// ```
            /// # use ordcheck::collections::BinaryHeap;
            /// const NONE: BinaryHeap<u8> = BinaryHeap::new();
            /// assert!(NONE.is_empty());
            /// ```
            #[inline]
            #[must_use]
            pub const fn new() -> Self {
                Self { inner: alloc::collections::BinaryHeap::new() }
            }

            /// Makes an empty heap with room for `capacity` elements.
            ///
            /// Panics, as std does, if the capacity overflows.
            ///
            #[doc = cost!(unchecked "O(1)")]
            ///
            /// ```
            /// # use ordcheck::collections::BinaryHeap;
            /// assert!(BinaryHeap::<u8>::with_capacity(9).capacity() >= 9);
            /// ```
            #[inline]
            #[must_use]
            pub fn with_capacity(capacity: usize) -> Self {
                alloc::collections::BinaryHeap::with_capacity(capacity).into()
            }
        }
    };
}

#[cfg(rust_1_94)]
constructors!();
#[cfg(not(rust_1_94))]
constructors!(Ord);

impl<T> BinaryHeap<T> {
    /// Counts the elements.
    ///
    #[doc = cost!(unchecked "O(1)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// assert_eq!(BinaryHeap::from([7, 7]).len(), 2);
    /// ```
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.inner.len()
    }

    /// Tells whether there are no elements.
    ///
    #[doc = cost!(unchecked "O(1)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// assert!(!BinaryHeap::from([7]).is_empty());
    /// ```
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.inner.is_empty()
    }

    /// Shows a greatest element: the one that `pop` would return, under any seed.
    ///
    #[doc = cost!(unchecked "O(1)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let heap = BinaryHeap::from([3, 8, 5]);
    /// assert_eq!(heap.peek(), Some(&8));
    /// ```
    #[inline]
    #[must_use]
    pub fn peek(&self) -> Option<&T> {
        self.inner.peek()
    }

    /// Iterates in an unspecified order, which varies with the shuffle seed.
    ///
    #[doc = cost!(unchecked "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let heap = BinaryHeap::from([3, 8, 5]);
    /// assert_eq!(heap.iter().sum::<i32>(), 16);
    /// ```
    #[inline]
    pub fn iter(&self) -> Iter<'_, T> {
        self.inner.iter()
    }

    /// Shows the elements in the order of [`iter`](Self::iter).
    ///
    #[doc = cost!(unchecked "O(1)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let heap = BinaryHeap::from([3, 8, 5]);
    /// assert!(heap.as_slice().contains(&5));
    /// ```
    #[inline]
    #[must_use]
    pub fn as_slice(&self) -> &[T] {
        self.inner.as_slice()
    }

    /// Gives up the elements, in an unspecified order.
    ///
    /// Takes O(1) time with checks off, and O(n) under a shuffle seed, which chooses the order.
    /// It checks nothing.
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let heap = BinaryHeap::from([3, 8, 5]);
    /// assert_eq!(heap.into_vec().len(), 3);
    /// ```
    #[inline]
    #[must_use = "the elements are dropped if the vector is not used"]
    #[track_caller]
    pub fn into_vec(mut self) -> Vec<T> {
        heap::before_emptying::<Opaque, _>("into_vec", &mut self.inner);
        self.inner.into_vec()
    }

    /// Moves out the elements, in an unspecified order, and keeps the allocation.
    ///
    /// Takes O(n) time with checks off, and O(n) under a shuffle seed, which chooses the order.
    /// It checks nothing.
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let mut heap = BinaryHeap::from([3, 8, 5]);
    /// assert_eq!(heap.drain().sum::<i32>(), 16);
    /// assert!(heap.is_empty());
    /// ```
    #[inline]
    #[track_caller]
    pub fn drain(&mut self) -> Drain<'_, T> {
        heap::before_emptying::<Opaque, _>("drain", &mut self.inner);
        self.inner.drain()
    }

    /// Drops every element.
    ///
    #[doc = cost!(unchecked "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let mut heap = BinaryHeap::from([3, 8, 5]);
    /// heap.clear();
    /// assert!(heap.is_empty());
    /// ```
    #[inline]
    pub fn clear(&mut self) {
        self.inner.clear();
    }

    /// Tells how many elements fit in the allocation.
    ///
    #[doc = cost!(unchecked "O(1)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let heap = BinaryHeap::from([3, 8, 5]);
    /// assert!(heap.capacity() >= 3);
    /// ```
    #[inline]
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.inner.capacity()
    }

    /// Makes room for `additional` more elements, and perhaps for later growth.
    ///
    /// Panics, as std does, if the capacity overflows.
    ///
    #[doc = cost!(unchecked "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let mut heap = BinaryHeap::<u8>::new();
    /// heap.reserve(9);
    /// assert!(heap.capacity() >= 9);
    /// ```
    #[inline]
    pub fn reserve(&mut self, additional: usize) {
        self.inner.reserve(additional);
    }

    /// Like [`reserve`](Self::reserve), but asks for no spare room.
    ///
    #[doc = cost!(unchecked "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let mut heap = BinaryHeap::<u8>::new();
    /// heap.reserve_exact(9);
    /// assert!(heap.capacity() >= 9);
    /// ```
    #[inline]
    pub fn reserve_exact(&mut self, additional: usize) {
        self.inner.reserve_exact(additional);
    }

    /// Like [`reserve`](Self::reserve), but returns an error if the room cannot be had.
    ///
    #[doc = cost!(unchecked "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let mut heap = BinaryHeap::<u8>::new();
    /// assert!(heap.try_reserve(usize::MAX).is_err());
    /// ```
    #[inline]
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.inner.try_reserve(additional)
    }

    /// Like [`reserve_exact`](Self::reserve_exact), but returns an error if the room cannot be had.
    ///
    #[doc = cost!(unchecked "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let mut heap = BinaryHeap::<u8>::new();
    /// assert!(heap.try_reserve_exact(usize::MAX).is_err());
    /// ```
    #[inline]
    pub fn try_reserve_exact(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.inner.try_reserve_exact(additional)
    }

    /// Gives back the unused part of the allocation.
    ///
    #[doc = cost!(unchecked "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let mut heap = BinaryHeap::<u8>::with_capacity(100);
    /// heap.shrink_to_fit();
    /// assert!(heap.capacity() < 100);
    /// ```
    #[inline]
    pub fn shrink_to_fit(&mut self) {
        self.inner.shrink_to_fit();
    }

    /// Like [`shrink_to_fit`](Self::shrink_to_fit), but keeps room for `min_capacity` elements.
    ///
    #[doc = cost!(unchecked "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BinaryHeap;
    /// let mut heap = BinaryHeap::<u8>::with_capacity(100);
    /// heap.shrink_to(9);
    /// assert!((9..100).contains(&heap.capacity()));
    /// ```
    #[inline]
    pub fn shrink_to(&mut self, min_capacity: usize) {
        self.inner.shrink_to(min_capacity);
    }
}
