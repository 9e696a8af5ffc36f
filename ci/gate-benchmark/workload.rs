//! The program on which `ci/gate-benchmark.sh` tries the gate. The script plants a regression by
//! changing `PLANT`, which leaves the output as it was.

use std::hint::black_box;
use std::{env, fs};

use ordcheck::prelude::*;

const PLANT: &str = "none";
const ROUNDS: u64 = 100;

fn mix(value: u64) -> u64 {
    let value = (value ^ (value >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    value ^ (value >> 32)
}

/// One hundredth of the work.
#[inline(never)]
fn round(table: &[u64], seed: u64) -> u64 {
    let key = |index: usize| (0..12).fold(seed + index as u64, |key, _| mix(key));
    let keys = (0..table.len()).map(key);
    let ranks: usize = keys.map(|key| table.partition_point(|&entry| entry < key)).sum();
    ranks as u64 + u64::from(table.checked().binary_search(&seed).is_ok())
}

fn main() {
    let input = fs::read_to_string(env::args().nth(1).unwrap()).unwrap();
    let size: u64 = input.trim().parse().unwrap();
    let mut table: Vec<u64> = (0..size).map(mix).collect();
    table.sort_unstable();

    // A byte a page, so that twice the memory costs next to no instructions.
    let mut arena = vec![0u8; if PLANT == "memory" { 10 << 20 } else { 4 << 20 }];
    arena.iter_mut().step_by(4096).for_each(|byte| *byte = 1);
    black_box(&arena);

    let total: u64 = (0..ROUNDS).map(|seed| round(&table, seed * size)).sum();
    let extra_rounds = PLANT.strip_suffix("-rounds").map_or(0, |count| count.parse().unwrap());
    for seed in 0..extra_rounds {
        black_box(round(&table, seed * size));
    }
    if PLANT == "quadratic" {
        for entry in &table {
            black_box(table.iter().filter(|other| mix(**other) < mix(*entry)).count());
        }
    }
    println!("{total}");
}
