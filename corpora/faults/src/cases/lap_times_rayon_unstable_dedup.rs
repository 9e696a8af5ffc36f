//! Keeps each runner's first pass of the mat by sorting on the bib with rayon's unstable sort and dropping repeats.
//! expect: tie-dependence
//! needs: rayon = "1"

use rayon::prelude::*;

#[derive(Debug)]
struct Pass {
    bib: u32,
    second: u32,
}

fn mat_log() -> Vec<Pass> {
    // In order of time.
    (0..400).map(|n| Pass { bib: n * 7 % 10, second: 60 + n * 3 }).collect()
}

fn first_passes(mut log: Vec<Pass>) -> Vec<Pass> {
    log.par_sort_unstable_by_key(|pass| pass.bib); // <- here
    log.dedup_by_key(|pass| pass.bib);
    log
}

pub fn main() {
    let log = mat_log();
    println!("{} passes", log.len());
    for pass in first_passes(log) {
        println!("bib {} first crossed at {} s", pass.bib, pass.second);
    }
}
