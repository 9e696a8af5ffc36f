//! Each operation reports the right kind and severity, at the caller's line.

use std::borrow::Borrow;
use std::cell::Cell;
use std::cmp::Ordering;
use std::ops::Bound;

use ordcheck::__private::as_new_process;
use ordcheck::FaultKind::{Comparator, InconsistentTraits, MutatedKey};
use ordcheck::Severity::{Error, Warning};
use ordcheck::collections::{BTreeMap, BTreeSet, BinaryHeap};
use ordcheck::{Mode, Settings};

use crate::support::{Coarse, Wrapping};

/// Asserts that a one-line expression gives one finding, there, in both modes. Returns it.
/// After `full`, the expression compares nothing in std, and `cached` must leave it alone.
macro_rules! reports {
    (full $kind:expr, $severity:expr, $call:expr) => {{
        assert_eq!(findings(Mode::Cached, || _ = $call), []);
        reports!([Mode::Full], $kind, $severity, $call)
    }};
    ($kind:expr, $severity:expr, $call:expr) => {
        reports!([Mode::Cached, Mode::Full], $kind, $severity, $call)
    };
    ($modes:expr, $kind:expr, $severity:expr, $call:expr) => {{
        let [.., finding] = $modes.map(|mode| {
            let mut findings = findings(mode, || _ = $call);
            assert_eq!(findings.len(), 1, "{findings:#?}");
            let finding = findings.remove(0);
            assert_eq!((finding.kind, finding.severity), ($kind, $severity), "{finding}");
            assert!(finding.file.ends_with("diagnosis.rs"), "{finding}");
            assert_eq!(finding.line, line!(), "{finding}");
            assert!((2..=3).contains(&finding.elements.len()), "{finding}");
            finding
        });
        finding
    }};
}

fn findings(mode: Mode, body: impl FnOnce()) -> Vec<ordcheck::Finding> {
    as_new_process(false, || Settings::new().mode(mode).show_values(true).capture(body).1)
}

fn cells(len: u32) -> Vec<Cell<u32>> {
    (0..len).map(|n| Cell::new(n * 10)).collect()
}

/// Built by std, so that the fault is left for the call under test to find.
fn unchecked_set<T: Ord>(elements: impl IntoIterator<Item = T>) -> BTreeSet<T> {
    let mut set = std::collections::BTreeSet::new();
    set.extend(elements);
    set.into()
}

#[test]
fn every_set_operation_finds_a_mutated_key() {
    for len in [3, 200] {
        let keys = cells(len);
        let set: BTreeSet<_> = keys.iter().collect();
        let (key, other) = (&keys[0], BTreeSet::from([&keys[0]]));
        keys[1].set(25);
        reports!(MutatedKey, Error, set.contains(key));
        reports!(MutatedKey, Error, set.get(&key));
        reports!(full MutatedKey, Error, set.first());
        reports!(full MutatedKey, Error, set.last());
        reports!(full MutatedKey, Error, set.range::<&Cell<u32>, _>(..));
        reports!(MutatedKey, Error, set.clone().insert(key));
        reports!(MutatedKey, Error, set.clone().replace(key));
        reports!(MutatedKey, Error, set.clone().remove(key));
        reports!(MutatedKey, Error, set.clone().take(key));
        reports!(full MutatedKey, Error, set.clone().pop_first());
        reports!(full MutatedKey, Error, set.clone().pop_last());
        reports!(full MutatedKey, Error, set.clone().retain(|_| true));
        reports!(MutatedKey, Error, set.clone().split_off(key));
        reports!(MutatedKey, Error, set.clone().extend([key]));
        reports!(MutatedKey, Error, other.clone().append(&mut set.clone()));
        reports!(MutatedKey, Error, set.union(&other));
        reports!(MutatedKey, Error, other.intersection(&set));
        reports!(MutatedKey, Error, set.difference(&other));
        reports!(MutatedKey, Error, set.symmetric_difference(&other));
        reports!(MutatedKey, Error, set.is_subset(&other));
        reports!(MutatedKey, Error, set.is_superset(&other));
        reports!(MutatedKey, Error, set.is_disjoint(&other));
        reports!(MutatedKey, Error, &set | &other);
    }
}

