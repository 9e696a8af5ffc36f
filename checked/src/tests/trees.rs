//! The drop-in `BTreeSet` and `BTreeMap`.

use alloc::vec::Vec;

use super::support::*;
use crate::Mode;
use crate::collections::{BTreeMap, BTreeSet};
use crate::site::fast_forward;

fn set(len: u32) -> BTreeSet<Key> {
    unchecked(|| BTreeSet::from_iter(keys(len)))
}

fn map(len: u32) -> BTreeMap<Key, ()> {
    unchecked(|| BTreeMap::from_iter(keys(len).into_iter().map(|key| (key, ()))))
}

#[test]
fn each_kind_of_call_finds_a_moved_key() {
    let (moved, sound, map) = (set(5), set(2), map(5));
    moved.iter().nth(3).unwrap().rank.set(45);
    map.keys().nth(3).unwrap().rank.set(45);
    for found in [
        cached(|| moved.contains(&key(7))),
        full(|| moved.first()),
        full(|| moved.range::<Key, _>(..)),
        cached(|| moved.clone().split_off(&key(7))),
        cached(|| moved.is_subset(&sound)),
        cached(|| sound.is_subset(&moved)),
        cached(|| map.get(&key(7))),
    ] {
        assert_eq!((&*found.kinds(), found.places()), (MUTATED, [Some(3), Some(4)].into()));
    }
}

#[test]
fn audits_count_their_work_and_spare_primitives() {
    let (set, other) = (set(5), BTreeSet::from([key(5), key(15), key(45)]));
    let alone = counted_work(Mode::Full, || set.first());
    assert_eq!(counted_work(Mode::Cached, || set.contains(&key(7))), alone + 5 * 7);
    assert_eq!(counted_work(Mode::Cached, || set.union(&set)), alone);
    assert!(cached(|| set.union(&other)).work > alone + 8 * 7);

    let numbers = BTreeSet::from([1, 2, 3]);
    let search = || (numbers.contains(&2), numbers.union(&numbers), BTreeSet::from([2, 1]));
    assert_eq!(young(Mode::Full, Quirk::None, search).work, 0);
}

#[test]
fn a_member_must_agree_with_eq_and_a_bound_only_with_the_laws() {
    let set = set(5);
    assert_eq!(cached(|| set.contains(&twin(20))).kinds(), TRAITS);
    assert_eq!(cached(|| set.range(twin(10)..twin(20))).kinds(), "");
    for quirk in [Quirk::OneSided(40, 5), Quirk::OneSided(40, 25)] {
        assert_eq!(young(Mode::Cached, quirk, || set.range(key(5)..key(25))).kinds(), COMPARATOR);
    }
}

#[test]
fn a_borrowed_form_is_checked_and_prints_the_keys() {
    let set = BTreeSet::from([key(1), Key { alias: 0, ..key(2) }]);
    let found = cached(|| set.contains(&7));
    assert_eq!(found.witness(), "1 < 0, but borrowed, 1 > 0   (elements 0 and 1 of 2)");
}

#[test]
fn a_key_that_can_be_printed_is_not_shown_in_its_borrowed_form() {
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
    struct Row(char, u32);
    impl core::borrow::Borrow<u32> for Row {
        fn borrow(&self) -> &u32 {
            &self.1
        }
    }
    let set = alloc::collections::BTreeSet::from([Row('a', 2), Row('b', 1)]);
    let found = cached(|| {
        crate::collections::checks::tree::lookup::<crate::Shown, _, u32>("get", &set, &1)
    });
    assert!(found.witness().starts_with("Row('a', 2) < Row('b', 1)"));
}

#[test]
fn two_trees_are_checked_against_each_other() {
    let (set, other) = (set(3), BTreeSet::from([twin(10)]));
    let found = cached(|| set.union(&other));
    assert_eq!((&*found.kinds(), found.places()), (TRAITS, [None, None].into()));
    assert!(found.witness().contains("among 4"));
}

#[test]
fn keys_that_std_let_in_unchanged_are_no_moved_keys() {
    let set = BTreeSet::from(alloc::collections::BTreeSet::from([key(1), twin(1)]));
    assert_eq!(full(|| set.first()).kinds(), TRAITS);
}

#[test]
fn building_and_extending_report_a_lost_element_and_keep_the_rest() {
    let tied = || [key(3), key(1), twin(3)];
    let entries = || tied().map(|key| (key, ()));
    let (mut set, mut map) = (BTreeSet::new(), BTreeMap::new());
    for found in [
        cached(|| assert_eq!(BTreeSet::from(tied()).len(), 3)),
        cached(|| assert_eq!(BTreeSet::from_iter(tied()).len(), 3)),
        cached(|| assert_eq!(BTreeMap::from(entries()).len(), 3)),
        cached(|| assert_eq!(BTreeMap::from_iter(entries()).len(), 3)),
        cached(|| set.extend(tied())),
        cached(|| map.extend(entries())),
    ] {
        assert_eq!(found.kinds(), TRAITS);
    }
    assert_eq!((set.len(), map.len()), (2, 2));
    // A report gives places in the sorted input.
    assert_eq!(cached(|| BTreeMap::from(entries())).places(), [Some(1), Some(2)]);
}

#[test]
fn a_hot_site_saves_up_for_each_whole_audit() {
    let samples_until_found = |len, call: fn(&BTreeSet<Key>)| {
        let set = set(len);
        let mut audited = Vec::new();
        hot(150, |number| {
            let before = crate::check_work();
            call(&set);
            fast_forward::past_extra_samples();
            if number > 0 && crate::check_work() - before > u64::from(len) {
                audited.push(number);
            }
        });
        audited[0]
    };
    // An audit of 100 keys is priced at 1,400, and a sample saves 12 for each of 6 levels.
    assert_eq!(samples_until_found(100, |set| _ = set.contains(&key(7))), 20);
    assert_eq!(samples_until_found(100, |set| _ = set.union(set)), 35);
    // One of 16 keys is priced at 1,120, since it tries every pair.
    assert_eq!(samples_until_found(16, |set| _ = set.contains(&key(7))), 25);
}

/// The first sample of `query` in a set and in a map, which is too early for a whole audit.
fn sample(quirk: Quirk, query: &Key) -> [Outcome; 2] {
    let (set, map, sound) = (set(8), map(8), key(35));
    let query = |call| {
        QUIRK.set(if call > 0 { quirk } else { Quirk::None });
        if call > 0 { query } else { &sound }
    };
    [hot(1, |call| set.contains(query(call))), hot(1, |call| map.contains_key(query(call)))]
}

#[test]
fn a_sample_sets_the_query_beside_its_four_neighbours() {
    for found in sample(Quirk::None, &key(35)) {
        assert_eq!((&*found.kinds(), found.work), ("", 15));
    }
    for (a, b) in [(20, 35), (35, 50), (20, 30), (30, 40), (40, 50)] {
        for found in sample(Quirk::OneSided(a, b), &key(35)) {
            assert_eq!(found.kinds(), COMPARATOR, "{a} {b}");
        }
    }
    for identity in [30, 40] {
        for found in sample(Quirk::None, &Key { identity, ..key(35) }) {
            assert_eq!(found.kinds(), TRAITS);
        }
    }
}

#[test]
fn every_call_is_a_sample_for_a_while_but_whole_audits_stay_rare() {
    let set = set(8);
    let found =
        hot(1, |call| (0..if call == 0 { 1 } else { 60 }).for_each(|_| _ = set.contains(&key(35))));
    assert_eq!(found.work, 60 * 15);
}
