//! Which lines are flagged.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{LineSeries, Order, SizedRun, line_findings};
use crate::perf::measure::{Parts, charge};
use crate::report::{Mode, Place};

/// `program` gives the instructions of each line at a size. Lines count from 1.
fn series(
    sizes: &[u64],
    stated: Option<&str>,
    warm_up: f64,
    mut program: impl FnMut(f64) -> Vec<f64>,
) -> LineSeries {
    let mut run = |size: u64| {
        let mut lines = Parts::new();
        for (line, work) in (1..).zip(program(size as f64)) {
            let place = Place { file: "a.rs".into(), line, column: 0 };
            charge(&mut lines, line.to_string(), work as u64, Some(place));
        }
        // Line 7 is a function that line 5 calls, and line 2 calls line 5.
        lines.entry("7".into()).or_default().callers = vec!["2".into(), "5".into()];
        (size.to_string(), size, lines)
    };
    let runs: Vec<_> = sizes.iter().map(|&size| run(size)).collect();
    let sized = runs.iter().map(|(case, size, lines)| {
        let instructions = lines.values().map(|part| part.amount).sum();
        SizedRun { case, size: *size, instructions, lines, warm_up }
    });
    let stated = stated.map(|order| order.parse::<Order>().unwrap());
    LineSeries::new("g", Mode::Plain, sized.collect(), stated).unwrap()
}

fn flagged(series: &LineSeries) -> Vec<u32> {
    series.flagged().map(|line| line.place.line).collect()
}

/// Lines 1 to 3 are a start, a pass and a sort. Each further line is a scan with one of `shares` at 4,000.
fn with_scans(shares: &[f64]) -> impl Fn(f64) -> Vec<f64> {
    move |n| {
        let rest = 1e8 * (1.0 - shares.iter().sum::<f64>());
        let (size, sort) = (n / 4000.0, n * n.log2() / (4000.0 * 4000f64.log2()));
        let usual = [0.1 * rest, 0.5 * rest * size, 0.4 * rest * sort];
        usual.into_iter().chain(shares.iter().map(|share| 1e8 * share * size * size)).collect()
    }
}

const SIZES: [u64; 3] = [1000, 2000, 4000];

#[test]
fn a_scan_of_a_tenth_is_named_as_quadratic_at_any_spacing() {
    for sizes in [&SIZES[..], &[40, 400, 4000], &[2000, 3000, 4000], &[500, 1300, 1800, 4000]] {
        let found = [series(sizes, None, 0.0, with_scans(&[0.1]))];
        let [finding] = &line_findings(&found)[..] else { panic!("{found:?}") };
        assert_eq!(finding.line, Some(4));
        assert!(finding.message.contains("about n², which is steeper than n log n"));
    }
}

#[test]
fn linear_work_on_the_same_line_does_not_change_what_it_is_called() {
    let found = series(&SIZES, None, 0.0, |n| vec![1e4 * n, n * n + 1000.0 * n]);
    assert!(line_findings(&[found])[0].message.contains("about n²"));
}

#[test]
fn steep_lines_are_flagged_once_they_matter_together() {
    let lines = |shares: &[f64]| flagged(&series(&SIZES, None, 0.0, with_scans(shares)));
    assert_eq!([lines(&[]), lines(&[0.045])], [[0; 0]; 2]);
    assert_eq!(lines(&[0.03, 0.04, 0.03]), [5]);
    assert_eq!(lines(&[0.06, 0.2]), [5, 4]);
}

#[test]
fn a_scan_answers_for_the_function_that_it_calls() {
    let found = series(&SIZES, None, 0.0, with_scans(&[0.0, 0.005, 0.0, 0.095]));
    assert_eq!(flagged(&found), [5]);
    assert!(line_findings(&[found])[0].notes[0].contains("it is 9.5% of the largest run"));
}

#[test]
fn a_stated_order_a_warm_up_or_two_sizes_flag_nothing() {
    let scan = || with_scans(&[0.1]);
    assert_eq!(flagged(&series(&SIZES, Some("n"), 0.0, scan())), [4]);
    for found in [
        series(&SIZES, Some("n^2"), 0.0, scan()),
        series(&SIZES, None, 1e7, scan()),
        series(&SIZES[1..], Some("n"), 0.0, scan()),
    ] {
        assert_eq!(flagged(&found), [0; 0]);
        assert!((found.lines.iter().any(|line| line.exponent == Some(2.0))), "{found:?}");
    }
}

#[test]
fn one_steep_step_is_no_growth() {
    let doubling = |n: f64| vec![1e4 * n, 1e4 * (n as u64).next_power_of_two() as f64];
    let late = |n: f64| vec![1e4 * n, (n - 1500.0).max(0.0) * 1e4];
    for stated in [None, Some("n")] {
        assert_eq!(flagged(&series(&[1100, 2040, 4100], stated, 0.0, doubling)), [0; 0]);
        assert_eq!(flagged(&series(&SIZES, stated, 0.0, late)), [0; 0]);
    }
}

#[test]
fn one_unrelated_input_hides_no_steep_line() {
    for other in [3, 1100, 2100, 3900, 9000] {
        let program =
            |n| if n == other as f64 { vec![1e7, 5e5, 9e7] } else { with_scans(&[0.1])(n) };
        assert_eq!(
            flagged(&series(&[1000, 2000, 4000, other], None, 0.0, program)),
            [4],
            "{other}"
        );
    }
}

#[test]
fn unrelated_inputs_raise_no_alarm() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..500 {
        let mut sizes: Vec<u64> = (0..5).map(|_| 1 << random.random_range(8..14)).collect();
        sizes.extend([100, 20_000]);
        let program =
            |n| (0..20).map(|_| 1e4 * n * 4f64.powf(random.random_range(-1.0..1.0))).collect();
        assert_eq!(flagged(&series(&sizes, None, 0.0, program)), [0; 0], "{sizes:?}");
    }
}
