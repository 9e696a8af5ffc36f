//! [`SortedSet`], and the iterators of set algebra.

use super::costs::cost;
use super::keys::Keys;
use super::owned::owned;
use super::queries::{example, queries, query_by_key, slice_traits};
use super::{UnsortedError, bulk};
use crate::order::{ByKey, Key, Natural, Order};
use alloc::{collections::BTreeSet, vec::Vec};
use core::{borrow::Borrow, fmt, mem, ops, slice::SliceIndex};

pub use super::algebra::{Difference, Intersection, SymmetricDifference, Union};

/// A set in one sorted buffer, with `BTreeSet`'s methods, rank and select.
///
/// It suits a set that is built in bulk and then searched often. Sets of integers, `char`s and strings
/// build an index once look-ups have paid for it, and drop it at the next change. Inserting or removing
/// one element moves all the later ones, so prefer [`extend`](Extend::extend) and
/// [`retain`](Self::retain) for many.
///
/// `O` is the [order](crate::order). With checks on, the set tests that order's laws on its own
/// elements, and reports a fault at the caller's line.
///
/// ```
/// use ordcheck::SortedSet;
///
/// let mut registers: SortedSet<u32> = [7, 3, 7, 5].into_iter().collect();
/// assert!(registers.contains(&5));
/// registers.insert(4);
/// assert_eq!(registers.as_slice(), [3, 4, 5, 7]);
/// assert_eq!(&registers & &SortedSet::from([4, 6, 7]), SortedSet::from([4, 7]));
/// ```
///
/// # Ties
///
/// Of elements that tie, `collect` keeps the last, as std does. `insert`, `extend`, `append` and
/// deserializing keep the first. `intersection` and `union` give the one from `self`. A shuffle seed
/// changes none of these.
///
/// # Checks
///
/// The order of integers, `char`s and strings cannot break, so only `full` scans it. Any other order
/// has its laws tested when the set is built or extended, and each inserted element is tested against
/// its neighbours. Searches and set algebra are audited as the [`Mode`](crate::Mode) says. Past 16,384
/// elements, a `cached` audit tests only the order of neighbours, and the other laws on one pair.
///
/// An order that lies or panics never causes undefined behaviour. If a comparison panics during
/// `insert`, `extend` or `append`, the set keeps every element that it had.
///
/// # The index
///
/// An index changes speed, never results, and exists with checks or without. From 256 elements, the
/// index and the spare capacity together take at most half of the elements' own size. A smaller set's
/// index may take 2 KiB. Capacity kept by `with_capacity`, `reserve`, `clear` or `drain` is extra.
///
/// Any thread with a shared reference may build the index, and none waits for it. That is interior
/// mutability, so keep a set in a `static` and not in a `const`. Clippy's `mutable_key_type` fires on
/// a set that is used as a key, although its `Ord` and `Hash` ignore the index. A target without
/// atomic compare-and-swap gets no index, and nor does a set of 2³² elements or more.
pub struct SortedSet<T, O = Natural> {
    keys: Keys<Vec<T>, O, true>,
}

owned!(SortedSet, "SortedSet");
slice_traits!(SortedSet<T, O>);

impl<T, O> SortedSet<T, O> {
    /// Takes a buffer that is already in order, without sorting it.
    ///
    #[doc = cost!(prove)]
    ///
    /// # Errors
    ///
    /// The index of the first element that does not sort strictly after the one before it.
    ///
    /// ```
    /// use ordcheck::SortedSet;
    ///
    /// assert_eq!(SortedSet::<u8>::from_sorted(vec![1, 2, 3]).unwrap().len(), 3);
    /// assert_eq!(SortedSet::<u8>::from_sorted(vec![1, 3, 2]).unwrap_err().index(), 2);
    /// ```
    #[track_caller]
    pub fn from_sorted(items: Vec<T>) -> Result<Self, UnsortedError>
    where
        O: Order<T>,
    {
        Ok(Self { keys: Keys::prove("from_sorted", items)? })
    }

