//! Prints the nanoseconds of each row. The benchmark builds it with std's tables and with ours.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher, RandomState};
use std::hint::black_box;
use std::time::Instant;

/// One multiplication for each word, as in the fastest fixed hashers.
#[derive(Default)]
struct Multiply(u64);

impl Hasher for Multiply {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            self.write_u64(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    fn write_u32(&mut self, value: u32) {
        self.write_u64(value.into());
    }

    fn write_u64(&mut self, value: u64) {
        self.0 = self.0.wrapping_add(value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
}

/// Unlike an integer or a string, it could break a law, so its look-ups are checked.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Own(u32, u32);

fn time(row: &str, calls: usize, mut work: impl FnMut()) {
    // The first rounds spend the allowance of whole audits. The fastest round is the least disturbed.
    let rounds = (0..60).map(|_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1e9 / calls as f64
    });
    println!("{row}\t{}", rounds.fold(f64::MAX, f64::min));
}

fn rows<K: Clone + Eq + Hash, S: BuildHasher + Default>(name: &str, key: impl Fn(u32) -> K) {
    const CALLS: usize = if cfg!(debug_assertions) { 4_096 } else { 65_536 };
    for len in [16, 4_096] {
        let keys = Vec::from_iter((0..2 * len).map(|n: u32| key(n.wrapping_mul(2_654_435_761))));
        let table: HashMap<K, u32, S> = keys.iter().step_by(2).cloned().zip(0..).collect();
        let queries = Vec::from_iter(keys.iter().cycle().take(CALLS));
        time(&format!("get, {name}, {len}"), CALLS, || {
            for query in &queries {
                black_box(black_box(&table).get(*query));
            }
        });
    }
}

fn main() {
    type Fixed = BuildHasherDefault<Multiply>;
    rows::<u64, RandomState>("u64, std's hasher", u64::from);
    rows::<String, RandomState>("String, std's hasher", |n| format!("name_{n}"));
    rows::<Own, RandomState>("own key, std's hasher", |n| Own(n, 7));
    rows::<u64, Fixed>("u64, fixed hasher", u64::from);
    rows::<String, Fixed>("String, fixed hasher", |n| format!("name_{n}"));
    rows::<Own, Fixed>("own key, fixed hasher", |n| Own(n, 7));
}
