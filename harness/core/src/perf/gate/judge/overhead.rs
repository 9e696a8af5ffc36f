//! Does a checked mode cost more than its budget against `plain`?

use super::case::Key;
use super::judgement::Judge;
use super::limit::Limit;
use crate::perf::gate::report::{Metric, Question, Verdict};
use crate::report::Mode;

const DEFAULT_FOR_CACHED: f64 = 2.0;

pub(super) fn ask(judge: &mut Judge<'_>, checked: Key) {
    let gated = &judge.gated_cases[checked.case];
    let plain = Key::today(gated.overhead_against, Mode::Plain);
    let stated = gated.budgets.overhead.get(&checked.mode).copied();
    let default = (checked.mode == Mode::Cached).then_some(DEFAULT_FOR_CACHED);
    let (Some(budget), Some(cost)) = (stated.or(default), judge.cost(checked)) else { return };
    if plain == checked || judge.gated_cases[plain.case].is_rejected {
        return;
    }
    let limit = |metric: &Metric| match stated {
        Some(_) => Limit::new(metric, budget),
        // Nobody should have to configure the gate because a 2 ms run takes 5 ms with checks.
        None => Limit::new(metric, budget).with_warm_up(metric, cost, checked.mode),
    };
    if let Some(comparison) = judge.speed(checked, plain, limit) {
        let has_checks = cost.check_work.is_some_and(|work| work.high > 0);
        let is_excused = comparison.verdict == Verdict::Pass && comparison.ratio > budget;
        if stated.is_none() && has_checks && is_excused {
            let reason = "it is bounded; with it, `cached` costs more than twice `plain`, \
                          which fails where `gate.overhead.cached = 2` is stated";
            judge.leave_out("the warm-up of call sites".to_owned(), reason);
        }
        judge.record(Question::Overhead, [checked, plain], 1.0, comparison);
    }
}
