//! Runs criterion on each side, taking turns with the baseline within every sample.

use crate::row::{Contest, Row, SIZES, Side, Target};
use crate::stopwatch::Stopwatch;
use crate::{Build, rows};
use anyhow::{Result, ensure};
use criterion::{Criterion, SamplingMode};
use ordcheck::__private::as_new_process;
use ordcheck::{Mode, Settings};
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::time::Duration;

const SAMPLES: usize = 15;

/// A side and its baseline together get about this long.
const MEASUREMENT: Duration = Duration::from_millis(120);
const WARM_UP: Duration = Duration::from_millis(15);

/// A batch that takes longer than this is run once in each sample, and fewer samples are taken.
const SLOW_BATCH: Duration = Duration::from_millis(8);

const DEBUG_TARGET: f64 = 2.0;
const DEBUG_SIZES: [usize; 3] = [SIZES[0], SIZES[1], SIZES[2]];

/// One row at one size.
#[derive(Serialize, Deserialize)]
pub(crate) struct Cell {
    pub(crate) build: Build,
    pub(crate) row: String,
    pub(crate) size: usize,
    pub(crate) target: Option<f64>,
    /// Our time, as a share of the baseline's or of the fastest other side's.
    pub(crate) ratio: f64,
    /// The baseline first, with a share of 1.
    pub(crate) shares: Vec<(String, f64)>,
    pub(crate) baseline_nanoseconds: f64,
}

impl Cell {
    /// Judged as it is printed.
    pub(crate) fn misses_target(&self) -> bool {
        self.target.is_some_and(|target| (self.ratio * 100.0).round() > (target * 100.0).round())
    }
}

pub(crate) struct Selected {
    build: Build,
    name: String,
    row: &'static Row,
    size: usize,
    target: Option<f64>,
}

pub(crate) fn select(build: Build, filters: &[String]) -> Vec<Selected> {
    let mut selected = Vec::new();
    for row in rows::all() {
        for (size, target) in SIZES.into_iter().zip(row.targets) {
            let (prefix, target) = match (build, target) {
                (_, Target::Skipped) => continue,
                (Build::Debug, _) if row.in_debug && DEBUG_SIZES.contains(&size) => {
                    ("debug", Some(DEBUG_TARGET))
                }
                (Build::Debug, _) => continue,
                (Build::Optimized, Target::AtMost(target)) => ("optimized", Some(target)),
                (Build::Optimized, Target::Open) => ("optimized", None),
            };
            let name = format!("{prefix}/{}/{size}/", row.id);
            if filters.is_empty() || filters.iter().any(|filter| name.contains(filter)) {
                selected.push(Selected { build, name, row, size, target });
            }
        }
    }
    selected
}

pub(crate) fn cells(selected: &[Selected], folder: &Path) -> Result<Vec<Cell>> {
    let mut criterion = Criterion::default()
        .output_directory(folder)
        .without_plots()
        .nresamples(1_001)
        .warm_up_time(WARM_UP)
        .measurement_time(MEASUREMENT);
    // Each cell has fresh call sites, and ignores the environment.
    selected
        .iter()
        .map(|one| {
            as_new_process(true, || {
                Settings::new().mode(Mode::Cached).scope(|| cell(&mut criterion, one))
            })
        })
        .collect()
}

fn cell(criterion: &mut Criterion, selected: &Selected) -> Result<Cell> {
    let Contest { units, mut baseline, mut rivals } = (selected.row.prepare)(selected.size);
    if selected.build == Build::Debug {
        rivals.truncate(1);
    }
    let mut first = Stopwatch::default();
    let expected = (baseline.batch)(0, &mut first);
    for side in &mut rivals {
        let checksum = (side.batch)(0, &mut Stopwatch::default());
        ensure!(checksum == expected, "{}{} gave a wrong answer", selected.name, side.name);
    }
    make_hot(&mut rivals[0], units);
    let checksum = (rivals[0].batch)(0, &mut Stopwatch::default());
    ensure!(checksum == expected, "{}: the answer changed once the site was hot", selected.name);

    let samples = if first.elapsed > SLOW_BATCH { 10 } else { SAMPLES };
    let mut group = criterion.benchmark_group(selected.name.trim_end_matches('/'));
    group.sampling_mode(SamplingMode::Flat).sample_size(samples);
    let mut shares = vec![(baseline.name.to_owned(), 1.0)];
    let mut baseline_times = Vec::new();
    // The two never run the same batch in turn, which would leave its queries in the cache.
    let mut numbers = 1..;
    for side in &mut rivals {
        let mut pairs = Vec::new();
        group.bench_function(side.name, |bencher| {
            bencher.iter_custom(|batches| {
                let [theirs, ours] = [&mut baseline, &mut *side].map(|side| {
                    let mut stopwatch = Stopwatch::default();
                    for number in numbers.by_ref().take(batches as usize) {
                        (side.batch)(number, &mut stopwatch);
                    }
                    stopwatch.elapsed
                });
                pairs.push((ours.div_duration_f64(theirs), theirs.as_secs_f64() / batches as f64));
                ours
            });
        });
        // What came before the samples was criterion's warm-up.
        let (ratios, times): (Vec<f64>, Vec<f64>) = pairs.into_iter().rev().take(samples).unzip();
        shares.push((side.name.to_owned(), median(ratios)));
        baseline_times.extend(times);
    }

    let peers = shares[2..].iter().filter(|_| selected.row.against_fastest);
    Ok(Cell {
        build: selected.build,
        row: selected.row.id.to_owned(),
        size: selected.size,
        target: selected.target,
        ratio: shares[1].1 / peers.fold(1.0, |fastest, (_, share)| share.min(fastest)),
        shares,
        baseline_nanoseconds: median(baseline_times) * 1e9 / units as f64,
    })
}

/// Runs a side until its call sites have spent their allowance and its index is paid for.
fn make_hot(side: &mut Side, units: usize) {
    /// Pays for an index over a million keys, and ends the allowance of sites whose audits compare nothing.
    const LEAST_UNITS: usize = 160_000;
    /// No audit is charged less than one comparison for each unit, so the allowance is gone by then.
    const MOST_UNITS: usize = 1 << 21;
    const LEAST_BATCHES: usize = 5;
    for number in 0..LEAST_BATCHES.max(MOST_UNITS / units) {
        let before = ordcheck::check_work();
        (side.batch)(number, &mut Stopwatch::default());
        let is_sampling = ordcheck::check_work() - before < units as u64 / 2;
        if is_sampling && number >= LEAST_BATCHES.max(LEAST_UNITS / units).min(MOST_UNITS / units) {
            break;
        }
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
