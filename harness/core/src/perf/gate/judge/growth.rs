//! Over inputs of several sizes, does the work grow faster than its stated order?
//!
//! The verdict is on the last step: from the largest input down to one of about half its size.
//! Slower terms weigh least there, and can only make the growth look gentler.

use std::collections::BTreeMap;

use super::case::{GatedCase, Key, Tree};
use super::judgement::Judge;
use super::limit::{self, Limit};
use crate::perf::gate::paired::median;
use crate::perf::gate::{Cost, Growth, Metric, Point, Question, Series, Size, Verdict};
use crate::perf::growth::{
    self, HALF_STEP, LineSeries, Order, SLACK, STEEPEST_POWER, STEP, SizedRun,
};
use crate::perf::measure::PartKind;
use crate::report::Mode;

pub(super) fn ask(judge: &mut Judge<'_>) {
    let mut all_series: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (case, gated) in judge.gated_cases.iter().enumerate() {
        if !gated.is_rejected && gated.budgets.growth != Growth::Off {
            all_series.entry(&gated.series).or_default().push(case);
        }
    }
    for (name, cases) in all_series {
        let budgets = &judge.gated_cases[cases[0]].budgets;
        let sized = |&case: &usize| Some((size_of(&judge.gated_cases[case])?, case));
        let mut by_size: Vec<_> = cases.iter().filter_map(sized).collect();
        by_size.sort_unstable();
        let (order, is_stated) = match budgets.growth {
            Growth::Stated(order) => (order, true),
            Growth::Unstated | Growth::Off => (Order::N_LOG_N, false),
        };
        if let (Size::Statistic(statistic), []) = (&budgets.size, &by_size[..]) {
            judge.leave_out(growth_of(name), format!("no run reports its size, `{statistic}`"));
            continue;
        }
        match SizeSeries::new(by_size, order, is_stated) {
            Some(series) => {
                for &mode in &budgets.modes {
                    series.related(judge, mode).ask(judge, mode);
                    series.ask_lines(judge, name, mode);
                }
            }
            None if is_stated => {
                let reason = "it takes two inputs of which one is about twice the size of the other, or more";
                judge.leave_out(growth_of(name), reason);
            }
            None => {}
        }
    }
}

fn growth_of(series: &str) -> String {
    format!("the growth of `{series}`")
}

fn size_of(gated: &GatedCase) -> Option<u64> {
    let size = match &gated.budgets.size {
        Size::Statistic(name) => {
            Some(gated.costs.get(&(Tree::Today, Mode::Plain))?.statistics.get(name)?.low)
        }
        _ => gated.size,
    };
    size.filter(|&size| size > 0)
}

/// A size and the case that has it.
type SizedCase = (u64, usize);

/// The cases of one series, and those among them that the verdict rests on.
#[derive(Clone)]
struct SizeSeries {
    by_size: Vec<SizedCase>,
    largest: SizedCase,
    /// A step below `largest`.
    smaller: SizedCase,
    /// A step below `smaller`. Where no order is stated, this or `halfway` is needed.
    smallest: Option<SizedCase>,
    /// Between `smaller` and `largest`, as 2,000 is between 1,000 and 3,000.
    halfway: Option<SizedCase>,
    /// The case that was taken out of `by_size`.
    unrelated: Option<usize>,
    order: Order,
    is_stated: bool,
}

impl SizeSeries {
    fn new(by_size: Vec<SizedCase>, order: Order, is_stated: bool) -> Option<Self> {
        let below = |above: SizedCase| {
            by_size.iter().rfind(|sized| sized.0 as f64 * STEP <= above.0 as f64).copied()
        };
        let largest = *by_size.last()?;
        let smaller = below(largest)?;
        let smallest = below(smaller);
        let is_apart =
            |small: SizedCase, large: SizedCase| small.0 as f64 * HALF_STEP <= large.0 as f64;
        let halfway =
            by_size.iter().copied().find(|&it| is_apart(smaller, it) && is_apart(it, largest));
        let series = SizeSeries {
            by_size,
            largest,
            smaller,
            smallest,
            halfway,
            unrelated: None,
            order,
            is_stated,
        };
        (is_stated || smallest.or(halfway).is_some()).then_some(series)
    }

