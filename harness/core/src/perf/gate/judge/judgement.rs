//! Picks the evidence for a comparison, and collects the answers.

use std::collections::BTreeSet;

use super::case::{GatedCase, Key, RunKind, Tree};
use super::explain;
use super::limit::{self, Limit, MOST_STEADY_RUNS, Outcome};
use crate::perf::gate::{Check, Comparison, Cost, Evidence, Metric, Question, Span, Verdict};
use crate::perf::growth::LineSeries;

/// The answers so far. They are final once nothing is wanted.
#[derive(Debug, Default)]
pub(crate) struct Judgement {
    pub checks: Vec<Check>,
    /// The growth of hot lines.
    pub lines: Vec<LineSeries>,
    pub wants: BTreeSet<(RunKind, Key)>,
    /// Whether it needs the counted instructions divided among lines.
    pub wants_lines: bool,
    /// Costs whose time needed the earlier tree, which could not be had.
    pub untimed: Vec<Key>,
    /// Figures that should have been judged and were not, each with the reason.
    pub unjudged: Vec<(String, String)>,
}

pub(super) struct Judge<'a> {
    pub gated_cases: &'a [GatedCase],
    pub found: Judgement,
}

impl<'a> Judge<'a> {
    pub(super) fn cost(&self, key: Key) -> Option<&'a Cost> {
        self.gated_cases[key.case].costs.get(&(key.tree, key.mode))
    }

    pub(super) fn leave_out(&mut self, figures: String, reason: impl Into<String>) {
        self.found.unjudged.push((figures, reason.into()));
    }

    pub(super) fn want_measurements(&mut self, key: Key, runs: u32) {
        if self.cost(key).and_then(|cost| cost.cpu_time).map_or(0, |span| span.runs) < runs {
            self.found.wants.insert((RunKind::Measurement, key));
        }
    }

    pub(super) fn want_instructions_to_save(&mut self, key: Key) {
        let is_known = |span: Span| {
            let is_steady = span.width() <= (span.middle() / 1000.0).max(5_000.0);
            span.runs >= if is_steady { 2 } else { MOST_STEADY_RUNS }
        };
        if self.can_count(key)
            && !self.cost(key).and_then(|cost| cost.instructions).is_some_and(is_known)
        {
            self.found.wants.insert((RunKind::Instructions, key));
        }
    }

    /// Wants a first figure of speed, by `metric`, for each of `keys` that has none.
    pub(super) fn want_series(&mut self, metric: &Metric, keys: impl IntoIterator<Item = Key>) {
        for key in keys {
            let Some(cost) = self.cost(key) else { continue };
            let (kind, is_wanted) = match metric {
                Metric::Instructions => {
                    (RunKind::Instructions, cost.instructions.is_none() && self.can_count(key))
                }
                _ => (RunKind::Timing, cost.timings.is_empty()),
            };
            self.found.wants.extend(is_wanted.then_some((kind, key)));
        }
    }

    fn can_count(&self, key: Key) -> bool {
        let has_figure = |cost: &Cost| match key.tree {
            Tree::Saved => cost.instructions.is_some(),
            Tree::Today | Tree::Earlier => !cost.is_uncountable,
        };
        self.gated_cases[key.case].counts_instructions && self.cost(key).is_some_and(has_figure)
    }

    /// Compares a figure that should not vary. `None` if a side lacks it.
    pub(super) fn steady(
        &mut self,
        metric: Metric,
        after: Key,
        before: Key,
        limit: Limit,
    ) -> Option<Outcome> {
        let span = |key| limit::span_of(self.cost(key)?, &metric);
        let sides = [(after, span(after)?), (before, span(before)?)];
        let kind = if metric == Metric::Instructions {
            RunKind::Instructions
        } else {
            RunKind::Measurement
        };
        let mut outcome = limit::steady(metric, sides[0].1, sides[1].1, limit);
        let runs = match outcome.verdict() {
            _ if outcome.wants_more => MOST_STEADY_RUNS,
            Some(Verdict::Fail) => 2,
            _ => 0,
        };
        for (key, span) in sides {
            if key.tree != Tree::Saved && span.runs < runs {
                self.found.wants.insert((kind, key));
                outcome.wants_more = true;
            }
        }
        Some(outcome)
    }

    /// Compares speed: by instructions where they can decide, and otherwise by time.
    pub(super) fn speed(
        &mut self,
        after: Key,
        before: Key,
        limit: impl Fn(&Metric) -> Limit,
    ) -> Option<Comparison> {
        let gated = &self.gated_cases[after.case];
        let mut counted = None;
        let is = |key, what: fn(&Cost) -> bool| self.cost(key).is_some_and(what);
        if is(after, |cost| cost.has_exec) && is(before, |cost| cost.miscounts_exec) {
            let reason = "it starts other programs, which a baseline of version 1 miscounts; \
                          `--save` renews the baseline";
            self.leave_out(format!("the instructions of `{}`", gated.name), reason);
        } else if self.can_count(after) && self.can_count(before) {
            let metric = Metric::Instructions;
            let Some(outcome) = self.steady(metric.clone(), after, before, limit(&metric)) else {
                self.want_series(&metric, [after, before]);
                return None;
            };
            if outcome.wants_more || outcome.verdict() != Some(Verdict::Undecided) {
                return outcome.comparison;
            }
            counted = outcome.comparison;
        }
        if gated.budgets.evidence == Evidence::Instructions {
            return counted;
        }
        self.time(after, before, limit(&Metric::CpuTime)).or(counted)
    }

    fn time(&mut self, after: Key, mut before: Key, limit: Limit) -> Option<Comparison> {
        let gated = &self.gated_cases[after.case];
        if before.tree == Tree::Saved {
            // Unlike an earlier tree, the saved time can show a change outside the project's folder.
            let saved_time = |key| self.cost(key)?.cpu_time;
            if let (Some(today), Some(saved)) = (saved_time(after), saved_time(before)) {
                let outcome = limit::against_saved_time(today, saved);
                if outcome.wants_more {
                    self.found.wants.insert((RunKind::Measurement, after));
                    return None;
                }
                if let Some(gross) = outcome.comparison {
                    return Some(gross);
                }
            }
            if gated.lacks_earlier_tree {
                self.found.untimed.push(after);
                return None;
            }
            before.tree = Tree::Earlier;
        }
        let timings = |key| self.cost(key).map_or(&[][..], |cost| &cost.timings);
        let outcome =
            limit::timed(timings(after), timings(before), limit, gated.budgets.time_limit);
        if outcome.wants_more {
            self.found.wants.extend([(RunKind::Timing, after), (RunKind::Timing, before)]);
        }
        outcome.comparison
    }

    /// Records an answer. A failure is explained by what grew beyond `allowed` times its old cost.
    pub(super) fn record(
        &mut self,
        question: Question,
        [after, before]: [Key; 2],
        allowed: f64,
        comparison: Comparison,
    ) -> &mut Check {
        let compared_with = match before.tree {
            Tree::Saved => "the baseline".to_owned(),
            Tree::Earlier => "the revision".to_owned(),
            Tree::Today if before.case == after.case => before.mode.to_string(),
            Tree::Today if before.mode == after.mode => self.gated_cases[before.case].name.clone(),
            Tree::Today => format!("{} in {}", self.gated_cases[before.case].name, before.mode),
        };
        let causes = match (comparison.verdict, self.cost(after), self.cost(before)) {
            (Verdict::Fail, Some(after), Some(before)) => {
                explain::causes(&comparison.metric, after, before, allowed)
            }
            _ => Vec::new(),
        };
        let (case, mode) = (self.gated_cases[after.case].name.clone(), after.mode);
        let check = Check { question, case, mode, compared_with, comparison, series: None, causes };
        self.found.checks.push(check);
        self.found.checks.last_mut().expect("a check was just pushed")
    }
}
