//! Runs 200 jobs from a BinaryHeap by rank, but a special case for one pair contradicts the job between them.
//! expect: comparator

use std::cmp::Ordering;
use ordcheck::collections::BinaryHeap;

#[derive(PartialEq, Eq)]
struct Job(u32);

impl Ord for Job {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.0, other.0) {
            (150, 152) => Ordering::Greater,
            (152, 150) => Ordering::Less,
            (a, b) => a.cmp(&b),
        }
    }
}

impl PartialOrd for Job {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub fn main() {
    let mut jobs = BinaryHeap::new();
    for n in 0..200 {
        jobs.push(Job(n * 77 % 200)); // <- here
    }
    let mut order = Vec::new();
    while let Some(job) = jobs.pop() { // <- here
        order.push(job.0);
    }
    println!("{:?}", &order[46..51]);
}
