//! Orders backups oldest first by subtracting millisecond timestamps, but the cast to i32 flips the sign for gaps over 25 days.
//! expect: comparator

use ordcheck::prelude::*;

const DAY_MS: i64 = 86_400_000;

struct Backup {
    label: &'static str,
    taken_ms: i64,
}

fn age_order(a: &Backup, b: &Backup) -> i32 {
    (a.taken_ms - b.taken_ms) as i32
}

pub fn main() {
    let epoch = 1_700_000_000_000;
    let mut backups: Vec<Backup> = [("delta", 45), ("alpha", 0), ("gamma", 31), ("beta", 14)]
        .into_iter()
        .map(|(label, day)| Backup { label, taken_ms: epoch + day * DAY_MS })
        .collect();
    backups.checked_mut().sort_unstable_by(|a, b| age_order(a, b).cmp(&0)); // <- here
    for backup in &backups[..2] {
        println!("pruning {}", backup.label);
    }
}
