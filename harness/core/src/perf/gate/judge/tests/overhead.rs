//! Checked modes against `plain`.

use super::simulation::*;
use crate::perf::gate::{Metric, Past, Question};
use crate::report::Mode;

#[test]
fn overhead_is_judged_by_instructions_or_else_by_time() {
    for (has_valgrind, metric) in [(true, Metric::Instructions), (false, Metric::CpuTime)] {
        let with_checks_of = |cost: f64| {
            simulate(&mut cases_of("", &[1], Past::Nothing, has_valgrind), |key, _| {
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
            simulate(&mut cases_of(config, &[1], Past::Nothing, true), |key, _| match key.mode {
                Mode::Cached => Run { check_work: 1e6, ..run(&[("work", 5e6), ("audit", 2e7)]) },
                _ => run(&[("work", 5e6)]),
            });
        (failures(&found).len(), found.unjudged.len())
    };
    assert_eq!([judged(""), judged("overhead.cached = 2")], [(0, 1), (1, 0)]);
}

#[test]
fn the_warm_up_is_named_only_where_it_let_a_case_pass() {
    let judged = |config: &str, plain: f64, cached: f64, check_work: f64| {
        let found = simulate(&mut cases_of(config, &[1], Past::Nothing, true), |key, _| {
            if key.mode == Mode::Plain { work(plain) } else { Run { check_work, ..work(cached) } }
        });
        (failures(&found).len(), found.unjudged.len())
    };
    assert_eq!(judged("", 1e6, 2e6 + 1.0, 1e6), (0, 1));
    assert_eq!(judged("", 1e6, 2e6, 1e6), (0, 0));
    assert_eq!(judged("", 1e6, 9e7, 1e6), (1, 0));
    // These pass by the floor that every figure has.
    assert_eq!(judged("", 1e4, 3e4, 0.0), (0, 0));
    assert_eq!(judged("overhead.cached = 2", 1e4, 3e4, 1.0), (0, 0));
}

#[test]
fn only_cached_has_a_budget_by_default() {
    let judged = |config: &str| {
        failures(&simulate(&mut cases_of(config, &[1], Past::Nothing, true), |key, _| {
            work(if key.mode == Mode::Full { 9e8 } else { 1e8 })
        }))
    };
    assert_eq!(judged("modes = ['full']"), []);
    assert_eq!(judged("overhead.full = 9"), []);
    assert_eq!(
        judged("overhead.full = 8"),
        [(Question::Overhead, Mode::Full, Metric::Instructions)]
    );
}

#[test]
fn a_case_is_held_against_another_unless_that_one_is_rejected() {
    let judged = |is_rejected: bool| {
        let config = "overhead = { plain = 2, cached = 2 }";
        let mut cases = cases_of(config, &[10, 11], Past::Nothing, true);
        cases[1].overhead_against = 0;
        cases[0].is_rejected = is_rejected;
        let found = simulate(&mut cases, |_, _| work(1e8));
        let pairs =
            found.checks.iter().map(|it| format!("{} {}/{}", it.case, it.mode, it.compared_with));
        pairs.collect::<Vec<_>>()
    };
    assert_eq!(judged(false), ["10 cached/plain", "11 plain/10", "11 cached/10 in plain"]);
    assert_eq!(judged(true), [""; 0]);
}
