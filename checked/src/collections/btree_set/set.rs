//! The set and its methods.

use alloc::collections::btree_set::{
    Difference, Intersection, Iter, Range, SymmetricDifference, Union,
};
use core::borrow::Borrow;
use core::ops::RangeBounds;

use crate::collections::checks::tree;
use crate::print::Opaque;

/// [`alloc::collections::BTreeSet`], with its elements' order checked.
///
/// The [module](crate::collections) says what the checks cost and what they report.
///
/// ```
/// use ordcheck::collections::BTreeSet;
/// use ordcheck::{FaultKind, Mode, Settings};
/// use std::cell::Cell;
///
/// let deadlines = [Cell::new(10), Cell::new(20)];
/// let queue: BTreeSet<&Cell<u32>> = deadlines.iter().collect();
/// deadlines[1].set(5);
///
/// let (_, findings) = Settings::current().mode(Mode::Full).capture(|| queue.contains(&deadlines[0]));
/// if ordcheck::CHECKS_COMPILED_IN {
///     assert_eq!(findings[0].kind, FaultKind::MutatedKey);
/// }
/// ```
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct BTreeSet<T> {
    pub(super) inner: alloc::collections::BTreeSet<T>,
}

impl<T> BTreeSet<T> {
    /// Makes an empty set, without allocating.
    ///
    #[doc = cost!(unchecked "O(1)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// const NONE: BTreeSet<u8> = BTreeSet::new();
    /// assert!(NONE.is_empty());
    /// ```
    #[inline]
    #[must_use]
    pub const fn new() -> Self {
        Self { inner: alloc::collections::BTreeSet::new() }
    }

