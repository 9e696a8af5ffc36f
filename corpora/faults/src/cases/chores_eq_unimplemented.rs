//! Keeps chores in a heap and sorts them through Ord alone; eq exists only to satisfy the bound, and is never called.
//! expect: clean

use ordcheck::prelude::*;
use std::cmp::Ordering;
use ordcheck::collections::BinaryHeap;

struct Chore {
    urgency: u32,
    describe: Box<dyn Fn() -> String>,
}

impl Ord for Chore {
    fn cmp(&self, other: &Self) -> Ordering {
        self.urgency.cmp(&other.urgency)
    }
}

impl PartialOrd for Chore {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Chore {
    fn eq(&self, _: &Self) -> bool {
        unimplemented!("closures cannot be compared")
    }
}

impl Eq for Chore {}

pub fn main() {
    let mut queue = BinaryHeap::new();
    for (urgency, what) in [(3, "dust"), (9, "fix the leak"), (5, "shop"), (1, "polish"), (7, "feed the cat")] {
        queue.push(Chore { urgency, describe: Box::new(move || format!("{what} ({urgency})")) });
    }
    if let Some(chore) = queue.pop() {
        println!("now: {}", (chore.describe)());
    }
    let mut rest = queue.into_vec();
    rest.checked_mut().sort();
    for chore in rest.iter().rev() {
        println!("later: {}", (chore.describe)());
    }
}
