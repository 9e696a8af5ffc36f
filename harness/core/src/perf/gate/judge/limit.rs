//! Holds one figure against another. All three questions come down to this.

use crate::perf::gate::paired::{self, Interval};
use crate::perf::gate::{Comparison, Cost, Metric, Span, Timing, Verdict};
use crate::perf::growth::{INSTRUCTIONS_PER_COMPARISON, warm_up_work};
use crate::perf::measure::PartKind;
use crate::report::Mode;

/// The most runs that are made for a figure that should not vary.
pub(super) const MOST_STEADY_RUNS: u32 = 6;

/// A failure takes more pairs than a pass, since a false alarm costs more than a few runs.
const PAIRS_TO_FAIL: usize = 16;
/// However slow the runs, the time limit does not end a comparison before this many pairs.
const PAIRS_TO_GIVE_UP: usize = 30;
const MOST_PAIRS: usize = 600;

/// How far one figure may exceed another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit {
    pub ratio: f64,
    /// An excess this small passes whatever its ratio.
    pub floor: f64,
}

impl Limit {
    /// `ratio`, with a floor. A smaller excess in `metric` may come from the start of the process.
    pub(super) fn new(metric: &Metric, ratio: f64) -> Self {
        let floor = match metric {
            Metric::CheckWork | Metric::Statistic(_) => 1_000.0,
            // A few dozen environment variables or a longer path cost this much.
            Metric::Instructions => 50_000.0,
            Metric::CpuTime | Metric::WallTime => 0.000_5,
            Metric::SavedTime => 0.02,
            // Code pages count too, and how many are mapped depends on the page cache.
            Metric::Memory => 2.0 * 1024.0 * 1024.0,
        };
        Limit { ratio, floor }
    }

    /// Raises the floor by what `cost` may have spent on warming up.
    pub(super) fn with_warm_up(self, metric: &Metric, cost: &Cost, mode: Mode) -> Self {
        Limit { floor: self.floor + warm_up(metric, cost, mode), ..self }
    }

    /// The most that may follow `before`. A budget below 1 asks for a gain, so has no floor.
    pub(super) fn over(self, before: f64) -> f64 {
        let floor = if self.ratio < 1.0 { 0.0 } else { before + self.floor };
        (before * self.ratio).max(floor)
    }
}

/// What the call sites of `cost` may have spent on warming up.
pub(super) fn warm_up(metric: &Metric, cost: &Cost, mode: Mode) -> f64 {
    let per_comparison = match metric {
        Metric::CheckWork => 1.0,
        Metric::Instructions => INSTRUCTIONS_PER_COMPARISON,
        _ => 5e-9,
    };
    let sites = cost.parts.get(&PartKind::Site).into_iter().flatten();
    warm_up_work(mode, sites.map(|(_, site)| site.amount)) * per_comparison
}

/// A comparison, or the lack of one, and whether more runs could still change it.
#[derive(Clone, Debug)]
pub(super) struct Outcome {
    pub comparison: Option<Comparison>,
    pub wants_more: bool,
}

impl Outcome {
    pub(super) fn verdict(&self) -> Option<Verdict> {
        self.comparison.as_ref().map(|comparison| comparison.verdict)
    }
}

pub(super) fn span_of(cost: &Cost, metric: &Metric) -> Option<Span> {
    match metric {
        Metric::CheckWork => cost.check_work,
        Metric::Statistic(name) => cost.statistics.get(name).copied(),
        Metric::Instructions => cost.instructions,
        Metric::Memory => cost.memory,
        Metric::CpuTime | Metric::WallTime | Metric::SavedTime => None,
    }
}

/// Compares a figure that should be the same in every run, and may turn out not to be.
pub(super) fn steady(metric: Metric, after: Span, before: Span, limit: Limit) -> Outcome {
    let (low, high) = (after.low as f64, after.high as f64);
    let (over_least, over_most) = (limit.over(before.low as f64), limit.over(before.high as f64));
    let is_last_run = after.runs >= MOST_STEADY_RUNS;
    // Only instructions are held to a tolerance close to their noise. For the rest, one run
    // within the limit shows that the program can still do it.
    let passes = match metric {
        Metric::Instructions => {
            high <= over_least || (is_last_run && low <= over_least && high <= over_most)
        }
        _ => low <= over_most,
    };
    let is_clear_of_noise = low - over_most > 2.0 * after.width().max(before.width());
    let fails = low > over_most && (is_last_run || (after.runs >= 2 && is_clear_of_noise));
    let verdict = match (passes, fails) {
        (true, _) => Verdict::Pass,
        (_, true) => Verdict::Fail,
        _ => Verdict::Undecided,
    };
    let divide = |after: f64, before: f64| after.max(1.0) / before.max(1.0);
    let comparison = Comparison {
        metric,
        verdict,
        before: before.middle(),
        after: after.middle(),
        ratio: divide(after.middle(), before.middle()),
        low: divide(low, before.high as f64),
        high: divide(high, before.low as f64),
        limit: divide(limit.over(before.middle()), before.middle()),
        runs: after.runs,
    };
    let wants_more = verdict == Verdict::Undecided && !is_last_run;
    Outcome { comparison: Some(comparison), wants_more }
}

