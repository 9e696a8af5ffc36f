//! Checks that pop returns what peek showed in a heap full of ties, and changes tops through peek_mut, so nothing is wrong.
//! expect: clean

use std::cmp::Ordering;
use ordcheck::collections::BinaryHeap;

struct Task {
    priority: u32,
    id: u32,
}

impl Ord for Task {
    fn cmp(&self, other: &Self) -> Ordering {
        self.priority.cmp(&other.priority)
    }
}

impl PartialOrd for Task {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Task {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other) == Ordering::Equal
    }
}

impl Eq for Task {}

pub fn main() {
    let mut tasks: BinaryHeap<Task> = (0..40).map(|id| Task { priority: id % 3 + 1, id }).collect();
    for _ in 0..5 {
        tasks.peek_mut().unwrap().priority = 0;
    }
    let mut priorities = Vec::new();
    while let Some(shown) = tasks.peek().map(|task| task.id) {
        let task = tasks.pop().unwrap();
        assert_eq!(task.id, shown);
        priorities.push(task.priority);
    }
    println!("{priorities:?}");
}
