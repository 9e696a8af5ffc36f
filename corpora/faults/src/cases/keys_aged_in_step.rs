//! Adds the same amount to every key inside a BTreeSet and a BinaryHeap, which keeps their order, so nothing is wrong.
//! expect: clean

use std::cell::Cell;
use ordcheck::collections::{BTreeSet, BinaryHeap};

pub fn main() {
    let ages = [30, 10, 20].map(Cell::new);
    let set: BTreeSet<&Cell<u32>> = ages.iter().collect();
    let mut heap: BinaryHeap<&Cell<u32>> = ages.iter().collect();
    ages.iter().for_each(|age| age.set(age.get() + 100));
    println!("{} {:?}", set.contains(&Cell::new(120)), heap.pop());
}
