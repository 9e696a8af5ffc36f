//! The drop-in `BinaryHeap`.

use alloc::vec::Vec;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::support::*;
use crate::collections::BinaryHeap;
use crate::{Mode, Settings};

/// Laid out in descending order.
fn heap(len: u32) -> BinaryHeap<Key> {
    unchecked(|| BinaryHeap::from_iter(keys(len).into_iter().rev()))
}

#[test]
fn each_call_that_relies_on_the_order_finds_a_moved_key() {
    let moved = heap(6);
    moved.as_slice()[5].rank.set(45);
    for found in [
        cached(|| moved.clone().push(key(1))),
        cached(|| moved.clone().pop()),
        full(|| moved.clone().peek_mut().is_some()),
        cached(|| moved.clone().retain(|_| true)),
        cached(|| moved.clone().extend([key(1)])),
        cached(|| BinaryHeap::new().append(&mut moved.clone())),
        cached(|| moved.clone().into_sorted_vec()),
    ] {
        assert_eq!((&*found.kinds(), found.places()), (MUTATED, [Some(2), Some(5)].into()));
    }
}

#[test]
fn audited_calls_give_stds_results() {
    let found = cached(|| {
        let mut heap = BinaryHeap::from([key(3), key(8)]);
        heap.push(key(9));
        heap.extend([key(1), key(2)]);
        heap.append(&mut BinaryHeap::from([key(7)]));
        heap.retain(|key| key.alias != 2);
        assert_eq!(heap.peek_mut().unwrap().alias, 9);
        assert_eq!(heap.pop().unwrap().alias, 9);
        assert!(heap.into_sorted_vec().iter().map(|key| key.alias).eq([1, 3, 7, 8]));
    });
    assert_eq!(found.kinds(), "");
    let heap = heap(6);
    assert_eq!(
        counted_work(Mode::Cached, || heap.clone().pop()),
        counted_work(Mode::Full, || heap.clone().peek_mut().is_some())
    );
    assert_eq!(cached(|| BinaryHeap::from([1, 2, 3]).pop()).work, 0);
}

#[test]
fn a_pushed_element_and_a_sorted_result_are_checked_too() {
    assert_eq!(cached(|| heap(3).push(twin(10))).kinds(), TRAITS_WARNING);
    let sort = || heap(70).into_sorted_vec();
    assert_eq!(young(Mode::Cached, Quirk::OneSided(100, 120), sort).kinds(), COMPARATOR);
}

#[test]
fn the_top_of_a_large_heap_is_compared_with_every_element() {
    let large = heap(70);
    for (rank, parent) in [(660, 1), (650, 1), (0, 34)] {
        let found =
            young(Mode::Full, Quirk::Flipped(rank, 690), || large.clone().peek_mut().is_some());
        assert_eq!(found.kinds(), COMPARATOR);
        assert!(found.places().contains(&Some(parent)));
    }
    // The cycle outranks a warning, and does not hide an earlier error.
    let push = || large.clone().push(twin(10));
    assert_eq!(young(Mode::Cached, Quirk::Flipped(0, 690), push).kinds(), COMPARATOR);
    assert_eq!(cached(push).kinds(), TRAITS_WARNING);
    large.as_slice()[69].rank.set(999);
    let one_sided = young(Mode::Cached, Quirk::OneSided(680, 690), || large.clone().pop());
    assert_eq!(one_sided.places().len(), 2);
    assert!(one_sided.work < 30, "{}", one_sided.work);
}

/// Pops at a quiet site, from a heap of `len` that `damage` has been given.
fn quiet_pop(len: u32, damage: impl Fn(&[Key])) -> Outcome {
    let sound = heap(len);
    quiet(|is_damaged| {
        let mut heap = sound.clone();
        if is_damaged {
            damage(heap.as_slice());
        }
        assert!(heap.pop().is_some() && heap.len() == sound.len() - 1);
    })
}

#[test]
fn every_pop_is_compared_with_the_new_top() {
    assert_eq!(quiet_pop(6, |_| {}).kinds(), "");
    let found = quiet_pop(6, |keys| keys[0].rank.set(35));
    assert_eq!(found.kinds(), MUTATED);
    assert!(found.witness().contains("among 6"));
    assert_eq!(quiet_pop(6, |_| QUIRK.set(Quirk::Partial(40, 50))).kinds(), TRAITS);
    assert_eq!(quiet_pop(6, |_| QUIRK.set(Quirk::OneSided(50, 40))).kinds(), COMPARATOR);
    assert_eq!(quiet_pop(6, |_| QUIRK.set(Quirk::Flipped(40, 50))).kinds(), MUTATED);
}

#[test]
fn a_pop_from_a_large_heap_is_compared_with_the_tops_children_too() {
    // The pop leaves the second rank on top, with the fourth and the third below it.
    for (len, expected) in [(65, ""), (66, COMPARATOR)] {
        let top = 10 * (len - 1);
        assert_eq!(quiet_pop(len, |_| {}).kinds(), "");
        for child in [top - 30, top - 20] {
            let found = quiet_pop(len, |_| QUIRK.set(Quirk::Flipped(child, top)));
            // The three suspects are tried before the whole heap is.
            assert_eq!((&*found.kinds(), found.work < 64), (expected, true));
        }
    }
}

#[test]
fn a_sample_that_cannot_pay_for_an_audit_still_checks_its_pop() {
    let found = hot(1, |call| {
        let mut heap = heap(6);
        heap.as_slice()[0].rank.set(if call > 0 { 35 } else { 50 });
        heap.pop()
    });
    assert_eq!(found.kinds(), MUTATED);
}

#[test]
fn a_report_that_panics_leaves_the_pushed_element_in_the_heap() {
    let mut moved = heap(3);
    moved.as_slice()[2].rank.set(99);
    let push = AssertUnwindSafe(|| Settings::new().scope(|| moved.push(key(5))));
    assert!(catch_unwind(push).is_err());
    assert!(Vec::from(moved).iter().any(|key| key.alias == 5));
}
