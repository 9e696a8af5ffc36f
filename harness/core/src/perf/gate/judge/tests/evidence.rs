//! Which runs the judge asks for, and which of them decide.

use super::simulation::*;
use crate::perf::gate::judge::judge;
use crate::perf::gate::{
    Cost, GatedCase, Judgement, Key, Metric, Past, Question, RunKind, Tree, Verdict,
};
use crate::report::Mode;

fn plain(cases: &mut [GatedCase], tree: Tree) -> &mut Cost {
    cases[0].costs.entry((tree, Mode::Plain)).or_default()
}

/// How many measured, counted and timed runs were made.
fn runs(cost: &Cost) -> [u32; 3] {
    let [measured, counted] =
        [cost.cpu_time, cost.instructions].map(|span| span.map_or(0, |it| it.runs));
    [measured, counted, cost.timings.len() as u32]
}

fn speed(found: &Judgement) -> (Metric, Verdict) {
    let comparison = &found.checks[0].comparison;
    (comparison.metric.clone(), comparison.verdict)
}

#[test]
fn unchanged_code_passes_after_one_counted_run_a_side() {
    let mut cases = cases_of("", &[1], Past::Revision, true);
    let found = simulate(&mut cases, |_, _| run(&[("work", 1e8)]));
    assert_eq!(failures(&found), []);
    assert!(cases[0].costs.values().all(|cost| runs(cost) == [1, 1, 0]));
}

#[test]
fn a_baseline_is_timed_through_its_earlier_tree_or_not_at_all() {
    let judged = |lacks_earlier_tree: bool, today: f64| {
        let mut cases = cases_of("modes = []", &[1], Past::Baseline, false);
        let saved = cases[0].costs.entry((Tree::Saved, Mode::Plain)).or_default();
        measure(saved, RunKind::Measurement, 0, &run(&[("work", 1e8)]));
        cases[0].lacks_earlier_tree = lacks_earlier_tree;
        let found = simulate(&mut cases, |key, _| {
            run(&[("work", if key.tree == Tree::Today { today } else { 1e8 })])
        });
        (failures(&found), found.untimed.len())
    };
    let failure = |metric| vec![(Question::Regression, Mode::Plain, metric)];
    assert_eq!(judged(false, 1.15e8), (failure(Metric::CpuTime), 0));
    assert_eq!(judged(true, 1.15e8), (vec![], 1));
    assert_eq!(judged(true, 4e8), (failure(Metric::SavedTime), 0));
}

#[test]
fn every_output_is_verified_before_any_slow_run() {
    let mut cases = cases_of("", &[1, 1], Past::Nothing, true);
    simulate(&mut cases[..1], |_, _| work(1e8));
    cases[0].costs.values_mut().for_each(|cost| cost.instructions = None);
    let wants: Vec<_> = judge(&cases, false).wants.into_iter().collect();
    let measurement = |mode| (RunKind::Measurement, Key::today(1, mode));
    assert_eq!(wants, [Mode::Plain, Mode::Cached].map(measurement));
}

#[test]
fn a_rejected_case_is_neither_run_nor_judged() {
    let mut cases = cases_of("", &[1], Past::Revision, true);
    cases[0].is_rejected = true;
    let found = judge(&cases, true);
    assert!(found.wants.is_empty() && found.checks.is_empty());
}

#[test]
fn a_failure_is_confirmed_on_both_sides() {
    let mut cases = cases_of("modes = []", &[1], Past::Revision, true);
    simulate(&mut cases, |_, _| work(1e8));
    plain(&mut cases, Tree::Today).instructions = None;
    for _ in 0..2 {
        measure(plain(&mut cases, Tree::Today), RunKind::Instructions, 0, &work(2e8));
    }
    let found = simulate(&mut cases, |_, _| work(1e8));
    assert_eq!(speed(&found), (Metric::Instructions, Verdict::Fail));
    assert_eq!(found.checks[0].compared_with, "the revision");
    assert_eq!(runs(plain(&mut cases, Tree::Earlier)), [1, 2, 0]);
}

#[test]
fn saving_repeats_a_count_until_its_range_is_known() {
    let saved = |config: &str, has_valgrind: bool, least: f64, spread: f64| {
        let mut cases =
            cases_of(&format!("modes = []\n{config}"), &[1], Past::Nothing, has_valgrind);
        let mut amounts = [least, least + spread].into_iter().cycle();
        simulate_with(true, &mut cases, |_, _| work(amounts.next().unwrap()));
        runs(plain(&mut cases, Tree::Today))
    };
    assert_eq!(saved("", true, 1e8, 100_000.0), [3, 2, 0]);
    assert_eq!(saved("", true, 1e8, 101_000.0), [3, 6, 0]);
    assert_eq!(saved("", true, 1e5, 5_000.0), [3, 2, 0]);
    assert_eq!(saved("", true, 1e5, 5_001.0), [3, 6, 0]);
    assert_eq!(saved("", false, 1e8, 0.0), [3, 0, 0]);
    assert_eq!(saved("regression = false", true, 1e8, 0.0), [1, 0, 0]);
}

#[test]
fn time_decides_where_a_side_has_no_instructions() {
    for tree in [Tree::Today, Tree::Earlier] {
        let mut cases = cases_of("modes = []", &[1], Past::Revision, true);
        plain(&mut cases, tree).is_uncountable = true;
        let found =
            simulate(&mut cases, |key, _| work(if key.tree == tree { 1.06e8 } else { 1e8 }));
        assert_eq!(speed(&found), (Metric::CpuTime, Verdict::Pass));
        assert!(cases[0].costs.values().all(|cost| runs(cost) == [1, 0, 10]));
    }
    for (kind, metric) in
        [(RunKind::Measurement, Metric::CpuTime), (RunKind::Instructions, Metric::Instructions)]
    {
        let mut cases = cases_of("modes = []", &[1], Past::Baseline, true);
        measure(plain(&mut cases, Tree::Saved), kind, 0, &work(1e8));
        let found =
            simulate(&mut cases, |key, _| work(if key.tree == Tree::Today { 2e8 } else { 1e8 }));
        assert_eq!(speed(&found), (metric, Verdict::Fail));
        assert_eq!(found.checks[0].compared_with, "the baseline");
    }
}

#[test]
fn time_decides_where_instructions_vary_too_much_unless_only_they_count() {
    let judged = |config: &str, lacks_earlier_tree: bool| {
        let mut cases = cases_of(&format!("modes = []\n{config}"), &[1], Past::Baseline, true);
        cases[0].lacks_earlier_tree = lacks_earlier_tree;
        for instructions in [1e8, 1.1e8] {
            measure(plain(&mut cases, Tree::Saved), RunKind::Instructions, 0, &work(instructions));
        }
        let found = simulate(&mut cases, |_, _| work(1.05e8));
        (speed(&found), runs(plain(&mut cases, Tree::Today)))
    };
    let undecided = ((Metric::Instructions, Verdict::Undecided), [1, 6, 0]);
    assert_eq!(judged("", false), ((Metric::CpuTime, Verdict::Pass), [1, 6, 10]));
    assert_eq!(judged("evidence = 'instructions'", false), undecided);
    assert_eq!(judged("", true), undecided);
}

#[test]
fn only_a_failure_has_causes() {
    let found = simulate(&mut cases_of("modes = []", &[1], Past::Revision, true), |key, _| {
        work(if key.tree == Tree::Today { 1.01e8 } else { 1e8 })
    });
    assert!(found.checks.iter().all(|check| check.causes.is_empty()));
}
