//! A borrowed slice, proved sorted once.

use super::UnsortedError;
use super::costs::cost;
use super::keys::Keys;
use super::queries::{example, queries, queries_with_ties, query_by_key, slice_traits};
use crate::order::{ByKey, Key, Natural, Order};
use crate::wrapper::CheckedExt;
use core::{borrow::Borrow, fmt, ops::Deref, slice};

/// A borrowed slice, proved sorted once. Elements may tie.
///
/// The borrow keeps the proof true, so a look-up needs no scan. The view dereferences to the slice, and
/// builds an index as a [`SortedSet`](crate::SortedSet) does, which is why it is `Clone` but not `Copy`.
/// [`sorted_table!`](crate::sorted_table) makes one at compile time.
///
/// ```
/// let table = vec![2, 3, 5, 7];
/// let primes = ordcheck::Sorted::new(&table)?;
/// assert_eq!(primes.binary_search(&5), Ok(2));
/// # Ok::<(), ordcheck::UnsortedError>(())
/// ```
pub struct Sorted<'a, T, O = Natural> {
    keys: Keys<&'a [T], O, false>,
}

slice_traits!(Sorted<'_, T, O>);

impl<'a, T: Ord> Sorted<'a, T> {
    /// Proves that `items` are in their natural order.
    ///
    #[doc = cost!(prove)]
    ///
    /// # Errors
    ///
    /// The index of the first element that sorts before the one before it.
    ///
    /// ```
    /// assert!(ordcheck::Sorted::new(&[1, 1, 2]).is_ok());
    /// assert_eq!(ordcheck::Sorted::new(&[1, 3, 2]).unwrap_err().index(), 2);
    /// ```
    #[track_caller]
    pub fn new(items: &'a [T]) -> Result<Self, UnsortedError> {
        Ok(Self { keys: Keys::prove("Sorted::new", items)? })
    }
}

impl<'a, T, O> Sorted<'a, T, O> {
    /// Proves that `items` are in the order `O`.
    ///
    #[doc = cost!(prove)]
    ///
    /// # Errors
    ///
    /// The index of the first element that sorts before the one before it.
    ///
    /// ```
    /// use ordcheck::{Sorted, order::Reversed};
    ///
    /// let bids = Sorted::<_, Reversed>::from_sorted(&[30, 20, 10]).unwrap();
    /// assert_eq!(bids.rank(&25), 1);
    /// ```
    #[track_caller]
    pub fn from_sorted(items: &'a [T]) -> Result<Self, UnsortedError>
    where
        O: Order<T>,
    {
        Ok(Self { keys: Keys::prove("from_sorted", items)? })
    }

    pub(super) const fn from_proved(items: &'a [T]) -> Self {
        Self { keys: Keys::from_proved(items) }
    }

    /// The slice, for as long as it was borrowed.
    ///
    #[doc = cost!(free)]
    ///
    /// ```
    /// assert_eq!(ordcheck::Sorted::new(&[1, 2]).unwrap().as_slice(), [1, 2]);
    /// ```
    #[inline(always)]
    pub const fn as_slice(&self) -> &'a [T] {
        self.keys.items()
    }

    queries!('a, "Sorted");
    queries_with_ties!('a, "Sorted");
}

impl<T, K: Key<T>> Sorted<'_, T, ByKey<K>> {
    query_by_key!(r#"ordcheck::Sorted::<_, ByKey<Length>>::from_sorted(&["one", "two"])"#);
}

impl<T, O> Clone for Sorted<'_, T, O> {
    fn clone(&self) -> Self {
        Self::from_proved(self.as_slice())
    }
}

impl<T, O> Default for Sorted<'_, T, O> {
    fn default() -> Self {
        Self::from_proved(&[])
    }
}

impl<T, O> Deref for Sorted<'_, T, O> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.as_slice()
    }
}

impl<'a, T, O> IntoIterator for Sorted<'a, T, O> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: fmt::Debug, O> fmt::Debug for Sorted<'_, T, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(f)
    }
}
