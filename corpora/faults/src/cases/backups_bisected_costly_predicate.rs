//! Bisects a thousand nightly backups for the first damaged one; each probe is slow, and std makes about eleven.
//! expect: clean

use ordcheck::prelude::*;
use std::thread;
use std::time::Duration;

struct Backup {
    night: u32,
}

impl Backup {
    /// Stands in for restoring the backup and checking it.
    fn restores(&self) -> bool {
        thread::sleep(Duration::from_millis(5));
        self.night < 612
    }
}

fn first_damaged(backups: &[Backup]) -> Option<&Backup> {
    let good = backups.checked().partition_point(Backup::restores);
    backups.get(good)
}

pub fn main() {
    let backups: Vec<Backup> = (1..=1000).map(|night| Backup { night }).collect();
    match first_damaged(&backups) {
        Some(backup) => println!("damage began on night {}", backup.night),
        None => println!("all {} backups restore", backups.len()),
    }
}
