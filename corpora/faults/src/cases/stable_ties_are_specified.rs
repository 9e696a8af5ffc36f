//! Prints results that depend on tie order only where std specifies it (stable sort, max_by_key, min_by, dedup), so nothing is wrong.
//! expect: clean

use ordcheck::prelude::*;

pub fn main() {
    let mut tasks: Vec<(u32, u32)> = (0..40).map(|id| (id, id * 7 % 4)).collect();

    // max_by_key keeps the last of equals and min_by keeps the first.
    println!("{:?}", tasks.iter().max_by_key(|t| t.1));
    println!("{:?}", tasks.iter().min_by(|a, b| a.1.cmp(&b.1)));

    tasks.checked_mut().sort_by_key(|t| t.1);
    let first = tasks.checked().partition_point(|t| t.1 < 2);
    let end = tasks.checked().partition_point(|t| t.1 <= 2);
    println!("lane 2 in arrival order: {:?}", &tasks[first..end]);

    tasks.dedup_by_key(|t| t.1);
    println!("head of each lane: {tasks:?}");
}
