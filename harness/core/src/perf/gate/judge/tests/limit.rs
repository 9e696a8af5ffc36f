//! One figure against another.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::simulation::{assert_near, parts};
use crate::perf::gate::judge::limit::{Limit, Outcome, against_saved_time, steady, timed};
use crate::perf::gate::report::Verdict::{self, Fail, Pass, Undecided};
use crate::perf::gate::{Comparison, Cost, Metric, Span, Timing};
use crate::perf::measure::PartKind;
use crate::report::Mode;

const TWICE: Limit = Limit { ratio: 2.0, floor: 0.0 };
const NO_MORE: Limit = Limit { ratio: 1.0, floor: 0.0 };

fn span(low: u64, high: u64, runs: u32) -> Span {
    Span { low, high, runs }
}

/// The verdict, and whether more runs are wanted.
fn state(outcome: Outcome) -> (Option<Verdict>, bool) {
    (outcome.verdict(), outcome.wants_more)
}

fn figures(found: &Comparison) -> [f64; 6] {
    [found.before, found.after, found.ratio, found.low, found.high, found.limit]
}

#[test]
fn a_small_excess_passes_but_a_budget_below_one_has_no_floor() {
    let verdict = |metric: &Metric, ratio: f64, after: u64| {
        let limit = Limit::new(metric, ratio);
        steady(metric.clone(), span(after, after, 2), span(100, 100, 2), limit).verdict().unwrap()
    };
    for (metric, floor) in [
        (Metric::CheckWork, 1000),
        (Metric::Statistic("a.B".into()), 1000),
        (Metric::Instructions, 50_000),
        (Metric::Memory, 2 << 20),
    ] {
        assert_eq!([100, 101].map(|rest| verdict(&metric, 1.0, floor + rest)), [Pass, Fail]);
        assert_eq!([50, 51].map(|after| verdict(&metric, 0.5, after)), [Pass, Fail]);
    }
}

#[test]
fn the_warm_up_is_each_sites_work_up_to_its_allowance() {
    let sites = parts(&[("hot", 9e9), ("cold", 424.0)]);
    let cost = Cost { parts: [(PartKind::Site, sites)].into(), ..Cost::default() };
    let floor =
        |metric: Metric, mode| Limit::new(&metric, 2.0).with_warm_up(&metric, &cost, mode).floor;
    assert_near(floor(Metric::CheckWork, Mode::Cached), 1_000.0 + 1_049_000.0);
    assert_near(floor(Metric::Instructions, Mode::Shuffle), 50_000.0 + 31_470_000.0);
    assert_near(floor(Metric::CpuTime, Mode::Cached), 0.000_5 + 0.005_245);
    assert_near(floor(Metric::CheckWork, Mode::Full), 1_000.0);
}

#[test]
fn instructions_pass_and_fail_only_clear_of_their_noise() {
    // Twice the earlier range is 200 to 220.
    for (low, high, runs, verdict, wants_more) in [
        (200, 200, 1, Pass, false),
        (201, 201, 1, Undecided, true),
        (200, 220, 5, Undecided, true),
        (200, 220, 6, Pass, false),
        (200, 221, 6, Undecided, false),
        (201, 220, 6, Undecided, false),
        (220, 221, 6, Undecided, false),
        (221, 221, 5, Undecided, true),
        (221, 221, 6, Fail, false),
        (900, 900, 1, Undecided, true),
        (240, 240, 2, Undecided, true),
        (241, 241, 2, Fail, false),
        (280, 310, 2, Undecided, true),
        (281, 311, 2, Fail, false),
    ] {
        let outcome = steady(Metric::Instructions, span(low, high, runs), span(100, 110, 2), TWICE);
        assert_eq!(state(outcome), (Some(verdict), wants_more), "{low} to {high} in {runs} runs");
    }
}

#[test]
fn other_figures_pass_if_one_run_does() {
    let judged = |low| state(steady(Metric::Memory, span(low, 900, 2), span(100, 110, 2), TWICE));
    assert_eq!([220, 221].map(judged), [(Some(Pass), false), (Some(Undecided), true)]);
}

#[test]
fn a_comparison_gives_the_middles_and_the_extremes() {
    let shown = |before| {
        figures(&steady(Metric::Memory, span(400, 500, 2), before, TWICE).comparison.unwrap())
    };
    assert_eq!(shown(span(100, 200, 2)), [150.0, 450.0, 3.0, 2.0, 5.0, 2.0]);
    assert!(shown(span(0, 0, 1)).iter().all(|figure| figure.is_finite()));
}

/// `count` runs, whose CPU and wall times go round `pattern`.
fn runs(count: u32, pattern: &[(f64, f64)]) -> Vec<Timing> {
    let run = |(round, &(cpu, wall))| Timing { round, cpu, wall };
    (0..count).zip(pattern.iter().cycle()).map(run).collect()
}

#[test]
fn ten_pairs_can_pass_and_sixteen_fail() {
    let judged = |count, after| {
        timed(&runs(count, &[(after, after)]), &runs(count, &[(0.5, 0.5)]), TWICE, 0.0)
    };
    assert_eq!(state(judged(9, 0.5)), (None, true));
    assert_eq!(state(judged(10, 0.5)), (Some(Pass), false));
    assert_eq!(state(judged(15, 1.5)), (Some(Undecided), true));
    assert_eq!(state(judged(16, 1.5)), (Some(Fail), false));
    let found = figures(&judged(16, 1.5).comparison.unwrap());
    for (found, expected) in found.into_iter().zip([0.5, 1.5, 3.0, 3.0, 3.0, 2.0]) {
        assert_near(found, expected);
    }
}