    /// This series, or what is left of it if one unrelated input hides a steep curve.
    fn related(&self, judge: &Judge<'_>, mode: Mode) -> Self {
        let largest = judge.cost(Key::today(self.largest.1, mode));
        let is_counted = largest.is_some_and(|cost| cost.instructions.is_some());
        let metric = if is_counted { Metric::Instructions } else { Metric::CpuTime };
        let points = self.points(judge, mode, &metric);
        if points.len() < self.by_size.len() {
            return self.clone();
        }
        let pairs: Vec<_> = points.iter().map(|point| (point.size as f64, point.work)).collect();
        let without = |unrelated: usize| {
            let mut by_size = self.by_size.clone();
            let (_, case) = by_size.remove(unrelated);
            Some(SizeSeries {
                unrelated: Some(case),
                ..Self::new(by_size, self.order, self.is_stated)?
            })
        };
        // If the curve is only that of sites that warm up, every input belongs to it.
        let is_over = |rest: &Self| {
            let (Some(cost), Some(smaller), Some(largest)) = (
                judge.cost(Key::today(rest.largest.1, mode)),
                work_at(&points, rest.smaller),
                work_at(&points, rest.largest),
            ) else {
                return false;
            };
            largest > rest.limit(&metric, &points).with_warm_up(&metric, cost, mode).over(smaller)
        };
        growth::unrelated_point(&pairs, self.order)
            .and_then(without)
            .filter(is_over)
            .unwrap_or_else(|| self.clone())
    }

    fn ask(&self, judge: &mut Judge<'_>, mode: Mode) {
        let keys = [self.largest, self.smaller].map(|(_, case)| Key::today(case, mode));
        let Some(cost) = judge.cost(keys[0]) else { return };
        let allowed = self.order.ratio(self.smaller.0 as f64, self.largest.0 as f64);
        let [for_work, for_instructions, for_time] =
            [Metric::CheckWork, Metric::Instructions, Metric::CpuTime].map(|metric| {
                self.limit(&metric, &self.points(judge, mode, &metric))
                    .with_warm_up(&metric, cost, mode)
            });
        let limit = |metric: &Metric| if metric.is_paired() { for_time } else { for_instructions };
        let speed = judge.speed(keys[0], keys[1], limit);
        let check_work = judge.steady(Metric::CheckWork, keys[0], keys[1], for_work);
        let check_work =
            check_work.and_then(|outcome| outcome.comparison).filter(|work| work.before > 0.0);

        if let Some(speed) = &speed {
            let all = self.by_size.iter().map(|&(_, case)| Key::today(case, mode));
            judge.want_series(&speed.metric, all);
        }
        for comparison in speed.into_iter().chain(check_work) {
            let points = self.points(judge, mode, &comparison.metric);
            if comparison.verdict == Verdict::Pass || self.is_stated || self.is_one_series(&points)
            {
                let judged = [self.smallest, Some(self.smaller), Some(self.largest)];
                let pair = |sized: SizedCase| Some((sized.0 as f64, work_at(&points, sized)?));
                let pairs: Vec<_> = judged.into_iter().flatten().filter_map(pair).collect();
                let unrelated = self.unrelated.map(|case| judge.gated_cases[case].name.clone());
                judge.record(Question::Growth, keys, allowed, comparison).series = Some(Series {
                    order: self.order.to_string(),
                    is_stated: self.is_stated,
                    exponent: growth::exponent(&pairs),
                    unrelated,
                    points,
                });
            } else if comparison.verdict == Verdict::Fail {
                let reason = "its inputs do not look like one series, though the largest costs more than \
                              `n log n` allows; state `gate.growth` to have it judged";
                judge.leave_out(growth_of(&judge.gated_cases[self.largest.1].series), reason);
            }
        }
    }

    /// Judges each hot line, where instructions were counted.
    fn ask_lines(&self, judge: &mut Judge<'_>, name: &str, mode: Mode) {
        let mut runs = Vec::new();
        for &(size, case) in &self.by_size {
            let Some(cost) = judge.cost(Key::today(case, mode)) else { continue };
            let Some(instructions) = cost.instructions.map(|span| span.low) else { continue };
            let Some(lines) = cost.parts.get(&PartKind::Line) else {
                judge.found.wants_lines = true;
                return;
            };
            let warm_up = limit::warm_up(&Metric::Instructions, cost, mode);
            let case = &judge.gated_cases[case].name;
            runs.push(SizedRun { case, size, instructions, lines, warm_up });
        }
        let stated = self.is_stated.then_some(self.order);
        judge.found.lines.extend(LineSeries::new(name, mode, runs, stated));
    }

