//! Today's tree against an earlier one.

use super::simulation::*;
use crate::perf::gate::judge::judge;
use crate::perf::gate::{Judgement, Metric, Past, Question, Tree};
use crate::report::Mode;

fn changed(config: &str, before: impl Fn() -> Run, after: impl Fn() -> Run) -> Judgement {
    let mut cases = cases_of(&format!("modes = []\n{config}"), &[1], Past::Revision, true);
    simulate(&mut cases, |key, _| if key.tree == Tree::Today { after() } else { before() })
}

fn failed(found: &Judgement) -> Vec<Metric> {
    failures(found).into_iter().map(|(_, _, metric)| metric).collect()
}

#[test]
fn a_regression_blames_the_line_that_grew_and_not_the_largest() {
    let found = simulate(&mut cases_of("modes = []", &[1], Past::Revision, true), |key, _| {
        run(&[("large", 1e8), ("small", if key.tree == Tree::Today { 4e6 } else { 1e6 })])
    });
    assert_eq!(failures(&found), [(Question::Regression, Mode::Plain, Metric::Instructions)]);
    assert_eq!(first_cause(&found), "small");
}

#[test]
fn an_edited_line_is_held_against_its_old_cost() {
    let found = simulate(&mut cases_of("modes = []", &[1], Past::Revision, true), |key, _| {
        run(&match key.tree {
            Tree::Today => [("a.rs: sum += mix(seed, x);", 1e8), ("a.rs: t.iter().any(key)", 9e6)],
            _ => [("a.rs: sum += mix(s, x);", 1e8), ("a.rs: t.contains(key)", 1e6)],
        })
    });
    let causes = found.checks.iter().flat_map(|check| &check.causes);
    let causes: Vec<_> = causes.map(|cause| (cause.name.as_str(), cause.before)).collect();
    assert_eq!(causes, [("a.rs: t.iter().any(key)", Some(1_000_000))]);
}

#[test]
fn a_statistic_that_no_run_reports_is_named() {
    for key in ["statistics = ['a.Typo']", "size.statistic = 'a.Typo'"] {
        let found =
            simulate(&mut cases_of(key, &[1], Past::Revision, true), |_, _| run(&[("work", 1e8)]));
        assert!(format!("{:?}", found.unjudged).contains("`a.Typo`"), "{key}");
    }
}

#[test]
fn each_figure_has_its_own_tolerance() {
    let before = || Run { check_work: 1e6, mebibytes: 100, ..work(1e8) };
    let judged = |instructions, check_work, mebibytes| {
        failed(&changed("", before, || Run { check_work, mebibytes, ..work(instructions) }))
    };
    assert_eq!(judged(1.014e8, 1.09e6, 125), []);
    assert_eq!(judged(1.016e8, 1.09e6, 125), [Metric::Instructions]);
    assert_eq!(judged(1.014e8, 1.11e6, 125), [Metric::CheckWork]);
    assert_eq!(judged(1.014e8, 1.09e6, 126), [Metric::Memory]);
}

#[test]
fn more_check_work_is_forgiven_if_the_program_is_no_slower() {
    let judged = |instructions: f64, check_work: f64| {
        let before = || Run { check_work: 1e4, ..work(1e8) };
        let found = changed("", before, || Run { check_work, ..work(instructions) });
        let is_shown = found.checks.iter().any(|it| it.comparison.metric == Metric::CheckWork);
        (failed(&found), is_shown)
    };
    assert_eq!(judged(1.002e8, 2e4), (vec![Metric::CheckWork], true));
    assert_eq!(judged(1.001e8, 2e4), (vec![], false));
    assert_eq!(judged(0.9e8, 1e4), (vec![], true));
}

#[test]
fn only_the_listed_statistics_are_costs() {
    let judged = |config: &str| {
        let counting = |value| vec![("a.Hits", value), ("a.Spills", value)];
        let before = || Run { statistics: counting(10_000), ..work(1e8) };
        let found =
            changed(config, before, || Run { statistics: counting(20_000), ..work(1.01e8) });
        assert_eq!(found.unjudged, []);
        failed(&found)
    };
    let [hits, spills] = ["a.Hits", "a.Spills"].map(|name| Metric::Statistic(name.into()));
    assert_eq!(judged(""), [hits, spills.clone()]);
    assert_eq!(judged("statistics = ['a.Spills']"), [spills]);
}

#[test]
fn a_statistic_that_only_the_earlier_tree_reports_is_named() {
    let before = || Run { statistics: vec![("a.Gone", 1)], ..work(1e8) };
    let found = changed("statistics = ['a.Gone']", before, || work(1e8));
    assert_eq!(found.unjudged[0].0, "the statistic `a.Gone`");
}

#[test]
fn check_work_that_is_no_longer_known_is_named_if_there_was_any() {
    for (check_work, named) in [(9.0, &["the check work of `1`"][..]), (0.0, &[])] {
        let mut cases = cases_of("modes = []", &[1], Past::Revision, true);
        let found = simulate(&mut cases, |_, _| Run { check_work, ..work(1e8) });
        assert!(found.unjudged.is_empty());
        cases[0].costs.get_mut(&(Tree::Today, Mode::Plain)).unwrap().check_work = None;
        let unjudged = judge(&cases, false).unjudged;
        assert_eq!(unjudged.iter().map(|(figures, _)| figures).collect::<Vec<_>>(), named);
    }
}

#[test]
fn other_output_is_noticed_where_both_are_known() {
    let differs = |outputs: &[(Tree, &str)], is_rejected: bool| {
        let mut case = cases_of("", &[1], Past::Nothing, true).remove(0);
        case.is_rejected = is_rejected;
        for &(tree, text) in outputs {
            let cost = case.costs.entry((tree, Mode::Plain)).or_default();
            cost.output = Some(text.to_owned());
        }
        case.has_other_output()
    };
    for before in [Tree::Saved, Tree::Earlier] {
        assert!(differs(&[(before, "a"), (Tree::Today, "b")], false));
        assert!(!differs(&[(before, "a"), (Tree::Today, "b")], true));
        assert!(!differs(&[(before, "a"), (Tree::Today, "a")], false));
    }
    assert!(!differs(&[(Tree::Today, "b")], false));
}
