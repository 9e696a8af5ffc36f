//! When a site audits, and what it counts.

use alloc::vec::Vec;

use super::support::*;
use crate::check::{Elements, Fault, Printed};
use crate::site::{self, Depth, Pace, Visit, as_new_process, fast_forward};
use crate::{FaultKind, Mode, Settings, Severity};

fn spend(visit: &Visit, work: usize) {
    visit.audit(&mut |audit| {
        assert!(audit.meter.spend(work));
        None
    });
}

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

/// Makes calls on `len` elements at one site until one is not audited whole, and counts the others.
fn whole_audits(len: usize, work: usize) -> usize {
    let whole = || call("young", len).filter(|visit| visit.depth == Depth::Whole);
    core::iter::from_fn(whole).take(99_999).map(|visit| spend(&visit, work)).count()
}

#[test]
fn a_site_is_young_for_a_million_comparisons_or_elements() {
    for (len, work, calls) in
        [(9, 1 << 13, 1 << 7), (9, 1 << 30, 1), (1, 1, 1 << 15), (1 << 18, 0, 4), (1 << 21, 0, 0)]
    {
        cached(|| assert_eq!(whole_audits(len, work), calls, "{len} {work}"));
    }
}

#[test]
fn large_inputs_leave_an_allowance_for_each_smaller_size() {
    cached(|| {
        assert_eq!(whole_audits(300_000, 300_000), 3);
        for len in [100_000, 20_000, 5_000, 2_000, 500, 100, 20, 7] {
            assert!(whole_audits(len, len) >= 65_536 / len.max(32), "{len}");
        }
    });
}

#[test]
fn a_search_pays_for_the_memory_that_it_reads() {
    fn wholes<T>(len: usize) -> usize {
        let is_whole =
            || !site::is_quiet(len) && site::search_visit::<T>("bytes", len).depth == Depth::Whole;
        as_new_process(false, || (0..99).filter(|_| is_whole()).count())
    }
    assert_eq!(
        [wholes::<u8>(1 << 16), wholes::<[u8; 64]>(1 << 16), wholes::<[u8; 129]>(1 << 16)],
        [16, 2, 0]
    );
}

#[test]
fn scopes_share_the_sites_allowance_and_add_less_and_less_of_their_own() {
    as_new_process(false, || {
        let audits = Vec::from_iter(
            (0..2_000).map(|_| Settings::new().scope(|| whole_audits(1_024, 1_024))),
        );
        assert_eq!((audits[0], audits[1], audits[1_999]), (1_024 + 16, 16, 0));
        assert!(audits.iter().sum::<usize>() < 2_500);
    });
}

#[test]
fn many_sites_raise_the_price_of_audits() {
    cached(|| {
        spend(&call("first", 9).unwrap(), 200_000_000);
        assert_eq!(whole_audits(1_024, 1_024), 4);
    });
}

#[test]
fn an_error_renews_the_allowance_so_that_a_rerun_finds_it_again() {
    #[track_caller]
    fn audit(is_faulty: bool) -> Option<Depth> {
        let visit = call("renewed", 1 << 19)?;
        if is_faulty {
            report(&visit, Severity::Error, &|_| None);
        }
        Some(visit.depth)
    }
    let depths = as_new_process(false, || {
        [false, false, true, false].map(|is_faulty| Settings::new().capture(|| audit(is_faulty)).0)
    });
    assert_eq!(depths[..2], [Some(Depth::Whole); 2]);
    assert_eq!(depths[2..], [Some(Depth::Sample), Some(Depth::Whole)]);
}

