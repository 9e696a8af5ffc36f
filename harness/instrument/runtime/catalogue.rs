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
        cmp: "`min`, `max` and their `_by` and `_by_key` forms",
    }

    // Functions of other crates, which get these bodies when a dependency is compiled. Each also
    // gets `#[track_caller]`. In a body, `BODY` is the original, with `THIS` for its `self` if the
    // new one names that; `NAME` is the function's name; `FIRST` to `THIRD` are its parameters;
    // and `checks` is `ecosystem/`. Code without a list of functions is added to the file.
    patched {
        rayon {
            "slice/mod.rs" [par_sort par_sort_unstable] {
                BODY;
                checks::after_sort(NAME, self.as_parallel_slice_mut())
            }
            "slice/mod.rs" [par_sort_by par_sort_unstable_by] {
                let FIRST = &FIRST;
                BODY;
                checks::after_sort_by(NAME, self.as_parallel_slice_mut(), FIRST)
            }
            "slice/mod.rs" [par_sort_by_key par_sort_unstable_by_key] {
                let FIRST = &FIRST;
                BODY;
                checks::after_sort_by_key(NAME, self.as_parallel_slice_mut(), FIRST)
            }
            "slice/mod.rs" [par_sort_by_cached_key] {
                if checks::has_plain_keys(&FIRST) || self.as_parallel_slice_mut().len() < 2 {
                    return (|| BODY)();
                }
                let values = self.as_parallel_slice_mut();
                let keys: Vec<_> = values.par_iter_mut().map(|value| FIRST(value)).collect();
                let mut keys = keys.into_iter();
                checks::sort_by_cached_key(values, |_| keys.next().unwrap())
            }
        }

        itertools {
            "lib.rs" [sorted sorted_unstable] {
                let mut values = Vec::from_iter(self);
                checks::sort(NAME, &mut values);
                values.into_iter()
            }
            "lib.rs" [sorted_by sorted_unstable_by] {
                let mut values = Vec::from_iter(self);
                checks::sort_by(NAME, &mut values, FIRST);
                values.into_iter()
            }
            "lib.rs" [sorted_by_key sorted_unstable_by_key] {
                let mut values = Vec::from_iter(self);
                checks::sort_by_key(NAME, &mut values, FIRST);
                values.into_iter()
            }
            "lib.rs" [sorted_by_cached_key] {
                let mut values = Vec::from_iter(self);
                checks::sort_by_cached_key(&mut values, FIRST);
                values.into_iter()
            }
            "lib.rs" [k_smallest] {
                checks::smallest(NAME, self, FIRST, |mut THIS| BODY)
            }
            "lib.rs" [k_smallest_by k_smallest_relaxed_by] {
                checks::smallest_by(NAME, self, FIRST, SECOND, |mut THIS, SECOND| BODY)
            }
            "lib.rs" [
                k_smallest_by_key k_smallest_relaxed k_smallest_relaxed_by_key
                k_largest k_largest_by k_largest_by_key
                k_largest_relaxed k_largest_relaxed_by k_largest_relaxed_by_key
                merge merge_join_by kmerge kmerge_by
            ] { BODY }
            "free.rs" [sorted sorted_unstable] { BODY }
            "lib.rs" [merge_by] {
                let (FIRST, mut SECOND) = (FIRST.into_iter(), SECOND);
                let inputs = [(None, &self as &dyn checks::Input<_>), (None, &FIRST)];
                checks::merge(NAME, inputs.iter().copied(), &mut SECOND, |f, a, b| f(a, b));
                BODY
            }
            "merge_join.rs adaptors/mod.rs" [merge] {
                let (FIRST, SECOND) = (FIRST.into_iter(), SECOND.into_iter());
                let inputs = [(None, &FIRST as &dyn checks::Input<_>), (None, &SECOND)];
                checks::merge(NAME, inputs.iter().copied(), &mut (), |_, a, b| a <= b);
                BODY
            }
            "merge_join.rs" [merge_join_by] {
                let (FIRST, SECOND) = (FIRST.into_iter(), SECOND.into_iter());
                checks::merge_join(NAME, &FIRST, &SECOND, &THIRD);
                BODY
            }
            "kmerge_impl.rs" [kmerge] { BODY }
            "kmerge_impl.rs" [kmerge_by] {
                let mut merged = (|| BODY)();
                let inputs = merged.heap.iter();
                let inputs = inputs.map(|it| (Some(&it.head), &it.tail as &dyn checks::Input<_>));
                checks::merge(NAME, inputs, &mut merged.less_than, |f, a, b| f.kmerge_pred(a, b));
                merged
            }
        }

        indexmap {
            "lib.rs" {
                impl<K, V> checks::Entry for Bucket<K, V> {
                    type Key = K;
                    type Value = V;
                    fn parts(&self) -> (&K, &V) { (&self.key, &self.value) }
                }
            }
            "map.rs" [sort_keys sort_unstable_keys] {
                checks::sort_entries(NAME, self.as_entries_mut());
                self.with_entries(|_| ())
            }
            "map.rs" [sort_by sort_unstable_by] {
                checks::sort_by(NAME, self.as_entries_mut(), |a, b| {
                    FIRST(&a.key, &a.value, &b.key, &b.value)
                });
                self.with_entries(|_| ())
            }
            "map.rs" [sort_by_key sort_unstable_by_key] {
                checks::sort_by_key(NAME, self.as_entries_mut(), |a| FIRST(&a.key, &a.value));
                self.with_entries(|_| ())
            }
            "map.rs" [sort_by_cached_key] {
                checks::sort_by_cached_key(self.as_entries_mut(), |a| FIRST(&a.key, &a.value));
                self.with_entries(|_| ())
            }
            "map.rs" [sorted_by sorted_unstable_by] {
                let mut map = self;
                checks::sort_by(NAME, map.as_entries_mut(), |a, b| {
                    FIRST(&a.key, &a.value, &b.key, &b.value)
                });
                map.into_iter()
            }
            "set.rs" [sort_by_key sort_unstable_by_key] {
                checks::sort_by_key(NAME, self.map.as_entries_mut(), |a| FIRST(&a.key));
                self.with_entries(|_| ())
            }
            "set.rs" [sort_by_cached_key] {
                self.map.sort_by_cached_key(|key, _| FIRST(key))
            }
            "set.rs" [sorted_by sorted_unstable_by] {
                let mut set = self;
                checks::sort_by(NAME, set.map.as_entries_mut(), |a, b| FIRST(&a.key, &b.key));
                set.into_iter()
            }
            "set.rs" [
                sort sort_by sort_unstable sort_unstable_by
                binary_search binary_search_by binary_search_by_key partition_point
                insert_sorted insert_sorted_by insert_sorted_by_key
            ] { BODY }
            "map.rs" [
                binary_search_keys binary_search_by binary_search_by_key partition_point
                insert_sorted insert_sorted_by insert_sorted_by_key
            ] { BODY }
            "map/slice.rs" [binary_search_keys] {
                checks::search(&self.entries).binary_search_by_key(&FIRST, |a| &a.key)
            }
            "map/slice.rs" [binary_search_by] {
                checks::search(&self.entries).binary_search_by(|a| FIRST(&a.key, &a.value))
            }
            "map/slice.rs" [binary_search_by_key] {
                checks::search(&self.entries).binary_search_by_key(FIRST, |a| SECOND(&a.key, &a.value))
            }
            "map/slice.rs" [partition_point] {
                checks::search(&self.entries).partition_point(|a| FIRST(&a.key, &a.value))
            }
            "set/slice.rs" [binary_search] {
                checks::search(&self.entries).binary_search_by_key(&FIRST, |a| &a.key)
            }
            "set/slice.rs" [binary_search_by] {
                checks::search(&self.entries).binary_search_by(|a| FIRST(&a.key))
            }
            "set/slice.rs" [binary_search_by_key] {
                checks::search(&self.entries).binary_search_by_key(FIRST, |a| SECOND(&a.key))
            }
            "set/slice.rs" [partition_point] {
                checks::search(&self.entries).partition_point(|a| FIRST(&a.key))
            }
        }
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

    // The functions of `core::cmp` have the same names, and are renamed to those of `cmp.rs`.
    iterators "`Iterator`"
    defined in ["core/src/iter/traits/iterator.rs", "core/src/cmp.rs"]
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
