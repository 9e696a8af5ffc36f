//! Keeps rows in a BTreeSet whose Ord reads a global direction, which is flipped while they are stored.
//! expect: mutated-key

use std::cell::Cell;
use std::cmp::Ordering;
use ordcheck::collections::BTreeSet;

thread_local! {
    static DESCENDING: Cell<bool> = const { Cell::new(false) };
}

#[derive(PartialEq, Eq)]
struct Row(u32);

impl Ord for Row {
    fn cmp(&self, other: &Self) -> Ordering {
        if DESCENDING.get() { other.0.cmp(&self.0) } else { self.0.cmp(&other.0) }
    }
}

impl PartialOrd for Row {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub fn main() {
    let rows = BTreeSet::from([Row(3), Row(1), Row(2)]);
    DESCENDING.set(true);
    println!("{} rows from 2 on", rows.range(Row(2)..).count()); // <- here
}
