//! Searches of slices.

use alloc::vec::Vec;
use core::cmp::Ordering::{self, Equal, Greater, Less};

use super::support::*;
use crate::Mode;
use crate::prelude::*;

/// A sample of 1,000 elements covers 80, and the next starts 78 further on.
const SWEEP: usize = 13;

fn numbers() -> Vec<u32> {
    (0..1_000).collect()
}

#[test]
fn a_young_site_scans_primitives_once_and_tries_the_laws_of_other_keys() {
    let (numbers, keys) = (numbers(), keys(20));
    assert_eq!(cached(|| numbers.checked().binary_search(&7)).work, 999);
    assert_eq!(cached(|| numbers.checked().binary_search_by_key(&7, |&n| n)).work, 999);
    assert_eq!(cached(|| numbers.checked().partition_point(|&n| n < 7)).work, 1_000);
    assert!(counted_work(Mode::Cached, || keys.checked().binary_search(&key(35))) > 20 * 7);
    assert_eq!(cached(|| keys.checked().binary_search(&twin(30))).kinds(), TRAITS_WARNING);
    for quirk in [Quirk::OneSided(35, 190), Quirk::OneSided(190, 35)] {
        let found = young(Mode::Cached, quirk, || keys.checked().binary_search(&key(35)));
        assert_eq!((&*found.kinds(), found.places()), (COMPARATOR, [Some(19), None].into()));
    }
}

#[test]
fn a_sample_covers_eight_elements_for_each_step_of_the_search() {
    let numbers = numbers();
    assert_eq!(hot(1, |_| numbers.checked().binary_search_by_key(&7, |&n| n)).work, 79);
    assert_eq!(hot(1, |_| numbers.checked().binary_search(&7)).work, 4 * 80 - 1);
    for (wanted, beside) in [(0, 2), (500, 4), (1_000, 2)] {
        assert_eq!(
            hot(1, |_| numbers.checked().partition_point(|&n| n < wanted)).work,
            80 + beside
        );
    }
}

#[test]
fn one_sweep_finds_a_swap_anywhere() {
    let good = numbers();
    for place in [1, 78, 79, 700, 997] {
        let mut bad = good.clone();
        bad.swap(place, place + 1);
        let table = |call| if call == 0 { &good } else { &bad };
        for found in [
            hot(SWEEP, |call| table(call).checked().binary_search(&0)),
            hot(SWEEP, |call| table(call).checked().binary_search_by_key(&0, |&n| n)),
        ] {
            assert_eq!(found.kinds(), UNSORTED);
            assert_eq!(found.places(), [Some(place), Some(place + 1)]);
        }
    }
}

#[test]
fn one_sample_in_eight_tries_the_laws_beside_the_result() {
    let keys = keys(12);
    let search = |quirk| {
        hot(80, |call| {
            QUIRK.set(if call > 0 { quirk } else { Quirk::None });
            keys.checked().binary_search(&key(55))
        })
    };
    // The scan takes 11 comparisons, and the laws of four elements and the query 48.
    let laws_tried = (search(Quirk::None).work - 80 * 11) / 48;
    assert!((1..30).contains(&laws_tried), "{laws_tried}");
    assert_eq!(search(Quirk::OneSided(55, 40)).places(), [Some(4), None]);
    assert_eq!(search(Quirk::Partial(60, 70)).places(), [Some(6), Some(7)]);
    assert_eq!(search(Quirk::OneSided(55, 80)).kinds(), "");
}

/// Makes `samples` at a hot site, whose closure gives `side` for the last and is sound until then.
fn last_sample(samples: usize, side: impl Fn(u32) -> Ordering) -> Outcome {
    let numbers = numbers();
    hot(samples, |call| {
        numbers.checked().binary_search_by(|&n| if call == samples { side(n) } else { n.cmp(&400) })
    })
}

#[test]
fn a_window_must_lie_on_its_side_of_the_result() {
    let with_block = |block: core::ops::Range<u32>, answer, rest: fn(u32) -> Ordering| {
        move |n| if block.contains(&n) { answer } else { rest(n) }
    };
    let (absent, present): (fn(_) -> _, fn(_) -> _) =
        (|n: u32| n.cmp(&400).then(Less), |n: u32| n.cmp(&400));
    for (rest, before, after) in
        [(absent, Equal, Equal), (absent, Greater, Less), (present, Greater, Less)]
    {
        assert_eq!(last_sample(1, with_block(0..100, before, rest)).kinds(), UNSORTED);
        assert_eq!(last_sample(9, with_block(600..800, after, rest)).kinds(), UNSORTED);
    }
    let all_match = last_sample(2, |_| Equal);
    assert_eq!((&*all_match.kinds(), all_match.work), ("", 84 + 83));
}

#[test]
fn a_step_back_is_found_within_a_window_and_beside_the_result() {
    assert_eq!(last_sample(1, |n| if n == 40 { Equal } else { n.cmp(&400) }).kinds(), UNSORTED);
    let found = last_sample(1, |n| if n == 499 { Equal } else { n.cmp(&501) });
    assert_eq!(found.places(), [Some(499), Some(500)]);
}

#[test]
fn a_failed_glance_audits_everything_under_the_calls_own_name() {
    let good = numbers();
    let bad = Vec::from_iter((0..1_000).rev());
    let table = |is_bad| if is_bad { &bad } else { &good };
    let found = [
        quiet(|is_bad| table(is_bad).checked().binary_search(&7)),
        quiet(|is_bad| table(is_bad).checked().binary_search_by_key(&7, |&n| n)),
        quiet(|is_bad| table(is_bad).checked().binary_search_by(|n| n.cmp(&7))),
        quiet(|is_bad| table(is_bad).checked().partition_point(|&n| n < 7)),
    ];
    assert_eq!(
        found.map(|found| found.findings[0].operation),
        ["binary_search", "binary_search_by_key", "binary_search_by", "partition_point"]
    );
}

#[test]
#[cfg(bisects_like_std)]
fn a_search_has_stds_own_probes_and_result_even_out_of_order() {
    let mut rng = crate::rng::Rng::new(5);
    // The last is long enough to be prefetched.
    for len in (0..40).chain([1_000, 1 << 17]) {
        let numbers: Vec<u64> = (0..len).map(|_| rng.next() % 8).collect();
        for wanted in 0..9 {
            let (mut ours, mut stds) = (Vec::new(), Vec::new());
            let side = |probes: &mut Vec<*const u64>, number: &u64| {
                probes.push(number);
                number.cmp(&wanted)
            };
            let found = crate::bisect::search_by(&numbers, |at| side(&mut ours, at));
            assert_eq!((found, ours), (numbers.binary_search_by(|at| side(&mut stds, at)), stds));
        }
    }
}
