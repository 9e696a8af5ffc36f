//! The wrappers have std's methods, traits, variance, auto traits and sizes.

use std::any::type_name;
use std::mem::{align_of, size_of};

use ordcheck::collections::{BTreeMap, BTreeSet, BinaryHeap};

/// Lists methods by signature. A path such as `BTreeSet::len` does not go through `Deref`, so a
/// method that the wrapper lacks, or whose signature differs, fails to compile.
macro_rules! methods {
    ($list:ident, $owner:ty, { $($name:ident: $signature:ty,)+ }) => {
        pub(super) const $list: &[&str] = &[$({
            let _: $signature = <$owner>::$name;
            stringify!($name)
        }),+];
    };
}

macro_rules! implements {
    ($type:ty: $($bound:tt)+) => {{
        const fn check<T: $($bound)+>() {}
        check::<$type>();
    }};
}

/// The interface at Rust 1.89. It is compiled against std and against ordcheck.
macro_rules! interface {
    ($module:ident, $root:ident) => {
        #[allow(clippy::type_complexity, dead_code)]
        mod $module {
            use std::fmt::Debug;
            use std::hash::Hash;
            use std::ops::{BitAnd, BitOr, BitXor, Bound, Index, Sub};
            use std::panic::{RefUnwindSafe, UnwindSafe};
            use $root::collections::{
                BTreeMap, BTreeSet, BinaryHeap, TryReserveError, binary_heap as h, btree_map as m,
                btree_set as s,
            };

            type K = String;
            type Set = BTreeSet<K>;
            type Map = BTreeMap<K, u8>;
            type Heap = BinaryHeap<K>;
            type Bounds = (Bound<&'static str>, Bound<&'static str>);

            methods!(SET, Set, {
                new: fn() -> Set,
                len: fn(&Set) -> usize,
                is_empty: fn(&Set) -> bool,
                clear: fn(&mut Set),
                iter: fn(&Set) -> s::Iter<'_, K>,
                range: fn(&Set, std::ops::Range<K>) -> s::Range<'_, K>,
                contains: fn(&Set, &str) -> bool,
                get: for<'a> fn(&'a Set, &str) -> Option<&'a K>,
                remove: fn(&mut Set, &str) -> bool,
                take: fn(&mut Set, &str) -> Option<K>,
                insert: fn(&mut Set, K) -> bool,
                replace: fn(&mut Set, K) -> Option<K>,
                first: fn(&Set) -> Option<&K>,
                last: fn(&Set) -> Option<&K>,
                pop_first: fn(&mut Set) -> Option<K>,
                pop_last: fn(&mut Set) -> Option<K>,
                retain: fn(&mut Set, fn(&K) -> bool),
                append: fn(&mut Set, &mut Set),
                split_off: fn(&mut Set, &str) -> Set,
                difference: for<'a> fn(&'a Set, &'a Set) -> s::Difference<'a, K>,
                symmetric_difference: for<'a> fn(&'a Set, &'a Set) -> s::SymmetricDifference<'a, K>,
                intersection: for<'a> fn(&'a Set, &'a Set) -> s::Intersection<'a, K>,
                union: for<'a> fn(&'a Set, &'a Set) -> s::Union<'a, K>,
                is_disjoint: fn(&Set, &Set) -> bool,
                is_subset: fn(&Set, &Set) -> bool,
                is_superset: fn(&Set, &Set) -> bool,
            });

            methods!(MAP, Map, {
                new: fn() -> Map,
                len: fn(&Map) -> usize,
                is_empty: fn(&Map) -> bool,
                clear: fn(&mut Map),
                get: for<'a> fn(&'a Map, &str) -> Option<&'a u8>,
                get_mut: for<'a> fn(&'a mut Map, &str) -> Option<&'a mut u8>,
                get_key_value: for<'a> fn(&'a Map, &str) -> Option<(&'a K, &'a u8)>,
                contains_key: fn(&Map, &str) -> bool,
                remove: fn(&mut Map, &str) -> Option<u8>,
                remove_entry: fn(&mut Map, &str) -> Option<(K, u8)>,
                insert: fn(&mut Map, K, u8) -> Option<u8>,
                entry: fn(&mut Map, K) -> m::Entry<'_, K, u8>,
                first_key_value: fn(&Map) -> Option<(&K, &u8)>,
                last_key_value: fn(&Map) -> Option<(&K, &u8)>,
                first_entry: fn(&mut Map) -> Option<m::OccupiedEntry<'_, K, u8>>,
                last_entry: fn(&mut Map) -> Option<m::OccupiedEntry<'_, K, u8>>,
                pop_first: fn(&mut Map) -> Option<(K, u8)>,
                pop_last: fn(&mut Map) -> Option<(K, u8)>,
                retain: fn(&mut Map, fn(&K, &mut u8) -> bool),
                append: fn(&mut Map, &mut Map),
                split_off: fn(&mut Map, &str) -> Map,
                range: fn(&Map, std::ops::Range<K>) -> m::Range<'_, K, u8>,
                range_mut: fn(&mut Map, std::ops::Range<K>) -> m::RangeMut<'_, K, u8>,
                iter: fn(&Map) -> m::Iter<'_, K, u8>,
                iter_mut: fn(&mut Map) -> m::IterMut<'_, K, u8>,
                keys: fn(&Map) -> m::Keys<'_, K, u8>,
                values: fn(&Map) -> m::Values<'_, K, u8>,
                values_mut: fn(&mut Map) -> m::ValuesMut<'_, K, u8>,
                into_keys: fn(Map) -> m::IntoKeys<K, u8>,
                into_values: fn(Map) -> m::IntoValues<K, u8>,
            });

            methods!(HEAP, Heap, {
                new: fn() -> Heap,
                with_capacity: fn(usize) -> Heap,
                len: fn(&Heap) -> usize,
                is_empty: fn(&Heap) -> bool,
                clear: fn(&mut Heap),
                push: fn(&mut Heap, K),
                pop: fn(&mut Heap) -> Option<K>,
                peek: fn(&Heap) -> Option<&K>,
                peek_mut: fn(&mut Heap) -> Option<h::PeekMut<'_, K>>,
                append: fn(&mut Heap, &mut Heap),
                retain: fn(&mut Heap, fn(&K) -> bool),
                iter: fn(&Heap) -> h::Iter<'_, K>,
                as_slice: fn(&Heap) -> &[K],
                drain: fn(&mut Heap) -> h::Drain<'_, K>,
                into_vec: fn(Heap) -> Vec<K>,
                into_sorted_vec: fn(Heap) -> Vec<K>,
                capacity: fn(&Heap) -> usize,
                reserve: fn(&mut Heap, usize),
                reserve_exact: fn(&mut Heap, usize),
                try_reserve: fn(&mut Heap, usize) -> Result<(), TryReserveError>,
                try_reserve_exact: fn(&mut Heap, usize) -> Result<(), TryReserveError>,
                shrink_to_fit: fn(&mut Heap),
                shrink_to: fn(&mut Heap, usize),
            });

            /// Has no trait at all, so a bound that std lacks shows.
            struct Bare;

            const _: () = {
                implements!(Set: Clone + Debug + Hash + Ord + FromIterator<K> + From<[K; 2]> + Extend<K>);
                implements!(Map: Clone + Debug + Hash + Ord + FromIterator<(K, u8)> + From<[(K, u8); 2]>);
                implements!(Map: Extend<(K, u8)> + for<'a> Index<&'a str, Output = u8>);
                implements!(Heap: Clone + Debug + FromIterator<K> + From<[K; 2]> + From<Vec<K>> + Extend<K>);
                implements!(BTreeSet<u8>: for<'a> Extend<&'a u8>);
                implements!(BTreeMap<u8, u8>: for<'a> Extend<(&'a u8, &'a u8)>);
                implements!(BinaryHeap<u8>: for<'a> Extend<&'a u8>);
                implements!(BTreeSet<f32>: PartialOrd);
                implements!(BTreeMap<f32, f32>: PartialOrd);
                implements!(&Set: Sub<Output = Set> + BitOr<Output = Set>);
                implements!(&Set: BitAnd<Output = Set> + BitXor<Output = Set>);
                implements!(BTreeSet<Bare>: Default + IntoIterator<IntoIter = s::IntoIter<Bare>>);
                implements!(BTreeMap<Bare, Bare>: Default + IntoIterator<IntoIter = m::IntoIter<Bare, Bare>>);
                implements!(Heap: Default);
                implements!(BinaryHeap<Bare>: IntoIterator<IntoIter = h::IntoIter<Bare>>);
                implements!(Vec<Bare>: From<BinaryHeap<Bare>>);
                implements!((&BTreeSet<Bare>, &BinaryHeap<Bare>): Send + Sync);
                implements!(&BTreeSet<Bare>: IntoIterator);
                implements!(&BTreeMap<Bare, Bare>: IntoIterator);
                implements!(&mut BTreeMap<Bare, Bare>: IntoIterator);
                implements!(&BinaryHeap<Bare>: IntoIterator);
                implements!((Set, Map, Heap): Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
            };

            #[test]
            fn constructors_are_const_and_types_are_covariant() {
                type All<T> = (BTreeSet<T>, BTreeMap<T, T>, BinaryHeap<T>);
                const EMPTY: All<&str> = (BTreeSet::new(), BTreeMap::new(), BinaryHeap::new());
                fn shorten<'a>(all: All<&'static str>) -> All<&'a str> {
                    all
                }
                assert!(shorten(EMPTY).0.is_empty());
            }

            #[test]
            fn an_element_may_borrow_what_is_dropped_before_the_collection() {
                let (mut set, mut map, mut heap) = (BTreeSet::new(), BTreeMap::new(), BinaryHeap::new());
                let dropped_first = String::from("a");
                set.insert(&dropped_first);
                map.insert(&dropped_first, &dropped_first);
                heap.push(&dropped_first);
                assert_eq!(set.len() + map.len() + heap.len(), 3);
            }

            #[test]
            fn types_are_inferred_and_turbofish_fits() {
                let set = Set::from(["a".into(), "b".into()]);
                assert_eq!(set, set.iter().cloned().collect());
                assert_ne!(set, Default::default());
                let bounds: Bounds = (Bound::Included("b"), Bound::Unbounded);
                assert_eq!(set.range::<str, _>(bounds).count(), 1);
                assert_eq!(format!("{set:?}"), r#"{"a", "b"}"#);
            }
        }
    };
}

