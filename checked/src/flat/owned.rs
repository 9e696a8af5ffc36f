//! The methods and traits that `SortedSet` and `SortedVec` share.

/// Expands to whole `impl` blocks for `$name`, which is spelt `$make` in the examples.
macro_rules! owned {
    ($name:ident, $make:tt) => {
        impl<T> $name<T> {
            /// An empty container in the natural order. For another order, see
            /// [`with_order`](Self::with_order).
            ///
            #[doc = cost!(free)]
            ///
            /// ```
            #[doc = concat!("let mut items = ordcheck::", $make, "::new();")]
            /// items.insert('a');
            /// assert_eq!(items.len(), 1);
            /// ```
            pub const fn new() -> Self {
                Self::with_order()
            }

            /// An empty container in the natural order, with room for `capacity` elements.
            ///
            #[doc = cost!(allocates "one allocation")]
            ///
            /// ```
            #[doc = concat!("assert!(ordcheck::", $make, "::<u8>::with_capacity(9).capacity() >= 9);")]
            /// ```
            pub fn with_capacity(capacity: usize) -> Self {
                Self { keys: Keys::from_proved(Vec::with_capacity(capacity)) }
            }
        }

        impl<T, O> $name<T, O> {
            /// An empty container in the order `O`.
            ///
            #[doc = cost!(free)]
            ///
            /// ```
            #[doc = concat!("let mut items = ordcheck::", $make, "::<u8, ordcheck::order::Reversed>::with_order();")]
            /// items.extend([1, 2]);
            /// assert_eq!(items.as_slice(), [2, 1]);
            /// ```
            pub const fn with_order() -> Self {
                Self { keys: Keys::from_proved(Vec::new()) }
            }

            /// The elements, in order.
            ///
            #[doc = cost!(free)]
            ///
            /// ```
            #[doc = example!($make, "items", "[20, 10]")]
            /// assert_eq!(items.as_slice(), [10, 20]);
            /// ```
            #[inline(always)]
            pub const fn as_slice(&self) -> &[T] {
                self.keys.items().as_slice()
            }

            /// A view of the elements that keeps the proof of their order. It has an index of its own.
            ///
            #[doc = cost!(free)]
            ///
            /// ```
            #[doc = example!($make, "items", "[20, 10]")]
            /// assert!(items.as_sorted().is_subset(&ordcheck::Sorted::new(&[10, 15, 20]).unwrap()));
            /// ```
            pub const fn as_sorted(&self) -> $crate::Sorted<'_, T, O> {
                $crate::Sorted::from_proved(self.as_slice())
            }

            /// The buffer, in order.
            ///
            #[doc = cost!(free)]
            ///
            /// ```
            #[doc = example!($make, "items", "[20, 10]")]
            /// assert_eq!(items.into_vec(), [10, 20]);
            /// ```
            pub fn into_vec(self) -> Vec<T> {
                self.keys.into_items()
            }

            /// How many elements fit before the buffer must grow. Removing elements may lower it.
            ///
            #[doc = cost!(free)]
            ///
            /// ```
            #[doc = example!($make, "items", "[10, 20]")]
            /// assert!(items.capacity() >= 2);
            /// ```
            pub const fn capacity(&self) -> usize {
                self.keys.items().capacity()
            }

            /// Makes room for `additional` more elements.
            ///
            #[doc = cost!(allocates "O(n)")]
            ///
            /// ```
            #[doc = example!($make, "mut items", "[10, 20]")]
            /// items.reserve(8);
            /// assert!(items.capacity() >= 10);
            /// ```
            pub fn reserve(&mut self, additional: usize) {
                $crate::flat::storage::make_room(self.keys.items_mut(), additional);
            }

            /// Frees spare capacity and the index.
            ///
            #[doc = cost!(moves "O(n)")]
            ///
            /// ```
            #[doc = example!($make, "mut items", "[10, 20]")]
            /// items.reserve(80);
            /// items.shrink_to_fit();
            /// assert!(items.capacity() < 80);
            /// ```
            pub fn shrink_to_fit(&mut self) {
                self.keys.items_mut().shrink_to_fit();
            }

            /// Removes every element, and keeps the capacity.
            ///
            #[doc = cost!(moves "O(n)")]
            ///
            /// ```
            #[doc = example!($make, "mut items", "[10, 20]")]
            /// items.clear();
            /// assert!(items.is_empty());
            /// ```
            pub fn clear(&mut self) {
                self.keys.items_mut().clear();
            }

            /// Removes the first element. To drain from the front, iterate by value instead.
            ///
            #[doc = cost!(ends "O(n)")]
            ///
            /// ```
            #[doc = example!($make, "mut items", "[10, 20]")]
            /// assert_eq!(items.pop_first(), Some(10));
            /// ```
            #[inline]
            #[track_caller]
            pub fn pop_first(&mut self) -> Option<T>
            where
                O: Order<T>,
            {
                self.keys.checks().ends("pop_first");
                self.remove_index(0)
            }

            /// Removes the last element.
            ///
            #[doc = cost!(ends "O(1) amortised")]
            ///
            /// ```
            #[doc = example!($make, "mut items", "[10, 20]")]
            /// assert_eq!(items.pop_last(), Some(20));
            /// ```
            #[inline]
            #[track_caller]
            pub fn pop_last(&mut self) -> Option<T>
            where
                O: Order<T>,
            {
                self.keys.checks().ends("pop_last");
                self.keys.shrink(Vec::pop)
            }

            /// Removes the element at `index`, or returns `None` past the end.
            ///
            #[doc = cost!(moves "O(n)")]
            ///
            /// ```
            #[doc = example!($make, "mut items", "[10, 20]")]
            /// assert_eq!((items.remove_index(1), items.remove_index(1)), (Some(20), None));
            /// ```
            pub fn remove_index(&mut self, index: usize) -> Option<T> {
                (index < self.len()).then(|| self.keys.remove(index))
            }

            /// Removes the first element that ties with `value`, and says whether there was one.
            ///
            #[doc = cost!(remove)]
            ///
            /// ```
            #[doc = example!($make, "mut items", "[10, 20]")]
            /// assert!(items.remove(&10) && !items.remove(&10));
            /// ```
            #[track_caller]
            pub fn remove<Q: ?Sized>(&mut self, value: &Q) -> bool
            where
                T: Borrow<Q>,
                O: Order<T> + Order<Q>,
            {
                let Ok(place) = self.keys.search("remove", value) else { return false };
                self.keys.remove(place);
                true
            }

            /// Removes and returns the first element that ties with `value`.
            ///
            #[doc = cost!(remove)]
            ///
            /// ```
            #[doc = example!($make, "mut items", "[10, 20]")]
            /// assert_eq!((items.take(&10), items.take(&10)), (Some(10), None));
            /// ```
            #[track_caller]
            pub fn take<Q: ?Sized>(&mut self, value: &Q) -> Option<T>
            where
                T: Borrow<Q>,
                O: Order<T> + Order<Q>,
            {
                self.keys.search("take", value).ok().map(|place| self.keys.remove(place))
            }

            /// Keeps the elements that `keep` accepts, asking in order. If it panics, those that it has
            /// not rejected stay.
            ///
            #[doc = cost!(moves "O(n)")]
            ///
            /// ```
            #[doc = example!($make, "mut items", "[10, 15, 20]")]
            /// items.retain(|item| item % 10 == 0);
            /// assert_eq!(items.as_slice(), [10, 20]);
            /// ```
            pub fn retain<F: FnMut(&T) -> bool>(&mut self, keep: F) {
                self.keys.shrink(|items| items.retain(keep));
            }

            /// Removes and yields the elements within `range` that `wanted` accepts. Those that the
            /// iterator has not reached when it is dropped stay. Bounds that cross hold no elements.
            ///
            #[doc = cost!(search "O(n) in all")]
            ///
            /// ```
            #[doc = example!($make, "mut items", "[10, 15, 20]")]
            /// assert!(items.extract_if(12.., |item| item % 10 == 0).eq([20]));
            /// assert_eq!(items.as_slice(), [10, 15]);
            /// ```
            #[track_caller]
            pub fn extract_if<F, R>(&mut self, range: R, wanted: F) -> impl Iterator<Item = T>
            where
                O: Order<T>,
                R: core::ops::RangeBounds<T>,
                F: FnMut(&T) -> bool,
            {
                let places = self.keys.between("extract_if", range.start_bound(), range.end_bound());
                $crate::flat::extract::items(self.keys.items_mut(), places, wanted)
            }

            /// Moves the elements that do not sort before `value` into a new container.
            ///
            #[doc = cost!(remove)]
            ///
            /// ```
            #[doc = example!($make, "mut items", "[10, 20, 30]")]
            /// assert_eq!(items.split_off(&20).as_slice(), [20, 30]);
            /// assert_eq!(items.as_slice(), [10]);
            /// ```
            #[track_caller]
            pub fn split_off<Q: ?Sized>(&mut self, value: &Q) -> Self
            where
                T: Borrow<Q>,
                O: Order<T> + Order<Q>,
            {
                let place = self.keys.rank("split_off", value);
                Self { keys: Keys::from_bulk(self.keys.shrink(|items| items.split_off(place))) }
            }

            /// Moves every element out of `other`, as if each were inserted in turn. If a comparison
            /// panics, both containers keep what they had.
            ///
            #[doc = cost!(search "O(n + m)")]
            ///
            /// ```
            #[doc = example!($make, "mut items", "[10, 30]")]
            #[doc = example!($make, "mut other", "[20]")]
            /// items.append(&mut other);
            /// assert_eq!((items.as_slice(), other.len()), (&[10, 20, 30][..], 0));
            /// ```
            #[track_caller]
            pub fn append(&mut self, other: &mut Self)
            where
                O: Order<T>,
            {
                self.keys.append(&mut other.keys);
            }
        }

        impl<T, O> Default for $name<T, O> {
            fn default() -> Self {
                Self::with_order()
            }
        }

        impl<T: Clone, O> Clone for $name<T, O> {
            fn clone(&self) -> Self {
                Self { keys: self.keys.clone() }
            }
        }

        impl<T, O> IntoIterator for $name<T, O> {
            type Item = T;
            type IntoIter = alloc::vec::IntoIter<T>;

            fn into_iter(self) -> Self::IntoIter {
                self.into_vec().into_iter()
            }
        }

        impl<'a, T: Copy + 'a, O: Order<T>> Extend<&'a T> for $name<T, O> {
            #[track_caller]
            fn extend<I: IntoIterator<Item = &'a T>>(&mut self, items: I) {
                self.extend(items.into_iter().copied());
            }
        }

        /// As `collect`, in the natural order.
        impl<T: Ord, const N: usize> From<[T; N]> for $name<T> {
            #[track_caller]
            fn from(items: [T; N]) -> Self {
                Self::from_iter(items)
            }
        }

        /// As `collect`, in the natural order. It reuses the buffer.
        impl<T: Ord> From<Vec<T>> for $name<T> {
            #[track_caller]
            fn from(items: Vec<T>) -> Self {
                Self::from_iter(items)
            }
        }

        impl<T, O> From<$name<T, O>> for Vec<T> {
            fn from(items: $name<T, O>) -> Self {
                items.into_vec()
            }
        }
    };
}

pub(super) use owned;
