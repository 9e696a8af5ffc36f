//! Sorts and selections.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::support::*;
use crate::prelude::*;
use crate::slice::{self, Arrangement, ByComparator};
use crate::{Mode, site};

#[test]
fn a_young_site_tries_every_pair_of_a_few_and_seven_comparisons_each_of_many() {
    let work = |len, mode| counted_work(mode, || keys(len).checked_mut().sort_by(Key::cmp));
    assert_eq!(work(10, Mode::Cached), 9 + 90);
    assert_eq!(work(70, Mode::Cached), 69 + 2 * (69 + 68 + 67));
    assert_eq!(work(70, Mode::Full), 69 + 70 * 69);
    let scattered = || Vec::from_iter((0..40).map(|place| key(place * 17 % 40)));
    let select = || _ = scattered().checked_mut().select_nth_unstable_by(3, Key::cmp);
    assert!(counted_work(Mode::Cached, select) > 40 * 39);
}

#[test]
fn traits_are_asked_of_every_pair_of_a_few_and_of_neighbours_among_many() {
    let work = |len| counted_work(Mode::Cached, || keys(len).checked_mut().sort());
    assert_eq!(work(10), 9 + 90 + 5 * 45);
    assert_eq!(work(70), 69 + 2 * (69 + 68 + 67) + 5 * 69);
    for (len, quirk) in [(10, Quirk::Partial(10, 80)), (70, Quirk::Partial(300, 310))] {
        assert_eq!(young(Mode::Cached, quirk, || keys(len).checked_mut().sort()).kinds(), TRAITS);
    }
    let select = || _ = [key(1), key(0), twin(1)].checked_mut().select_nth_unstable(0);
    assert_eq!(cached(select).kinds(), TRAITS_WARNING);
}

#[test]
fn primitive_keys_need_only_their_neighbours_and_primitives_nothing() {
    let numbers = || Vec::from_iter(0..10);
    assert_eq!(cached(|| numbers().checked_mut().sort()).work, 0);
    assert_eq!(cached(|| numbers().checked_mut().sort_by_key(|&n| n)).work, 3 * 9);
    let select = || _ = numbers().checked_mut().select_nth_unstable_by_key(5, |&n| n);
    assert_eq!(cached(select).work, 3 * 9);
    let by_comparator = || _ = numbers().checked_mut().select_nth_unstable_by(5, u8::cmp);
    assert_eq!(cached(by_comparator).work, 9 + 90);
}

#[test]
fn a_report_gives_the_elements_with_their_keys_or_else_their_type() {
    let calls = Cell::new(0);
    let restless = |_: &char| calls.replace(calls.get() + 1);
    let found = cached(|| ['a', 'b'].checked_mut().sort_by_key(restless));
    assert!(found.witness().starts_with("'a' (key ") || found.witness().starts_with("'b' (key "));
    let found = young(Mode::Cached, Quirk::OneSided(0, 10), || keys(3).checked_mut().sort());
    assert!(found.witness().ends_with(" of 3, of type `ordcheck::tests::support::Key`)"));
}

/// Audits `numbers`, which ascend, and returns those that were compared.
/// The last two are in the wrong order if `is_faulty`.
fn audited(numbers: &[usize], arrangement: Arrangement, is_faulty: bool) -> Vec<usize> {
    #[track_caller]
    fn visit(len: usize) -> site::Visit {
        site::bulk_pace(len);
        site::bulk_visit("sort", len)
    }
    let mut seen = alloc::vec![false; numbers.len()];
    let last = numbers.len() - 1;
    let compare = |&a: &usize, &b: &usize| {
        (seen[a], seen[b]) = (true, true);
        if is_faulty && (a, b) == (last, last - 1) { b.cmp(&a) } else { a.cmp(&b) }
    };
    slice::audit(
        &visit(numbers.len()),
        numbers,
        &mut ByComparator(compare),
        &|_| None,
        arrangement,
    );
    numbers.iter().copied().filter(|&number| seen[number]).collect()
}

#[test]
fn only_a_selection_under_cached_is_thinned_out() {
    let numbers = Vec::from_iter(0..4_100);
    let count = |mode, arrangement| {
        let mut count = 0;
        young(mode, Quirk::None, || count = audited(&numbers, arrangement, true).len());
        count
    };
    assert_eq!(count(Mode::Cached, Arrangement::Unknown), 4_096);
    assert_eq!(count(Mode::Full, Arrangement::Unknown), 4_100);
    assert_eq!(count(Mode::Cached, Arrangement::Sorted), 4_100);
}

#[test]
fn samples_are_windows_that_sweep_and_now_and_then_a_spread() {
    for (len, arrangement, width) in
        [(2_600, Arrangement::Sorted, 20), (100, Arrangement::Unknown, 16)]
    {
        let numbers = Vec::from_iter(0..len);
        let mut parts = Vec::new();
        hot(48, |call| {
            parts.push(audited(&numbers[..if call == 0 { 2 } else { len }], arrangement, false))
        });
        let (windows, spreads): (Vec<_>, Vec<_>) =
            parts[1..].iter().partition(|part| part[1] == part[0] + 1);
        assert!(parts[1..].iter().all(|part| part.len() == width));
        assert!((2..24).contains(&spreads.len()), "{}", spreads.len());
        assert_eq!([windows[0][0], windows[1][0]], [0, width - 2]);
        assert!(
            spreads.iter().all(|part| part.windows(2).all(|pair| pair[1] - pair[0] == len / width))
        );
        assert!(spreads.iter().any(|part| part[0] != spreads[0][0]));
    }
}

#[test]
fn a_sample_of_a_selection_is_a_quarter_of_that_of_a_sort() {
    let numbers = Vec::from_iter(0..512 * 17);
    let mut width = 0;
    hot(1, |call| {
        width = audited(
            &numbers[..if call == 0 { 2 } else { numbers.len() }],
            Arrangement::Unknown,
            false,
        )
        .len()
    });
    assert_eq!(width, 17);
}

#[test]
fn a_sample_names_places_in_the_whole() {
    let found = hot(40, |call| {
        QUIRK.set(if call > 0 { Quirk::OneSided(310, 300) } else { Quirk::None });
        keys(40).checked_mut().sort_by(Key::cmp);
    });
    assert_eq!(found.places(), [Some(30), Some(31)]);
    assert!(found.witness().contains(" of 40,"));
}

/// Sorts with a comparator that first panics as std's sorts do.
fn after_stds_panic(len: u32, quirk: Quirk) -> Outcome {
    young(Mode::Cached, quirk, || {
        let mut has_panicked = false;
        let compare = |a: &Key, b: &Key| match core::mem::replace(&mut has_panicked, true) {
            true => a.cmp(b),
            false => resume_unwind(Box::new("does not correctly implement a total order")),
        };
        catch_unwind(AssertUnwindSafe(|| keys(len).checked_mut().sort_by(compare))).unwrap_err()
    })
}

#[test]
fn stds_panic_is_explained_by_near_pairs_then_by_far_ones_and_is_never_lost() {
    let near = after_stds_panic(300, Quirk::OneSided(700, 600));
    assert_eq!(near.places(), [Some(60), Some(70)]);
    assert!(near.work < 2 * 64 * 64, "{}", near.work);
    assert_eq!(after_stds_panic(66, Quirk::OneSided(650, 0)).places(), [Some(0), Some(65)]);
    assert!(after_stds_panic(3, Quirk::None).witness().contains("did not recur"));
}
