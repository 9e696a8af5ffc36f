//! `.checked()` on std's own collections.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use ordcheck::__private::as_new_process;
use ordcheck::prelude::*;
use ordcheck::{FaultKind, Finding, Mode, Settings};

use crate::support::Coarse;

fn findings(body: impl FnOnce()) -> Vec<Finding> {
    as_new_process(false, || Settings::new().mode(Mode::Full).show_values(true).capture(body).1)
}

/// Requires that each call, made on a copy of `$collection`, finds a changed key under its own name.
macro_rules! each_finds {
    ($collection:ident: $($name:ident($($argument:expr),*)),+) => {$(
        let found = findings(|| _ = $collection.clone().checked_mut().$name($($argument),*));
        let [Finding { kind, operation, file, .. }] = &found[..] else { panic!("{found:?}") };
        assert_eq!((*kind, *operation, &**file), (FaultKind::MutatedKey, stringify!($name), file!()));
    )+};
}

#[test]
#[expect(clippy::mutable_key_type, reason = "the fault under test")]
fn every_method_finds_a_changed_key() {
    let keys = [1, 2, 3, 4].map(Cell::new);
    let key = &keys[0];
    let set = BTreeSet::from_iter(&keys);
    let map = BTreeMap::from_iter(keys.iter().zip(0..));
    let heap = BinaryHeap::from_iter(&keys);
    let none = BTreeSet::new();
    keys[1].set(9);
    each_finds!(set: contains(key), get(key), remove(key), take(key), insert(key), replace(key));
    each_finds!(set: first(), last(), pop_first(), pop_last(), retain(|_| true), extend([key]));
    each_finds!(set: range(Cell::new(1)..), split_off(key), append(&mut none.clone()));
    each_finds!(set: union(&none), intersection(&none), difference(&none), symmetric_difference(&none));
    each_finds!(set: is_subset(&none), is_superset(&none), is_disjoint(none.checked()));
    each_finds!(map: get(key), get_mut(key), get_key_value(key), contains_key(key), remove(key));
    each_finds!(map: remove_entry(key), insert(key, 0), entry(key), extend([(key, 0)]));
    each_finds!(map: first_key_value(), last_key_value(), first_entry(), last_entry(), pop_first());
    each_finds!(map: pop_last(), retain(|_, _| true), split_off(key), append(&mut BTreeMap::new()));
    each_finds!(map: range(Cell::new(1)..), range_mut(Cell::new(1)..));
    each_finds!(heap: push(key), pop(), peek_mut(), retain(|_| true), extend([key]));
    each_finds!(heap: append(&mut BinaryHeap::new()));
    assert_eq!(findings(|| _ = map.checked()[key])[0].operation, "index");
}

#[test]
fn results_are_stds_and_other_methods_are_within_reach() {
    let mut uses = BTreeMap::<String, u32>::new();
    *uses.checked_mut().entry("eax".into()).or_default() += 2;
    uses.checked_mut().extend([("ebx".to_owned(), 1)]);
    let tail: BTreeMap<_, _> = uses.checked_mut().split_off("ebx");
    assert_eq!((uses.checked()["eax"], tail.checked().len()), (2, 1));

    let (mut heap, mut pairs) = (BinaryHeap::from([3]), BTreeMap::from([(1, 'a')]));
    heap.checked_mut().extend([8, 5].iter());
    pairs.checked_mut().extend([(&2, &'b')]);
    assert_eq!((heap.checked_mut().pop(), heap.checked_mut().drain().count()), (Some(8), 2));
    assert!(pairs.checked().values().eq(&['a', 'b']));
}

#[test]
fn keys_need_no_debug_even_while_their_type_is_inferred() {
    fn insert_both<T: Ord>(keys: [T; 2]) {
        let mut set = BTreeSet::new();
        for key in keys {
            set.checked_mut().insert(key);
        }
    }
    let found = findings(|| insert_both([Coarse(1, 1), Coarse(1, 2)]));
    assert!(found[0].witness.contains("element 0 == the given value"), "{found:?}");
}
