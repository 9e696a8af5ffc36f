//! Sorts chunks on scoped threads and then searches one shared index from four threads at once, and nothing is wrong.
//! expect: clean

use ordcheck::prelude::*;
use ordcheck::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::thread;

pub fn main() {
    let mut index: Vec<u64> = (0..8_000).map(|n| n * 4_409 % 16_001).collect();
    thread::scope(|scope| {
        for chunk in index.chunks_mut(2_000) {
            scope.spawn(move || chunk.checked_mut().sort_unstable());
        }
    });
    index.checked_mut().sort();

    let index = Arc::new(index);
    let tally = Arc::new(Mutex::new(BTreeMap::new()));
    let workers: Vec<_> = (0..4u64)
        .map(|worker| {
            let (index, tally) = (Arc::clone(&index), Arc::clone(&tally));
            thread::spawn(move || {
                let keys = (worker..16_000).step_by(4);
                let hits = keys.filter(|key| index.checked().binary_search(key).is_ok()).count();
                tally.lock().unwrap().insert(worker, hits);
            })
        })
        .collect();
    for worker in workers {
        worker.join().unwrap();
    }
    println!("{:?}", tally.lock().unwrap());
}
