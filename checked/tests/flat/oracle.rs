//! Random sequences of operations give std's results, in every mode.

use crate::support::{Tagged, in_every_mode, seeded};
use ordcheck::order::{ByInteger, Natural, Order};
use ordcheck::{Sorted, SortedMap, SortedSet, SortedVec};
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Bound, RangeBounds};

#[derive(Clone, Debug)]
struct Step {
    operation: u8,
    key: Tagged,
    range: (Bound<Tagged>, Bound<Tagged>),
    batch: Vec<Tagged>,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let key = || (0..40_u8, any::<u8>()).prop_map(|(key, tag)| Tagged(key, tag));
    let bound = |key, kind| [Bound::Included(key), Bound::Excluded(key), Bound::Unbounded][kind];
    let range =
        (0..40_u8, 1..20_u8, 0..3_usize, 0..3_usize).prop_map(move |(start, len, low, high)| {
            (bound(Tagged(start, 0), low), bound(Tagged(start + len, 0), high))
        });
    let step = (0..16_u8, key(), range, prop::collection::vec(key(), 0..12))
        .prop_map(|(operation, key, range, batch)| Step { operation, key, range, batch });
    prop::collection::vec(step, 0..30)
}

/// Evaluates one expression on our container and on std's. `Debug` output shows the tags too.
macro_rules! both {
    ($ours:ident, $theirs:ident, |$name:ident| $body:expr) => {{
        let ours = format!("{:?}", {
            let $name = &mut $ours;
            $body
        });
        let theirs = format!("{:?}", {
            let $name = &mut $theirs;
            $body
        });
        assert_eq!(ours, theirs, "{}", stringify!($body));
    }};
}

fn set_agrees<O: Order<Tagged>>(steps: &[Step]) {
    let (mut ours, mut theirs) = (SortedSet::<Tagged, O>::default(), BTreeSet::new());
    for Step { operation, key, range, batch } in steps {
        let batch = || batch.iter().copied();
        match operation {
            0..=2 => both!(ours, theirs, |set| set.insert(*key)),
            3 => both!(ours, theirs, |set| set.replace(*key)),
            4 => both!(ours, theirs, |set| set.remove(key)),
            5 => both!(ours, theirs, |set| set.take(key)),
            6 => both!(ours, theirs, |set| (set.pop_first(), set.pop_last())),
            7 => both!(ours, theirs, |set| set.retain(|item| item.1 % 4 != 0)),
            8 => both!(ours, theirs, |set| set.split_off(key)),
            9 => both!(ours, theirs, |set| *set = batch().collect()),
            10 => {
                // Which of two ties `BTreeSet::append` keeps depends on the version of Rust.
                let mut other: SortedSet<_, O> = batch().collect();
                theirs.extend(other.iter());
                ours.append(&mut other);
                assert!(other.is_empty());
            }
            11 => {
                let wanted = |item: &Tagged| item.1.is_multiple_of(2);
                let expected: Vec<_> =
                    theirs.range(*range).copied().filter(wanted).take(2).collect();
                theirs.retain(|item| !expected.contains(item));
                assert!(ours.extract_if(*range, wanted).take(2).eq(expected));
            }
            12 if key.0 < 8 => both!(ours, theirs, |set| set.clear()),
            _ => both!(ours, theirs, |set| set.extend(batch())),
        }
        both!(ours, theirs, |set| (
            &*set,
            set.len(),
            set.first(),
            set.last(),
            set.get(key),
            set.contains(key)
        ));
        both!(ours, theirs, |set| set.range(*range).rev().collect::<Vec<_>>());
        assert_eq!(ours.rank(key), theirs.range(..key).count());
        assert_eq!(ours.select(key.0.into()), theirs.iter().nth(key.0.into()));
    }
}

fn map_agrees<O: Order<Tagged>>(steps: &[Step]) {
    let (mut ours, mut theirs) = (SortedMap::<Tagged, u32, O>::default(), BTreeMap::new());
    for (Step { operation, key, range, batch }, value) in steps.iter().zip(0_u32..) {
        let batch = || batch.iter().copied().zip(value * 100..);
        match operation {
            0 | 1 => both!(ours, theirs, |map| map.insert(*key, value)),
            2 => both!(ours, theirs, |map| map
                .entry(*key)
                .and_modify(|old| *old += 1)
                .or_insert(value)),
            3 => both!(ours, theirs, |map| map.entry(*key).or_insert_with_key(|key| key.1.into())),
            4 => both!(ours, theirs, |map| (
                map.remove_entry(key),
                map.remove(&Tagged(key.0 + 1, 0))
            )),
            5 => both!(ours, theirs, |map| map.get_mut(key).map(|old| *old += 7)),
            6 => both!(ours, theirs, |map| (map.pop_first(), map.pop_last())),
            7 => both!(ours, theirs, |map| map.retain(|key, old| {
                *old += 1;
                key.1 % 4 != 0
            })),
            8 => both!(ours, theirs, |map| map.split_off(key)),
            9 => both!(ours, theirs, |map| *map = batch().collect()),
            10 => {
                let mut other: SortedMap<_, _, O> = batch().collect();
                theirs.extend(other.iter());
                ours.append(&mut other);
                assert!(other.is_empty());
            }
            11 => {
                let wanted = |key: &Tagged| range.contains(key) && key.1.is_multiple_of(2);
                let keys: Vec<_> = theirs.keys().copied().filter(wanted).take(2).collect();
                let expected = keys.iter().filter_map(|key| theirs.remove_entry(key));
                assert!(
                    ours.extract_if(*range, |key, _| key.1.is_multiple_of(2)).take(2).eq(expected)
                );
            }
            12 => both!(ours, theirs, |map| map.range_mut(*range).for_each(|(_, old)| *old += 3)),
            13 => both!(ours, theirs, |map| (
                map.first_entry().map(|mut entry| entry.insert(value)),
                map.last_entry().map(|entry| entry.remove_entry())
            )),
            _ => both!(ours, theirs, |map| map.extend(batch())),
        }
        both!(ours, theirs, |map| (&*map, map.len(), map.first_key_value(), map.last_key_value()));
        both!(ours, theirs, |map| (map.get(key), map.get_key_value(key), map.contains_key(key)));
        both!(ours, theirs, |map| (
            map.range(*range).last(),
            map.range(*range).nth(1),
            map.iter().nth_back(2)
        ));
        both!(ours, theirs, |map| map.entry(*key));
        assert_eq!(ours.rank(key), theirs.range(..key).count());
    }
    both!(ours, theirs, |map| map.clone().into_iter().rev().collect::<Vec<_>>());
    both!(ours, theirs, |map| map
        .clone()
        .into_keys()
        .zip(map.clone().into_values())
        .collect::<Vec<_>>());
}