interface!(on_std, std);
interface!(on_ordcheck, ordcheck);

/// The inherent methods on a page of std's documentation that were stable at Rust 1.95.
fn documented_methods(page: &str) -> Vec<String> {
    let rustc = std::process::Command::new("rustc").arg("--print=sysroot").output().unwrap();
    let sysroot = String::from_utf8(rustc.stdout).unwrap();
    let path = format!("{}/share/doc/rust/html/std/collections/{page}", sysroot.trim());
    let html = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    let (inherent, _) = html.split_once("id=\"trait-implementations\"").unwrap();
    let mut names: Vec<String> = inherent
        .split("<section id=\"method.")
        .skip(1)
        .filter_map(|section| {
            let (heading, _) = section.split_once("</section>")?;
            let (_, version) = heading.split_once("Stable since Rust version 1.")?;
            let minor: u32 = version.split('.').next()?.parse().unwrap();
            // `later_additions` has the methods that Rust 1.89 lacks.
            let name = heading.split('"').next().unwrap();
            (minor <= 95 && name != "extract_if").then(|| name.to_owned())
        })
        .collect();
    names.sort();
    names
}

#[test]
#[ignore = "needs rust-docs"]
fn the_lists_of_methods_are_complete() {
    for (page, listed) in [
        ("struct.BTreeSet.html", on_ordcheck::SET),
        ("struct.BTreeMap.html", on_ordcheck::MAP),
        ("struct.BinaryHeap.html", on_ordcheck::HEAP),
    ] {
        let mut listed = listed.to_vec();
        listed.sort_unstable();
        assert_eq!(listed, documented_methods(page));
    }
}

