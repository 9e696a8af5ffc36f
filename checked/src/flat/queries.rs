//! The methods that `SortedSet`, `SortedVec` and `Sorted` share.

/// Expands inside an `impl<T, O>` block of a type with a `keys` field and `as_slice`. Elements live for
/// `$life`, and `$make` names the type in the examples.
macro_rules! queries {
    ($life:lifetime, $make:tt) => {
        /// The number of elements.
        ///
        #[doc = cost!(free)]
        ///
        /// ```
        #[doc = example!($make, "items", "[10, 20, 30]")]
        /// assert_eq!(items.len(), 3);
        /// ```
        pub const fn len(&self) -> usize {
            self.as_slice().len()
        }

        /// Whether there are no elements.
        ///
        #[doc = cost!(free)]
        ///
        /// ```
        #[doc = example!($make, "items", "[10]")]
        /// assert!(!items.is_empty());
        /// ```
        pub const fn is_empty(&self) -> bool {
            self.as_slice().is_empty()
        }

        /// Iterates in order.
        ///
        #[doc = cost!(free)]
        ///
        /// ```
        #[doc = example!($make, "items", "[10, 20, 30]")]
        /// assert!(items.iter().rev().eq(&[30, 20, 10]));
        /// ```
        pub fn iter(&self) -> core::slice::Iter<$life, T> {
            self.as_slice().iter()
        }

        /// The first element in the order.
        ///
        #[doc = cost!(ends "O(1)")]
        ///
        /// ```
        #[doc = example!($make, "items", "[10, 20, 30]")]
        /// assert_eq!(items.first(), Some(&10));
        /// ```
        #[inline]
        #[track_caller]
        pub fn first(&self) -> Option<&$life T>
        where
            O: Order<T>,
        {
            self.keys.checks().ends("first");
            self.as_slice().first()
        }

        /// The last element in the order.
        ///
        #[doc = cost!(ends "O(1)")]
        ///
        /// ```
        #[doc = example!($make, "items", "[10, 20, 30]")]
        /// assert_eq!(items.last(), Some(&30));
        /// ```
        #[inline]
        #[track_caller]
        pub fn last(&self) -> Option<&$life T>
        where
            O: Order<T>,
        {
            self.keys.checks().ends("last");
            self.as_slice().last()
        }

        /// The element that has `rank` elements before it, or `None` past the end.
        ///
        #[doc = cost!(free)]
        ///
        /// ```
        #[doc = example!($make, "items", "[10, 20, 30]")]
        /// assert_eq!((items.select(1), items.select(3)), (Some(&20), None));
        /// ```
        pub fn select(&self, rank: usize) -> Option<&$life T> {
            self.as_slice().get(rank)
        }

        /// The number of elements that sort before `value`, whether or not it is present.
        ///
        #[doc = cost!(search)]
        ///
        /// ```
        #[doc = example!($make, "items", "[10, 20, 30]")]
        /// assert_eq!((items.rank(&20), items.rank(&25)), (1, 2));
        /// ```
        #[inline]
        #[track_caller]
        pub fn rank<Q: ?Sized>(&self, value: &Q) -> usize
        where
            T: Borrow<Q>,
            O: Order<T> + Order<Q>,
        {
            self.keys.rank("rank", value)
        }

        /// Whether an element ties with `value`.
        ///
        #[doc = cost!(search)]
        ///
        /// ```
        #[doc = example!($make, "items", "[10, 20, 30]")]
        /// assert!(items.contains(&20) && !items.contains(&25));
        /// ```
        #[inline(always)]
        #[track_caller]
        pub fn contains<Q: ?Sized>(&self, value: &Q) -> bool
        where
            T: Borrow<Q>,
            O: Order<T> + Order<Q>,
        {
            self.keys.contains("contains", value)
        }

        /// `Ok` with the index of the first element that ties with `value`, or `Err` with the index
        /// that it would have. The result is specified, so no shuffle seed changes it.
        ///
        #[doc = cost!(search)]
        ///
        /// ```
        #[doc = example!($make, "items", "[10, 20, 30]")]
        /// assert_eq!((items.binary_search(&20), items.binary_search(&25)), (Ok(1), Err(2)));
        /// ```
        #[inline]
        #[track_caller]
        pub fn binary_search<Q: ?Sized>(&self, value: &Q) -> Result<usize, usize>
        where
            T: Borrow<Q>,
            O: Order<T> + Order<Q>,
        {
            self.keys.search("binary_search", value)
        }

        /// Iterates over the elements within `range`, whose bounds are read in the container's order.
        ///
        #[doc = cost!(search)]
        ///
        /// # Panics
        ///
        /// If the container has elements and the range starts after its end, or excludes one value at
        /// both ends.
        ///
        /// ```
        #[doc = example!($make, "items", "[10, 20, 30]")]
        /// assert_eq!(items.range(15..=30).as_slice(), [20, 30]);
        /// ```
        #[track_caller]
        pub fn range<Q: ?Sized, R>(&self, range: R) -> core::slice::Iter<$life, T>
        where
            T: Borrow<Q>,
            O: Order<T> + Order<Q>,
            R: core::ops::RangeBounds<Q>,
        {
            self.as_slice()[self.keys.range("range", range)].iter()
        }

        queries!(@algebra $make, intersection, Intersection, "that are in both", "[20]");
        queries!(@algebra $make, union, Union, "that are in either", "[10, 20, 30]");
        queries!(@algebra $make, difference, Difference, "that `other` lacks", "[10]");
        queries!(@algebra $make, symmetric_difference, SymmetricDifference, "that just one of the two has", "[10, 30]");

        /// Whether `other` has every element, at least as many times.
        ///
        #[doc = cost!(algebra)]
        ///
        /// ```
        #[doc = example!($make, "part", "[20]")]
        #[doc = example!($make, "whole", "[10, 20]")]
        /// assert!(part.is_subset(&whole) && !whole.is_subset(&part));
        /// ```
        #[track_caller]
        pub fn is_subset(&self, other: &Self) -> bool
        where
            O: Order<T>,
        {
            self.keys.checks().with("is_subset", other.keys.checks());
            $crate::flat::algebra::is_subset::<T, O>(self.as_slice(), other.as_slice())
        }

        /// Whether this has every element of `other`, at least as many times.
        ///
        #[doc = cost!(algebra)]
        ///
        /// ```
        #[doc = example!($make, "part", "[20]")]
        #[doc = example!($make, "whole", "[10, 20]")]
        /// assert!(whole.is_superset(&part));
        /// ```
        #[track_caller]
        pub fn is_superset(&self, other: &Self) -> bool
        where
            O: Order<T>,
        {
            self.keys.checks().with("is_superset", other.keys.checks());
            $crate::flat::algebra::is_subset::<T, O>(other.as_slice(), self.as_slice())
        }

        /// Whether the two have no element in common.
        ///
        #[doc = cost!(algebra)]
        ///
        /// ```
        #[doc = example!($make, "a", "[10, 30]")]
        #[doc = example!($make, "b", "[20]")]
        /// assert!(a.is_disjoint(&b));
        /// ```
        #[track_caller]
        pub fn is_disjoint(&self, other: &Self) -> bool
        where
            O: Order<T>,
        {
            self.keys.checks().with("is_disjoint", other.keys.checks());
            $crate::flat::algebra::Intersection::<T, O>::new(self.as_slice(), other.as_slice()).next().is_none()
        }
    };
    (@algebra $make:tt, $method:ident, $iterator:ident, $what:literal, $result:literal) => {
        #[doc = concat!("Iterates in order over the elements ", $what, ".")]
        /// Ties are paired off one to one, and a pair is represented by the element from `self`.
        ///
        #[doc = cost!(algebra)]
        ///
        /// ```
        #[doc = example!($make, "a", "[10, 20]")]
        #[doc = example!($make, "b", "[20, 30]")]
        #[doc = concat!("assert!(a.", stringify!($method), "(&b).eq(&", $result, "));")]
        /// ```
        #[inline]
        #[track_caller]
        pub fn $method<'s>(&'s self, other: &'s Self) -> $crate::flat::algebra::$iterator<'s, T, O>
        where
            O: Order<T>,
        {
            self.keys.checks().with(stringify!($method), other.keys.checks());
            $crate::flat::algebra::$iterator::new(self.as_slice(), other.as_slice())
        }
    };
}