#[test]
fn every_map_operation_finds_a_mutated_key() {
    let keys = cells(5);
    let map: BTreeMap<_, _> = keys.iter().zip(0..).collect();
    let key = &keys[0];
    keys[2].set(45);
    let finding = reports!(MutatedKey, Error, map[key]);
    let places: Vec<_> = finding.elements.iter().map(|e| e.index).collect();
    assert_eq!(places, [Some(2), Some(3)]);
    reports!(MutatedKey, Error, map.get(key));
    reports!(MutatedKey, Error, map.get_key_value(key));
    reports!(MutatedKey, Error, map.contains_key(key));
    reports!(full MutatedKey, Error, map.first_key_value());
    reports!(full MutatedKey, Error, map.last_key_value());
    reports!(MutatedKey, Error, map.range::<&Cell<u32>, _>(key..));
    reports!(MutatedKey, Error, map.clone().range_mut::<&Cell<u32>, _>(..key));
    reports!(MutatedKey, Error, map.clone().get_mut(key));
    reports!(MutatedKey, Error, map.clone().insert(key, 0));
    reports!(MutatedKey, Error, map.clone().entry(key));
    reports!(MutatedKey, Error, map.clone().remove(key));
    reports!(MutatedKey, Error, map.clone().remove_entry(key));
    reports!(full MutatedKey, Error, map.clone().first_entry());
    reports!(full MutatedKey, Error, map.clone().last_entry());
    reports!(full MutatedKey, Error, map.clone().pop_first());
    reports!(full MutatedKey, Error, map.clone().pop_last());
    reports!(full MutatedKey, Error, map.clone().retain(|_, _| true));
    reports!(MutatedKey, Error, map.clone().split_off(key));
    reports!(MutatedKey, Error, map.clone().extend([(key, 0)]));
    reports!(MutatedKey, Error, map.clone().append(&mut BTreeMap::from([(key, 0)])));
    reports!(full MutatedKey, Error, map.clone().append(&mut BTreeMap::new()));
}

#[test]
fn every_heap_operation_finds_a_mutated_key() {
    for len in [3, 200] {
        let keys = cells(len);
        let heap: BinaryHeap<_> = keys.iter().collect();
        let key = &keys[1];
        keys[0].set(9_999);
        reports!(MutatedKey, Error, heap.clone().push(key));
        reports!(MutatedKey, Error, heap.clone().pop());
        reports!(full MutatedKey, Error, heap.clone().peek_mut());
        reports!(MutatedKey, Error, heap.clone().retain(|_| true));
        reports!(MutatedKey, Error, heap.clone().extend([key]));
        reports!(MutatedKey, Error, BinaryHeap::new().append(&mut heap.clone()));
        reports!(MutatedKey, Error, heap.clone().into_sorted_vec());
    }
}

#[test]
fn a_cycle_is_blamed_on_the_comparator_even_if_it_is_already_stored() {
    let cycle = [0, 25_000, 50_000].map(Wrapping);
    let wide = || (0..300).map(|n| Wrapping(n * 150));
    reports!(full Comparator, Error, unchecked_set(cycle).first());
    reports!(full Comparator, Error, unchecked_set(wide()).first());
    reports!(Comparator, Error, unchecked_set(wide()).contains(&Wrapping(7)));
    reports!(Comparator, Error, BTreeSet::from(cycle));
    reports!(Comparator, Error, BTreeSet::new().extend(cycle));
    reports!(Comparator, Error, wide().collect::<BTreeSet<_>>());
    reports!(Comparator, Error, wide().zip(0..).collect::<BTreeMap<_, u32>>());
    reports!(Comparator, Error, wide().collect::<BinaryHeap<_>>());
    reports!(Comparator, Error, BinaryHeap::from(cycle));
    reports!(Comparator, Error, BinaryHeap::new().extend(cycle));

    let (two, one) = ([cycle[0], cycle[1]], [cycle[2]]);
    reports!(Comparator, Error, BinaryHeap::from(two).push(cycle[2]));
    reports!(Comparator, Error, BTreeSet::from(two).append(&mut one.into()));
    reports!(Comparator, Error, BinaryHeap::from(two).append(&mut one.into()));
}

#[test]
fn a_cycle_deep_in_a_large_heap_is_found_on_the_way_out() {
    #[derive(Clone, PartialEq, Eq)]
    struct Job(u32);
    order!(Job, |a, b| match (a.0, b.0) {
        (400, 402) | (402, 400) => b.0.cmp(&a.0),
        _ => a.0.cmp(&b.0),
    });
    let jobs = (0..1_000).map(|n| Job(n * 77 % 1_000));
    let heap = BinaryHeap::from(std::collections::BinaryHeap::from_iter(jobs));
    reports!(Comparator, Error, heap.clone().into_sorted_vec());

    let mut heap = heap;
    let findings = findings(Mode::Cached, || while heap.pop().is_some() {});
    assert_eq!(Vec::from_iter(findings.iter().map(|finding| finding.kind)), [Comparator]);
}

