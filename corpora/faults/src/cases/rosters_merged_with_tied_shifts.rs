//! Finds the shifts in either of two rosters, each sound alone, but Ord ties shifts of different people across them.
//! expect: inconsistent-traits

use std::cmp::Ordering;
use ordcheck::collections::BTreeSet;

#[derive(PartialEq, Eq)]
struct Shift(u8, &'static str);

impl Ord for Shift {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl PartialOrd for Shift {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub fn main() {
    let kitchen = BTreeSet::from([Shift(6, "cook"), Shift(14, "baker")]);
    let floor = BTreeSet::from([Shift(10, "waiter"), Shift(14, "host")]);
    for shift in kitchen.union(&floor) { // <- here
        println!("{:02}:00 {}", shift.0, shift.1);
    }
}
