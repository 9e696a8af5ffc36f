//! When a site audits, and what it counts.

use alloc::vec::Vec;
use core::panic::Location;

use super::support::*;
use crate::check::{Elements, Fault};
use crate::site::{self, Depth, Pace, Visit, fast_forward};
use crate::{FaultKind, Mode, Settings, Severity};

/// A call as a wrapper makes it: counted, and then visited if that is due.
#[track_caller]
fn call(operation: &'static str, len: usize) -> Option<Visit> {
    if site::is_quiet(len) { None } else { Some(site::visit(operation, len)) }
}

#[track_caller]
fn bulk_call(operation: &'static str, len: usize) -> Option<Visit> {
    if site::bulk_pace(len) == Pace::Due { Some(site::bulk_visit(operation, len)) } else { None }
}

fn depth(visit: Option<Visit>) -> Option<Depth> {
    visit.map(|visit| visit.depth)
}

#[test]
fn a_site_is_young_for_a_million_comparisons_and_at_least_four_calls() {
    for (work, calls) in [(1 << 13, 1 << 7), (usize::MAX, 4)] {
        let whole = || call("young", 9).filter(|visit| visit.depth == Depth::Whole);
        let audits =
            || core::iter::from_fn(whole).take(999).map(|visit| visit.charge(work)).count();
        assert_eq!(Settings::new().scope(audits), calls);
    }
}

#[test]
fn samples_come_at_uneven_gaps_of_256_calls_or_16384_elements_on_average() {
    type Call = fn() -> Option<Visit>;
    let calls: [Call; 2] = [|| call("gaps", 64), || bulk_call("gaps", 64)];
    for call in calls {
        let mut due = Vec::new();
        hot(1, |number| {
            let visits = (0..if number == 0 { 1 } else { 10_000 }).map(|at| (at, depth(call())));
            due = visits.filter(|visit| visit.1.is_some()).collect();
        });
        assert!((22..60).contains(&due.len()), "{}", due.len());
        assert!(due.iter().all(|visit| visit.1 == Some(Depth::Sample)));
        let gaps = Vec::from_iter(due.windows(2).map(|pair| pair[1].0 - pair[0].0));
        assert!(gaps.iter().any(|&gap| gap < 200) && gaps.iter().any(|&gap| gap > 300));
        assert!(gaps.iter().all(|&gap| gap <= 512));
    }
}

#[test]
fn off_never_visits_and_a_seed_or_full_always_does() {
    let depths = |settings: Settings| {
        settings.scope(|| {
            let mut depths = Vec::new();
            for round in 0..4 {
                depths.push([depth(call("modes", 1)), depth(bulk_call("modes", 1))]);
                if round == 0 {
                    fast_forward::to_next_sample();
                }
            }
            depths
        })
    };
    let (off, full) = (Settings::new().mode(Mode::Off), Settings::new().mode(Mode::Full));
    assert_eq!(depths(off.clone()), [[None; 2]; 4]);
    assert_eq!(depths(off.shuffle_seed(1)), [[Some(Depth::Skip); 2]; 4]);
    assert_eq!(depths(full), [[Some(Depth::Whole); 2]; 4]);
    let seeded = depths(Settings::new().shuffle_seed(1)).concat();
    assert!(seeded.iter().all(Option::is_some) && seeded.contains(&Some(Depth::Skip)));
}

#[test]
fn windows_overlap_by_two_end_at_the_end_and_start_again() {
    let mut windows = Vec::new();
    hot(5, |_| windows.push(call("sweep", 20).unwrap().window(20, 8)));
    assert_eq!(windows, [0..20, 0..8, 6..14, 12..20, 0..8, 6..14]);
    windows.clear();
    hot(4, |_| windows.push(call("sweep", 7).unwrap().window(7, 0)));
    assert_eq!(windows, [0..7, 0..4, 2..6, 3..7, 0..4]);
}

#[test]
fn a_site_gets_as_many_extra_samples_as_it_asks_for() {
    let mut granted = Vec::new();
    hot(1, |number| {
        for _ in 0..if number == 0 { 1 } else { 4 } {
            let visit = call("extra", 1).unwrap();
            granted.push(visit.depth == Depth::Sample && visit.sample_next_call(3));
        }
    });
    assert_eq!(granted, [false, true, true, true, false]);
}

#[test]
fn a_site_warns_once_and_stops_at_its_first_error() {
    let printed = core::cell::Cell::new(0);
    let print = |_| {
        printed.set(printed.get() + 1);
        None
    };
    let elements = Elements::new::<()>(1, &|_, _| unreachable!(), &print);
    for mode in [Mode::Cached, Mode::Full] {
        #[track_caller]
        fn report(elements: &Elements<'_>, severity: Severity) -> bool {
            let fault = Fault { severity, ..Fault::error(FaultKind::Comparator, "", "", &[0], "") };
            let Some(visit) = call("faults", 1) else { return false };
            visit.conclude(elements, Some(fault));
            true
        }
        let severities = [Severity::Warning, Severity::Warning, Severity::Error, Severity::Error];
        let found = young(mode, Quirk::None, || {
            assert_eq!(
                severities.map(|severity| report(&elements, severity)),
                [true, true, true, false]
            );
        });
        assert_eq!((&*found.kinds(), printed.take()), ("warning comparator, error comparator", 2));
    }
}

