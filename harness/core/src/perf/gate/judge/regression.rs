//! Is this tree slower, or does it use more memory, than the baseline or the revision?

use super::case::{GatedCase, Key, Past, Tree};
use super::judgement::Judge;
use super::limit::Limit;
use crate::perf::gate::report::{Comparison, Metric, Question, Verdict};

pub(super) fn ask(judge: &mut Judge<'_>, today: Key) {
    let gated = &judge.gated_cases[today.case];
    let budgets = &gated.budgets;
    let before = match gated.past {
        Past::Nothing => return,
        Past::Baseline => Key { tree: Tree::Saved, ..today },
        Past::Revision => Key { tree: Tree::Earlier, ..today },
    };
    let (Some(cost), Some(old)) = (judge.cost(today), judge.cost(before)) else { return };

    let speed = judge.speed(today, before, |metric| {
        let ratio =
            if *metric == Metric::Instructions { budgets.instructions } else { budgets.time };
        Limit::new(metric, ratio)
    });
    let mut steady = |metric: Metric, ratio: f64| {
        let limit = Limit::new(&metric, ratio);
        judge.steady(metric, today, before, limit)?.comparison
    };
    let memory = steady(Metric::Memory, budgets.memory);

    // More calls, or more of whatever a statistic counts, may be the price of a faster program.
    let is_no_slower =
        speed.as_ref().is_some_and(|speed| speed.verdict == Verdict::Pass && speed.high <= 1.001);
    let is_a_cost =
        |name: &&String| budgets.statistics.as_ref().is_none_or(|costs| costs.contains(name));
    let statistics = cost.statistics.keys().filter(is_a_cost).cloned().map(Metric::Statistic);
    let counts = [Metric::CheckWork].into_iter().chain(statistics);
    let is_reported_count = |count: &Comparison| !is_no_slower || count.verdict == Verdict::Pass;
    let counts: Vec<_> = counts
        .filter_map(|metric| steady(metric, budgets.counts))
        .filter(is_reported_count)
        .collect();

    if old.check_work.is_some_and(|work| work.high > 0) && cost.check_work.is_none() {
        let reason = "the run ended without writing its counts";
        judge.leave_out(format!("the check work of `{}`", gated.name), reason);
    }
    for name in budgets.statistics.iter().flatten() {
        let is_reported = |other: &GatedCase| {
            other
                .costs
                .iter()
                .any(|((tree, _), cost)| *tree == Tree::Today && cost.statistics.contains_key(name))
        };
        if !judge.gated_cases.iter().any(is_reported) {
            judge.leave_out(format!("the statistic `{name}`"), "no run reports it");
        }
    }

    for comparison in speed.into_iter().chain(memory).chain(counts) {
        judge.record(Question::Regression, [today, before], 1.0, comparison);
    }
}