    queries!('_, "SortedSet");

    /// The element that ties with `value`.
    ///
    #[doc = cost!(search)]
    ///
    /// ```
    /// let names = ordcheck::SortedSet::from(["eax".to_string()]);
    /// assert_eq!(names.get("eax").map(String::len), Some(3));
    /// ```
    #[inline]
    #[track_caller]
    pub fn get<Q: ?Sized>(&self, value: &Q) -> Option<&T>
    where
        T: Borrow<Q>,
        O: Order<T> + Order<Q>,
    {
        self.as_slice().get(self.keys.search("get", value).ok()?)
    }

    /// Adds `value` and returns true, unless an element ties with it. That element stays.
    ///
    #[doc = cost!(insert)]
    ///
    /// ```
    /// let mut set = ordcheck::SortedSet::new();
    /// assert!(set.insert(2) && !set.insert(2));
    /// ```
    #[inline]
    #[track_caller]
    pub fn insert(&mut self, value: T) -> bool
    where
        O: Order<T>,
    {
        let Err(place) = self.keys.place("insert", &value) else { return false };
        self.keys.insert(place, value);
        true
    }

    /// Adds `value`, and returns the element that tied with it.
    ///
    #[doc = cost!(insert)]
    ///
    /// ```
    /// let mut set = ordcheck::SortedSet::new();
    /// assert_eq!((set.replace(2), set.replace(2)), (None, Some(2)));
    /// ```
    #[track_caller]
    pub fn replace(&mut self, value: T) -> Option<T>
    where
        O: Order<T>,
    {
        match self.keys.place("replace", &value) {
            Ok(place) => Some(mem::replace(&mut self.keys.items_mut()[place], value)),
            Err(place) => {
                self.keys.insert(place, value);
                None
            }
        }
    }
}

impl<T, K: Key<T>> SortedSet<T, ByKey<K>> {
    query_by_key!(r#"ordcheck::SortedSet::<_, ByKey<Length>>::from_sorted(vec!["one", "three"])"#);
}

/// Of several elements that tie, the last stays, as in a `BTreeSet`.
///
#[doc = cost!(bulk "O(n log n), or O(n) for sorted input")]
impl<T, O: Order<T>> FromIterator<T> for SortedSet<T, O> {
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items = bulk::sorted::<T, O>("collect", items);
        bulk::dedup::<T, T, O>("collect", &mut items, |item| item, mem::swap);
        Self { keys: Keys::collected(items) }
    }
}

/// As if each element were inserted in turn, so the first of several that tie stays.
///
#[doc = cost!(bulk "O(m log m + n) for m new elements")]
impl<T, O: Order<T>> Extend<T> for SortedSet<T, O> {
    #[track_caller]
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        let mut items = bulk::sorted::<T, O>("extend", items);
        bulk::dedup::<T, T, O>("extend", &mut items, |item| item, |_, _| {});
        self.keys.merge("extend", items);
    }
}

impl<T: Ord> From<BTreeSet<T>> for SortedSet<T> {
    #[track_caller]
    fn from(items: BTreeSet<T>) -> Self {
        Self::from_iter(items)
    }
}

impl<T: Ord> From<crate::collections::BTreeSet<T>> for SortedSet<T> {
    #[track_caller]
    fn from(items: crate::collections::BTreeSet<T>) -> Self {
        Self::from_iter(items)
    }
}

impl<T: Ord> From<SortedSet<T>> for crate::collections::BTreeSet<T> {
    #[track_caller]
    fn from(items: SortedSet<T>) -> Self {
        Self::from_iter(items)
    }
}

impl<T: Ord> From<SortedSet<T>> for BTreeSet<T> {
    fn from(items: SortedSet<T>) -> Self {
        Self::from_iter(items)
    }
}

impl<T: fmt::Debug, O> fmt::Debug for SortedSet<T, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self).finish()
    }
}

/// By position, as on a slice.
impl<T, O, I: SliceIndex<[T]>> ops::Index<I> for SortedSet<T, O> {
    type Output = I::Output;

    #[track_caller]
    fn index(&self, index: I) -> &I::Output {
        &self.as_slice()[index]
    }
}

macro_rules! operator {
    ($operator:ident, $function:ident, $method:ident) => {
        #[doc = concat!("[`SortedSet::", stringify!($method), "`], cloned into a new set.")]
        impl<T: Clone, O: Order<T>> ops::$operator for &SortedSet<T, O> {
            type Output = SortedSet<T, O>;

            #[track_caller]
            fn $function(self, other: Self) -> SortedSet<T, O> {
                SortedSet { keys: Keys::from_bulk(self.$method(other).into_vec()) }
            }
        }
    };
}

operator!(BitAnd, bitand, intersection);
operator!(BitOr, bitor, union);
operator!(BitXor, bitxor, symmetric_difference);
operator!(Sub, sub, difference);
