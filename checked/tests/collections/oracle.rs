//! Random sequences of operations give std's answers, and no finding, in every mode.

use ordcheck::Settings;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{Ranked, every_mode};

/// An operation's number, a key, and a batch of keys.
type Step = (u8, u8, Vec<u8>);

/// Defines functions that play steps on the collections of `$root` and log every answer.
macro_rules! players {
    ($module:ident, $root:ident) => {
        mod $module {
            use $root::collections::binary_heap::PeekMut;
            use $root::collections::{BTreeMap, BTreeSet, BinaryHeap};

            use super::*;

            pub(super) fn set(steps: &[Step]) -> Vec<String> {
                let mut set = BTreeSet::new();
                let play = |(operation, key, batch): &Step| {
                    let (key, batch) = (Ranked::new(*key, set.len()), Ranked::batch(batch));
                    let mut other: BTreeSet<_> = batch.iter().copied().collect();
                    let answer = match operation % 14 {
                        0 | 1 => show(set.insert(key)),
                        2 => show(set.replace(key)),
                        3 => show((set.contains(&key), set.get(&key))),
                        4 => show(set.remove(&key)),
                        5 => show(set.take(&key)),
                        6 => show((set.pop_first(), set.pop_last(), set.first(), set.last())),
                        7 => show((set.range(key..), set.range(..=key))),
                        8 => show(set.retain(|kept| kept.rank % 5 != key.rank % 5)),
                        9 => show((set.append(&mut other), other)),
                        10 => show(set.split_off(&key)),
                        11 => show(set.extend(&batch)),
                        12 => show([&set | &other, &set & &other, &set ^ &other, &set - &other]),
                        _ => show((
                            set.union(&other).chain(set.intersection(&other)).collect::<Vec<_>>(),
                            Vec::from_iter(set.difference(&other)),
                            Vec::from_iter(set.symmetric_difference(&other)),
                            [
                                other.is_subset(&set),
                                other.is_superset(&set),
                                set.is_disjoint(&other),
                            ],
                            (set.cmp(&other), BTreeSet::from([key, Ranked::new(key.rank, 999)])),
                        )),
                    };
                    format!("{answer} {set:?}")
                };
                steps.iter().map(play).collect()
            }

            pub(super) fn map(steps: &[Step]) -> Vec<String> {
                let mut map = BTreeMap::new();
                let play = |(operation, key, batch): &Step| {
                    let (key, value) = (Ranked::new(*key, map.len()), u32::from(*operation));
                    let batch = Ranked::batch(batch).into_iter().zip(0..);
                    let answer = match operation % 14 {
                        0 | 1 => show(map.insert(key, value)),
                        2 => show(map.entry(key).and_modify(|n| *n += 1).or_insert(value)),
                        3 => show((map.get_key_value(&key), map.get(&key))),
                        4 => show(map.contains_key(&key).then(|| map[&key])),
                        5 => show((map.get_mut(&key).map(|n| *n += 1), map.remove(&key))),
                        6 => show(map.remove_entry(&key)),
                        7 => show((map.pop_first(), map.pop_last(), map.first_key_value())),
                        8 => show((
                            map.first_entry().map(|mut entry| entry.insert(value)),
                            map.last_entry().map(|entry| entry.remove_entry()),
                            map.last_key_value(),
                        )),
                        9 => show((
                            map.range_mut(key..).for_each(|(_, n)| *n += 1),
                            map.range(..key),
                        )),
                        10 => show(map.retain(|_, n| *n % 4 != 0)),
                        11 => show(map.append(&mut batch.collect())),
                        12 => show(map.split_off(&key)),
                        _ => show((map.extend(batch), BTreeMap::from([(key, 1), (key, 2)]))),
                    };
                    format!("{answer} {map:?}")
                };
                steps.iter().map(play).collect()
            }

            /// With `specified_only`, the log leaves out what a shuffle may change.
            pub(super) fn heap(steps: &[Step], specified_only: bool) -> Vec<String> {
                let mut heap = BinaryHeap::new();
                let seen = |item: Ranked| (item.rank, if specified_only { 0 } else { item.tag });
                let all = |items: Vec<Ranked>| {
                    let mut items: Vec<_> = items.into_iter().map(seen).collect();
                    if specified_only {
                        items.sort_unstable();
                    }
                    show(items)
                };
                let play = |(operation, key, batch): &Step| {
                    let (key, batch) = (Ranked::new(*key, heap.len()), Ranked::batch(batch));
                    let shown = heap.peek().map(|top: &Ranked| (top.rank, top.tag));
                    let answer = match operation % 12 {
                        0..=2 => show(heap.push(key)),
                        3 | 4 => {
                            let top = heap.pop();
                            assert_eq!(top.map(|top| (top.rank, top.tag)), shown);
                            show(top.map(seen))
                        }
                        5 => show(heap.peek_mut().map(|mut top| *top = key)),
                        6 => show(heap.peek_mut().map(PeekMut::pop).map(seen)),
                        7 => show(heap.retain(|kept| kept.rank % 5 != key.rank % 5)),
                        8 => show(heap.append(&mut batch.into_iter().collect())),
                        9 => show(heap.extend(batch)),
                        10 => show(Vec::from_iter(
                            heap.clone().into_sorted_vec().into_iter().map(seen),
                        )),
                        _ => all(heap.clone().drain().chain(BinaryHeap::from(batch)).collect()),
                    };
                    format!("{answer} {}", all(heap.iter().copied().collect()))
                };
                steps.iter().map(play).collect()
            }
        }
    };
}

fn show(answer: impl std::fmt::Debug) -> String {
    format!("{answer:?}")
}

players!(on_std, std);
players!(on_ordcheck, ordcheck);

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let batch = prop::collection::vec(0..100u8, 0..30);
    prop::collection::vec((any::<u8>(), 0..100u8, batch), 0..40)
}

fn agrees(settings: Settings, play: impl FnOnce() -> Vec<String>, expected: &[String]) {
    let (answers, findings) = settings.capture(play);
    assert_eq!(answers, expected);
    assert!(findings.is_empty(), "{findings:#?}");
}

proptest! {
    #![proptest_config(Config {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_set_agrees_with_std(steps in steps(), seed: u64) {
        let expected = on_std::set(&steps);
        for settings in every_mode() {
            agrees(settings, || on_ordcheck::set(&steps), &expected);
        }
        agrees(Settings::new().shuffle_seed(seed), || on_ordcheck::set(&steps), &expected);
    }

    #[test]
    fn a_map_agrees_with_std(steps in steps(), seed: u64) {
        let expected = on_std::map(&steps);
        for settings in every_mode() {
            agrees(settings, || on_ordcheck::map(&steps), &expected);
        }
        agrees(Settings::new().shuffle_seed(seed), || on_ordcheck::map(&steps), &expected);
    }

    #[test]
    fn a_heap_agrees_with_std_down_to_its_layout(steps in steps()) {
        let expected = on_std::heap(&steps, false);
        for settings in every_mode() {
            agrees(settings, || on_ordcheck::heap(&steps, false), &expected);
        }
    }

    #[test]
    fn a_shuffled_heap_keeps_all_that_std_specifies(steps in steps(), seed: u64) {
        let expected = on_std::heap(&steps, true);
        for settings in every_mode() {
            agrees(settings.shuffle_seed(seed), || on_ordcheck::heap(&steps, true), &expected);
        }
    }
}
