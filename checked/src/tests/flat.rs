//! The flat containers.

use alloc::vec::Vec;
use core::cell::Cell;

use super::support::*;
use crate::order::{ByInteger, IntegerKey, Reversed};
use crate::{Mode, Sorted, SortedSet, SortedVec};

fn set(len: u32) -> SortedSet<Key> {
    unchecked(|| SortedSet::from_sorted(keys(len)).unwrap())
}

#[test]
fn each_kind_of_call_finds_a_moved_key() {
    let (moved, sound) = (set(5), set(0));
    moved[3].rank.set(45);
    for found in [
        cached(|| moved.contains(&key(7))),
        full(|| moved.first()),
        cached(|| moved.clone().insert(key(7))),
        cached(|| moved.clone().extend([key(7)])),
        cached(|| moved.is_subset(&sound)),
        cached(|| sound.is_subset(&moved)),
        cached(|| SortedVec::from(moved.clone()).dedup()),
    ] {
        assert_eq!(found.kinds(), MUTATED);
    }
}

#[test]
fn audits_count_their_work() {
    let (set, empty, other) = (set(5), set(0), SortedSet::from([key(5)]));
    let alone = counted_work(Mode::Full, || set.first());
    assert_eq!(counted_work(Mode::Cached, || set.contains(&key(7))), alone + 5 * 7);
    assert_eq!(counted_work(Mode::Cached, || set.union(&set)), 2 * alone);
    assert_eq!(counted_work(Mode::Cached, || set.union(&empty)), alone);
    assert!(cached(|| set.union(&other)).work > 2 * alone);
    assert_eq!(quiet(|_| set.contains(&key(7))).work, 0);
    assert_eq!(quiet(|_| set.union(&other)).work, 0);
}

#[test]
fn ties_are_errors_in_a_set_and_warnings_where_they_are_kept() {
    let (set, other) = (set(3), SortedSet::from([twin(10)]));
    assert_eq!(cached(|| set.contains(&twin(10))).kinds(), TRAITS);
    assert_eq!(cached(|| set.rank(&twin(10))).kinds(), "");
    assert_eq!(young(Mode::Cached, Quirk::Partial(0, 10), || set.rank(&key(5))).kinds(), TRAITS);
    assert_eq!(cached(|| SortedSet::from([key(1), twin(1)])).kinds(), TRAITS);
    assert_eq!(cached(|| SortedVec::from([key(1), twin(1)])).kinds(), TRAITS_WARNING);
    assert_eq!(cached(|| set.union(&other)).kinds(), TRAITS);
    assert_eq!(cached(|| set.as_sorted().is_subset(&other.as_sorted())).kinds(), TRAITS_WARNING);
    assert_eq!(young(Mode::Off, Quirk::None, || SortedSet::from([key(1), twin(1)])).kinds(), "");
}

#[test]
fn building_sorts_and_tries_the_laws_as_a_sort_does() {
    let build = || SortedVec::<Key>::from_iter(keys(70).into_iter().rev());
    assert!(build().iter().map(|key| key.alias).eq((0..700).step_by(10)));
    assert_eq!(young(Mode::Cached, Quirk::OneSided(100, 120), build).kinds(), COMPARATOR);
    assert_eq!(young(Mode::Full, Quirk::None, || SortedSet::from([3, 1, 2])).work, 0);
    assert_eq!(young(Mode::Off, Quirk::None, || SortedSet::from(keys(5))).calls, 4 + 4);
}

#[test]
fn a_borrowed_form_is_checked_and_prints_the_keys() {
    let set = SortedSet::from([key(1), Key { alias: 0, ..key(2) }]);
    let found = cached(|| set.contains(&7));
    assert_eq!(found.witness(), "1 < 0, but borrowed, 1 > 0   (elements 0 and 1 of 2)");
}

#[derive(Clone, Copy)]
struct Shifting<'a>(&'a Cell<u32>);

impl IntegerKey for Shifting<'_> {
    type Integer = u32;

    fn integer(self) -> u32 {
        self.0.get()
    }
}

