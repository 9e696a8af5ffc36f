//! Plants one fault at random, 100 times for each row, and counts the runs that report it.
//!
//! `cargo bench -p faults --no-default-features --features expensive-checks --bench detection`
//!
//! Exits with 1 if `cached` is behind the best peer in any row, if `full` misses a run, or if the
//! same program without its fault is reported.

use std::cmp::Ordering;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::{Command, ExitCode};

use ordcheck::collections::{BTreeSet, BinaryHeap};
use ordcheck::prelude::*;
use ordcheck::{FaultKind, Mode, Settings};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

const RUNS: usize = 100;

/// One run: the source of its data, and whether the fault is planted.
struct Trial {
    rng: ChaCha8Rng,
    faulty: bool,
}

/// A number whose order has one exception, which makes a cycle of three neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cyclic {
    value: u32,
    least_of_cycle: Option<u32>,
}

impl Ord for Cyclic {
    fn cmp(&self, other: &Self) -> Ordering {
        let order = self.value.cmp(&other.value);
        let is_exception = self.least_of_cycle == Some(self.value.min(other.value))
            && self.value.abs_diff(other.value) == 2;
        if is_exception { order.reverse() } else { order }
    }
}

impl PartialOrd for Cyclic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Trial {
    fn shuffled(&mut self, len: u32) -> Vec<u32> {
        let mut values: Vec<u32> = (0..len).collect();
        values.shuffle(&mut self.rng);
        values
    }

    fn with_cycle(&mut self, len: u32) -> Vec<Cyclic> {
        let least_of_cycle = self.faulty.then_some(self.rng.random_range(0..len - 2));
        let values = self.shuffled(len).into_iter();
        values.map(|value| Cyclic { value, least_of_cycle }).collect()
    }

    fn floats(&mut self, len: u32) -> Vec<f64> {
        self.shuffled(len).into_iter().map(f64::from).collect()
    }

    fn sort<T>(&mut self, mut values: Vec<T>, order: impl Fn(&T, &T) -> Ordering) {
        if self.rng.random() {
            values.checked_mut().sort_by(order);
        } else {
            values.checked_mut().sort_unstable_by(order);
        }
    }

    fn search(&mut self, distance_from_swap: usize) {
        let mut table: Vec<usize> = (0..1_000).collect();
        let swapped = self.rng.random_range(0..999);
        if self.faulty {
            table.swap(swapped, swapped + 1);
        }
        let _ = table.checked().binary_search(&((swapped + distance_from_swap) % 1_000));
    }

    fn sort_with_cycle(&mut self, len: u32) {
        let values = self.with_cycle(len);
        self.sort(values, Cyclic::cmp);
    }

