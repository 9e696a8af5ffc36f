//! Collects guests into a BTreeSet, but Ord reads only the surname while Eq reads the whole name.
//! expect: inconsistent-traits

use std::cmp::Ordering;
use ordcheck::collections::BTreeSet;

#[derive(PartialEq, Eq)]
struct Guest(&'static str, &'static str);

impl Ord for Guest {
    fn cmp(&self, other: &Self) -> Ordering {
        self.1.cmp(other.1)
    }
}

impl PartialOrd for Guest {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub fn main() {
    let names = [("Ada", "Stone"), ("Ben", "Marsh"), ("Cy", "Stone"), ("Di", "Field")];
    let guests: BTreeSet<Guest> = names.iter().map(|n| Guest(n.0, n.1)).collect(); // <- here
    println!("{} guests", guests.len());
}
