//! Lists letters by frequency with into_sorted_vec, but Ord reads only the count and several counts are equal.
//! expect: tie-dependence

use std::cmp::Ordering;
use ordcheck::collections::BinaryHeap;

struct Letter(char, u32);

impl Ord for Letter {
    fn cmp(&self, other: &Self) -> Ordering {
        self.1.cmp(&other.1)
    }
}

impl PartialOrd for Letter {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Letter {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other) == Ordering::Equal
    }
}

impl Eq for Letter {}

pub fn main() {
    let counts = [('e', 9), ('t', 4), ('a', 4), ('o', 4), ('z', 1)];
    let letters = BinaryHeap::from(counts.map(|(letter, count)| Letter(letter, count))); // <- here
    let rarest_first = letters.into_sorted_vec(); // <- here
    println!("{}", rarest_first.iter().map(|letter| letter.0).collect::<String>());
}
