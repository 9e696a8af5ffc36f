//! Asks the three questions of every case.

use super::case::{GatedCase, Key, Past, Tree};
use super::growth;
use super::judgement::{Judge, Judgement};
use super::limit::Limit;
use crate::perf::gate::{Comparison, Metric, Question, Verdict};
use crate::report::Mode;

/// Judges `gated_cases`. If `is_saving`, also wants enough runs to know how steady each figure is.
pub(crate) fn judge(gated_cases: &[GatedCase], is_saving: bool) -> Judgement {
    let mut judge = Judge { gated_cases, found: Judgement::default() };
    let cases = || (0..gated_cases.len()).filter(|&case| !gated_cases[case].is_rejected);
    let keys = |case: usize| {
        gated_cases[case].budgets.modes.iter().map(move |&mode| Key::today(case, mode))
    };
    let is_saved = |key: Key| is_saving && gated_cases[key.case].budgets.regression;

    // Every output is verified before any slow run is spent on its cost.
    for key in cases().flat_map(keys) {
        judge.want_measurements(key, if is_saved(key) { 3 } else { 1 });
        if gated_cases[key.case].past == Past::Revision {
            judge.want_measurements(Key { tree: Tree::Earlier, ..key }, 1);
        }
    }
    if !judge.found.wants.is_empty() {
        return judge.found;
    }
    for key in cases().flat_map(keys) {
        if is_saved(key) {
            judge.want_instructions_to_save(key);
        }
        if judge.cost(key).is_some_and(|cost| cost.has_fault) {
            let reason = "it meets a known or allowed fault, and would be charged for reporting it";
            judge.leave_out(format!("`{}` in `{}`", gated_cases[key.case].name, key.mode), reason);
            continue;
        }
        ask_overhead(&mut judge, key);
        ask_regression(&mut judge, key);
    }
    growth::ask(&mut judge);
    judge.found
}

/// Does a checked mode cost more than its budget against `plain`?
fn ask_overhead(judge: &mut Judge<'_>, checked: Key) {
    const DEFAULT_FOR_CACHED: f64 = 2.0;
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

/// Is this tree slower, or does it use more memory, than the baseline or the revision?
fn ask_regression(judge: &mut Judge<'_>, today: Key) {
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
    let counts = counts.filter_map(|metric| steady(metric, budgets.counts));
    let counts: Vec<_> = counts.filter(is_reported_count).collect();

    if old.check_work.is_some_and(|work| work.high > 0) && cost.check_work.is_none() {
        let reason = "the run ended without writing its counts";
        judge.leave_out(format!("the check work of `{}`", gated.name), reason);
    }
    let all_costs = judge.gated_cases.iter().flat_map(|other| &other.costs);
    let todays = all_costs.filter(|((tree, _), _)| *tree == Tree::Today);
    for name in budgets.statistics.iter().flatten() {
        if !todays.clone().any(|(_, cost)| cost.statistics.contains_key(name)) {
            judge.leave_out(format!("the statistic `{name}`"), "no run reports it");
        }
    }

    for comparison in speed.into_iter().chain(memory).chain(counts) {
        judge.record(Question::Regression, [today, before], 1.0, comparison);
    }
}
