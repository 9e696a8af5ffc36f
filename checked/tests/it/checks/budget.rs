//! What `cached` costs and still catches at a site that has spent its allowance.

use std::cmp::Ordering::Equal;

use ordcheck::__private::as_new_process;
use ordcheck::prelude::*;
use ordcheck::{FaultKind, Mode, Settings, check_work};

use super::{findings, scrambled};

const LEN: u32 = 4_096;
/// Enough searches of `LEN` elements to spend an allowance.
const WARM_UP: usize = 300;

type Search = fn(&[u32]) -> bool;

const SEARCHES: [Search; 4] = [
    |table| table.checked().binary_search(&9).is_ok(),
    |table| table.checked().binary_search_by_key(&(9, 0), |&n| (n, 0)).is_ok(),
    |table| table.checked().binary_search_by(|n| n.cmp(&9)).is_ok(),
    |table| table.checked().partition_point(|&n| n < 9) > 0,
];

fn sorted() -> Vec<u32> {
    (0..LEN).collect()
}

fn work_of(body: impl FnOnce()) -> u64 {
    let before = check_work();
    body();
    check_work() - before
}

fn in_new_process<R>(mode: Mode, body: impl FnOnce() -> R) -> R {
    as_new_process(false, || Settings::new().mode(mode).scope(body))
}

fn repeat(times: usize, search: Search, table: &[u32]) {
    (0..times).for_each(|_| _ = search(table));
}

#[test]
fn a_hot_site_costs_a_fraction_of_the_search_and_full_costs_everything() {
    let table = sorted();
    for search in SEARCHES {
        let hot = in_new_process(Mode::Cached, || {
            repeat(WARM_UP, search, &table);
            work_of(|| repeat(10_000, search, &table))
        });
        assert!((1_000..10_000 * 12).contains(&hot), "{hot}");
        let work = |mode| in_new_process(mode, || work_of(|| repeat(3, search, &table)));
        assert_eq!((work(Mode::Off), work(Mode::Cached)), (0, work(Mode::Full)));
        assert!(work(Mode::Full) >= 3 * u64::from(LEN - 1));
    }
}

#[test]
fn the_same_calls_do_the_same_work_where_there_is_no_clock() {
    let run = || in_new_process(Mode::Cached, || work_of(|| repeat(5_000, SEARCHES[0], &sorted())));
    assert_eq!(std::thread::spawn(run).join().unwrap(), run());
}

fn after_warm_up(search: Search, body: impl FnOnce()) -> Vec<FaultKind> {
    let found = findings(Mode::Cached, || {
        repeat(WARM_UP, search, &sorted());
        body();
    });
    found.iter().map(|finding| finding.kind).collect()
}

#[test]
fn a_hot_site_catches_a_reversed_slice_at_once() {
    let reversed: Vec<u32> = (0..LEN).rev().collect();
    for search in SEARCHES {
        assert_eq!(after_warm_up(search, || repeat(1, search, &reversed)), [FaultKind::Unsorted]);
    }
}

#[test]
fn a_hot_site_catches_a_rotated_slice_at_once() {
    for turn in [1, 2_047, 2_048, 2_049, 4_095] {
        let mut rotated = sorted();
        rotated.rotate_left(turn);
        assert_eq!(
            after_warm_up(SEARCHES[0], || repeat(1, SEARCHES[0], &rotated)),
            [FaultKind::Unsorted]
        );
    }
}

#[test]
fn the_sweep_finds_a_lasting_fault_anywhere_even_when_slices_alternate() {
    let good = sorted();
    for place in [1, 1_661, 4_094] {
        let mut bad = sorted();
        bad[place] = if place > 9 { 0 } else { 4_000 };
        for search in SEARCHES {
            let alternate = || {
                (0..200_000).for_each(|call| _ = search(if call % 2 == 0 { &good } else { &bad }))
            };
            assert_eq!(after_warm_up(search, alternate), [FaultKind::Unsorted], "{place}");
        }
    }
}

#[test]
fn a_reused_buffer_is_not_trusted() {
    let mut buffer = [1, 2, 3, 4, 5];
    let found = findings(Mode::Cached, || {
        for _ in 0..2 {
            let _ = buffer.checked().binary_search(&1);
            buffer.swap(0, 1);
        }
    });
    assert_eq!(found.len(), 1);
}

#[test]
fn a_hot_sort_samples_and_finds_a_lasting_fault() {
    let clean: Vec<f64> = scrambled(100).into_iter().map(f64::from).collect();
    // Each inlined copy of a call may get a `Location`, and so a site, of its own.
    #[inline(never)]
    fn sort(values: &[f64], tolerance: f64) {
        let compare =
            |a: &f64, b: &f64| if (a - b).abs() < tolerance { Equal } else { a.total_cmp(b) };
        values.to_vec().checked_mut().sort_unstable_by(compare);
    }
    let mut ascending = clean.clone();
    ascending.sort_by(f64::total_cmp);
    let mut hot = 0;
    let found = findings(Mode::Cached, || {
        (0..1_600).for_each(|_| sort(&ascending, 0.5));
        hot = work_of(|| (0..1_000).for_each(|_| sort(&clean, 0.5)));
        (0..400).for_each(|_| sort(&ascending, 1.5));
    });
    assert!((1..2_000).contains(&hot), "{hot}");
    assert_eq!(found[0].kind, FaultKind::Comparator);
}

#[test]
fn full_scans_a_set_of_integers_before_and_after_a_scope_that_skips_them() {
    let set: ordcheck::SortedSet<u32> = sorted().into_iter().collect();
    let look_up = || work_of(|| (0..3).for_each(|key| assert!(set.contains(&key))));
    let (cached, full) = (Settings::new(), Settings::new().mode(Mode::Full));
    let works = cached.scope(|| {
        [look_up(), full.scope(|| look_up() + cached.scope(look_up) + look_up()), look_up()]
    });
    assert_eq!(works, [0, 6 * u64::from(LEN - 1), 0]);
}
