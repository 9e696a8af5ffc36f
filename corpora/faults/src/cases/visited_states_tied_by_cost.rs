//! Skips search states that were visited, but Ord reads only the cost, so a new state of equal cost looks visited.
//! expect: inconsistent-traits

use std::cmp::Ordering;
use ordcheck::collections::BTreeSet;

#[derive(PartialEq, Eq)]
struct State {
    cost: u32,
    cell: (u8, u8),
}

impl Ord for State {
    fn cmp(&self, other: &Self) -> Ordering {
        self.cost.cmp(&other.cost)
    }
}

impl PartialOrd for State {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub fn main() {
    let mut visited = BTreeSet::new();
    for (cost, cell) in [(0, (0, 0)), (1, (0, 1)), (1, (1, 0)), (2, (1, 1))] {
        let state = State { cost, cell };
        if !visited.contains(&state) { // <- here
            println!("expanding {:?}", state.cell);
            visited.insert(state);
        }
    }
}
