//! Targets with many tests.

use super::simulation::Simulated;

#[test]
fn one_site_that_fails_many_tests_is_searched_for_once() {
    let runs = |tests: usize| {
        let target = Simulated::new(|process| {
            (0..tests).for_each(|test| {
                process.test(&test.to_string(), |it| [1, 2].map(|line| it.tie(line))[0])
            });
        });
        let target = target.shuffle();
        assert_eq!(target.found(), ["tie-dependence 1"]);
        target.runs
    };
    assert_eq!(runs(200), runs(1));
}

#[test]
fn a_test_may_fail_unshuffled_and_pass_under_a_seed() {
    let target = Simulated::new(|process| process.test("a", |it| !it.tie(1))).shuffle();
    assert_eq!(target.found(), ["tie-dependence 1"]);
    assert_eq!(target.findings[0].notes, ["it passes (shuffle, seed 1), but fails (unshuffled)"]);
}

#[test]
fn a_flaky_test_hides_no_other_test_s_site_however_late_it_shows() {
    for moment in 0..30 {
        let target = Simulated::new(|process| {
            process.test("a", |it| it.tie(1) != (it.number == moment));
            process.test("b", |it| it.tie(1));
            process.test("c", |it| it.tie(2));
        });
        let mut found = target.shuffle().found();
        found.retain(|found| found != "nondeterministic");
        assert_eq!(found, ["tie-dependence 1", "tie-dependence 2"], "{moment}");
    }
}

#[test]
fn a_test_that_needs_the_others_is_traced_among_them() {
    for fails_alone in [false, true] {
        let target = Simulated::new(|process| {
            process.test("a", |it| {
                let [_, second] = [1, 2].map(|line| it.tie(line));
                if it.only.is_some() { fails_alone } else { second }
            });
        });
        assert_eq!(target.shuffle().found(), ["tie-dependence 2"]);
    }
}

#[test]
fn once_time_is_out_one_finding_stands_for_all_tests() {
    let mut target = Simulated::new(|process| {
        (0..9).for_each(|line| process.test(&line.to_string(), |it| it.tie(line)));
    });
    target.budget = 3;
    let target = target.shuffle();
    assert_eq!((target.findings.len(), target.found()), (1, vec!["undecided".to_owned()]));
}