#[test]
fn a_tie_that_eq_denies_is_an_error_in_a_tree_and_a_warning_in_a_heap() {
    let tied = [Coarse(1, 1), Coarse(1, 2)];
    let many = || (0..200).map(|n| Coarse(n, 1));
    let (kind, big) = (InconsistentTraits, BTreeSet::from_iter(many()));
    reports!(kind, Error, big.clone().insert(Coarse(150, 2)));
    reports!(kind, Error, big.contains(&Coarse(150, 2)));
    reports!(kind, Error, big.intersection(&[Coarse(150, 2)].into()));
    reports!(kind, Error, many().chain([Coarse(150, 2)]).collect::<BTreeSet<_>>());
    reports!(kind, Error, tied.map(Some).into_iter().collect::<Option<BTreeSet<_>>>());
    reports!(kind, Error, BTreeMap::from(tied.map(|key| (key, ()))));
    reports!(kind, Warning, BinaryHeap::from(tied));
    reports!(kind, Warning, BinaryHeap::from([tied[0]]).push(tied[1]));
    reports!(kind, Warning, BinaryHeap::from_iter(many()).push(Coarse(150, 2)));
}

#[test]
fn a_range_bound_may_be_a_probe_that_eq_tells_apart() {
    let set = BTreeSet::from([Coarse(1, 7), Coarse(2, 7), Coarse(3, 7)]);
    let (count, findings) = Settings::new().capture(|| set.range(Coarse(2, 0)..).count());
    assert_eq!(count, 2);
    assert!(findings.iter().all(|finding| finding.severity == Warning));
}

#[test]
fn partial_ord_must_agree_everywhere() {
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
    struct Backward(u32);
    #[expect(clippy::derive_ord_xor_partial_ord, reason = "the fault under test")]
    impl Ord for Backward {
        fn cmp(&self, other: &Self) -> Ordering {
            other.0.cmp(&self.0)
        }
    }
    let (kind, many) = (InconsistentTraits, || (0..200).map(Backward));
    // std builds these two with `PartialOrd`, so by `Ord` they are out of order, yet nothing mutated.
    let set = BTreeSet::from(std::collections::BTreeSet::from_iter(many()));
    let heap = BinaryHeap::from(std::collections::BinaryHeap::from_iter(many()));
    reports!(full kind, Error, set.first());
    reports!(kind, Error, heap.clone().pop());
    reports!(kind, Error, many().collect::<BTreeSet<_>>());
    reports!(kind, Error, BTreeSet::new().extend(many()));
}

#[test]
fn a_borrowed_form_must_order_as_its_owner_does() {
    #[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
    struct Entry(u32, &'static str);
    impl Borrow<str> for Entry {
        fn borrow(&self) -> &str {
            self.1
        }
    }
    let kind = InconsistentTraits;
    let inverted = BTreeSet::from([Entry(1, "b"), Entry(2, "a")]);
    let tied = BTreeSet::from([Entry(1, "a"), Entry(2, "a")]);
    let finding = reports!(kind, Error, inverted.contains("a"));
    assert!(finding.witness.contains(r#""b" > "a""#), "{finding}");
    reports!(kind, Error, tied.clone().remove("a"));
    let from_a = (Bound::Included("a"), Bound::Unbounded);
    reports!(kind, Error, inverted.range::<str, _>(from_a));
}

#[test]
fn a_query_in_a_borrowed_form_is_checked_against_the_elements() {
    let set = BTreeSet::from([0, 25_000].map(|n| Box::new(Wrapping(n))));
    reports!(Comparator, Error, set.contains(&Wrapping(50_000)));
}

#[test]
fn an_error_panics_before_the_collection_changes() {
    let mut map = BTreeMap::from([(Coarse(1, 1), "kept")]);
    let insert = || Settings::new().scope(|| map.insert(Coarse(1, 2), "lost"));
    let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(insert)).unwrap_err();
    let report: &String = panic.downcast_ref().unwrap();
    assert!(report.starts_with("error[inconsistent-traits]"), "{report}");
    assert!(map.values().eq(&["kept"]));
}

#[test]
fn a_call_through_a_function_pointer_is_reported_at_that_call() {
    let insert: fn(&mut BTreeSet<Coarse>, Coarse) -> bool = BTreeSet::insert;
    let set = unchecked_set([Coarse(1, 1)]);
    reports!(InconsistentTraits, Error, insert(&mut set.clone(), Coarse(1, 2)));
}
