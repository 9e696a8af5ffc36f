//! Keeps duplicates in a BTreeSet by never answering Equal, so two equal weights each claim to be the greater.
//! expect: comparator

use std::cmp::Ordering;
use ordcheck::collections::BTreeSet;

struct Weight(u32);

impl Ord for Weight {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0).then(Ordering::Greater)
    }
}

impl PartialOrd for Weight {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Weight {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other) == Ordering::Equal
    }
}

impl Eq for Weight {}

pub fn main() {
    let mut weights = BTreeSet::new();
    for grams in [50, 20, 50, 100] {
        weights.insert(Weight(grams)); // <- here
    }
    println!("{} weights, 20 removed: {}", weights.len(), weights.remove(&Weight(20))); // <- here
}
