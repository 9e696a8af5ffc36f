//! Runs timers from a BinaryHeap meant to be a min-heap, but only Ord is reversed while the derived PartialOrd is not.
//! expect: inconsistent-traits

use std::cmp::Ordering;
use ordcheck::collections::BinaryHeap;

#[derive(PartialEq, Eq, PartialOrd)]
struct Timer {
    due: u64,
    action: &'static str,
}

impl Ord for Timer {
    fn cmp(&self, other: &Self) -> Ordering {
        (other.due, other.action).cmp(&(self.due, self.action))
    }
}

pub fn main() {
    let mut timers = BinaryHeap::new();
    for (due, action) in [(300, "flush"), (50, "ping"), (900, "rotate logs"), (120, "retry")] {
        timers.push(Timer { due, action }); // <- here
    }
    while let Some(timer) = timers.pop() { // <- here
        println!("{:>4} ms {}", timer.due, timer.action);
    }
}
