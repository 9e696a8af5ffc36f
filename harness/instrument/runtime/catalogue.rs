// The calls that get checks in an unmodified crate. This file is their only list.
//
// The runtime makes a trait of each group of methods (`calls.rs`). The instrumenter takes their
// names (`src/catalogue.rs`), and from those come `init`'s search and the manual's table.
//
// A method has std's exact signature, in brackets, and a second name that is as long as std's.
// The instrumenter renames each call to that, so no column moves.
catalogue! {
    replaced {
        BTreeMap: "each method that compares keys, `map[&key]`, `collect`, `extend` and `from`",
        BTreeSet: "the same, and the set operations and operators",
        BinaryHeap: "each method that compares elements or gives them all up",
        HashMap: "each method that takes a key, `collect`, `extend`, and the order of each loop",
        HashSet: "the same, and the set operations and operators",
        read_dir: "the order of the entries",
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
}
