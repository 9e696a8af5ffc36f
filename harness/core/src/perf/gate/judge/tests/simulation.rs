//! Stands in for the collector.

use crate::perf::gate::judge::judge;
use crate::perf::gate::{
    Budgets, Cost, GatedCase, Judgement, Key, Metric, Past, Question, RunKind, Span, Timing, Tree,
    Verdict,
};
use crate::perf::measure::{PartKind, Parts, charge};
use crate::report::Mode;

/// What a simulated run costs. An instruction takes a nanosecond.
pub(super) struct Run {
    /// Instructions by line.
    pub lines: Vec<(&'static str, f64)>,
    /// The work of its one check.
    pub check_work: f64,
    pub statistics: Vec<(&'static str, u64)>,
    pub mebibytes: u64,
    /// Seconds asleep.
    pub wait: f64,
}

pub(super) fn run(lines: &[(&'static str, f64)]) -> Run {
    Run { lines: lines.to_vec(), check_work: 0.0, statistics: vec![], mebibytes: 20, wait: 0.0 }
}

pub(super) fn work(instructions: f64) -> Run {
    run(&[("work", instructions)])
}

pub(super) fn parts(amounts: &[(&str, f64)]) -> Parts {
    let mut parts = Parts::new();
    for &(name, amount) in amounts {
        charge(&mut parts, name.into(), amount as u64, None);
    }
    parts
}

pub(super) fn measure(cost: &mut Cost, kind: RunKind, round: u32, run: &Run) {
    let instructions: f64 = run.lines.iter().map(|(_, cost)| cost).sum();
    let cpu = instructions / 1e9;
    match kind {
        RunKind::Measurement => {
            cost.cpu_time = Some(Span::with(cost.cpu_time, (cpu * 1e6) as u64));
            cost.memory = Some(Span::with(cost.memory, run.mebibytes << 20));
            cost.check_work = Some(Span::with(cost.check_work, run.check_work as u64));
            cost.parts.insert(PartKind::Site, parts(&[("search", run.check_work)]));
            for &(name, value) in &run.statistics {
                let span = Span::with(cost.statistics.get(name).copied(), value);
                cost.statistics.insert(name.into(), span);
            }
        }
        RunKind::Instructions => {
            cost.instructions = Some(Span::with(cost.instructions, instructions as u64));
            cost.parts.insert(PartKind::Line, parts(&run.lines));
        }
        RunKind::Timing => cost.timings.push(Timing { round, cpu, wall: cpu + run.wait }),
    }
}

/// One series, whose cases are named for their sizes.
pub(super) fn cases_of(
    config: &str,
    sizes: &[u64],
    past: Past,
    has_valgrind: bool,
) -> Vec<GatedCase> {
    let gated = |(index, &size): (usize, &u64)| GatedCase {
        counts_instructions: has_valgrind,
        series: "series".into(),
        size: Some(size),
        past,
        ..GatedCase::new(index, &size.to_string(), Budgets::parse(config))
    };
    sizes.iter().enumerate().map(gated).collect()
}

/// Makes the runs that the judge wants until it wants none. `program` is given the case's size.
pub(super) fn simulate(
    gated_cases: &mut [GatedCase],
    program: impl FnMut(Key, f64) -> Run,
) -> Judgement {
    simulate_with(false, gated_cases, program)
}

pub(super) fn simulate_with(
    is_saving: bool,
    gated_cases: &mut [GatedCase],
    mut program: impl FnMut(Key, f64) -> Run,
) -> Judgement {
    for round in 0..60 {
        let found = judge(gated_cases, is_saving);
        if found.wants.is_empty() {
            return found;
        }
        for (kind, key) in found.wants {
            assert_ne!(key.tree, Tree::Saved);
            let gated = &mut gated_cases[key.case];
            let run = program(key, gated.size.unwrap() as f64);
            measure(gated.costs.entry((key.tree, key.mode)).or_default(), kind, round, &run);
        }
    }
    panic!("the judge never stops wanting runs");
}

/// The checks that did not pass.
pub(super) fn failures(found: &Judgement) -> Vec<(Question, Mode, Metric)> {
    let failed = found.checks.iter().filter(|check| check.comparison.verdict != Verdict::Pass);
    failed.map(|check| (check.question, check.mode, check.comparison.metric.clone())).collect()
}

pub(super) fn first_cause(found: &Judgement) -> &str {
    &found.checks.iter().find_map(|check| check.causes.first()).unwrap().name
}

#[track_caller]
pub(super) fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= expected.abs() * 1e-6, "{found} is not {expected}");
}
