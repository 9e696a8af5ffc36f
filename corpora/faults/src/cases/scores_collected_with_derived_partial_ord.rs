//! Collects scores into a BTreeSet meant to be highest first, but only Ord is reversed and std builds the set with PartialOrd.
//! expect: inconsistent-traits

use std::cmp::Ordering;
use ordcheck::collections::BTreeSet;

#[derive(PartialEq, Eq, PartialOrd)]
struct Score(u32);

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.cmp(&self.0)
    }
}

pub fn main() {
    let board = BTreeSet::from([Score(40), Score(95), Score(70)]); // <- here
    println!("95 is on the board: {}", board.contains(&Score(95))); // <- here
}
