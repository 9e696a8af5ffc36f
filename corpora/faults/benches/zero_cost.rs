//! Counts instructions under callgrind, for std and for the wrappers with checks compiled out.
//!
//! `cargo bench -p faults --no-default-features --bench zero_cost`
//!
//! Exits with 1 if a wrapper executes over 0.5% more than std, and with 2 if it cannot measure.

use std::error::Error;
use std::hint::black_box;
use std::process::{Command, ExitCode};

use ordcheck::prelude::*;

/// The two sides are separate functions, so registers and inlining need not fall out the same.
const TOLERANCE: f64 = 1.005;

type Key = (u32, u32);
/// Returns a digest of its answers.
type Workload = fn(&[Key]) -> usize;

/// The same workloads over `$root::collections`, with slices reached through the given calls.
macro_rules! workloads {
    ($module:ident, $root:ident, $view:ident, $view_mut:ident) => {
        mod $module {
            use $root::collections::{BTreeMap, BTreeSet, BinaryHeap};

            use super::*;

            pub(super) const ALL: &[(&str, Workload)] = &[
                ("`BTreeSet`: insert, contains, remove", |keys| {
                    let mut set = BTreeSet::new();
                    let new = keys.iter().filter(|&&key| set.insert(key)).count();
                    let hits = keys.iter().filter(|key| set.contains(&(key.0, 0))).count();
                    new + hits + keys.iter().filter(|key| set.remove(key)).count()
                }),
                ("`BTreeSet`: collect, range, intersection", |keys| {
                    let (left, right) = keys.split_at(keys.len() / 2);
                    let [left, right]: [BTreeSet<Key>; 2] =
                        [left, right].map(|half| half.iter().copied().collect());
                    let bounded = keys.iter().filter_map(|key| left.range(key..).next());
                    bounded.count() + left.intersection(&right).count()
                }),
                ("`BTreeMap`: entry, index, pop_first", |keys| {
                    let mut map = BTreeMap::new();
                    keys.iter().for_each(|&key| *map.entry(key).or_insert(0) += 1);
                    let total: usize = keys.iter().map(|key| map[key]).sum();
                    total + std::iter::from_fn(|| map.pop_first()).count()
                }),
                ("`BinaryHeap`: push, pop, extend", |keys| {
                    let mut heap = BinaryHeap::new();
                    keys.iter().for_each(|&key| heap.push(key));
                    heap.extend(keys);
                    std::iter::from_fn(|| heap.pop()).map(|key| key.0 as usize).sum()
                }),
                ("slices: sort, binary_search", |keys| {
                    let mut sorted = keys.to_vec();
                    sorted.$view_mut().sort();
                    keys.iter().filter_map(|key| sorted.$view().binary_search(key).ok()).sum()
                }),
                ("slices: sort_unstable_by_key, partition_point", |keys| {
                    let mut sorted = keys.to_vec();
                    sorted.$view_mut().sort_unstable_by_key(|key| key.0);
                    keys.iter().map(|key| sorted.$view().partition_point(|k| k.0 < key.0)).sum()
                }),
            ];
        }
    };
}

workloads!(on_std, std, as_slice, as_mut_slice);
workloads!(on_ordcheck, ordcheck, checked, checked_mut);

/// Callgrind counts only what runs inside this function.
#[inline(never)]
fn measured(workload: Workload, keys: &[Key]) -> usize {
    black_box(black_box(workload)(black_box(keys)))
}

/// Runs one workload in a child under callgrind. Returns its instructions and its digest.
fn count(side: &str, row: usize) -> Result<(u64, Vec<u8>), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let profile = folder.path().join("callgrind.out");
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--toggle-collect=zero_cost::measured"])
        .arg(format!("--callgrind-out-file={}", profile.display()))
        .arg(std::env::current_exe()?)
        .args([side, &row.to_string()])
        .output()
        .map_err(|error| format!("cannot run `valgrind`: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let profile = std::fs::read_to_string(profile)?;
    let total = profile.lines().find_map(|line| line.strip_prefix("totals: "));
    match total.ok_or("callgrind wrote no total")?.trim().parse()? {
        0 => Err("callgrind counted nothing".into()),
        instructions => Ok((instructions, output.stdout)),
    }
}

/// Prints the table, and tells whether every row is within the tolerance.
fn compare() -> Result<bool, Box<dyn Error>> {
    if ordcheck::CHECKS_COMPILED_IN {
        return Err(
            "checks are compiled in; use `cargo bench -p faults`, without `expensive-checks`"
                .into(),
        );
    }
    let mut all_met = true;
    println!("| workload | std | ordcheck | ratio |\n|---|--:|--:|--:|");
    for (row, (name, _)) in on_std::ALL.iter().enumerate() {
        let ((std, expected), (ours, answer)) = (count("std", row)?, count("ord", row)?);
        if answer != expected {
            return Err(format!("{name}: the two sides gave different answers").into());
        }
        let ratio = ours as f64 / std as f64;
        println!("| {name} | {std} | {ours} | {ratio:.4} |");
        all_met &= ratio <= TOLERANCE;
    }
    Ok(all_met)
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [side, row] = arguments.as_slice()
        && let Ok(row) = row.parse::<usize>()
    {
        let workloads = if side == "std" { on_std::ALL } else { on_ordcheck::ALL };
        let scatter = |n: u32| (n.wrapping_mul(2_654_435_761) >> 18, n % 3);
        let keys: Vec<Key> = (0..20_000).map(scatter).collect();
        println!("{}", measured(workloads[row].1, &keys));
        return ExitCode::SUCCESS;
    }
    match compare() {
        Ok(all_met) => ExitCode::from(u8::from(!all_met)),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}