/// Compares the times of runs that were made in the same rounds.
pub(super) fn timed(after: &[Timing], before: &[Timing], limit: Limit, seconds: f64) -> Outcome {
    let partner = |run: &Timing| before.binary_search_by_key(&run.round, |other| other.round).ok();
    let pairs: Vec<_> =
        after.iter().filter_map(|run| Some((*run, before[partner(run)?]))).collect();
    let by = |metric: Metric, time: fn(&Timing) -> f64, pairs_to_fail: usize| {
        let Interval { low, estimate, high } =
            paired::ratio(pairs.iter().map(|(a, b)| (time(a), time(b))))?;
        let before = paired::median(pairs.iter().map(|(_, before)| time(before)))?.max(1e-6);
        let limit = limit.over(before) / before;
        let verdict = if high <= limit {
            Verdict::Pass
        } else if low > limit && pairs.len() >= pairs_to_fail {
            Verdict::Fail
        } else {
            Verdict::Undecided
        };
        let (after, runs) = (before * estimate, pairs.len() as u32);
        Some(Comparison { metric, verdict, before, after, ratio: estimate, low, high, limit, runs })
    };
    let mut comparison = by(Metric::CpuTime, |run| run.cpu, PAIRS_TO_FAIL);

    // Wall time is mostly a measure of the machine's load. It is used only where even the least
    // disturbed run waits longer than before: for a sleep, a lock, or threads that now take turns.
    if comparison.as_ref().is_some_and(|cpu| cpu.verdict == Verdict::Pass) {
        let least = |time: &dyn Fn(&(Timing, Timing)) -> f64| {
            pairs.iter().map(time).fold(f64::INFINITY, f64::min)
        };
        let added_wait =
            least(&|(run, _)| run.wall - run.cpu) - least(&|(_, run)| run.wall - run.cpu);
        let fastest = least(&|(_, run)| run.wall);
        if added_wait > (limit.over(fastest) - fastest).max(limit.floor) {
            let wall = by(Metric::WallTime, |run| run.wall, PAIRS_TO_GIVE_UP);
            comparison = wall.filter(|wall| wall.ratio > wall.limit).or(comparison);
        }
    }

    let spent: f64 = pairs.iter().map(|(after, before)| after.wall + before.wall).sum();
    let gives_up =
        pairs.len() >= MOST_PAIRS || (pairs.len() >= PAIRS_TO_GIVE_UP && spent >= seconds);
    let is_open = comparison.as_ref().is_none_or(|found| found.verdict == Verdict::Undecided);
    Outcome { comparison, wants_more: is_open && !gives_up }
}

/// Compares today's CPU time with the baseline's. The two were measured on different days, and on
/// a shared machine the same code can take 1.7 times as long from one second to the next. So this
/// can prove a gross regression, and never a pass.
pub(super) fn against_saved_time(after: Span, before: Span) -> Outcome {
    const BEYOND_NOISE: f64 = 2.5;
    const MICROSECOND: f64 = 1e-6;
    let seconds = |microseconds: u64| microseconds.max(1) as f64 * MICROSECOND;
    let (fastest, slowest_saved) = (seconds(after.low), seconds(before.high));
    let most = Limit::new(&Metric::SavedTime, BEYOND_NOISE).over(slowest_saved);
    let (is_gross, is_confirmed) = (fastest > most, after.runs >= MOST_STEADY_RUNS);
    let comparison = (is_gross && is_confirmed).then(|| Comparison {
        metric: Metric::SavedTime,
        verdict: Verdict::Fail,
        before: slowest_saved,
        after: fastest,
        ratio: fastest / slowest_saved,
        low: fastest / slowest_saved,
        high: seconds(after.high) / seconds(before.low),
        limit: most / slowest_saved,
        runs: after.runs,
    });
    Outcome { comparison, wants_more: is_gross && !is_confirmed }
}