/// The methods of the two types that keep ties and dereference to a slice. Those with a slice's names
/// are here so that a search in some other order is checked.
macro_rules! queries_with_ties {
    ($life:lifetime, $make:tt) => {
        /// The first element that ties with `value`.
        ///
        #[doc = cost!(search)]
        ///
        /// ```
        #[doc = example!($make, "items", "[10, 20, 20]")]
        /// assert_eq!((items.find(&20), items.find(&25)), (Some(&20), None));
        /// ```
        #[inline]
        #[track_caller]
        pub fn find<Q: ?Sized>(&self, value: &Q) -> Option<&$life T>
        where
            T: Borrow<Q>,
            O: Order<T> + Order<Q>,
        {
            self.as_slice().get(self.keys.search("find", value).ok()?)
        }

        /// The indexes of the elements that tie with `value`. If there are none, the range is empty and
        /// starts where `value` would go.
        ///
        #[doc = cost!(search)]
        ///
        /// ```
        #[doc = example!($make, "items", "[10, 20, 20]")]
        /// assert_eq!((items.equal_range(&20), items.equal_range(&15)), (1..3, 1..1));
        /// ```
        #[inline]
        #[track_caller]
        pub fn equal_range<Q: ?Sized>(&self, value: &Q) -> core::ops::Range<usize>
        where
            T: Borrow<Q>,
            O: Order<T> + Order<Q>,
        {
            self.keys.ties("equal_range", value)
        }

        /// The slice's `binary_search_by`, checked as on a plain slice: the proof of order says nothing
        /// about `compare`. Which of several matches it finds is unspecified, and varies under a seed.
        ///
        #[doc = cost!(search "O(log n)")]
        ///
        /// ```
        #[doc = example!($make, "items", "[10, 20, 30]")]
        /// assert_eq!(items.binary_search_by(|item| item.cmp(&30)), Ok(2));
        /// ```
        #[inline]
        #[track_caller]
        pub fn binary_search_by<'s, F>(&'s self, compare: F) -> Result<usize, usize>
        where
            F: FnMut(&'s T) -> core::cmp::Ordering,
        {
            self.as_slice().checked().binary_search_by(compare)
        }

        /// The slice's `binary_search_by_key`, checked as on a plain slice. Which of several matches it
        /// finds is unspecified, and varies under a seed.
        ///
        #[doc = cost!(search "O(log n)")]
        ///
        /// ```
        #[doc = example!($make, "items", "[10, 20, 30]")]
        /// assert_eq!(items.binary_search_by_key(&2, |item| item / 10), Ok(1));
        /// ```
        #[inline]
        #[track_caller]
        pub fn binary_search_by_key<'s, B, F>(&'s self, key: &B, key_of: F) -> Result<usize, usize>
        where
            F: FnMut(&'s T) -> B,
            B: Ord,
        {
            self.as_slice().checked().binary_search_by_key(key, key_of)
        }

        /// The slice's `partition_point`, checked as on a plain slice.
        ///
        #[doc = cost!(search "O(log n)")]
        ///
        /// ```
        #[doc = example!($make, "items", "[10, 20, 30]")]
        /// assert_eq!(items.partition_point(|&item| item < 25), 2);
        /// ```
        #[inline]
        #[track_caller]
        pub fn partition_point<P: FnMut(&T) -> bool>(&self, is_before: P) -> usize {
            self.as_slice().checked().partition_point(is_before)
        }
    };
}

