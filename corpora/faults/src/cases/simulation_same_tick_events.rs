//! Replays account events from a BinaryHeap ordered only by tick, and the balance depends on which same-tick event pops first.
//! expect: tie-dependence

use std::cmp::Ordering;
use ordcheck::collections::BinaryHeap;

struct Event {
    tick: u32,
    change: i64,
}

impl Ord for Event {
    fn cmp(&self, other: &Self) -> Ordering {
        other.tick.cmp(&self.tick)
    }
}

impl PartialOrd for Event {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.tick == other.tick
    }
}

impl Eq for Event {}

pub fn main() {
    let mut agenda = BinaryHeap::new();
    for (tick, change) in [(1, 40), (5, 100), (5, -120), (9, -10), (5, -30)] {
        agenda.push(Event { tick, change }); // <- here
    }
    let mut balance = 0;
    while let Some(event) = agenda.pop() { // <- here
        if balance + event.change < 0 {
            println!("tick {}: declined {}", event.tick, event.change);
        } else {
            balance += event.change;
        }
    }
    println!("closing balance: {balance}");
}
