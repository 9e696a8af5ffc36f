//! Sorts, searches and queues values that are neither Debug, Clone nor Send and that count their drops, and nothing is wrong.
//! expect: clean

use ordcheck::prelude::*;
use std::cell::Cell;
use ordcheck::collections::{BTreeSet, BinaryHeap};
use std::rc::Rc;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Slot(u32);

struct Handler<'a> {
    slot: Slot,
    run: Box<dyn Fn(i32) -> i32 + 'a>,
    dropped: Rc<Cell<u32>>,
}

impl Drop for Handler<'_> {
    fn drop(&mut self) {
        self.dropped.set(self.dropped.get() + 1);
    }
}

pub fn main() {
    let dropped = Rc::new(Cell::new(0));
    let steps = [(30, 7), (10, 2), (20, 5)];
    let mut handlers: Vec<Handler> = steps
        .iter()
        .map(|(slot, k)| Handler {
            slot: Slot(*slot),
            run: Box::new(move |x| x * k + 1),
            dropped: Rc::clone(&dropped),
        })
        .collect();
    handlers.checked_mut().sort_unstable_by(|a, b| a.slot.cmp(&b.slot));
    println!("result {}", handlers.iter().fold(1, |x, h| (h.run)(x)));
    println!("slot 20 at {:?}", handlers.checked().binary_search_by(|h| h.slot.cmp(&Slot(20))));

    let used: BTreeSet<&Slot> = handlers.iter().map(|h| &h.slot).collect();
    let mut free: BinaryHeap<Slot> = (1..=4).map(|n| Slot(n * 10)).collect();
    free.retain(|slot| !used.contains(slot));
    println!("highest free slot {:?}", free.pop().map(|s| s.0));
    drop(used);
    drop(handlers);
    println!("{} handlers dropped", dropped.get());
}
