//! Empties a large work list by taking any element, and fills a BTreeMap, so no order shows.
//! expect: clean

use std::collections::{BTreeMap, HashSet};

pub fn main() {
    let mut pending: HashSet<u32> = (0..3000).collect();
    let mut done = BTreeMap::new();
    while let Some(&job) = pending.iter().next() {
        pending.remove(&job);
        *done.entry(job % 7).or_insert(0) += job;
    }
    println!("{done:?}");
}
