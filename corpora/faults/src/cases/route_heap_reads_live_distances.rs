//! Finds shortest routes with a BinaryHeap whose entries point at a live distance table, so relaxing an edge reorders entries inside the heap.
//! expect: mutated-key

use std::cell::Cell;
use std::cmp::Reverse;
use ordcheck::collections::BinaryHeap;

const ROADS: [(usize, usize, u32); 7] =
    [(0, 1, 1), (0, 2, 10), (0, 3, 20), (0, 4, 30), (1, 4, 1), (4, 2, 1), (2, 5, 1)];

pub fn main() {
    let distance = vec![Cell::new(u32::MAX); 6];
    let mut queued = [false; 6];
    let mut frontier = BinaryHeap::new();
    distance[0].set(0);
    frontier.push(Reverse((&distance[0], 0)));
    while let Some(Reverse((so_far, town))) = frontier.pop() { // <- here
        for &(_, next, length) in ROADS.iter().filter(|road| road.0 == town) {
            let candidate = so_far.get() + length;
            if candidate < distance[next].get() {
                distance[next].set(candidate);
                if !std::mem::replace(&mut queued[next], true) {
                    frontier.push(Reverse((&distance[next], next)));
                }
            }
        }
    }
    for (town, d) in distance.iter().enumerate() {
        println!("town {town}: {}", d.get());
    }
}
