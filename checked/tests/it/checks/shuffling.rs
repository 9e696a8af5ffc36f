//! Under a seed, all that std leaves unspecified varies, and nothing else does.

use std::collections::BTreeSet;

use ordcheck::prelude::*;
use ordcheck::{Mode, Settings};

type Rows = [(u8, char); 5];

const ROWS: Rows = [(2, 'a'), (1, 'b'), (2, 'c'), (3, 'd'), (2, 'e')];

fn outcomes<R: Ord>(body: impl Fn() -> R) -> BTreeSet<R> {
    let modes = [Mode::Off, Mode::Cached, Mode::Full].into_iter().cycle();
    (0..200)
        .zip(modes)
        .map(|(seed, mode)| Settings::new().mode(mode).shuffle_seed(seed).scope(&body))
        .collect()
}

fn sorted_unstably() -> Rows {
    let mut rows = ROWS;
    rows.checked_mut().sort_unstable_by_key(|row| row.0);
    rows
}

#[test]
fn an_unstable_sort_gives_every_order_of_its_ties() {
    let all = outcomes(sorted_unstably);
    assert_eq!(all.len(), 6);
    assert!(all.iter().all(|rows| rows.is_sorted_by_key(|row| row.0)));
}

#[test]
fn stable_sorts_and_partition_points_never_vary() {
    let all = outcomes(|| {
        let (mut rows, mut cached) = (ROWS, ROWS);
        rows.checked_mut().sort_by_key(|row| row.0);
        cached.checked_mut().sort_by_cached_key(|row| [row.0]);
        (
            rows,
            cached,
            rows.checked().partition_point(|row| row.0 < 2),
            rows.checked().binary_search(&(2, 'b')),
        )
    });
    assert_eq!(all.len(), 1);
}

#[test]
fn a_search_finds_every_match_and_nothing_else() {
    let table = [0, 1, 1, 1, 1, 1, 1, 1, 2, 2];
    let matches: BTreeSet<_> = (1..8).map(Ok).collect();
    assert_eq!(outcomes(|| table.checked().binary_search(&1)), matches);
    assert_eq!(outcomes(|| table.checked().binary_search_by(|n| n.cmp(&1))), matches);
    assert_eq!(outcomes(|| table.checked().binary_search_by_key(&1, |&n| n)), matches);
    assert_eq!(outcomes(|| table.checked().binary_search(&0)), [Ok(0)].into());
}

#[test]
fn a_selection_gives_every_valid_arrangement() {
    let all = outcomes(|| {
        let mut rows = ROWS;
        let nth = *rows.checked_mut().select_nth_unstable_by_key(2, |row| row.0).1;
        assert!(
            nth == rows[2]
                && nth.0 == 2
                && rows[..2].contains(&(1, 'b'))
                && rows[3..].contains(&(3, 'd'))
        );
        rows
    });
    assert!(all.len() >= 20, "{} of 24", all.len());
}

#[test]
fn an_odd_seed_always_departs_from_std() {
    let usual = Settings::new().scope(sorted_unstably);
    for seed in (1..99).step_by(2) {
        let shuffled = Settings::new().shuffle_seed(seed);
        assert_ne!(shuffled.scope(sorted_unstably), usual);
        assert_ne!(shuffled.scope(|| [1, 1].checked().binary_search(&1)), [1, 1].binary_search(&1));
    }
}

#[test]
fn a_choice_does_not_depend_on_earlier_calls_or_other_sites() {
    for seed in 0..20 {
        let settings = Settings::new().shuffle_seed(seed);
        let later = settings.scope(|| {
            let _ = [1, 1, 1].checked().binary_search(&1);
            [sorted_unstably(), sorted_unstably()]
        });
        assert_eq!(later, [settings.scope(sorted_unstably); 2]);
    }
}

#[test]
fn only_selected_sites_vary_but_all_make_the_same_calls() {
    let run = |sites: &str| {
        Settings::new().shuffle_seed(1).sites(sites).scope(|| {
            let (mut rows, mut calls) = (ROWS, 0);
            rows.checked_mut().sort_unstable_by_key(|row| (row.0, calls += 1));
            (rows, calls, sorted_unstably())
        })
    };
    let this_site = format!("{}:{}", file!(), line!() - 4);
    let [none, all, one] = ["none", "all", &this_site].map(run);
    assert_ne!(none.0, all.0);
    assert_ne!(none.2, all.2);
    assert_eq!(one, (all.0, none.1, none.2));
}