    /// Counts the elements.
    ///
    #[doc = cost!(unchecked "O(1)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// assert_eq!(BTreeSet::from([7, 7, 9]).len(), 2);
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
    /// # use ordcheck::collections::BTreeSet;
    /// assert!(!BTreeSet::from([7]).is_empty());
    /// ```
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.inner.is_empty()
    }

    /// Drops every element.
    ///
    #[doc = cost!(unchecked "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let mut set = BTreeSet::from([2, 3, 5]);
    /// set.clear();
    /// assert!(set.is_empty());
    /// ```
    #[inline]
    pub fn clear(&mut self) {
        self.inner.clear();
    }

    /// Iterates from the least element to the greatest.
    ///
    #[doc = cost!(unchecked "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// assert!(BTreeSet::from([9, 7]).iter().eq(&[7, 9]));
    /// ```
    #[inline]
    pub fn iter(&self) -> Iter<'_, T> {
        self.inner.iter()
    }

    /// Iterates, in order, over the elements that lie in `range`.
    ///
    /// Panics, as std does, if the range starts after it ends, or excludes one value at both ends.
    ///
    #[doc = cost!(audited "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let set = BTreeSet::from([2, 3, 5]);
    /// assert!(set.range(3..).eq(&[3, 5]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn range<K, R>(&self, range: R) -> Range<'_, T>
    where
        K: Ord + ?Sized,
        T: Borrow<K> + Ord,
        R: RangeBounds<K>,
    {
        tree::range::<Opaque, _, _>("range", &self.inner, &range);
        self.inner.range(range)
    }

    /// Tells whether an element equals `value`.
    ///
    #[doc = cost!(audited "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let set = BTreeSet::from([2, 3, 5]);
    /// assert!(set.contains(&3) && !set.contains(&4));
    /// ```
    #[inline]
    #[track_caller]
    pub fn contains<Q>(&self, value: &Q) -> bool
    where
        T: Borrow<Q> + Ord,
        Q: Ord + ?Sized,
    {
        tree::lookup::<Opaque, _, _>("contains", &self.inner, value);
        self.inner.contains(value)
    }

    /// Finds the stored element that equals `value`.
    ///
    #[doc = cost!(audited "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let set = BTreeSet::from([2, 3, 5]);
    /// assert_eq!(set.get(&3), Some(&3));
    /// ```
    #[inline]
    #[track_caller]
    pub fn get<Q>(&self, value: &Q) -> Option<&T>
    where
        T: Borrow<Q> + Ord,
        Q: Ord + ?Sized,
    {
        tree::lookup::<Opaque, _, _>("get", &self.inner, value);
        self.inner.get(value)
    }

    /// Drops the element that equals `value`, and tells whether there was one.
    ///
    #[doc = cost!(audited "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let mut set = BTreeSet::from([2, 3, 5]);
    /// assert!(set.remove(&3) && !set.remove(&3));
    /// ```
    #[inline]
    #[track_caller]
    pub fn remove<Q>(&mut self, value: &Q) -> bool
    where
        T: Borrow<Q> + Ord,
        Q: Ord + ?Sized,
    {
        tree::lookup::<Opaque, _, _>("remove", &self.inner, value);
        self.inner.remove(value)
    }

    /// Moves out the element that equals `value`.
    ///
    #[doc = cost!(audited "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let mut set = BTreeSet::from([2, 3, 5]);
    /// assert_eq!(set.take(&3), Some(3));
    /// ```
    #[inline]
    #[track_caller]
    pub fn take<Q>(&mut self, value: &Q) -> Option<T>
    where
        T: Borrow<Q> + Ord,
        Q: Ord + ?Sized,
    {
        tree::lookup::<Opaque, _, _>("take", &self.inner, value);
        self.inner.take(value)
    }

    /// Adds `value` unless an equal element is stored, and tells whether it did.
    ///
    #[doc = cost!(audited "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let mut set = BTreeSet::from([2, 3, 5]);
    /// assert!(set.insert(7) && !set.insert(7));
    /// ```
    #[inline]
    #[track_caller]
    pub fn insert(&mut self, value: T) -> bool
    where
        T: Ord,
    {
        tree::store::<Opaque, _>("insert", &self.inner, &value);
        self.inner.insert(value)
    }

    /// Adds `value`, and hands back the equal element that it displaces.
    ///
    #[doc = cost!(audited "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let mut set = BTreeSet::from([2, 3, 5]);
    /// assert_eq!(set.replace(3), Some(3));
    /// ```
    #[inline]
    #[track_caller]
    pub fn replace(&mut self, value: T) -> Option<T>
    where
        T: Ord,
    {
        tree::store::<Opaque, _>("replace", &self.inner, &value);
        self.inner.replace(value)
    }

    /// Shows the least element.
    ///
    #[doc = cost!(audited under full "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let set = BTreeSet::from([2, 3, 5]);
    /// assert_eq!(set.first(), Some(&2));
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn first(&self) -> Option<&T>
    where
        T: Ord,
    {
        tree::whole::<Opaque, _>("first", &self.inner);
        self.inner.first()
    }

    /// Shows the greatest element.
    ///
    #[doc = cost!(audited under full "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let set = BTreeSet::from([2, 3, 5]);
    /// assert_eq!(set.last(), Some(&5));
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn last(&self) -> Option<&T>
    where
        T: Ord,
    {
        tree::whole::<Opaque, _>("last", &self.inner);
        self.inner.last()
    }

    /// Moves out the least element.
    ///
    #[doc = cost!(audited under full "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let mut set = BTreeSet::from([2, 3, 5]);
    /// assert_eq!(set.pop_first(), Some(2));
    /// ```
    #[inline]
    #[track_caller]
    pub fn pop_first(&mut self) -> Option<T>
    where
        T: Ord,
    {
        tree::whole::<Opaque, _>("pop_first", &self.inner);
        self.inner.pop_first()
    }

    /// Moves out the greatest element.
    ///
    #[doc = cost!(audited under full "O(log n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let mut set = BTreeSet::from([2, 3, 5]);
    /// assert_eq!(set.pop_last(), Some(5));
    /// ```
    #[inline]
    #[track_caller]
    pub fn pop_last(&mut self) -> Option<T>
    where
        T: Ord,
    {
        tree::whole::<Opaque, _>("pop_last", &self.inner);
        self.inner.pop_last()
    }

    /// Drops the elements that `keep` rejects, asking in ascending order.
    ///
    #[doc = cost!(audited under full "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let mut set = BTreeSet::from([2, 3, 5]);
    /// set.retain(|n| n % 2 == 1);
    /// assert!(set.iter().eq(&[3, 5]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn retain<F>(&mut self, keep: F)
    where
        T: Ord,
        F: FnMut(&T) -> bool,
    {
        tree::whole::<Opaque, _>("retain", &self.inner);
        self.inner.retain(keep);
    }

    /// Moves out the elements in `range` that `pred` accepts, as the result is iterated. It needs Rust 1.91.
    ///
    #[doc = cost!(audited "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let mut set = BTreeSet::from([2, 3, 5]);
    /// assert!(BTreeSet::extract_if(&mut set, 3.., |n| n % 2 == 1).eq([3, 5]));
    /// ```
    #[cfg(rust_1_91)]
    #[clippy::msrv = "1.91"]
    #[inline]
    #[track_caller]
    pub fn extract_if<F, R>(
        &mut self,
        range: R,
        pred: F,
    ) -> alloc::collections::btree_set::ExtractIf<'_, T, R, F>
    where
        T: Ord,
        R: RangeBounds<T>,
        F: FnMut(&T) -> bool,
    {
        tree::range::<Opaque, _, _>("extract_if", &self.inner, &range);
        self.inner.extract_if(range, pred)
    }

    /// Moves all of `other` into this set.
    ///
    #[doc = cost!(audited "O(n + m)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let mut set = BTreeSet::from([2, 3, 5]);
    /// set.append(&mut BTreeSet::from([5, 7]));
    /// assert_eq!(set.len(), 4);
    /// ```
    #[inline]
    #[track_caller]
    pub fn append(&mut self, other: &mut Self)
    where
        T: Ord,
    {
        tree::pair::<Opaque, _>("append", &self.inner, &other.inner);
        self.inner.append(&mut other.inner);
    }

    /// Moves the elements from `value` upward into a new set.
    ///
    #[doc = cost!(audited "O(n)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let mut set = BTreeSet::from([2, 3, 5]);
    /// assert!(set.split_off(&3).iter().eq(&[3, 5]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn split_off<Q>(&mut self, value: &Q) -> Self
    where
        T: Borrow<Q> + Ord,
        Q: Ord + ?Sized,
    {
        tree::split::<Opaque, _, _>("split_off", &self.inner, value);
        self.inner.split_off(value).into()
    }

    /// Iterates, in order, over the elements that are in this set but not in `other`.
    ///
    #[doc = cost!(audited "O(n + m)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let (a, b) = (BTreeSet::from([1, 2]), BTreeSet::from([2, 3]));
    /// assert!(a.difference(&b).eq(&[1]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn difference<'a>(&'a self, other: &'a Self) -> Difference<'a, T>
    where
        T: Ord,
    {
        tree::pair::<Opaque, _>("difference", &self.inner, &other.inner);
        self.inner.difference(&other.inner)
    }

    /// Iterates, in order, over the elements that are in just one of the two sets.
    ///
    #[doc = cost!(audited "O(n + m)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let (a, b) = (BTreeSet::from([1, 2]), BTreeSet::from([2, 3]));
    /// assert!(a.symmetric_difference(&b).eq(&[1, 3]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn symmetric_difference<'a>(&'a self, other: &'a Self) -> SymmetricDifference<'a, T>
    where
        T: Ord,
    {
        tree::pair::<Opaque, _>("symmetric_difference", &self.inner, &other.inner);
        self.inner.symmetric_difference(&other.inner)
    }

    /// Iterates, in order, over the elements that are in both sets.
    ///
    #[doc = cost!(audited "O(n + m)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let (a, b) = (BTreeSet::from([1, 2]), BTreeSet::from([2, 3]));
    /// assert!(a.intersection(&b).eq(&[2]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn intersection<'a>(&'a self, other: &'a Self) -> Intersection<'a, T>
    where
        T: Ord,
    {
        tree::pair::<Opaque, _>("intersection", &self.inner, &other.inner);
        self.inner.intersection(&other.inner)
    }

    /// Iterates, in order, over the elements that are in either set, each once.
    ///
    #[doc = cost!(audited "O(n + m)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let (a, b) = (BTreeSet::from([1, 2]), BTreeSet::from([2, 3]));
    /// assert!(a.union(&b).eq(&[1, 2, 3]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn union<'a>(&'a self, other: &'a Self) -> Union<'a, T>
    where
        T: Ord,
    {
        tree::pair::<Opaque, _>("union", &self.inner, &other.inner);
        self.inner.union(&other.inner)
    }

    /// Tells whether the two sets share no element.
    ///
    #[doc = cost!(audited "O(n + m)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let set = BTreeSet::from([2, 3, 5]);
    /// assert!(set.is_disjoint(&BTreeSet::from([4, 6])));
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn is_disjoint(&self, other: &Self) -> bool
    where
        T: Ord,
    {
        tree::pair::<Opaque, _>("is_disjoint", &self.inner, &other.inner);
        self.inner.is_disjoint(&other.inner)
    }

    /// Tells whether `other` has every element of this set.
    ///
    #[doc = cost!(audited "O(n + m)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let set = BTreeSet::from([2, 3, 5]);
    /// assert!(set.is_subset(&BTreeSet::from([1, 2, 3, 5])));
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn is_subset(&self, other: &Self) -> bool
    where
        T: Ord,
    {
        tree::pair::<Opaque, _>("is_subset", &self.inner, &other.inner);
        self.inner.is_subset(&other.inner)
    }

    /// Tells whether this set has every element of `other`.
    ///
    #[doc = cost!(audited "O(n + m)")]
    ///
    /// ```
    /// # use ordcheck::collections::BTreeSet;
    /// let set = BTreeSet::from([2, 3, 5]);
    /// assert!(set.is_superset(&BTreeSet::from([2, 5])));
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn is_superset(&self, other: &Self) -> bool
    where
        T: Ord,
    {
        tree::pair::<Opaque, _>("is_superset", &self.inner, &other.inner);
        self.inner.is_superset(&other.inner)
    }
}
