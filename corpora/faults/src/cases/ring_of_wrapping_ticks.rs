//! Stores 300 deadlines of a wrapping 16-bit clock in a BTreeSet, and only the late ones pass half the range.
//! expect: comparator

use std::cmp::Ordering;
use ordcheck::collections::BTreeSet;

#[derive(PartialEq, Eq)]
struct Tick(u16);

impl Ord for Tick {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.0.wrapping_sub(other.0) as i16).cmp(&0)
    }
}

impl PartialOrd for Tick {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub fn main() {
    let mut deadlines = BTreeSet::new();
    for n in 0..300 {
        deadlines.insert(Tick(n * 131)); // <- here
    }
    println!("{} deadlines", deadlines.len());
}