#[test]
fn integers_are_scanned_on_every_call_under_full_and_never_under_cached() {
    let numbers = SortedSet::from([1, 2, 3, 4]);
    let reversed = SortedSet::<_, Reversed>::from_iter([1, 2, 3, 4]);
    let other = SortedSet::from([5]);
    let calls = || {
        (0..2).for_each(|_| _ = (numbers.contains(&1), reversed.contains(&1), numbers.first()));
        numbers.union(&other)
    };
    let [full, cached] = [Mode::Full, Mode::Cached].map(|mode| young(mode, Quirk::None, calls));
    assert_eq!((&*full.kinds(), full.work, cached.work), ("", 5 * 3, 0));

    let cells = [1, 2, 3].map(Cell::new);
    let set = SortedSet::<_, ByInteger>::from_iter(cells.iter().map(Shifting));
    for sound_calls in [0, 1] {
        let found = young(Mode::Full, Quirk::None, || {
            for call in 0..=sound_calls {
                cells[1].set(if call == sound_calls { 3 } else { 2 });
                set.contains(&Shifting(&cells[0]));
            }
        });
        assert_eq!(found.kinds(), MUTATED);
    }
}

/// Inserts between two samples, into a container of five keys.
fn quiet_insert(quirk: Quirk, new: &Key, is_set: bool) -> Outcome {
    let set = set(5);
    quiet(|is_last| {
        QUIRK.set(if is_last { quirk } else { Quirk::None });
        let new = if is_last { new.clone() } else { key(25) };
        match is_set {
            true => _ = set.clone().insert(new),
            false => _ = SortedVec::from(set.clone()).insert(new),
        }
    })
}

#[test]
fn every_insert_is_checked_against_its_neighbours() {
    for is_set in [true, false] {
        for rank in [0, 20, 25, 99] {
            let found = quiet_insert(Quirk::None, &key(rank), is_set);
            assert_eq!((&*found.kinds(), found.work), ("", 0));
        }
        for (neighbour, place) in [(20, 2), (30, 3)] {
            let found = quiet_insert(Quirk::OneSided(25, neighbour), &key(25), is_set);
            assert_eq!((&*found.kinds(), found.places()), (COMPARATOR, [Some(place), None].into()));
        }
    }
    assert_eq!(quiet_insert(Quirk::None, &twin(20), true).places(), [Some(2), None]);
}

#[test]
fn a_sample_sweeps_a_window_and_tries_everything_on_one_pair() {
    let set = set(100);
    let sound = hot(1, |_| set.contains(&key(5)));
    assert_eq!((&*sound.kinds(), sound.work), ("", 4 * 6 + 13));
    let empty = SortedSet::new();
    let two = SortedSet::from(keys(2));
    assert_eq!(hot(20, |_| two.union(&empty)).calls, 20 * (1 + 2 + 5));
    let found = hot(5, |call| {
        set[90].rank.set(if call > 0 { 915 } else { 900 });
        set.contains(&key(5))
    });
    assert_eq!((&*found.kinds(), found.places()), (MUTATED, [Some(90), Some(91)].into()));
}

#[test]
fn samples_find_each_fault_that_a_pair_or_the_query_shows() {
    type Search = fn(&SortedSet<Key>, &Key);
    let set = set(4);
    let sampled = |quirk, query: Key, search: Search| {
        let found = hot(50, |call| {
            QUIRK.set(if call > 0 { quirk } else { Quirk::None });
            search(&set, &if call > 0 { query.clone() } else { key(5) })
        });
        (found.kinds(), found.work)
    };
    let (member, bound): (Search, Search) =
        (|set, query| _ = set.contains(query), |set, query| _ = set.rank(query));
    assert_eq!(sampled(Quirk::OneSided(30, 20), key(5), member).0, COMPARATOR);
    assert_eq!(sampled(Quirk::Partial(0, 10), key(5), member).0, TRAITS);
    assert_eq!(sampled(Quirk::OneSided(5, 20), key(5), bound).0, COMPARATOR);
    assert_eq!(sampled(Quirk::None, twin(10), member).0, TRAITS);
    assert_eq!(sampled(Quirk::None, twin(10), bound), ("".into(), 50 * (4 + 13)));
}

#[test]
fn cached_only_scans_a_very_large_container() {
    let pairs = Vec::from_iter((0..16_385u16).map(|number| [number]));
    assert_eq!(cached(|| Sorted::new(&pairs).is_ok()).work, 16_385 + 13);
}
