//! Sorts and searches with closures that bump profiling counters which never reach the output, so nothing is wrong.
//! expect: clean

use ordcheck::prelude::*;

#[derive(Default)]
struct Profile {
    comparisons: u64,
    probes: Vec<u32>,
}

pub fn main() {
    let mut profile = Profile::default();
    let mut ids: Vec<u32> = (0..3_000).map(|n| n * 1_103 % 3_001).collect();
    ids.checked_mut().sort_by(|a, b| {
        profile.comparisons += 1;
        a.cmp(b)
    });
    let found = ids.checked().binary_search_by(|id| {
        profile.probes.push(*id);
        id.cmp(&1_103)
    });
    assert!(profile.comparisons > 0 && !profile.probes.is_empty());
    println!("{} ids, 1103 at {found:?}", ids.len());
}