#[test]
#[cfg(rust_1_94)]
fn later_additions_are_there_where_std_has_them() {
    struct Unordered;
    const EMPTY: BinaryHeap<Unordered> = BinaryHeap::new();
    assert!(EMPTY.is_empty() && BinaryHeap::<Unordered>::with_capacity(3).capacity() >= 3);
    let (mut set, mut map) = (BTreeSet::from([1, 2]), BTreeMap::from([(1, 'a'), (2, 'b')]));
    assert!(BTreeSet::extract_if(&mut set, 2.., |_| true).eq([2]));
    assert!(BTreeMap::extract_if(&mut map, ..2, |_, _| true).eq([(1, 'a')]));
}

#[test]
fn wrappers_have_the_layout_of_std() {
    fn same<Ours, Std>() {
        let ours = (size_of::<Ours>(), size_of::<Option<Ours>>(), align_of::<Ours>());
        let std = (size_of::<Std>(), size_of::<Option<Std>>(), align_of::<Std>());
        assert_eq!(ours, std, "{}", type_name::<Ours>());
    }
    same::<BTreeSet<u8>, std::collections::BTreeSet<u8>>();
    same::<BTreeMap<String, u128>, std::collections::BTreeMap<String, u128>>();
    same::<BinaryHeap<()>, std::collections::BinaryHeap<()>>();
}

#[test]
fn conversions_move_no_element() {
    let std = std::collections::BTreeMap::from([(1, 'a')]);
    let address = &raw const std[&1];
    let mut ours = BTreeMap::from(std);
    assert_eq!(&raw const ours[&1], address);

    let lent: &mut std::collections::BTreeMap<_, _> = &mut ours;
    <&mut BTreeMap<_, _>>::from(&mut *lent).insert(2, 'b');
    assert_eq!(<&BTreeMap<_, _>>::from(&*lent)[&2], 'b');
    let std = std::collections::BTreeMap::from(ours);
    assert_eq!(&raw const std[&1], address);
}
