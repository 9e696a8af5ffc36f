//! A sorted buffer that keeps ties.

use super::costs::cost;
use super::keys::Keys;
use super::owned::owned;
use super::queries::{example, queries, queries_with_ties, query_by_key, slice_traits};
use super::{UnsortedError, bulk};
use crate::order::{ByKey, Key, Natural, Order};
use crate::wrapper::CheckedExt;
use alloc::vec::Vec;
use core::{borrow::Borrow, fmt, ops::Deref, ops::RangeBounds};

/// A vector that stays sorted, and keeps elements that tie in the order in which they came.
///
/// It dereferences to a slice. Indexes, the [order](crate::order) `O` and checks are as for
/// [`SortedSet`](crate::SortedSet). Set algebra counts each element as often as it occurs.
///
/// ```
/// let mut latencies = ordcheck::SortedVec::from([30, 10, 30]);
/// latencies.insert(20);
/// assert_eq!(latencies[..], [10, 20, 30, 30]);
/// assert_eq!(latencies.equal_range(&30).len(), 2);
/// ```
pub struct SortedVec<T, O = Natural> {
    keys: Keys<Vec<T>, O, false>,
}

owned!(SortedVec, "SortedVec");
slice_traits!(SortedVec<T, O>);

impl<T, O> SortedVec<T, O> {
    /// Takes a buffer that is already in order, without sorting it.
    ///
    #[doc = cost!(prove)]
    ///
    /// # Errors
    ///
    /// The index of the first element that sorts before the one before it.
    ///
    /// ```
    /// use ordcheck::SortedVec;
    ///
    /// assert!(SortedVec::<u8>::from_sorted(vec![1, 1, 3]).is_ok());
    /// assert_eq!(SortedVec::<u8>::from_sorted(vec![1, 3, 2]).unwrap_err().index(), 2);
    /// ```
    #[track_caller]
    pub fn from_sorted(items: Vec<T>) -> Result<Self, UnsortedError>
    where
        O: Order<T>,
    {
        Ok(Self { keys: Keys::prove("from_sorted", items)? })
    }

    queries!('_, "SortedVec");
    queries_with_ties!('_, "SortedVec");

    /// Adds `value` after the elements that tie with it, and returns its index.
    ///
    #[doc = cost!(insert)]
    ///
    /// ```
    /// let mut items = ordcheck::SortedVec::from([10, 20]);
    /// assert_eq!(items.insert(10), 1);
    /// ```
    #[inline]
    #[track_caller]
    pub fn insert(&mut self, value: T) -> usize
    where
        O: Order<T>,
    {
        let (Ok(place) | Err(place)) = self.keys.place("insert", &value);
        self.keys.insert(place, value);
        place
    }

    /// Keeps the first `len` elements.
    ///
    #[doc = cost!(moves "O(n)")]
    ///
    /// ```
    /// let mut items = ordcheck::SortedVec::from([30, 10, 20]);
    /// items.truncate(2);
    /// assert_eq!(items[..], [10, 20]);
    /// ```
    pub fn truncate(&mut self, len: usize) {
        self.keys.shrink(|items| items.truncate(len));
    }

    /// Removes and yields the elements at the given indexes.
    ///
    /// **Cost:** O(n), with checks off or on.
    ///
    /// # Panics
    ///
    /// If the range starts after its end, or ends past the last element.
    ///
    /// ```
    /// let mut items = ordcheck::SortedVec::from([10, 20, 20]);
    /// assert_eq!(items.drain(items.equal_range(&20)).count(), 2);
    /// ```
    #[track_caller]
    pub fn drain<R: RangeBounds<usize>>(&mut self, indexes: R) -> alloc::vec::Drain<'_, T> {
        self.keys.items_mut().drain(indexes)
    }

    /// Keeps only the first of each run of elements that tie.
    ///
    #[doc = cost!(search "O(n)")]
    ///
    /// ```
    /// let mut items = ordcheck::SortedVec::from([10, 20, 10]);
    /// items.dedup();
    /// assert_eq!(items[..], [10, 20]);
    /// ```
    #[track_caller]
    pub fn dedup(&mut self)
    where
        O: Order<T>,
    {
        self.keys.checks().stored("dedup");
        self.keys.shrink(|items| items.dedup_by(|later, kept| O::cmp(kept, later).is_eq()));
    }
}

impl<T, K: Key<T>> SortedVec<T, ByKey<K>> {
    query_by_key!(r#"ordcheck::SortedVec::<_, ByKey<Length>>::from_sorted(vec!["one", "two"])"#);
}

#[doc = cost!(bulk "O(n log n), or O(n) for sorted input")]
impl<T, O: Order<T>> FromIterator<T> for SortedVec<T, O> {
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self { keys: Keys::collected(bulk::sorted::<T, O>("collect", items)) }
    }
}

/// As if each element were inserted in turn.
///
#[doc = cost!(bulk "O(m log m + n) for m new elements")]
impl<T, O: Order<T>> Extend<T> for SortedVec<T, O> {
    #[track_caller]
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        self.keys.merge("extend", bulk::sorted::<T, O>("extend", items));
    }
}

impl<T, O> From<crate::SortedSet<T, O>> for SortedVec<T, O> {
    fn from(items: crate::SortedSet<T, O>) -> Self {
        Self { keys: Keys::from_bulk(items.into_vec()) }
    }
}

impl<T, O> Deref for SortedVec<T, O> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.as_slice()
    }
}

impl<T: fmt::Debug, O> fmt::Debug for SortedVec<T, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(f)
    }
}
