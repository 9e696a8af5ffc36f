//! The growth of each hot line, which shows a scan inside a loop long before the whole run does.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::order::{AGREEMENT, HALF_STEP, Order, STEEPEST_POWER, STEP, Sample, exponent, slope};
use crate::perf::measure::{CostPart, Parts};
use crate::report::{Mode, Place};

/// The least share of the largest run that makes a line hot.
const HOT: f64 = 0.01;
/// The least share that the steep lines must hold together. One scan is often two or three lines.
const WORTH_FLAGGING: f64 = 0.05;
/// A smaller excess of instructions may come from the special cases of small inputs.
const FLOOR: f64 = 50_000.0;

/// One counted run of a series.
#[derive(Clone, Copy)]
pub(crate) struct SizedRun<'a> {
    pub case: &'a str,
    pub size: u64,
    pub instructions: u64,
    pub lines: &'a Parts,
    /// The instructions that its call sites may have spent on warming up.
    pub warm_up: f64,
}

/// The hot lines of one series in one mode.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct LineSeries {
    pub name: String,
    pub mode: Mode,
    /// The order that a line may have.
    pub order: String,
    /// The two or three cases that the figures are from, the smallest first.
    pub cases: Vec<String>,
    pub sizes: Vec<u64>,
    /// Whether lines were held against `order`, which takes three related inputs.
    pub is_judged: bool,
    /// The hottest first.
    pub lines: Vec<LineGrowth>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct LineGrowth {
    #[serde(flatten)]
    pub place: Place,
    /// Its part of the largest run, from 0 to 1.
    pub share: f64,
    /// One figure for each size.
    pub instructions: Vec<u64>,
    /// The `k` of the `n^k` by which it grows.
    pub exponent: Option<f64>,
    /// If it is flagged, its share together with that of the steep lines that it calls.
    pub steep_share: Option<f64>,
}

impl SizedRun<'_> {
    fn share(&self, part: &CostPart) -> f64 {
        part.amount as f64 / self.instructions.max(1) as f64
    }
}

impl LineGrowth {
    pub(crate) fn is_flagged(&self) -> bool {
        self.steep_share.is_some()
    }
}

/// The comparisons that call sites with this much work may have spent on warming up. Under
/// `cached`, a site audits every call in full until its allowance is spent: a few milliseconds,
/// which grow with the square of a small input and then stop.
pub(crate) fn warm_up_work(mode: Mode, sites: impl IntoIterator<Item = u64>) -> f64 {
    const SITE_ALLOWANCE: u64 = 1 << 20;
    let warms_up = matches!(mode, Mode::Cached | Mode::Shuffle);
    sites.into_iter().filter(|_| warms_up).map(|work| work.min(SITE_ALLOWANCE) as f64).sum()
}

impl LineSeries {
    /// `None` unless two of `runs` are a step apart and the larger has a hot line. A `stated` order
    /// also says that the inputs are related.
    pub(crate) fn new(
        name: &str,
        mode: Mode,
        mut runs: Vec<SizedRun<'_>>,
        stated: Option<Order>,
    ) -> Option<Self> {
        runs.sort_by_key(|run| run.size);
        let usual = choose(&runs)?;
        // One of those may be an input of another kind.
        let without = |left_out: &SizedRun<'_>| {
            choose(&Vec::from_iter(runs.iter().copied().filter(|run| run.case != left_out.case)))
        };
        let mut choices = [usual.clone()].into_iter().chain(usual.iter().filter_map(without));
        let related = choices.find(|chosen| are_related(chosen));
        let is_judged = related.is_some() || (stated.is_some() && usual.len() == 3);
        let chosen = related.unwrap_or_else(|| usual.clone());

        let (largest, order) = (chosen.last()?, stated.unwrap_or(Order::N_LOG_N));
        let is_steep = |name: &str| is_too_steep(&samples(&chosen, name), order, stated.is_some());
        let flags = if is_judged { flags(&chosen, order, is_steep) } else { BTreeMap::new() };
        let growth = |(name, part): (&String, &CostPart)| {
            let (share, steep_share) = (largest.share(part), flags.get(name).copied());
            let samples =
                (share >= HOT || steep_share.is_some()).then(|| samples(&chosen, name))?;
            Some(LineGrowth {
                place: part.place.clone()?,
                share,
                instructions: samples.iter().map(|&(_, work)| work as u64).collect(),
                exponent: samples.last_chunk::<2>().and_then(|last| exponent(last)),
                steep_share,
            })
        };
        let mut lines: Vec<_> = largest.lines.iter().filter_map(growth).collect();
        lines.sort_by(|a, b| b.share.total_cmp(&a.share));
        (!lines.is_empty()).then(|| LineSeries {
            name: name.to_owned(),
            mode,
            order: order.to_string(),
            cases: chosen.iter().map(|run| run.case.to_owned()).collect(),
            sizes: chosen.iter().map(|run| run.size).collect(),
            is_judged,
            lines,
        })
    }

    pub(crate) fn flagged(&self) -> impl Iterator<Item = &LineGrowth> {
        self.lines.iter().filter(|line| line.is_flagged())
    }
}

