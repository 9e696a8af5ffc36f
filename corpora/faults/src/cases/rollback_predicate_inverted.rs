//! Drops checkpoints newer than a revision, but the partition_point predicate is true at the end of the list, not the start.
//! expect: unsorted

use ordcheck::prelude::*;

struct Checkpoint {
    revision: u64,
    bytes: usize,
}

fn roll_back(checkpoints: &mut Vec<Checkpoint>, revision: u64) {
    let keep = checkpoints.checked().partition_point(|c| c.revision > revision); // <- here
    checkpoints.truncate(keep);
}

pub fn main() {
    let mut checkpoints: Vec<Checkpoint> = (1..=9)
        .map(|n| Checkpoint { revision: n * 50, bytes: 4096 + n as usize * 128 })
        .collect();
    roll_back(&mut checkpoints, 320);
    let bytes: usize = checkpoints.iter().map(|c| c.bytes).sum();
    println!("{} checkpoints kept, {bytes} bytes", checkpoints.len());
}
