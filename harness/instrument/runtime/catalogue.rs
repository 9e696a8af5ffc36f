// The calls that get checks in an unmodified crate. This file is their only list.
//
// The runtime makes a trait of each group of methods (`calls.rs`). The instrumenter takes their
// names (`src/catalogue.rs`), and from those come `init`'s search and the manual's table.
//
// A method has std's exact signature, in brackets, and a second name that is as long as std's.
// The instrumenter renames each call to that, so no column moves.
//
// `unless plain` marks a method that has nothing to check for integers and strings. Most of its
// calls are on those, so a call is counted only once it has run on another type.
catalogue! {
    replaced {
        BTreeMap: "each method that compares keys, `map[&key]`, `collect`, `extend` and `from`",
        BTreeSet: "the same, and the set operations and operators",
        BinaryHeap: "each method that compares elements or gives them all up",
        HashMap: "each method that takes a key, `collect`, `extend`, and the order of each loop",
        HashSet: "the same, and the set operations and operators",
        read_dir: "the order of the entries",
        cmp: "`min`, `max` and their `_by` and `_by_key` forms, as imported from `std`",
    }

    searches "slices and `VecDeque`"
    defined in ["core/src/slice/", "alloc/src/collections/vec_deque/"]
    impl<T> [[T], VecDeque<T>] {
        fn binary_search as bInary_search [
            (&self, wanted: &T) -> Result<usize, usize> where T: Ord
        ] {
            checked(self).binary_search(wanted)
        }

        fn binary_search_by as bInary_search_by [
            <'a, F>(&'a self, compare: F) -> Result<usize, usize>
            where T: 'a, F: FnMut(&'a T) -> Ordering
        ] {
            checked(self).binary_search_by(compare)
        }

        fn binary_search_by_key as bInary_search_by_key [
            <'a, B, F>(&'a self, wanted: &B, key: F) -> Result<usize, usize>
            where T: 'a, F: FnMut(&'a T) -> B, B: Ord
        ] {
            checked(self).binary_search_by_key(wanted, key)
        }
    }

    slice_partitions "slices"
    defined in ["core/src/slice/"]
    impl<T> [[T]] {
        #[must_use]
        fn partition_point as pArtition_point [
            <P>(&self, predicate: P) -> usize where P: FnMut(&T) -> bool
        ] {
            checked(self).partition_point(predicate)
        }
    }

    // Unlike a slice's, its result may go unused without a warning.
    deque_partitions "`VecDeque`"
    defined in ["alloc/src/collections/vec_deque/"]
    impl<T> [VecDeque<T>] {
        fn partition_point as pArtition_point [
            <P>(&self, predicate: P) -> usize where P: FnMut(&T) -> bool
        ] {
            checked(self).partition_point(predicate)
        }
    }

    sorts "slices"
    defined in ["core/src/slice/", "alloc/src/slice"]
    impl<T> [[T]] {
        fn sort as sOrt [(&mut self) where T: Ord] {
            checked_mut(self).sort()
        }

        fn sort_by as sOrt_by [<F>(&mut self, compare: F) where F: FnMut(&T, &T) -> Ordering] {
            checked_mut(self).sort_by(compare)
        }

        fn sort_by_key as sOrt_by_key [<K, F>(&mut self, key: F) where F: FnMut(&T) -> K, K: Ord] {
            checked_mut(self).sort_by_key(key)
        }

        fn sort_by_cached_key as sOrt_by_cached_key [
            <K, F>(&mut self, key: F) where F: FnMut(&T) -> K, K: Ord
        ] {
            checked_mut(self).sort_by_cached_key(key)
        }

        fn sort_unstable as sOrt_unstable [(&mut self) where T: Ord] {
            checked_mut(self).sort_unstable()
        }

        fn sort_unstable_by as sOrt_unstable_by [
            <F>(&mut self, compare: F) where F: FnMut(&T, &T) -> Ordering
        ] {
            checked_mut(self).sort_unstable_by(compare)
        }

        fn sort_unstable_by_key as sOrt_unstable_by_key [
            <K, F>(&mut self, key: F) where F: FnMut(&T) -> K, K: Ord
        ] {
            checked_mut(self).sort_unstable_by_key(key)
        }

        fn select_nth_unstable as sElect_nth_unstable [
            (&mut self, index: usize) -> Selected<'_, T> where T: Ord
        ] {
            checked_mut(self).select_nth_unstable(index)
        }

        fn select_nth_unstable_by as sElect_nth_unstable_by [
            <F>(&mut self, index: usize, compare: F) -> Selected<'_, T>
            where F: FnMut(&T, &T) -> Ordering
        ] {
            checked_mut(self).select_nth_unstable_by(index, compare)
        }

        fn select_nth_unstable_by_key as sElect_nth_unstable_by_key [
            <K, F>(&mut self, index: usize, key: F) -> Selected<'_, T>
            where F: FnMut(&T) -> K, K: Ord
        ] {
            checked_mut(self).select_nth_unstable_by_key(index, key)
        }
    }

    sorted_slices "slices"
    defined in ["core/src/slice/"]
    impl<T> [[T]] {
        #[must_use]
        fn is_sorted as iS_sorted unless plain [(&self) -> bool where T: PartialOrd] {
            if const { is_plain::<T>() } { self.is_sorted() } else { checked(self).is_sorted() }
        }

        #[must_use]
        fn is_sorted_by as iS_sorted_by [
            <'a, F>(&'a self, compare: F) -> bool where T: 'a, F: FnMut(&'a T, &'a T) -> bool
        ] {
            checked(self).is_sorted_by(compare)
        }

        #[must_use]
        fn is_sorted_by_key as iS_sorted_by_key unless plain [
            <'a, F, K>(&'a self, key: F) -> bool where T: 'a, F: FnMut(&'a T) -> K, K: PartialOrd
        ] {
            if const { is_plain::<K>() } {
                return self.is_sorted_by_key(key);
            }
            checked(self).is_sorted_by_key(key)
        }
    }

    iterators "`Iterator`"
    defined in ["core/src/iter/traits/iterator.rs"]
    impl<T: Iterator as ITerator> [T] {
        fn min as mIn unless plain [(self) -> Option<Self::Item> where Self::Item: Ord] {
            if const { is_plain::<Self::Item>() || may_override::<Self>() } {
                return self.min();
            }
            Extremes::min(self.checked())
        }

        fn min_by as mIn_by [
            <F>(self, compare: F) -> Option<Self::Item>
            where F: FnMut(&Self::Item, &Self::Item) -> Ordering
        ] {
            if const { may_override::<Self>() } {
                return extremes::by("min_by", Pick::Least, self, compare);
            }
            Extremes::min_by(self.checked(), compare)
        }

        fn min_by_key as mIn_by_key unless plain [
            <B: Ord, F>(self, key: F) -> Option<Self::Item> where F: FnMut(&Self::Item) -> B
        ] {
            if const { is_plain::<B>() } {
                self.min_by_key(key)
            } else if const { may_override::<Self>() } {
                extremes::by_key("min_by_key", Pick::Least, self, key)
            } else {
                Extremes::min_by_key(self.checked(), key)
            }
        }

        fn max as mAx unless plain [(self) -> Option<Self::Item> where Self::Item: Ord] {
            if const { is_plain::<Self::Item>() || may_override::<Self>() } {
                return self.max();
            }
            Extremes::max(self.checked())
        }

        fn max_by as mAx_by [
            <F>(self, compare: F) -> Option<Self::Item>
            where F: FnMut(&Self::Item, &Self::Item) -> Ordering
        ] {
            if const { may_override::<Self>() } {
                return extremes::by("max_by", Pick::Greatest, self, compare);
            }
            Extremes::max_by(self.checked(), compare)
        }

        fn max_by_key as mAx_by_key unless plain [
            <B: Ord, F>(self, key: F) -> Option<Self::Item> where F: FnMut(&Self::Item) -> B
        ] {
            if const { is_plain::<B>() } {
                self.max_by_key(key)
            } else if const { may_override::<Self>() } {
                extremes::by_key("max_by_key", Pick::Greatest, self, key)
            } else {
                Extremes::max_by_key(self.checked(), key)
            }
        }

        fn is_sorted as iS_sorted unless plain [(self) -> bool where Self::Item: PartialOrd] {
            if const { is_plain::<Self::Item>() || may_override::<Self>() } {
                return self.is_sorted();
            }
            Extremes::is_sorted(self.checked())
        }

        fn is_sorted_by as iS_sorted_by [
            <F>(self, compare: F) -> bool where F: FnMut(&Self::Item, &Self::Item) -> bool
        ] {
            if const { may_override::<Self>() } {
                return extremes::is_sorted_by(self, compare);
            }
            Extremes::is_sorted_by(self.checked(), compare)
        }

        fn is_sorted_by_key as iS_sorted_by_key unless plain [
            <F, K>(self, key: F) -> bool where F: FnMut(Self::Item) -> K, K: PartialOrd
        ] {
            if const { is_plain::<K>() || may_override::<Self>() } {
                return self.is_sorted_by_key(key);
            }
            Extremes::is_sorted_by_key(self.checked(), key)
        }
    }

    ordered "`Ord`"
    defined in ["core/src/cmp.rs"]
    impl<T: Ord as ORd> [T] {
        #[must_use]
        fn min as mIn unless plain [(self, other: Self) -> Self] {
            if const { is_plain::<T>() } { self.min(other) } else { crate::cmp::min(self, other) }
        }

        #[must_use]
        fn max as mAx unless plain [(self, other: Self) -> Self] {
            if const { is_plain::<T>() } { self.max(other) } else { crate::cmp::max(self, other) }
        }

        #[must_use]
        fn clamp as cLamp unless plain [(self, min: Self, max: Self) -> Self] {
            if const { is_plain::<T>() } {
                return self.clamp(min, max);
            }
            crate::cmp::clamp(self, min, max)
        }
    }
}