/// The oracle is a vector that is sorted stably after each step.
fn vec_agrees<O: Order<Tagged>>(steps: &[Step]) {
    let (mut ours, mut theirs) = (SortedVec::<Tagged, O>::default(), Vec::<Tagged>::new());
    for Step { operation, key, range, batch } in steps {
        match operation {
            0..=3 => {
                assert_eq!(ours.insert(*key), theirs.partition_point(|item| item <= key));
                theirs.push(*key);
            }
            4 | 5 => {
                let first = theirs.iter().position(|item| item == key);
                assert_eq!(
                    ours.take(key).map(|item| item.1),
                    first.map(|place| theirs.remove(place).1)
                );
            }
            6 => both!(ours, theirs, |items| items.dedup()),
            7 => both!(ours, theirs, |items| items.retain(|item| item.1 % 4 != 0)),
            8 => both!(ours, theirs, |items| items.truncate(key.0.into())),
            9 => both!(ours, theirs, |items| items.drain(..items.len() / 3).collect::<Vec<_>>()),
            10 => both!(ours, theirs, |items| items
                .append(&mut FromIterator::from_iter(batch.clone()))),
            _ => both!(ours, theirs, |items| items.extend(batch)),
        }
        theirs.sort();
        both!(ours, theirs, |items| items);
        let ties =
            theirs.partition_point(|item| item < key)..theirs.partition_point(|item| item <= key);
        let found = if ties.is_empty() { Err(ties.start) } else { Ok(ties.start) };
        let view = Sorted::<_, O>::from_sorted(&theirs).unwrap();
        assert_eq!((ours.binary_search(key), ours.equal_range(key)), (found, ties.clone()));
        assert_eq!((view.binary_search(key), view.equal_range(key)), (found, ties));
        assert!(view.range(*range).eq(theirs.iter().filter(|item| range.contains(item))));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_set_agrees_with_btree_set(steps in steps()) {
        in_every_mode(|| set_agrees::<Natural>(&steps));
        in_every_mode(|| set_agrees::<ByInteger>(&steps));
    }

    #[test]
    fn a_map_agrees_with_btree_map(steps in steps()) {
        in_every_mode(|| map_agrees::<Natural>(&steps));
        in_every_mode(|| map_agrees::<ByInteger>(&steps));
    }

    #[test]
    fn a_vec_and_a_view_agree_with_a_stable_sort(steps in steps()) {
        in_every_mode(|| vec_agrees::<Natural>(&steps));
        in_every_mode(|| vec_agrees::<ByInteger>(&steps));
    }

    #[test]
    fn from_sorted_names_the_first_offender(items in prop::collection::vec(0..6_u8, 0..5)) {
        let first = |offends: fn(&u8, &u8) -> bool| (1..items.len()).find(|&i| offends(&items[i - 1], &items[i]));
        let entries = items.iter().map(|&key| (key, ())).collect();
        let index = |error: Option<ordcheck::UnsortedError>| error.map(|error| error.index());
        assert_eq!(index(SortedSet::<u8>::from_sorted(items.clone()).err()), first(u8::ge));
        assert_eq!(index(SortedMap::<u8, ()>::from_sorted(entries).err()), first(u8::ge));
        assert_eq!(index(SortedVec::<u8>::from_sorted(items.clone()).err()), first(u8::gt));
        assert_eq!(index(Sorted::new(&items).err()), first(u8::gt));
    }
}

#[test]
fn a_range_panics_where_std_does() {
    let (ours, theirs) = (SortedSet::from([1, 2, 3]), BTreeSet::from([1, 2, 3]));
    let bounds = [1, 2].map(|key| [Bound::Included(key), Bound::Excluded(key)]).concat();
    for range in bounds.iter().flat_map(|&start| bounds.iter().map(move |&end| (start, end))) {
        let ours = std::panic::catch_unwind(|| ours.range(range).count());
        let theirs = std::panic::catch_unwind(|| theirs.range(range).count());
        assert_eq!(ours.ok(), theirs.ok(), "{range:?}");
    }
}