#[track_caller]
fn report(
    visit: &Visit,
    severity: Severity,
    print: &dyn Fn(usize) -> Option<alloc::string::String>,
) {
    visit.audit(&mut |audit| {
        let fault = Fault { severity, ..Fault::error(FaultKind::Comparator, "", "", &[0], "") };
        let is_wanted = audit.wants_warnings || severity == Severity::Error;
        is_wanted.then(|| fault.into_finding(&Elements::new(&Printed("", print), 1, audit)))
    });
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
        as_new_process(false, || {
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
            let mut visit = call("extra", 1).unwrap();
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
    for mode in [Mode::Cached, Mode::Full] {
        let report =
            |severity| call("faults", 1).map(|visit| report(&visit, severity, &print)).is_some();
        let severities = [
            Severity::Warning,
            Severity::Warning,
            Severity::Error,
            Severity::Error,
            Severity::Error,
        ];
        let found = young(mode, Quirk::None, || {
            assert_eq!(severities.map(report), [true, true, true, true, false]);
        });
        assert_eq!((&*found.kinds(), printed.take()), ("warning comparator, error comparator", 2));
    }
}

/// Calls, total length, greatest length, audits and work, over the sites of `operation`.
fn totals(operation: &str) -> Vec<[u64; 5]> {
    let sites = fast_forward::totals().into_iter().filter(|((_, name), _)| *name == operation);
    sites.map(|(_, sum)| [sum.calls, sum.total_len, sum.max_len, sum.audits, sum.work]).collect()
}

#[test]
fn counts_are_exact_across_samples_and_scopes() {
    as_new_process(false, || {
        let mut audits = 0;
        for len in [3, 4, 4] {
            Settings::new().mode(if len == 3 { Mode::Full } else { Mode::Cached }).scope(|| {
                for _ in 0..if len == 3 { 10 } else { 70_000 } {
                    let visit = call("counted", len).filter(|visit| visit.depth != Depth::Skip);
                    visit.inspect(|_| audits += 1).inspect(|visit| spend(visit, 2));
                }
            });
        }
        assert_eq!(totals("counted"), [[140_010, 30 + 4 * 140_000, 4, audits, 2 * audits]]);
    });
}

#[test]
fn evicting_a_slot_changes_no_audit() {
    let audited_calls = |evicts: bool| {
        let mut audited = Vec::new();
        cached(|| {
            for number in 0..40_000usize {
                let visit = call("evicted", [900, 70, 5_000][number % 3]);
                if let Some(visit) = visit.filter(|visit| visit.depth != Depth::Skip) {
                    spend(&visit, 900);
                    audited.push((number, visit.depth));
                }
                if evicts && number % 7 == 0 {
                    fast_forward::totals();
                }
            }
        });
        audited
    };
    assert_eq!(audited_calls(false), audited_calls(true));
}

#[test]
fn calls_with_nothing_to_check_visit_ever_more_rarely_and_are_scanned_under_full() {
    #[track_caller]
    fn look_up() -> bool {
        let visits = !site::is_quiet_unless_full(5) && !site::passes_when_full(5, 4, || true);
        if visits {
            site::idle_visit("idle", 5);
        }
        visits
    }
    let visits = |mode| {
        as_new_process(false, || {
            let visits =
                Settings::new().mode(mode).scope(|| (0..40_000).filter(|_| look_up()).count());
            (visits as u64, totals("idle"))
        })
    };
    assert_eq!(visits(Mode::Full), (5, [[40_000, 200_000, 5, 40_000, 4 * (40_000 - 5)]].into()));
    let (cached, totals) = visits(Mode::Cached);
    assert!(cached < 1_000, "{cached}");
    assert_eq!(totals, [[40_000, 200_000, 5, cached, 0]]);
    assert_eq!(visits(Mode::Off), (1, [].into()));
}

#[test]
fn a_call_makes_no_more_checks_after_its_error() {
    let found = cached(|| {
        let visit = call("two errors", 0).unwrap();
        report(&visit, Severity::Error, &|_| None);
        assert!(!visit.wants_cheap_checks());
        visit.audit(&mut |_| unreachable!());
    });
    assert_eq!(found.kinds(), COMPARATOR);
}

#[test]
fn two_seeds_in_three_take_turns() {
    let turn = |seed| {
        let mut turn = None;
        let visit = || call("turns", 0).unwrap().shuffle(&mut |shuffler| turn = shuffler.turn());
        Settings::new().shuffle_seed(seed).scope(visit);
        turn
    };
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

    let mut sites = Default::default();
    cached(|| {
        let mut set = BTreeSet::from([1, 2, 3]);
        let _ = (set.contains(&1), set.first(), set.range(1..), set.union(&set), set.clone());
        set.split_off(&9);
        BTreeMap::from([(1, ()), (2, ()), (3, ())]).get(&1);
        let mut heap = BinaryHeap::from([1, 2, 3]);
        heap.peek_mut();
        heap.clone().push(4);
        let _ = heap.into_vec();
        sites = fast_forward::totals();
    });
    let counts =
        Vec::from_iter(sites.iter().map(|(&(_, name), sum)| (name, sum.calls, sum.total_len)));
    assert_eq!(counts.len(), 12, "{counts:?}");
    for (name, calls, total_len) in counts {
        assert_eq!((calls, total_len), (1, if name == "union" { 6 } else { 3 }), "{name}");
    }
}

#[test]
fn a_scope_gives_the_outer_sites_back() {
    let is_checked = || depth(call("scopes", 1)) == Some(Depth::Whole);
    unchecked(|| {
        assert_eq!(
            [is_checked(), Settings::new().scope(is_checked), is_checked()],
            [false, true, false]
        )
    });
}