/// The largest of `runs`, the one a step below it, and one more below or between them if there is one.
fn choose<'a>(runs: &[SizedRun<'a>]) -> Option<Vec<SizedRun<'a>>> {
    let below = |above: &SizedRun<'_>, step: f64| {
        runs.iter().rfind(|run| run.size as f64 * step <= above.size as f64).copied()
    };
    let largest = *runs.last()?;
    let smaller = below(&largest, STEP)?;
    let between = below(&largest, HALF_STEP)
        .filter(|between| smaller.size as f64 * HALF_STEP <= between.size as f64);
    Some(match (below(&smaller, STEP), between, below(&smaller, HALF_STEP)) {
        (None, Some(between), _) => vec![smaller, between, largest],
        (Some(smallest), ..) | (_, _, Some(smallest)) => vec![smallest, smaller, largest],
        _ => vec![smaller, largest],
    })
}

fn samples(runs: &[SizedRun<'_>], line: &str) -> Vec<Sample> {
    let work = |run: &SizedRun<'_>| run.lines.get(line).map_or(0, |part| part.amount);
    runs.iter().map(|run| (run.size as f64, work(run) as f64)).collect()
}

/// Whether both steps between three samples show the same power.
fn is_one_power(samples: &[Sample]) -> bool {
    matches!(*samples, [a, b, c] if (slope(a, b) - slope(b, c)).abs() <= AGREEMENT)
}

/// Whether three runs differ only in size. If they do, most lines that grow follow one power each.
fn are_related(runs: &[SizedRun<'_>]) -> bool {
    const WARM: f64 = HOT / 5.0;
    const MOST: f64 = 0.6;
    let [_, middle, largest] = runs else { return false };
    let warm = [middle, largest].into_iter().flat_map(|run| {
        run.lines.iter().filter(|(_, part)| part.amount as f64 >= run.instructions as f64 * WARM)
    });
    let warm: BTreeSet<&String> = warm.map(|(name, _)| name).collect();
    // A fixed cost is the same for any input, and so tells nothing.
    let changes = |samples: &Vec<Sample>| {
        samples.windows(2).any(|pair| (pair[1].1 / pair[0].1).ln().abs() > 0.1)
    };
    let changing: Vec<_> = warm.iter().map(|name| samples(runs, name)).filter(changes).collect();
    let regular = changing.iter().filter(|it| is_one_power(it) && it[2].1 > it[1].1).count();
    regular > 0 && regular as f64 >= changing.len() as f64 * MOST
}

/// One steep step proves little, since a table may have doubled in it, or a rare path have become
/// common. So both must be steep.
fn is_too_steep(samples: &[Sample], order: Order, is_stated: bool) -> bool {
    let &[first, middle, last] = samples else { return false };
    first.1 > 0.0
        && order.is_exceeded(first, middle)
        && order.is_exceeded(middle, last)
        && (is_stated || (is_one_power(samples) && slope(middle, last) <= STEEPEST_POWER))
}

/// The lines to flag, each with the share of the steep work that it answers for. A scan may spend
/// most of its time in a small function, so that goes to the outermost steep line that leads to it.
fn flags<'a>(
    runs: &[SizedRun<'a>],
    order: Order,
    is_steep: impl Fn(&str) -> bool,
) -> BTreeMap<&'a String, f64> {
    let mut flags = BTreeMap::<_, f64>::new();
    let [.., middle, largest] = runs else { return flags };
    let allowed = order.ratio(middle.size as f64, largest.size as f64);
    for (name, part) in largest.lines.iter().filter(|(_, part)| largest.share(part) >= HOT) {
        let before = middle.lines.get(name).map_or(0, |part| part.amount);
        let excess = part.amount as f64 - before as f64 * allowed;
        if excess > FLOOR + largest.warm_up && is_steep(name) {
            let blamed = part.callers.iter().find(|caller| is_steep(caller)).unwrap_or(name);
            *flags.entry(blamed).or_default() += largest.share(part);
        }
    }
    // The largest is flagged for them all, and any other if it would be worth that alone.
    let (all, most) = (flags.values().sum::<f64>(), flags.values().copied().fold(0.0, f64::max));
    flags.retain(|_, share| if *share == most { all } else { *share } >= WORTH_FLAGGING);
    flags
}
