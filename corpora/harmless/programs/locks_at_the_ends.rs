// While an element's lock is held, only methods that compare nothing in std are called.
use ordcheck::collections::{BTreeMap, BinaryHeap};
use ordcheck::{SortedSet, prelude::*};
use std::cmp::Ordering;
use std::sync::Mutex;

#[derive(Clone, Copy)]
struct Job<'a>(&'a Mutex<u32>);

impl Ord for Job<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        let [a, b] = [self, other].map(|job| *job.0.lock().unwrap());
        a.cmp(&b)
    }
}

impl PartialOrd for Job<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Job<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Job<'_> {}

fn main() {
    let locks = [0, 1, 2, 3, 4].map(Mutex::new);
    let jobs = || locks.iter().map(Job);
    let mut map: BTreeMap<_, _> = jobs().zip(0..).collect();
    let mut plain: std::collections::BTreeSet<_> = jobs().collect();
    let mut flat: SortedSet<_> = jobs().collect();
    let mut heap: BinaryHeap<_> = jobs().collect();
    let _running = locks[2].lock().unwrap();
    map.retain(|_, number| *number > 0);
    map.append(&mut BTreeMap::new());
    let found = [
        map.pop_last().is_some(),
        map.first_entry().is_some(),
        map.range(..).count() == 3,
        plain.checked_mut().pop_first().is_some(),
        flat.last().is_some() && flat.pop_first().is_some(),
        heap.peek_mut().is_some() && heap.into_vec().len() == 5,
    ];
    println!("{found:?}");
}
