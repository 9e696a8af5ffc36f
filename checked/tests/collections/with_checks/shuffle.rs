//! A seed varies all that a heap leaves unspecified.

use std::collections::BTreeSet;

use ordcheck::Settings;
use ordcheck::collections::BinaryHeap;

use crate::support::Ranked;

fn outcomes<T: Ord>(program: impl Fn() -> T) -> BTreeSet<T> {
    let under = |seed| Settings::new().shuffle_seed(seed).scope(&program);
    (0..100u64).map(under).collect()
}

/// Built by std, so that only the call under test can shuffle.
fn unshuffled(ranks: &[u8]) -> BinaryHeap<Ranked> {
    std::collections::BinaryHeap::from(Ranked::batch(ranks)).into()
}

fn tags(items: impl IntoIterator<Item = Ranked>) -> Vec<usize> {
    items.into_iter().map(|item| item.tag).collect()
}

fn pushed_and_popped(ranks: &[u8]) -> Vec<usize> {
    let mut heap = BinaryHeap::new();
    Ranked::batch(ranks).into_iter().for_each(|item| heap.push(item));
    tags(std::iter::from_fn(|| heap.pop()))
}

#[test]
fn three_ties_pop_in_every_order() {
    let orders = outcomes(|| pushed_and_popped(&[5, 9, 5, 1, 5]));
    assert_eq!(orders.len(), 6, "{orders:?}");
    assert!(orders.iter().all(|tags| tags[0] == 1 && tags[4] == 3));
}

#[test]
fn every_change_chooses_the_next_top() {
    type Change = fn(&mut BinaryHeap<Ranked>);
    let changes: [Change; 7] = [
        |heap| heap.push(Ranked::new(1, 9)),
        |heap| heap.extend([Ranked::new(1, 9)]),
        |heap| heap.append(&mut unshuffled(&[1])),
        |heap| heap.retain(|item| item.rank > 1),
        |heap| assert!(heap.pop().is_some()),
        |heap| *heap = heap.as_slice().to_vec().into(),
        |heap| *heap = heap.iter().copied().collect(),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let tops = outcomes(|| {
            let mut heap = unshuffled(&[5, 5, 5, 1]);
            change(&mut heap);
            heap.peek().unwrap().tag
        });
        assert!(tops.len() > 1 && !tops.contains(&3), "change {number}: {tops:?}");
    }
}

#[test]
fn iteration_varies_without_any_tie() {
    let orders = outcomes(|| BinaryHeap::from([1, 2, 3, 4]).as_slice().to_vec());
    assert_eq!(orders, [[4, 2, 3, 1], [4, 3, 1, 2], [4, 3, 2, 1]].map(Vec::from).into());
    let pushed = outcomes(|| {
        let mut heap = BinaryHeap::new();
        (1..=3).for_each(|n| heap.push(n));
        format!("{heap:?}")
    });
    assert_eq!(pushed.len(), 2);
}

#[test]
fn emptying_a_heap_gives_every_order() {
    let heap = || unshuffled(&[1, 2, 3]);
    assert_eq!(outcomes(|| tags(heap())).len(), 6);
    assert_eq!(outcomes(|| tags(heap().drain())).len(), 6);
    assert_eq!(outcomes(|| tags(heap().into_vec())).len(), 6);
    assert_eq!(outcomes(|| tags(Vec::from(heap()))).len(), 6);
}

#[test]
fn a_sorted_vec_varies_only_in_its_ties() {
    let orders = outcomes(|| tags(unshuffled(&[5, 9, 5, 1]).into_sorted_vec()));
    assert_eq!(orders, [[3, 0, 2, 1], [3, 2, 0, 1]].map(Vec::from).into());
}

#[test]
fn a_seed_repeats_and_an_excluded_site_keeps_the_order_of_std() {
    let ranks: Vec<u8> = (0..60).map(|n| n % 4).collect();
    let under = |settings: Settings| settings.scope(|| pushed_and_popped(&ranks));
    let seeded = || Settings::new().shuffle_seed(7);
    assert_eq!(under(seeded()), under(seeded()));
    assert_ne!(under(seeded()), under(Settings::new()));
    assert_eq!(under(seeded().sites("none")), under(Settings::new()));
}

#[test]
fn eight_seeds_try_every_order_of_three_ties_that_waited_below_the_top() {
    for ranks in [&[9, 5, 5, 1, 5][..], &[9, 5, 5, 5], &[1, 8, 5, 3, 5, 9, 5, 7]] {
        let under = |seed| Settings::new().shuffle_seed(seed).scope(|| pushed_and_popped(ranks));
        let orders: BTreeSet<_> = (1..=8).map(Some).chain([None]).map(under).collect();
        assert_eq!(orders.len(), 6, "{ranks:?}");
    }
}