/// Calls, total length, greatest length, audits and work, over the sites of `operation`.
fn totals(operation: &str) -> Vec<[u64; 5]> {
    let sites = site::totals().into_iter().filter(|((_, name), _)| *name == operation);
    sites.map(|(_, sum)| [sum.calls, sum.total_len, sum.max_len, sum.audits, sum.work]).collect()
}

#[test]
fn counts_are_exact_across_leases_scopes_and_threads() {
    fn count() -> u64 {
        let mut audits = 0;
        hot(1, |number| {
            for _ in 0..if number == 0 { 1 } else { 999 } {
                call("counted", 3 + number)
                    .inspect(|_| audits += 1)
                    .inspect(|visit| visit.charge(2));
            }
        });
        audits
    }
    let audits = count() + count() + std::thread::spawn(count).join().unwrap();
    assert_eq!(totals("counted"), [[3_000, 3 * (3 + 4 * 999), 4, audits, 2 * audits]]);
}

#[test]
fn proved_containers_visit_once_under_cached_and_are_counted_on_each_call_under_full() {
    #[track_caller]
    fn look_up(operation: &'static str) -> bool {
        let is_quiet = site::is_quiet_when_proved(5);
        if !is_quiet && !site::passes_when_full(5, || true) {
            site::visit(operation, 5);
        }
        is_quiet
    }
    let quiet_calls =
        |mode, operation| Settings::new().mode(mode).scope(|| [(); 3].map(|()| look_up(operation)));
    assert_eq!(quiet_calls(Mode::Full, "proved"), [false; 3]);
    assert_eq!(totals("proved"), [[3, 15, 5, 3, 2 * 4]]);
    assert_eq!(quiet_calls(Mode::Cached, "proved"), [false, true, true]);
    assert_eq!(quiet_calls(Mode::Off, "proved"), [true; 3]);
}

#[test]
fn a_second_error_in_one_call_leaves_the_site_off() {
    let elements = Elements::new::<()>(0, &|_, _| unreachable!(), &|_| None);
    cached(|| {
        let visit = call("two errors", 0).unwrap();
        for _ in 0..2 {
            visit.conclude(&elements, Some(Fault::error(FaultKind::Comparator, "", "", &[], "")));
            assert!(!visit.is_checking());
        }
    });
}

#[test]
fn two_seeds_in_three_take_turns() {
    let turn =
        |seed| Settings::new().shuffle_seed(seed).scope(|| call("turns", 0)?.shuffler()?.turn());
    assert!((0..9).map(turn).eq([
        None,
        None,
        Some(1),
        Some(2),
        None,
        Some(3),
        Some(4),
        None,
        Some(5)
    ]));
}

#[test]
fn each_call_of_a_collection_is_counted_with_its_length() {
    use crate::collections::{BTreeMap, BTreeSet, BinaryHeap};

    let first_line = line!();
    cached(|| {
        let mut set = BTreeSet::from([1, 2, 3]);
        let _ = (set.contains(&1), set.first(), set.range(1..), set.union(&set), set.clone());
        set.split_off(&9);
        BTreeMap::from([(1, ()), (2, ()), (3, ())]).get(&1);
        let mut heap = BinaryHeap::from([1, 2, 3]);
        heap.peek_mut();
        heap.clone().push(4);
        heap.into_vec()
    });
    let lines = first_line..line!();
    let sites = site::totals().into_iter();
    let here = sites.filter(|((at, _), _)| at.file() == file!() && lines.contains(&at.line()));
    let counts = Vec::from_iter(here.map(|((_, name), sum)| (name, sum.calls, sum.total_len)));
    assert_eq!(counts.len(), 12, "{counts:?}");
    for (name, calls, total_len) in counts {
        assert_eq!((calls, total_len), (1, if name == "union" { 6 } else { 3 }), "{name}");
    }
}

#[test]
fn a_scope_gives_the_outer_sites_back() {
    let is_checked = || call("scopes", 1).is_some();
    unchecked(|| {
        assert_eq!(
            [is_checked(), Settings::new().scope(is_checked), is_checked()],
            [false, true, false]
        )
    });
}

#[test]
fn a_site_keeps_its_id_from_release_to_release_and_on_windows() {
    assert_eq!(site::place_id("src\\main.rs", 12, 9), site::place_id("src/main.rs", 12, 9));
    assert_eq!(site::place_id("src/main.rs", 12, 9), 0xba0d_f324_b28c_f17a);
    let here = Location::caller();
    assert_eq!(site::site_id(here), site::place_id(here.file(), here.line(), here.column()));
}