/// The look-up of a container whose order is `ByKey<K>`.
macro_rules! query_by_key {
    ($make:tt) => {
        /// The first element whose key is `key`.
        ///
        #[doc = cost!(search "O(log n)")]
        ///
        /// ```
        /// use ordcheck::order::{ByKey, Key};
        ///
        /// enum Length {}
        /// impl Key<&'static str> for Length {
        ///     type Key<'a> = usize;
        ///     fn key(word: &&'static str) -> usize { word.len() }
        /// }
        #[doc = concat!("let words = ", $make, ".unwrap();")]
        /// assert_eq!(words.get_by_key(&3), Some(&"one"));
        /// ```
        #[track_caller]
        pub fn get_by_key<'s>(&'s self, key: &K::Key<'s>) -> Option<&'s T> {
            self.keys.checks().stored("get_by_key");
            let items = self.as_slice();
            items.get($crate::flat::search::first(items, |item| K::key(item).cmp(key)).ok()?)
        }
    };
}

/// A line of an example that binds `$name` to a container of `$items`.
macro_rules! example {
    ("Sorted", $name:literal, $items:literal) => {
        concat!("let ", $name, " = ordcheck::Sorted::new(&", $items, ").unwrap();")
    };
    ($make:tt, $name:literal, $items:literal) => {
        concat!("let ", $name, " = ordcheck::", $make, "::from(", $items, ");")
    };
}

/// The traits that look only at the elements, for a type with `as_slice`.
macro_rules! slice_traits {
    ($container:ty) => {
        impl<T: PartialEq, O> PartialEq for $container {
            fn eq(&self, other: &Self) -> bool {
                self.as_slice() == other.as_slice()
            }
        }

        impl<T: Eq, O> Eq for $container {}

        /// Lexicographic, by the elements' own `PartialOrd`.
        impl<T: PartialOrd, O> PartialOrd for $container {
            fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
                self.as_slice().partial_cmp(other.as_slice())
            }
        }

        /// Lexicographic, by the elements' own `Ord`.
        impl<T: Ord, O> Ord for $container {
            fn cmp(&self, other: &Self) -> core::cmp::Ordering {
                self.as_slice().cmp(other.as_slice())
            }
        }

        impl<T: core::hash::Hash, O> core::hash::Hash for $container {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                self.as_slice().hash(state);
            }
        }

        impl<T, O> AsRef<[T]> for $container {
            fn as_ref(&self) -> &[T] {
                self.as_slice()
            }
        }

        impl<'s, T, O> IntoIterator for &'s $container {
            type Item = &'s T;
            type IntoIter = core::slice::Iter<'s, T>;

            fn into_iter(self) -> Self::IntoIter {
                self.as_slice().iter()
            }
        }
    };
}

pub(super) use {example, queries, queries_with_ties, query_by_key, slice_traits};
