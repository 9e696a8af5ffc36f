//! A seed varies what std leaves unspecified, and nothing else.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::cell::Cell;

use super::support::*;
use crate::collections::BinaryHeap;
use crate::prelude::*;
use crate::{Mode, Settings};

/// Keys of these ranks, each with its place as its alias.
fn tagged(ranks: &[u32]) -> Vec<Key> {
    ranks.iter().zip(0..).map(|(&rank, alias)| Key { alias, ..key(rank) }).collect()
}

fn tags<'a>(keys: impl IntoIterator<Item = &'a Key>) -> Vec<u32> {
    keys.into_iter().map(|key| key.alias).collect()
}

fn seeded(seed: u64) -> Settings {
    Settings::new().mode(Mode::Off).shuffle_seed(seed)
}

#[test]
fn a_search_finds_any_of_its_matches() {
    for (before, matches, after) in [(0, 6, 0), (2, 6, 3), (3, 1, 3), (0, 2, 9)] {
        let table = [[0].repeat(before), [1].repeat(matches), [2].repeat(after)].concat();
        let expected = BTreeSet::from_iter((before..before + matches).map(Ok));
        assert_eq!(outcomes(80, || table.checked().binary_search(&1)), expected);
        assert_eq!(outcomes(80, || table.checked().binary_search_by(|n| n.cmp(&1))), expected);
    }
    // Unlike a slice's, this search may stop at a match that has others after it.
    let mut ring = alloc::collections::VecDeque::from([1, 1, 1, 2]);
    ring.push_front(1);
    assert!(outcomes(60, || ring.checked().binary_search(&1)).into_iter().eq((0..4).map(Ok)));
    let unsorted = [1, 0, 1, 1, 1];
    let found = outcomes(20, || unsorted.checked().binary_search(&1));
    assert!(found.iter().all(|found| unsorted[found.unwrap()] == 1));
}

#[test]
fn the_ends_of_a_long_run_are_found_by_galloping() {
    let calls = Cell::new(0);
    let side = |n: &u8| {
        calls.set(calls.get() + 1);
        n.cmp(&1)
    };
    assert!(seeded(1).scope(|| [1; 1_000].checked().binary_search_by(side)).is_ok());
    assert!(calls.get() < 60, "{calls:?}");
}

fn sorted_unstably(ranks: &[u32]) -> Vec<u32> {
    let mut keys = tagged(ranks);
    keys.checked_mut().sort_unstable();
    tags(&keys)
}

#[test]
fn an_unstable_sort_gives_every_order_within_each_run() {
    let orders = outcomes(120, || sorted_unstably(&[0, 1, 1, 1, 2, 3, 3]));
    assert!(orders.iter().all(|tags| (tags[0], tags[4]) == (0, 4) && tags[5].min(tags[6]) == 5));
    assert_eq!(BTreeSet::from_iter(orders.iter().map(|tags| &tags[..4])).len(), 6);
    assert_eq!(BTreeSet::from_iter(orders.iter().map(|tags| &tags[5..])).len(), 2);
}

#[test]
fn an_odd_seed_departs_from_std_and_a_site_that_is_left_out_does_not() {
    let program = || (sorted_unstably(&[1, 1, 1]), [0, 1, 1, 1].checked().binary_search(&1));
    let usual = unchecked(program);
    for seed in (1..30).step_by(2) {
        let (sorted, found) = seeded(seed).scope(program);
        assert!(sorted != usual.0 && found != usual.1);
        assert_eq!(seeded(seed).sites("none").scope(program), usual);
    }
}

/// Laid out as given.
fn heap(ranks: &[u32]) -> BinaryHeap<Key> {
    alloc::collections::BinaryHeap::from(tagged(ranks)).into()
}

#[test]
fn every_change_of_a_heap_chooses_among_the_ties_at_its_top() {
    let changes: [fn(&mut BinaryHeap<Key>); 4] = [
        |heap| heap.push(key(0)),
        |heap| heap.extend([key(0)]),
        |heap| heap.append(&mut BinaryHeap::new()),
        |heap| heap.retain(|_| true),
    ];
    for change in changes {
        let tops = outcomes(12, || {
            let mut heap = heap(&[5, 5, 5, 1, 5, 2, 5]);
            change(&mut heap);
            heap.peek().unwrap().alias
        });
        assert!(tops.into_iter().eq([0, 1, 2, 4, 6]));
    }
}

#[test]
fn a_heap_of_ties_costs_a_bounded_number_of_comparisons() {
    let mut heap = heap(&[5; 200]);
    let found = cached(|| seeded(1).scope(|| heap.push(key(5))));
    assert!((32..48).contains(&found.calls), "{}", found.calls);
}

#[test]
fn a_shuffled_heap_is_still_a_heap_and_takes_each_layout() {
    let layouts = |len| outcomes(60, || BinaryHeap::from_iter(0..len).as_slice().to_vec());
    assert!(layouts(4).into_iter().eq([[3, 1, 2, 0], [3, 2, 0, 1], [3, 2, 1, 0]]));
    let large = layouts(12);
    assert!(large.len() > 8);
    assert!(large.iter().all(|heap| (1..12).all(|child| heap[child] < heap[(child - 1) / 2])));
    for len in 0..24 {
        assert_eq!(seeded(1).scope(|| BinaryHeap::from(keys(len)).len()), len as usize);
    }
    let pushed = outcomes(12, || {
        let mut heap = heap(&[9, 1]);
        heap.push(Key { alias: 2, ..key(2) });
        tags(heap.iter())
    });
    assert_eq!(pushed.len(), 2);
}

#[test]
fn eight_seeds_pop_three_ties_in_every_order() {
    let popped = || {
        let mut heap = BinaryHeap::new();
        tagged(&[9, 5, 5, 1, 5]).into_iter().for_each(|key| heap.push(key));
        Vec::from_iter(core::iter::from_fn(|| heap.pop().map(|key| key.alias)))
    };
    let mut orders = BTreeSet::from_iter([2, 3, 5, 6, 8].map(|seed| seeded(seed).scope(popped)));
    orders.insert(unchecked(popped));
    assert_eq!(orders.len(), 6);
    assert_eq!(seeded(2).sites("none").scope(popped), unchecked(popped));
}

#[test]
fn emptying_a_heap_gives_any_order_and_sorting_it_any_order_of_ties() {
    assert_eq!(outcomes(120, || tags(&heap(&[3, 2, 1]).into_vec())).len(), 6);
    assert_eq!(outcomes(4, || heap(&[]).into_vec().len()).len(), 1);
    assert_eq!(outcomes(40, || tags(&heap(&[3, 2, 2]).into_sorted_vec())).len(), 2);
}
