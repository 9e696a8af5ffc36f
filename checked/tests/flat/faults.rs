//! Each kind of fault is reported at the caller's line, with its severity.

use crate::support::{follow_ord, scramble};
use ordcheck::__private::as_new_process;
use ordcheck::order::{ByInteger, IntegerKey, Order, Reversed};
use ordcheck::{
    FaultKind, Finding, Mode, Settings, Severity, Sorted, SortedMap, SortedSet, SortedVec,
};
use std::{borrow::Borrow, cell::Cell, cmp::Ordering};

fn findings<R>(mode: Mode, body: impl FnOnce() -> R) -> Vec<Finding> {
    as_new_process(false, || Settings::new().mode(mode).show_values(true).capture(body).1)
}

/// Requires that `$call` gives one finding, on its own line, under `cached` and `full` but not `off`.
/// After `full`, the call compares nothing, and `cached` must leave it alone.
macro_rules! reports {
    (full $kind:ident, $severity:ident, $call:expr) => {{
        assert_eq!(findings(Mode::Cached, || _ = $call), []);
        reports!([Mode::Full], $kind, $severity, $call)
    }};
    ($kind:ident, $severity:ident, $call:expr) => {
        reports!([Mode::Cached, Mode::Full], $kind, $severity, $call)
    };
    ($modes:expr, $kind:ident, $severity:ident, $call:expr) => {{
        assert_eq!(findings(Mode::Off, || _ = $call), []);
        let [finding, ..] = $modes.map(|mode| {
            let [finding] = findings(mode, || _ = $call).try_into().unwrap();
            assert_eq!((finding.kind, finding.severity), (FaultKind::$kind, Severity::$severity));
            assert_eq!((finding.file.as_str(), finding.line), (file!(), line!()));
            assert!(finding.elements.len() <= 3);
            finding
        });
        finding
    }};
}

fn unchecked<R>(body: impl FnOnce() -> R) -> R {
    Settings::new().mode(Mode::Off).scope(body)
}

fn cells(len: u32) -> Vec<Cell<u32>> {
    (0..len).map(|number| Cell::new(10 * number)).collect()
}

#[test]
fn a_key_that_changed_is_reported_by_every_container_and_operation() {
    let (keys, query) = (cells(100), Cell::new(5));
    let set: SortedSet<_> = keys.iter().collect();
    let items: SortedVec<_> = keys.iter().collect();
    let map: SortedMap<_, _> = keys.iter().zip(0..).collect();
    let view = Sorted::new(&keys).unwrap();
    keys[70].set(1);
    let finding = reports!(MutatedKey, Error, set.contains(&query));
    assert_eq!(
        Vec::from_iter(finding.elements.iter().map(|element| element.index)),
        [Some(69), Some(70)]
    );
    reports!(MutatedKey, Error, set.clone().insert(&query));
    reports!(MutatedKey, Error, set.clone().remove(&query));
    reports!(MutatedKey, Error, set.clone().extend([&query]));
    reports!(MutatedKey, Error, set.range::<&Cell<u32>, _>(&query..));
    reports!(MutatedKey, Error, SortedSet::new().is_subset(&set));
    reports!(MutatedKey, Error, &set | &SortedSet::new());
    reports!(MutatedKey, Error, items.equal_range(&query));
    reports!(MutatedKey, Error, map[&keys[3]]);
    reports!(MutatedKey, Error, map.clone().entry(&query).or_default());
    reports!(MutatedKey, Error, view.rank(&query));
    reports!(full MutatedKey, Error, set.first());
    reports!(full MutatedKey, Error, view.last());
    reports!(full MutatedKey, Error, set.clone().pop_first());
    reports!(full MutatedKey, Error, items.clone().pop_last());
    reports!(full MutatedKey, Error, map.first_key_value());
    reports!(full MutatedKey, Error, map.last_key_value());
    reports!(full MutatedKey, Error, map.clone().first_entry().is_some());
    reports!(full MutatedKey, Error, map.clone().last_entry().is_some());
    reports!(full MutatedKey, Error, map.clone().pop_first());
    reports!(full MutatedKey, Error, map.clone().pop_last());
}

#[test]
fn a_hot_site_audits_little_and_still_finds_a_key_that_changed() {
    let set = SortedSet::from(cells(1_000));
    let search = |calls| (0..calls).filter(|&number| set.contains(&Cell::new(number))).count();
    let found = findings(Mode::Cached, || {
        search(200);
        let before = ordcheck::check_work();
        search(10_000);
        assert!(ordcheck::check_work() - before < 5_000);
        set[700].set(1);
        search(12_000);
    });
    assert_eq!(Vec::from_iter(found.iter().map(|finding| finding.kind)), [FaultKind::MutatedKey]);
}

#[test]
fn primitives_are_scanned_under_full_alone() {
    let set: SortedSet<u32> = (0..1_000).collect();
    let work = |mode| {
        let before = ordcheck::check_work();
        findings(mode, || (0..3).all(|number| set.contains(&number)));
        ordcheck::check_work() - before
    };
    assert_eq!([Mode::Off, Mode::Cached, Mode::Full].map(work), [0, 0, 3 * 999]);
}

#[derive(Clone, Copy)]
struct Indirect<'a>(&'a Cell<u32>);

impl IntegerKey for Indirect<'_> {
    type Integer = u32;

    fn integer(self) -> u32 {
        self.0.get()
    }
}

