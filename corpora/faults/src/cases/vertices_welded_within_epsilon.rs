//! Welds nearby coordinates with a BTreeSet whose Ord ties values within a tolerance, which is not transitive.
//! expect: comparator

use std::cmp::Ordering;
use ordcheck::collections::BTreeSet;

struct Coordinate(f32);

impl Ord for Coordinate {
    fn cmp(&self, other: &Self) -> Ordering {
        if (self.0 - other.0).abs() < 0.1 { Ordering::Equal } else { self.0.total_cmp(&other.0) }
    }
}

impl PartialOrd for Coordinate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Coordinate {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other) == Ordering::Equal
    }
}

impl Eq for Coordinate {}

pub fn main() {
    let mut welded = BTreeSet::new();
    for x in [0.0, 1.0, 1.16, 3.0, 1.08] {
        welded.insert(Coordinate(x)); // <- here
    }
    println!("{} vertices", welded.len());
}
