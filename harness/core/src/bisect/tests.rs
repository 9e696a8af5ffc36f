//! The search against simulated targets: nothing is spawned.

use std::time::{Duration, Instant};

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Conclusion, Search, bisect, sites_variable};

fn search(count: usize, mut fails: impl FnMut(&[usize]) -> bool) -> Search<usize> {
    let sites: Vec<usize> = (0..count).collect();
    let mut patience = 0..1000;
    let target = |selected: &[usize]| {
        patience.next().expect("the search never ends");
        Ok(fails(selected))
    };
    bisect(&sites, &[], None, target).unwrap()
}

/// A target that fails when every site of some group is shuffled.
fn any_of<'a>(groups: &'a [&[usize]]) -> impl Fn(&[usize]) -> bool + 'a {
    |selected| {
        groups.iter().any(|group| group.iter().all(|site| selected.binary_search(site).is_ok()))
    }
}

#[test]
fn one_site_among_a_thousand_takes_at_most_fifteen_runs() {
    for guilty in (0..1000).step_by(9) {
        let found = search(1000, any_of(&[&[guilty]]));
        assert_eq!((found.culprits, found.conclusion), (vec![vec![guilty]], Conclusion::Complete));
        assert!(found.runs <= 15, "{} runs for site {guilty}", found.runs);
    }
}

#[test]
fn two_sites_among_a_thousand_take_at_most_thirty_runs_apart_or_together() {
    for (a, b) in [(0, 1), (0, 999), (998, 999), (499, 500), (137, 862)] {
        let apart = search(1000, any_of(&[&[a], &[b]]));
        assert_eq!(apart.culprits, [[a], [b]]);
        let together = search(1000, any_of(&[&[a, b]]));
        assert_eq!(together.culprits, [[a, b]]);
        assert!(apart.runs <= 30 && together.runs <= 30, "{} and {}", apart.runs, together.runs);
    }
}

#[test]
fn independent_and_joint_sites_are_found_in_one_search() {
    let found = search(200, any_of(&[&[7], &[20, 90, 150], &[30, 31], &[199]]));
    assert_eq!(found.culprits, [vec![7], vec![30, 31], vec![20, 90, 150], vec![199]]);
}

#[test]
fn a_target_that_passes_blames_nothing() {
    assert_eq!(
        search(50, |_| false),
        Search { culprits: vec![], conclusion: Conclusion::Complete, runs: 1 }
    );
    assert_eq!(search(0, |_| true).runs, 0);
}

#[test]
fn a_target_that_fails_whatever_is_selected_is_flaky() {
    let found = search(50, |_| true);
    assert_eq!((found.culprits.len(), found.conclusion), (0, Conclusion::Flaky));
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky() {
    let mut runs = 0;
    let found = search(1, |_| {
        runs += 1;
        runs == 1
    });
    assert_eq!((found.culprits.len(), found.conclusion), (0, Conclusion::Flaky));
}

#[test]
fn a_likely_site_is_confirmed_without_a_search_and_a_wrong_guess_is_not_blamed() {
    let sites: Vec<usize> = (0..1000).collect();
    let found = bisect(&sites, &[3, 600], None, |selected| Ok(selected.contains(&600))).unwrap();
    assert_eq!((found.culprits, found.runs), (vec![vec![600]], 5));
}

#[test]
fn a_passed_deadline_names_the_suspects_and_blames_none() {
    let past = Instant::now() - Duration::from_millis(1);
    let found = bisect(&[4, 5], &[], Some(past), |_| Ok(true)).unwrap();
    assert_eq!(
        found,
        Search { culprits: vec![], conclusion: Conclusion::OutOfTime(vec![4, 5]), runs: 0 }
    );
}

#[test]
fn a_site_that_a_later_choice_made_needless_is_left_out() {
    // Sites 0 and 2 fail together. Site 1 undoes that, unless site 3 is shuffled too.
    let found = search(4, |sites| matches!(sites, [0, 2] | [0, 2, 3] | [0, 1, 2, 3]));
    assert_eq!(found.culprits, [[0, 2]]);
}

#[test]
fn an_error_of_the_target_ends_the_search() {
    let error = bisect(&[1, 2], &[], None, |_| anyhow::bail!("no space left")).unwrap_err();
    assert_eq!(error.to_string(), "no space left");
}

#[test]
fn sites_go_in_a_file_if_they_are_many_or_hold_a_comma() {
    let folder = tempfile::tempdir().unwrap();
    let value =
        |terms: &[&str]| sites_variable(terms, folder.path()).unwrap().into_string().unwrap();
    assert_eq!([value(&[]), value(&["all", "-a.rs"])], ["none", "all,-a.rs"]);
    for terms in [&["all", "-a,b.rs"][..], &["0123456789abcdef"; 2000]] {
        let file = std::fs::read_to_string(value(terms).strip_prefix('@').unwrap()).unwrap();
        assert_eq!(file, terms.join("\n"));
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// The target is any function at all of five sites, so sites may also undo each other.
    #[test]
    fn no_innocent_site_is_ever_blamed(guilty in btree_set(0..100usize, 5), table in vec(any::<bool>(), 32)) {
        let fails = |selected: &[usize]| {
            let row = guilty.iter().fold(0, |row, site| 2 * row + usize::from(selected.contains(site)));
            row > 0 && table[row]
        };
        let found = search(100, fails);
        prop_assert_eq!(found.conclusion, Conclusion::Complete);
        prop_assert_eq!(found.culprits.is_empty(), !table[31]);
        for group in &found.culprits {
            prop_assert!(fails(group));
            for site in group {
                prop_assert!(guilty.contains(site));
                let without: Vec<_> = group.iter().copied().filter(|other| other != site).collect();
                prop_assert!(!fails(&without));
            }
        }
    }
}