#[test]
fn full_does_not_trust_an_integer_key() {
    let keys = cells(100);
    let set: SortedSet<_, Reversed<ByInteger>> = keys.iter().map(Indirect).collect();
    keys[70].set(1);
    assert_eq!(
        findings(Mode::Full, || set.contains(&Indirect(&keys[0])))[0].kind,
        FaultKind::MutatedKey
    );
}

/// Rock, paper, scissors.
enum Cycle {}

impl Order<u8> for Cycle {
    fn cmp(a: &u8, b: &u8) -> Ordering {
        [Ordering::Equal, Ordering::Greater, Ordering::Less][usize::from((3 + a - b) % 3)]
    }
}

#[test]
fn an_order_that_is_not_transitive_is_reported_with_its_elements() {
    let finding = reports!(Comparator, Error, SortedSet::<u8, Cycle>::from_sorted(vec![0, 1, 2]));
    assert!(finding.elements.iter().all(|element| element.text.is_some()));
    reports!(Comparator, Error, SortedVec::<u8, Cycle>::from_iter([2, 0, 1]));
    let pair = SortedSet::<u8, Cycle>::from_sorted(vec![0, 1]).unwrap();
    reports!(Comparator, Error, pair.clone().insert(2));
    let third = SortedSet::<u8, Cycle>::from_sorted(vec![2]).unwrap();
    reports!(Comparator, Error, &pair | &third);
    reports!(Comparator, Error, third.is_disjoint(&pair));
}

/// Ordered by day alone, although `Eq` reads the room too.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Booking {
    day: u32,
    room: u8,
}

impl Ord for Booking {
    fn cmp(&self, other: &Self) -> Ordering {
        self.day.cmp(&other.day)
    }
}

impl PartialOrd for Booking {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[test]
fn a_tie_that_loses_an_element_is_an_error_and_one_that_does_not_is_a_warning() {
    let [a, b] = [1, 2].map(|room| Booking { day: 7, room });
    reports!(InconsistentTraits, Error, SortedSet::from([a, b]));
    let (set, map) = (SortedSet::from([a]), SortedMap::from([(a, ())]));
    reports!(InconsistentTraits, Error, set.clone().insert(b));
    reports!(InconsistentTraits, Error, set.clone().extend([b]));
    reports!(InconsistentTraits, Error, map.clone().extend([(b, ())]));
    reports!(InconsistentTraits, Warning, SortedVec::from([a, b]));
    let other = SortedSet::from([b]);
    reports!(InconsistentTraits, Error, &set | &other);
    reports!(InconsistentTraits, Error, set.is_subset(&other));
    reports!(InconsistentTraits, Warning, set.as_sorted().union(&other.as_sorted()).count());
}

#[test]
fn a_bound_need_not_equal_the_key_that_it_ties_with() {
    let set = SortedSet::<_>::from_iter((0..200).map(|day| Booking { day, room: 1 }));
    let map = SortedMap::<_, _>::from_iter(set.iter().copied().zip(0..));
    let [from, to] = [7, 9].map(|day| Booking { day, room: 0 });
    for mode in [Mode::Cached, Mode::Full] {
        let (sizes, found) = Settings::new().mode(mode).capture(|| {
            let rest = set.clone().split_off(&to).len();
            [set.range(from..=to).len(), map.range(from..to).len(), set.rank(&from), rest]
        });
        assert_eq!((sizes, found), ([3, 2, 7, 191], vec![]));
    }
    reports!(InconsistentTraits, Error, set.contains(&from));
}

#[test]
fn a_hot_site_never_loses_an_element_unreported() {
    let mut set = SortedSet::new();
    let bookings = (0..2_000).map(|day| Booking { day: scramble(day), room: 1 });
    let clash = Booking { day: scramble(500), room: 2 };
    let found = findings(Mode::Cached, || {
        bookings.chain([clash]).for_each(|booking| _ = set.insert(booking))
    });
    assert_eq!(
        Vec::from_iter(found.iter().map(|finding| finding.kind)),
        [FaultKind::InconsistentTraits]
    );
}

#[test]
fn a_fault_inside_collect_is_reported_in_the_callers_file() {
    let bookings = [1, 2].map(|room| Booking { day: 7, room });
    let found = findings(Mode::Cached, || bookings.into_iter().collect::<SortedSet<_>>());
    assert!(found[0].file.replace('\\', "/").ends_with("tests/flat/faults.rs"), "{found:?}");
}

struct Caseless(&'static str);

impl Ord for Caseless {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.to_lowercase().cmp(&other.0.to_lowercase())
    }
}

follow_ord!(Caseless);

impl Borrow<str> for Caseless {
    fn borrow(&self) -> &str {
        self.0
    }
}

#[test]
fn a_borrowed_form_that_orders_differently_is_reported() {
    let headers = unchecked(|| SortedSet::from(["accept", "Date", "etag"].map(Caseless)));
    assert_eq!(findings(Mode::Full, || headers.contains(&Caseless("date"))), []);
    let finding = reports!(InconsistentTraits, Error, headers.contains("Date"));
    assert!(finding.witness.contains("\"accept\""), "{finding:?}");
}

#[test]
fn a_search_in_another_order_is_unsorted() {
    let bids: SortedVec<u32, Reversed> = (0..9).collect();
    reports!(Unsorted, Error, bids.binary_search_by(|bid| bid.cmp(&3)));
    reports!(Unsorted, Error, bids.binary_search_by_key(&3, |&bid| bid));
    reports!(Unsorted, Error, bids.as_sorted().partition_point(|&bid| bid < 3));
}
