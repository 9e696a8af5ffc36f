// Each comparison takes a millisecond, in a sort, a set, a heap and many short searches.
use ordcheck::collections::{BTreeSet, BinaryHeap};
use ordcheck::prelude::*;
use std::cmp::Ordering;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Remote(u32);

impl Ord for Remote {
    fn cmp(&self, other: &Self) -> Ordering {
        std::thread::sleep(std::time::Duration::from_millis(1));
        self.0.cmp(&other.0)
    }
}

impl PartialOrd for Remote {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

fn main() {
    let mut items = Vec::from_iter((0..30).map(Remote));
    items.checked_mut().sort();
    let (mut set, mut heap) = (BTreeSet::new(), BinaryHeap::new());
    for &item in &items {
        set.insert(item);
        heap.push(item);
    }
    let hits = (0..100).filter(|key| items[..4].checked().binary_search(&Remote(key % 4)).is_ok());
    println!("{} {} {}", set.len(), heap.pop().unwrap().0, hits.count());
}
