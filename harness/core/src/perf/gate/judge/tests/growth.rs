//! Inputs of several sizes.

use super::simulation::*;
use crate::perf::gate::{Judgement, Metric, Past, Question, Verdict};
use crate::report::Mode;

fn series(config: &str, has_valgrind: bool, sizes: &[u64], cost: impl Fn(f64) -> f64) -> Judgement {
    let mut cases = cases_of(&format!("modes = []\n{config}"), sizes, Past::Nothing, has_valgrind);
    simulate(&mut cases, |_, n| work(cost(n)))
}

/// The verdict on these sizes and instructions where no order is stated, if there is one.
fn unstated(points: &[(u64, f64)]) -> Option<Verdict> {
    let sizes: Vec<u64> = points.iter().map(|point| point.0).collect();
    let cost = |n: f64| points.iter().find(|point| point.0 == n as u64).unwrap().1;
    Some(series("", true, &sizes, cost).checks.first()?.comparison.verdict)
}

/// The limit on the step from 3,000 to 12,000, under the order `n`.
fn limit(has_valgrind: bool, cost: impl Fn(f64) -> f64) -> f64 {
    series("growth = 'n'", has_valgrind, &[1000, 3000, 12_000], cost).checks[0].comparison.limit
}

#[test]
fn a_quadratic_step_fails_unless_that_order_is_stated() {
    for has_valgrind in [true, false] {
        let judged = |config: &str| {
            let config = format!("modes = []\n{config}");
            simulate(
                &mut cases_of(&config, &[1000, 2000, 4000], Past::Nothing, has_valgrind),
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
        failures(&series("", true, &[1000, 2000, 4000], |n| 6e7 + work(n))).len()
    };
    assert_eq!(judged(|n| 10.0 * n * n), 1);
    assert_eq!(judged(|n| 1000.0 * n * n.log2()), 0);
    assert_eq!(judged(|n| n), 0);
}

#[test]
fn unrelated_inputs_fail_a_stated_order_and_are_otherwise_named() {
    let judged =
        |config| series(config, true, &[1000, 2000, 4000], |n| [5e7, 6e7, 9e8][n as usize / 2000]);
    assert_eq!(failures(&judged("growth = 'n log n'")).len(), 1);
    let unstated = judged("");
    assert_eq!(failures(&unstated), []);
    assert!(unstated.unjudged[0].1.contains("state `gate.growth`"), "{unstated:?}");
}

#[test]
fn a_linear_check_in_each_search_shows_before_it_is_slow() {
    let judged = |mode: Mode| {
        let config = format!("modes = ['{mode}']");
        failures(&simulate(
            &mut cases_of(&config, &[100, 200, 400], Past::Nothing, true),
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
fn sizes_that_rise_by_a_constant_amount_are_a_series() {
    for sizes in [[1000, 2000, 3000], [1000, 1500, 2000], [2000, 3000, 4000]] {
        let failed =
            |work: fn(f64) -> f64| failures(&series("", true, &sizes, |n| 4e5 + work(n))).len();
        assert_eq!(failed(|n| 10.0 * n * n), 1, "{sizes:?}");
        assert_eq!(failed(|n| 1000.0 * n * n.log2()), 0, "{sizes:?}");
        assert_eq!(failed(|n| if n > 2500.0 { 1e9 } else { 1e6 }), 0, "{sizes:?}");
    }
}

#[test]
fn a_stated_order_takes_a_step_of_about_a_doubling() {
    let judged = |config: &str, sizes: &[u64]| {
        let found = series(config, true, sizes, |_| 1e8);
        (found.checks.len(), found.unjudged.into_iter().map(|(what, _)| what).collect::<Vec<_>>())
    };
    let left_out = (0, vec!["the growth of `series`".to_owned()]);
    assert_eq!(judged("growth = 'n'", &[1000, 1800]), (1, vec![]));
    assert_eq!(judged("growth = 'n'", &[1000, 1799]), left_out);
    assert_eq!(judged("growth = 'n'", &[0, 1000]), left_out);
    assert_eq!(judged("", &[1000, 4000]), (0, vec![]));
}

#[test]
fn the_verdict_is_on_the_last_step_and_every_size_is_shown() {
    for (has_valgrind, unit) in [(true, 1.0), (false, 1e-9)] {
        let found = series("", has_valgrind, &[4000, 500, 3000, 1000, 2000], |n| 1e5 * n);
        let [check] = &found.checks[..] else { panic!("{found:?}") };
        assert_eq!((&*check.case, &*check.compared_with), ("4000", "2000"));
        let series = check.series.as_ref().unwrap();
        let sizes: Vec<u64> = series.points.iter().map(|point| point.size).collect();
        assert_eq!(sizes, [500, 1000, 2000, 3000, 4000]);
        assert_near(series.points[0].work, 5e7 * unit);
        assert_near(series.exponent.unwrap(), 1.0);
    }
}

#[test]
fn a_rejected_case_is_no_part_of_its_series() {
    let mut cases = cases_of("modes = []\ngrowth = 'n'", &[1000, 2000, 4000], Past::Nothing, true);
    cases[2].is_rejected = true;
    assert_eq!(simulate(&mut cases, |_, n| work(1e5 * n)).checks[0].case, "2000");
}

#[test]
fn a_statistic_can_be_the_size() {
    let config = "modes = []\ngrowth = 'n'\nsize.statistic = 'a.Items'";
    let found = simulate(&mut cases_of(config, &[10, 20], Past::Nothing, true), |_, n| Run {
        statistics: vec![("a.Items", (n * n) as u64)],
        ..work(1e5 * n * n)
    });
    assert_eq!(failures(&found), []);
    assert_eq!(found.checks[0].series.as_ref().unwrap().points[1].size, 400);
}

#[test]
fn a_wait_that_grows_too_fast_fails_on_wall_time() {
    let mut cases = cases_of("modes = []\ngrowth = 'n'", &[10, 20], Past::Nothing, false);
    let found = simulate(&mut cases, |_, n| Run { wait: n * n, ..work(1e9) });
    assert_eq!(failures(&found), [(Question::Growth, Mode::Plain, Metric::WallTime)]);
    assert_near(found.checks[0].series.as_ref().unwrap().points[1].work, 401.0);
}

#[test]
fn time_has_more_slack_than_instructions_and_a_fixed_cost_has_none() {
    let [counted, timed] = [0.25, 0.4].map(|slack| 4.0 * 4f64.powf(slack));
    assert_near(limit(true, |n| 1e5 * n), counted);
    assert_near(limit(false, |n| 1e5 * n), timed);
    // A quarter of the work at 3,000 is fixed.
    assert_near(limit(true, |n| 1e8 + 1e5 * n), 0.25 + 0.75 * counted);
    assert_near(limit(false, |n| 1e8 + 1e5 * n), 0.25 + 0.75 * timed);
    // Nearly all of it is.
    assert_near(limit(true, |n| 1e10 + 1e5 * n), 0.8 + 0.2 * counted);
    assert_near(limit(false, |n| 1e10 + 1e5 * n), 4.0 * 1.15);
}

#[test]
fn a_fixed_cost_is_discounted_only_beside_a_plausible_power() {
    let whole = limit(true, |n| 1e5 * n);
    let beside = |power: f64| limit(true, |n| 1e10 + 1e6 * (n / 1000.0).powf(power));
    assert_near(beside(3.299), 0.8 + 0.2 * whole);
    assert_near(beside(3.301), whole);
    assert_near(beside(0.0), whole);
    let constant = series("growth = '1'", true, &[1000, 3000, 12_000], |n| 1e10 + n);
    assert_near(constant.checks[0].comparison.limit, 4f64.powf(0.25));
}

#[test]
fn a_series_is_steep_in_the_step_before_too() {
    // From 16 to 256, `n log n` grows 32 times.
    assert_eq!(unstated(&[(16, 1e6), (256, 32e6), (512, 1e9)]), None);
    assert_eq!(unstated(&[(16, 1e6), (256, 32e6 + 1.0), (512, 1e9)]), Some(Verdict::Fail));
    assert_eq!(unstated(&[(16, 9e6), (256, 1e6), (512, 1e6)]), Some(Verdict::Pass));
}

#[test]
fn a_series_of_one_step_is_steep_in_both_halves() {
    let quadratic = |half: u64| unstated(&[1000, half, 2000].map(|n| (n, (10 * n * n) as f64)));
    let fails = Some(Verdict::Fail);
    assert_eq!([1249, 1250, 1600, 1601].map(quadratic), [None, fails, fails, None]);
    assert_eq!(unstated(&[(1000, 1e7), (1500, 1.1e7), (2000, 4e7)]), None);
    assert_eq!(unstated(&[(1000, 1e7), (1500, 3.9e7), (2000, 4e7)]), None);
}

#[test]
fn sizes_that_rise_by_a_constant_factor_are_a_series() {
    let after_a_start =
        |top: u64| unstated(&[1000, 2000, top].map(|n| (n, 6e7 + (10 * n * n) as f64)));
    assert_eq!([4380, 4420].map(after_a_start), [Some(Verdict::Fail), None]);
}

#[test]
fn no_larger_input_of_a_series_is_much_cheaper() {
    let after = |first: f64| unstated(&[(500, first), (1000, 1e7), (2000, 3e7), (4000, 16e7)]);
    assert_eq!([1.6e7, 1.7e7].map(after), [Some(Verdict::Fail), None]);
}

#[test]
fn one_unrelated_input_hides_no_quadratic_and_fakes_none() {
    let unrelated = [(3, 4e5), (500, 9e8), (1500, 1e6), (2100, 9e8), (3900, 1e6), (9000, 1e6)];
    for (has_valgrind, config) in [(true, ""), (true, "growth = 'n'"), (false, "")] {
        for (size, cost) in unrelated {
            let judged = |work: fn(f64) -> f64| {
                let cost = |n: f64| if n == size as f64 { cost } else { 4e5 + work(n) };
                series(config, has_valgrind, &[1000, 2000, 4000, size], cost)
            };
            let found = judged(|n| 10.0 * n * n);
            assert_eq!(failures(&found).len(), 1, "{size} {config}");
            let exponent = found.checks[0].series.as_ref().unwrap().exponent.unwrap();
            assert!((exponent - 2.0).abs() < 0.05, "{size} {config}: {exponent}");
            assert_eq!(failures(&judged(|n| 1e4 * n)), [], "{size} {config}");
        }
    }
}

#[test]
fn the_end_of_a_warm_up_is_no_unrelated_input() {
    let mut cases = cases_of("growth = 'n'", &[100, 200, 400, 3200], Past::Nothing, true);
    let found = simulate(&mut cases, |key, n| {
        let check_work = if key.mode == Mode::Cached { (n * n).min(1e6) } else { 0.0 };
        Run { check_work, ..work(100.0 * n + 10.0 * check_work) }
    });
    let growth = found.checks.iter().filter(|check| check.question == Question::Growth);
    assert_eq!(Vec::from_iter(growth.map(|check| &*check.case)), ["3200"; 3]);
}
