//! Bounds, variance and auto traits.

use ordcheck::order::{ByKey, Key};
use ordcheck::{Sorted, SortedMap, SortedSet, SortedVec};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Mutex;

const _: () = {
    const fn has_auto_traits<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    has_auto_traits::<(SortedSet<u8>, SortedVec<u8>, SortedMap<u8, u8>, Sorted<u8>)>();
};

type All<'a, T> = (SortedSet<T>, SortedVec<T>, SortedMap<T, T>, Sorted<'a, T>);
const _: for<'a> fn(All<'a, &'static str>) -> All<'a, &'a str> = |covariant| covariant;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Bare(u8);

#[test]
fn elements_need_neither_debug_nor_clone() {
    static SHARED: Mutex<SortedMap<Bare, Bare>> = Mutex::new(SortedMap::new());
    SHARED.lock().unwrap().extend([(Bare(2), Bare(1))]);
    assert!(SHARED.lock().unwrap()[&Bare(2)] == Bare(1));
    assert!(SortedSet::from([Bare(1)]).is_subset(&SortedSet::from([Bare(2), Bare(1)])));
}

#[test]
fn a_container_may_be_declared_before_what_it_borrows() {
    let mut set = SortedSet::new();
    let name = String::from("eax");
    assert!(set.insert(name.as_str()));
}

#[test]
fn a_view_ends_its_borrow_at_its_last_use() {
    let mut table = vec![1, 2];
    let view = Sorted::new(&table).unwrap();
    assert!(view.contains(&2));
    table.push(0);
    assert!(Sorted::new(&table).is_err());
}

enum Name {}

impl Key<(u32, String)> for Name {
    type Key<'a> = &'a str;

    fn key(row: &(u32, String)) -> &str {
        &row.1
    }
}

#[test]
fn a_key_may_borrow_from_its_element() {
    let rows: SortedVec<_, ByKey<Name>> = (0..).zip(["b", "a", "b"].map(String::from)).collect();
    let wanted = String::from("b");
    assert_eq!(rows.get_by_key(&wanted.as_str()).map(|row| row.0), Some(0));
    assert_eq!(rows.get_by_key(&"c"), None);
}

#[test]
fn the_checked_trees_convert_as_those_of_std_do() {
    use ordcheck::collections::{BTreeMap, BTreeSet};
    let set = ordcheck::SortedSet::from(BTreeSet::from([2, 1]));
    assert_eq!(BTreeSet::from(set), BTreeSet::from([1, 2]));
    let map = ordcheck::SortedMap::from(BTreeMap::from([(2, 'b'), (1, 'a')]));
    assert_eq!(BTreeMap::from(map), BTreeMap::from([(1, 'a'), (2, 'b')]));
}
