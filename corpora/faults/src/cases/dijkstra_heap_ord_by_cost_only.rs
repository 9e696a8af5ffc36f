//! Finds shortest distances with heap entries whose Ord reads only the cost and whose Eq is derived, which a heap does not mind.
//! expect: clean

use std::cmp::Ordering;
use ordcheck::collections::BinaryHeap;

#[derive(PartialEq, Eq)]
struct Visit {
    cost: u32,
    node: usize,
}

impl Ord for Visit {
    fn cmp(&self, other: &Self) -> Ordering {
        other.cost.cmp(&self.cost)
    }
}

impl PartialOrd for Visit {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub fn main() {
    let mut best = [u32::MAX; 30];
    let mut frontier = BinaryHeap::from([Visit { cost: 0, node: 0 }]);
    while let Some(Visit { cost, node }) = frontier.pop() {
        if cost < best[node] {
            best[node] = cost;
            let step = |by: usize| Visit { cost: cost + 1 + by as u32 % 2, node: (node + by) % 30 };
            frontier.extend([1, 4, 7].map(step));
        }
    }
    println!("{best:?}");
}