#[test]
fn only_runs_of_the_same_round_are_a_pair() {
    let all = runs(30, &[(1.0, 1.0), (5.0, 5.0)]);
    let found = timed(&all[..20], &all[7..], NO_MORE, 0.0).comparison.unwrap();
    assert_eq!((found.runs, found.verdict), (13, Pass));
}

#[test]
fn an_open_question_is_given_up_after_thirty_pairs_and_its_time_or_after_600() {
    // The interval starts exactly at the limit, and a pair takes seven seconds.
    let wants_more = |count, seconds| {
        let after = runs(count, &[(1.0, 4.0), (1.0, 4.0), (2.0, 4.0)]);
        let outcome = timed(&after, &runs(count, &[(1.0, 3.0)]), NO_MORE, seconds);
        assert_eq!(outcome.verdict(), Some(Undecided));
        outcome.wants_more
    };
    assert_eq!(
        [wants_more(29, 0.0), wants_more(30, 210.0), wants_more(30, 211.0)],
        [true, false, true]
    );
    assert!(!wants_more(600, 1e9));
}

#[test]
fn wall_time_has_a_say_only_if_the_least_disturbed_run_waits_longer() {
    // Before, a run waited for one second of its two, so the limit leaves room for one more.
    let judged = |count, least_wall: f64| {
        let mut after = runs(count, &[(0.5, 4.0)]);
        after[0].wall = least_wall;
        let limit = Limit { ratio: 1.5, floor: 0.0 };
        let found = timed(&after, &runs(count, &[(1.0, 2.0)]), limit, 0.0).comparison.unwrap();
        (found.metric, found.verdict)
    };
    assert_eq!(judged(30, 2.5), (Metric::CpuTime, Pass));
    assert_eq!(judged(30, 2.625), (Metric::WallTime, Fail));
    assert_eq!(judged(29, 2.625), (Metric::WallTime, Undecided));
}

#[test]
fn waiting_in_place_of_working_is_no_regression() {
    let outcome = timed(&runs(30, &[(0.5, 2.0)]), &runs(30, &[(2.0, 2.0)]), NO_MORE, 0.0);
    let found = outcome.comparison.unwrap();
    assert_eq!((found.metric, found.verdict), (Metric::CpuTime, Pass));
}

#[test]
fn a_saved_time_proves_only_a_gross_regression() {
    let judged =
        |low, runs| against_saved_time(span(low, 9_000_000, runs), span(500_000, 2_000_000, 3));
    assert_eq!(state(judged(5_000_000, 1)), (None, false));
    assert_eq!(state(judged(5_000_000, 6)), (None, false));
    assert_eq!(state(judged(5_000_001, 5)), (None, true));
    assert_eq!(state(judged(5_000_001, 6)), (Some(Fail), false));
    let found = figures(&judged(6_000_000, 6).comparison.unwrap());
    for (found, expected) in found.into_iter().zip([2.0, 6.0, 3.0, 3.0, 18.0, 2.5]) {
        assert_near(found, expected);
    }
}

/// Samples until the comparison is over. `run` gives the CPU and wall time of one side.
fn sampled(mut run: impl FnMut(bool) -> (f64, f64)) -> Comparison {
    let mut sides = [Vec::new(), Vec::new()];
    while sides[0].len() < 600 {
        for _ in 0..(sides[0].len() / 3).max(6) {
            for (side, is_after) in sides.iter_mut().zip([true, false]) {
                let (cpu, wall) = run(is_after);
                side.push(Timing { round: side.len() as u32, cpu, wall });
            }
        }
        let outcome = timed(&sides[0], &sides[1], Limit::new(&Metric::CpuTime, 1.07), 30.0);
        if !outcome.wants_more {
            return outcome.comparison.unwrap();
        }
    }
    panic!("sampling never ends");
}

/// A machine that jumps between two speeds, jitters, and makes runs wait for a core.
fn on_a_noisy_machine(seed: u64, slowdown: f64) -> Verdict {
    let (mut random, mut is_slow) = (ChaCha8Rng::seed_from_u64(seed), false);
    let run = |is_after: bool| {
        is_slow ^= random.random_bool(0.1);
        let speed = if is_slow { 1.7 } else { 1.0 } * random.random_range(0.95..1.05);
        let cpu = 0.05 * speed * if is_after { slowdown } else { 1.0 };
        (cpu, cpu * random.random_range(1.0..2.0))
    };
    sampled(run).verdict
}

#[test]
fn on_a_noisy_machine_unchanged_code_passes_and_15_percent_fails() {
    for seed in 0..100 {
        assert_eq!(on_a_noisy_machine(seed, 1.0), Pass, "seed {seed}");
        assert_eq!(on_a_noisy_machine(seed, 1.15), Fail, "seed {seed}");
    }
}

#[test]
fn noise_that_hides_the_answer_ends_undecided() {
    let mut random = ChaCha8Rng::seed_from_u64(7);
    let found = sampled(|is_after| {
        let time = random.random_range(0.1..1.0) * if is_after { 1.07 } else { 1.0 };
        (time, time)
    });
    assert_eq!(found.verdict, Undecided);
    assert!(found.runs >= 30);
}
