//! The invariants of sets, multisets and heaps, on both sides of the size up to which every pair is tried.

use alloc::format;
use alloc::vec::Vec;
use core::cmp::Ordering::{Equal, Less};

use super::support::*;
use crate::check::Shape::{Heap, Multiset, Set};
use crate::check::{Pairs, Shape, container};

const LARGE: u32 = Pairs::SMALL as u32 + 1;

fn audit(subject: Subject<'_>, shape: Shape) -> Verdict {
    subject.run(|elements| container(elements, shape))
}

/// Multiples of ten, laid out for `shape`. The heap is not sorted.
fn laid_out(shape: Shape, len: u32) -> Vec<u32> {
    let values = (0..len).map(|number| 10 * number);
    match shape {
        Heap => alloc::collections::BinaryHeap::from_iter(values).into_vec(),
        Set | Multiset => values.collect(),
    }
}

#[test]
fn a_sound_container_passes_and_a_large_one_takes_linear_work() {
    for shape in [Set, Multiset, Heap] {
        for len in [0, 1, 2, 7, LARGE] {
            let values = laid_out(shape, len);
            let subject = Subject::new(&values, &natural).eq(&|a, b| a == b);
            assert_eq!(audit(subject, shape), "ok");
            for query in [0, 25, 30, 9_999] {
                let (verdict, work) = subject.query(query).measure(|all| container(all, shape));
                assert_eq!(verdict, "ok");
                assert!(len < LARGE || work <= 15 * len as usize, "{work}");
            }
        }
    }
}

#[test]
fn only_a_set_forbids_ties() {
    let subject = Subject::new(&[10, 11, 12], &by_tens).query(13);
    assert_eq!(audit(subject, Set), "error mutated-key: 10 is stored before 11, but now 10 == 11");
    assert_eq!([Multiset, Heap].map(|shape| audit(subject, shape)), ["ok", "ok"]);
}

#[test]
fn a_misplaced_key_is_named_beside_its_neighbour_or_parent() {
    for (len, place) in [(7, 1), (7, 5), (7, 6), (LARGE, LARGE as usize - 1)] {
        for shape in [Multiset, Heap] {
            let mut values = Vec::from_iter(laid_out(shape, len).iter().map(|value| value + 5));
            let (key, other, stored, symbol) = match shape {
                Heap => (9_999, values[(place - 1) / 2], "above", "<"),
                _ => (0, values[place - 1], "before", ">"),
            };
            values[place] = key;
            assert_eq!(
                audit(Subject::new(&values, &natural), shape),
                format!(
                    "error mutated-key: {other} is stored {stored} {key}, but now {other} {symbol} {key}"
                )
            );
        }
    }
}

#[test]
fn any_pair_of_a_small_container_may_break_a_law() {
    for shape in [Set, Heap] {
        let order = flipped(10, 40);
        assert_proof(&audit(Subject::new(&laid_out(shape, 6), &order), shape), &order);
    }
}

#[test]
fn a_large_container_shows_asymmetric_neighbours_and_ends_that_wrap_around() {
    let values = laid_out(Set, LARGE);
    for order in [&one_sided((310, 300), Less) as Order<'_>, &flipped(0, 640)] {
        assert_proof(&audit(Subject::new(&values, order), Set), order);
    }
}

#[test]
fn a_broken_law_or_trait_is_blamed_before_a_misplaced_key() {
    let mut values = laid_out(Set, LARGE);
    values.swap(40, 41);
    let order = flipped(100, 120);
    assert_proof(&audit(Subject::new(&values, &order), Set), &order);
    let verdict = audit(Subject::new(&values, &natural).eq(&|a, _| a == 100), Set);
    assert!(verdict.starts_with("error inconsistent-traits: `cmp` says 100 < 110"), "{verdict}");
}

#[test]
fn keys_of_a_set_that_now_tie_were_changed_whatever_eq_says() {
    let subject = Subject::new(&[10, 11], &by_tens).eq(&|a, b| a == b);
    assert!(audit(subject, Set).starts_with("error mutated-key"));
    for shape in [Multiset, Heap] {
        assert!(audit(subject, shape).starts_with("warning inconsistent-traits"));
    }
}

#[test]
fn any_pair_of_a_small_container_may_disagree_with_eq() {
    let subject = Subject::new(&[1, 2, 3, 4], &natural).eq(&|a, b| (a, b) == (1, 4));
    assert!(audit(subject, Set).starts_with("error inconsistent-traits: `cmp` says 1 < 4"));
}

#[test]
fn the_borrowed_form_is_checked() {
    let subject = Subject { borrowed: Some(&by_tens), ..Subject::new(&[1, 2], &natural) };
    assert!(audit(subject, Set).ends_with("but borrowed, 1 == 2"));
}

#[test]
fn a_query_may_tie_with_one_key_of_a_set_at_most() {
    let subject = Subject::new(&[1, 3, 9], &within_one);
    assert_proof(&audit(subject.query(2), Set), &within_one);
    assert_eq!([0, 4].map(|query| audit(subject.query(query), Set)), ["ok", "ok"]);
}

#[test]
fn a_query_above_a_parent_must_be_above_its_children() {
    let heap = [90, 40, 80, 10, 20, 60, 70];
    let ties_with =
        |key: u32| move |a: u32, b: u32| if a + b == key + 45 { Equal } else { a.cmp(&b) };
    let orders: [Order<'_>; 5] = [
        &flipped(10, 45),
        &flipped(20, 45),
        &flipped(45, 90),
        &ties_with(20),
        &one_sided((45, 70), Equal),
    ];
    for order in orders {
        assert_proof(&audit(Subject::new(&heap, order).query(45), Heap), order);
    }
    let with_tie = Subject::new(&heap, &by_tens).query(45).eq(&|a, b| a == b);
    assert!(audit(with_tie, Heap).starts_with("warning inconsistent-traits: `cmp` says 40 == 45"));
}

#[test]
fn a_query_below_a_heap_meets_each_element_twice_and_its_parent_once() {
    let subject = Subject::new(&[9, 4, 8], &natural);
    let [alone, asked] =
        [subject, subject.query(1)].map(|it| it.measure(|all| container(all, Heap)).1);
    assert_eq!(asked - alone, 3 * 2 + 2);
}