    fn points(&self, judge: &Judge<'_>, mode: Mode, metric: &Metric) -> Vec<Point> {
        let work = |cost: &Cost| match metric {
            Metric::CpuTime => median(cost.timings.iter().map(|run| run.cpu)),
            Metric::WallTime => median(cost.timings.iter().map(|run| run.wall)),
            steady => Some(limit::span_of(cost, steady)?.middle()),
        };
        let point = |&(size, case): &SizedCase| {
            let work = work(judge.cost(Key::today(case, mode))?)?;
            Some(Point { case: judge.gated_cases[case].name.clone(), size, work })
        };
        self.by_size.iter().filter_map(point).collect()
    }

    fn limit(&self, metric: &Metric, points: &[Point]) -> Limit {
        // Caches make time steeper than counts.
        let slack = if metric.is_paired() { 0.4 } else { SLACK };
        let (small, large) = (self.smaller.0 as f64, self.largest.0 as f64);
        let allowed = self.order.ratio(small, large);
        let mut ratio = allowed * (large / small).powf(slack);
        if let Some(share) = self.fixed_share(points) {
            // Times are too noisy to be held to less than the order itself.
            let least = if metric.is_paired() { allowed * 1.15 } else { 1.0 };
            ratio = (share + (1.0 - share) * ratio).max(least);
        }
        Limit::new(metric, ratio)
    }

    /// The share of the work at `smaller` that does not depend on size, such as an interpreter's
    /// start. `None` unless a fixed cost plus a power of the size could explain the last two steps.
    fn fixed_share(&self, points: &[Point]) -> Option<f64> {
        const LARGEST_SHARE: f64 = 0.8;
        let by_size = [self.smallest?, self.smaller, self.largest];
        let [n0, n1, n2] = by_size.map(|(size, _)| size as f64);
        let [w0, w1, w2] = by_size.map(|sized| work_at(points, sized));
        let (w0, w1, w2) = (w0?, w1?, w2?);
        let steepest =
            ((n2 / n1).powf(STEEPEST_POWER) - 1.0) / (1.0 - (n0 / n1).powf(STEEPEST_POWER));
        // Assuming the stated order underestimates the fixed cost of anything steeper.
        let step = self.order.ratio(n0, n1);
        let share = 1.0 - (w1 - w0) / w1 * step / (step - 1.0);
        // If the order is a constant, `share` is minus infinity, so nothing is discounted.
        (w1 > w0 && w2 - w1 <= (w1 - w0) * steepest).then(|| share.clamp(0.0, LARGEST_SHARE))
    }

    /// Without a stated order, inputs may have nothing to do with each other, and one steep step
    /// means little. Either the step before is steep too, or the sizes were evidently chosen.
    fn is_one_series(&self, points: &[Point]) -> bool {
        let is_steep_from = |small: SizedCase, large: SizedCase| {
            let works = work_at(points, small).zip(work_at(points, large));
            works.is_some_and(|(w0, w1)| w1 > w0 * self.order.ratio(small.0 as f64, large.0 as f64))
        };
        let is_steep = match (self.smallest, self.halfway) {
            (Some(smallest), _) => is_steep_from(smallest, self.smaller),
            (None, Some(half)) => {
                is_steep_from(self.smaller, half) && is_steep_from(half, self.largest)
            }
            (None, None) => false,
        };
        let step = |pair: &[SizedCase]| (pair[1].0 as f64 / pair[0].0 as f64).ln();
        let steps: Vec<f64> = self.by_size.windows(2).map(step).collect();
        let is_evenly_spaced =
            steps.windows(2).all(|pair| (pair[1] - pair[0]).abs() <= 0.12 * pair[0].max(pair[1]));
        let rises = points.windows(2).all(|pair| pair[1].work >= pair[0].work * 0.6);
        self.unrelated.is_some()
            || rises && (is_steep || (is_evenly_spaced && self.fixed_share(points).is_some()))
    }
}

fn work_at(points: &[Point], sized: SizedCase) -> Option<f64> {
    Some(points.iter().rfind(|point| point.size == sized.0)?.work)
}