    fn sort_with_nan(&mut self, len: u32) {
        let mut values = self.floats(len);
        if self.faulty {
            values[self.rng.random_range(0..len as usize)] = f64::NAN;
        }
        self.sort(values, |a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
    }

    fn sort_with_tolerance(&mut self, len: u32) {
        let epsilon = if self.faulty { 1.5 } else { 0.5 };
        let values = self.floats(len);
        self.sort(
            values,
            |a, b| {
                if (a - b).abs() < epsilon { Ordering::Equal } else { a.total_cmp(b) }
            },
        );
    }

    fn set_with_cycle(&mut self, len: u32) {
        let mut set = BTreeSet::new();
        for value in self.with_cycle(len) {
            set.insert(value);
        }
    }

    fn heap_with_cycle(&mut self, len: u32) {
        let mut heap = BinaryHeap::new();
        for value in self.with_cycle(len) {
            heap.push(value);
        }
        while heap.pop().is_some() {}
    }
}

/// A fault, its kind, the most runs that libstdc++, libc++ or Rust's std catches, and a program.
/// The peers' figures are for faults of the same description, with g++ 12, clang 19 and Rust 1.95.
/// Their sets and heaps were measured at one size each, which stands in both of our rows.
type Row = (&'static str, FaultKind, usize, fn(&mut Trial));

#[rustfmt::skip]
const ROWS: &[Row] = {
    use FaultKind::{Comparator, Unsorted};
    &[
        ("search in 1,000, near one swapped pair", Unsorted, 100, |t| t.search(0)),
        ("search in 1,000, far from it", Unsorted, 0, |t| t.search(500)),
        ("3-cycle in a sort of 10", Comparator, 100, |t| t.sort_with_cycle(10)),
        ("3-cycle in a sort of 10,000", Comparator, 5, |t| t.sort_with_cycle(10_000)),
        ("one NaN in a sort of 10", Comparator, 100, |t| t.sort_with_nan(10)),
        ("one NaN in a sort of 1,000", Comparator, 78, |t| t.sort_with_nan(1_000)),
        ("equal within epsilon, sort of 10", Comparator, 100, |t| t.sort_with_tolerance(10)),
        ("equal within epsilon, sort of 1,000", Comparator, 100, |t| t.sort_with_tolerance(1_000)),
        ("3-cycle in a set of 10", Comparator, 0, |t| t.set_with_cycle(10)),
        ("3-cycle in a set of 1,000", Comparator, 0, |t| t.set_with_cycle(1_000)),
        ("3-cycle in a heap of 10", Comparator, 42, |t| t.heap_with_cycle(10)),
        ("3-cycle in a heap of 1,000", Comparator, 42, |t| t.heap_with_cycle(1_000)),
    ]
};

const MODES: [Mode; 2] = [Mode::Cached, Mode::Full];

/// Makes one run, and prints the kinds that it reports.
fn run(arguments: &[String]) {
    let [row, mode, faulty, seed] = [0, 1, 2, 3].map(|at| arguments[at].parse::<usize>().unwrap());
    let mut trial = Trial { rng: ChaCha8Rng::seed_from_u64(seed as u64), faulty: faulty == 1 };
    // std's sorts panic on some of these orders, after the finding is made.
    std::panic::set_hook(Box::new(|_| {}));
    let run = || catch_unwind(AssertUnwindSafe(|| ROWS[row].3(&mut trial)));
    let (_, findings) = Settings::new().mode(MODES[mode]).capture(run);
    findings.iter().for_each(|finding| println!("{}", finding.kind.name()));
}

/// The first kind that each run reports. A run is a process, since allowances belong to that.
fn reports(row: usize, mode: usize, faulty: bool) -> Vec<Option<String>> {
    let run = |seed| {
        let arguments = [row, mode, usize::from(faulty), seed].map(|number| number.to_string());
        let program = std::env::current_exe().unwrap();
        let output = Command::new(program).arg("run").args(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8_lossy(&output.stdout).lines().next().map(String::from)
    };
    (0..RUNS).map(run).collect()
}

fn main() -> ExitCode {
    if let [_, verb, arguments @ ..] = &Vec::from_iter(std::env::args())[..]
        && verb == "run"
    {
        run(arguments);
        return ExitCode::SUCCESS;
    }
    let mut all_met = true;
    println!("| fault | best peer | `cached` | `full` | false alarms |\n|---|--:|--:|--:|--:|");
    for (row, &(fault, kind, best_peer, _)) in ROWS.iter().enumerate() {
        let [cached, full] = [0, 1].map(|mode| {
            let runs = reports(row, mode, true);
            runs.iter().filter(|first| first.as_deref() == Some(kind.name())).count()
        });
        let false_alarms =
            (0..MODES.len()).flat_map(|mode| reports(row, mode, false)).flatten().count();
        println!("| {fault} | {best_peer} | {cached} | {full} | {false_alarms} |");
        all_met &= cached >= best_peer && full == RUNS && false_alarms == 0;
    }
    if !all_met {
        eprintln!("error: a row is below its target");
    }
    ExitCode::from(u8::from(!all_met))
}
