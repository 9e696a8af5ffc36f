//! Finds the first failing build in a history that is not sorted, only partitioned for each query, so nothing is wrong.
//! expect: clean

use ordcheck::prelude::*;
use std::cmp::Ordering;

struct Build {
    hash: &'static str,
    failures: u32,
}

pub fn main() {
    let history = [
        Build { hash: "f31c", failures: 0 },
        Build { hash: "09ab", failures: 0 },
        Build { hash: "c7d2", failures: 0 },
        Build { hash: "5e10", failures: 9 },
        Build { hash: "a844", failures: 2 },
        Build { hash: "1b6f", failures: 5 },
    ];
    let first_bad = history.checked().partition_point(|b| b.failures == 0);
    println!("first failing build: {}", history[first_bad].hash);

    // Everything before the pivot is smaller and everything after it is larger.
    let sizes = [30, 10, 20, 50, 90, 70, 80];
    let found = sizes.checked().binary_search_by(|size| size.cmp(&50));
    println!("pivot at {found:?}");

    let boundary = sizes.checked().binary_search_by(|&s| if s < 60 { Ordering::Less } else { Ordering::Greater });
    println!("large files start at {boundary:?}");
}
