//! The judge against simulated programs. Nothing is spawned.

use super::*;
use crate::gate::config::Budgets;
use crate::gate::cost::{Cost, PartKind, Span, Timing, charge};
use crate::gate::report::{Metric, Question, Verdict};
use crate::report::Mode;

/// What a simulated run costs: instructions by line, and the work of its one check.
struct Run {
    lines: Vec<(&'static str, f64)>,
    check_work: f64,
    mebibytes: u64,
}

fn run(lines: &[(&'static str, f64)]) -> Run {
    Run { lines: lines.to_vec(), check_work: 0.0, mebibytes: 20 }
}

fn measure(cost: &mut Cost, kind: RunKind, round: u32, run: &Run) {
    let instructions: f64 = run.lines.iter().map(|(_, cost)| cost).sum();
    let seconds = instructions / 1e9;
    match kind {
        RunKind::Census => {
            cost.cpu_time = Some(Span::with(cost.cpu_time, (seconds * 1e6) as u64));
            cost.memory = Some(Span::with(cost.memory, run.mebibytes << 20));
            cost.check_work = Some(Span::with(cost.check_work, run.check_work as u64));
            let mut sites = Default::default();
            charge(&mut sites, "search".into(), run.check_work as u64, None);
            cost.parts.insert(PartKind::Site, sites);
        }
        RunKind::Instructions => {
            cost.instructions = Some(Span::with(cost.instructions, instructions as u64));
            let mut lines = Default::default();
            run.lines
                .iter()
                .for_each(|&(name, cost)| charge(&mut lines, name.into(), cost as u64, None));
            cost.parts.insert(PartKind::Line, lines);
        }
        RunKind::Timing => cost.timings.push(Timing { round, cpu: seconds, wall: seconds }),
    }
}

fn subjects(config: &str, sizes: &[u64], past: Past, has_valgrind: bool) -> Vec<Subject> {
    let subject = |(index, &size): (usize, &u64)| Subject {
        counts_instructions: has_valgrind,
        series: "series".into(),
        size: Some(size),
        past,
        ..Subject::new(index, &size.to_string(), Budgets::parse(config))
    };
    sizes.iter().enumerate().map(subject).collect()
}

/// Makes the runs that the judge wants until it wants none.
fn settle(subjects: &mut [Subject], program: impl Fn(Key, f64) -> Run) -> Judgement {
    for round in 0..1000 {
        let found = judge(subjects, false);
        if found.wants.is_empty() {
            return found;
        }
        for (kind, key) in found.wants {
            assert_ne!(key.tree, Tree::Saved);
            let subject = &mut subjects[key.case];
            let run = program(key, subject.size.unwrap() as f64);
            measure(subject.costs.entry((key.tree, key.mode)).or_default(), kind, round, &run);
        }
    }
    panic!("the judge never stops wanting runs");
}

fn failures(found: &Judgement) -> Vec<(Question, Mode, Metric)> {
    let failed = found.checks.iter().filter(|check| check.comparison.verdict != Verdict::Pass);
    failed.map(|check| (check.question, check.mode, check.comparison.metric.clone())).collect()
}

fn first_cause(found: &Judgement) -> &str {
    &found.checks.iter().find_map(|check| check.causes.first()).unwrap().name
}

#[test]
fn unchanged_code_passes_after_one_counted_run_a_side() {
    let mut cases = subjects("", &[1], Past::Revision, true);
    let found = settle(&mut cases, |_, _| run(&[("work", 1e8)]));
    assert_eq!(failures(&found), []);
    assert!(
        cases[0]
            .costs
            .values()
            .all(|cost| cost.instructions.unwrap().runs == 1 && cost.timings.is_empty())
    );
}

#[test]
fn overhead_is_judged_by_instructions_or_else_by_time() {
    for (has_valgrind, metric) in [(true, Metric::Instructions), (false, Metric::CpuTime)] {
        let with_checks_of = |cost: f64| {
            settle(&mut subjects("", &[1], Past::Nothing, has_valgrind), |key, _| {
                run(&[("work", 1e8), ("check", if key.mode == Mode::Cached { cost } else { 0.0 })])
            })
        };
        assert_eq!(failures(&with_checks_of(0.9e8)), []);
        assert_eq!(failures(&with_checks_of(1.1e8)), [(Question::Overhead, Mode::Cached, metric)]);
    }
}

#[test]
fn only_a_stated_budget_counts_a_sites_allowance() {
    let judged = |config: &str| {
        let found =
            settle(&mut subjects(config, &[1], Past::Nothing, true), |key, _| match key.mode {
                Mode::Cached => Run { check_work: 1e6, ..run(&[("work", 5e6), ("audit", 2e7)]) },
                _ => run(&[("work", 5e6)]),
            });
        (failures(&found).len(), found.unjudged.len())
    };
    assert_eq!([judged(""), judged("overhead.cached = 2")], [(0, 1), (1, 0)]);
}

#[test]
fn a_regression_blames_the_line_that_grew_and_not_the_largest() {
    let found = settle(&mut subjects("modes = []", &[1], Past::Revision, true), |key, _| {
        run(&[("large", 1e8), ("small", if key.tree == Tree::Today { 4e6 } else { 1e6 })])
    });
    assert_eq!(failures(&found), [(Question::Regression, Mode::Plain, Metric::Instructions)]);
    assert_eq!(first_cause(&found), "small");
}

#[test]
fn more_check_work_fails_unless_the_program_is_no_slower() {
    let with_cost = |today: f64| {
        failures(&settle(
            &mut subjects("modes = []", &[1], Past::Revision, true),
            |key, _| match key.tree {
                Tree::Today => Run { check_work: 2e4, ..run(&[("work", today)]) },
                _ => Run { check_work: 1e4, ..run(&[("work", 1e8)]) },
            },
        ))
    };
    assert_eq!(with_cost(1.01e8), [(Question::Regression, Mode::Plain, Metric::CheckWork)]);
    assert_eq!(with_cost(0.9e8), []);
}

#[test]
fn a_baseline_is_timed_through_its_earlier_tree_or_not_at_all() {
    let judged = |lacks_earlier_tree: bool, today: f64| {
        let mut cases = subjects("modes = []", &[1], Past::Baseline, false);
        let saved = cases[0].costs.entry((Tree::Saved, Mode::Plain)).or_default();
        measure(saved, RunKind::Census, 0, &run(&[("work", 1e8)]));
        cases[0].lacks_earlier_tree = lacks_earlier_tree;
        let found = settle(&mut cases, |key, _| {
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
fn a_quadratic_step_fails_unless_that_order_is_stated() {
    for has_valgrind in [true, false] {
        let judged = |config: &str| {
            let config = format!("modes = []\n{config}");
            settle(
                &mut subjects(&config, &[1000, 2000, 4000], Past::Nothing, has_valgrind),
                |_, n| run(&[("start", 4e5), ("read", 2000.0 * n), ("scan", 5.0 * n * n)]),
            )
        };
        assert_eq!(failures(&judged("")).len(), 1);
        assert_eq!(failures(&judged("growth = 'n^2'")), []);
        assert_eq!(judged("growth = 'off'").checks.len(), 0);
        if has_valgrind {
            assert_eq!(first_cause(&judged("growth = 'n'")), "scan");
        }
    }
}

#[test]
fn a_fixed_cost_neither_hides_a_quadratic_step_nor_fakes_one() {
    let judged = |work: fn(f64) -> f64| {
        let mut cases = subjects("modes = []", &[1000, 2000, 4000], Past::Nothing, true);
        failures(&settle(&mut cases, |_, n| run(&[("start", 6e7), ("work", work(n))]))).len()
    };
    assert_eq!(judged(|n| 10.0 * n * n), 1);
    assert_eq!(judged(|n| 1000.0 * n * n.log2()), 0);
    assert_eq!(judged(|n| n), 0);
}

#[test]
fn unrelated_inputs_fail_only_a_stated_order() {
    let judged = |config: &str| {
        let found =
            settle(&mut subjects(config, &[1000, 2000, 4000], Past::Nothing, true), |key, _| {
                run(&[("work", [5e7, 6e7, 9e8][key.case])])
            });
        failures(&found).len()
    };
    assert_eq!((judged("modes = []"), judged("modes = []\ngrowth = 'n log n'")), (0, 1));
}

#[test]
fn a_linear_check_in_each_search_shows_before_it_is_slow() {
    let judged = |mode: Mode| {
        let config = format!("modes = ['{mode}']");
        failures(&settle(
            &mut subjects(&config, &[100, 200, 400], Past::Nothing, true),
            |key, n| Run {
                check_work: if key.mode == mode { n * n } else { 0.0 },
                ..run(&[("work", 1e6 * n)])
            },
        ))
    };
    assert_eq!(judged(Mode::Full), [(Question::Growth, Mode::Full, Metric::CheckWork)]);
    assert_eq!(judged(Mode::Cached), [], "this much is within a site's allowance");
}

#[test]
fn a_stated_order_with_one_size_is_reported_as_not_judged() {
    let found = settle(&mut subjects("growth = 'n'", &[10, 11], Past::Nothing, true), |_, _| {
        run(&[("work", 1e8)])
    });
    assert_eq!(found.unjudged.len(), 1);
}

#[test]
fn sizes_that_rise_by_a_constant_amount_are_a_series() {
    for sizes in [[1000, 2000, 3000], [1000, 1500, 2000], [2000, 3000, 4000]] {
        let failed = |work: fn(f64) -> f64| {
            let mut cases = subjects("modes = []", &sizes, Past::Nothing, true);
            failures(&settle(&mut cases, |_, n| run(&[("start", 4e5), ("work", work(n))]))).len()
        };
        assert_eq!(failed(|n| 10.0 * n * n), 1, "{sizes:?}");
        assert_eq!(failed(|n| 1000.0 * n * n.log2()), 0, "{sizes:?}");
        assert_eq!(failed(|n| if n > 2500.0 { 1e9 } else { 1e6 }), 0, "{sizes:?}");
    }
}

#[test]
fn a_steep_step_that_is_not_judged_is_named() {
    let mut cases = subjects("modes = []", &[1000, 2000, 4000], Past::Nothing, true);
    let found = settle(&mut cases, |key, _| run(&[("work", [5e7, 6e7, 9e8][key.case])]));
    assert!(found.unjudged[0].1.contains("state `gate.growth`"), "{:?}", found.unjudged);
}

#[test]
fn a_statistic_that_no_run_reports_is_named() {
    for key in ["statistics = ['a.Typo']", "size.statistic = 'a.Typo'"] {
        let found =
            settle(&mut subjects(key, &[1], Past::Revision, true), |_, _| run(&[("work", 1e8)]));
        assert!(format!("{:?}", found.unjudged).contains("`a.Typo`"), "{key}");
    }
}

#[test]
fn check_work_that_is_no_longer_known_is_named() {
    let mut cases = subjects("modes = []", &[1], Past::Revision, true);
    let found = settle(&mut cases, |_, _| Run { check_work: 9.0, ..run(&[("work", 1e8)]) });
    assert!(found.unjudged.is_empty());
    cases[0].costs.get_mut(&(Tree::Today, Mode::Plain)).unwrap().check_work = None;
    assert_eq!(judge(&cases, false).unjudged[0].0, "the check work of `1`");
}

#[test]
fn an_edited_line_is_held_against_its_old_cost() {
    let found = settle(&mut subjects("modes = []", &[1], Past::Revision, true), |key, _| {
        run(&match key.tree {
            Tree::Today => [("a.rs: sum += mix(seed, x);", 1e8), ("a.rs: t.iter().any(key)", 9e6)],
            _ => [("a.rs: sum += mix(s, x);", 1e8), ("a.rs: t.contains(key)", 1e6)],
        })
    });
    let causes = found.checks.iter().flat_map(|check| &check.causes);
    let causes: Vec<_> = causes.map(|cause| (cause.name.as_str(), cause.before)).collect();
    assert_eq!(causes, [("a.rs: t.iter().any(key)", Some(1_000_000))]);
}
