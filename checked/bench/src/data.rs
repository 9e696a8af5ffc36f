//! Seeded keys and queries.

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use std::rc::Rc;

/// An unoptimized build is some ten times slower, so it does less.
pub(crate) const SCALE: usize = if cfg!(debug_assertions) { 1 } else { 8 };

/// Too many queries for a branch predictor to learn.
const QUERY_POOL: usize = 32_768 * SCALE;

/// Draws one key for a container of the given length.
pub(crate) type Draw<T> = fn(&mut ChaCha8Rng, usize) -> T;

pub(crate) fn rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(7)
}

/// One value in eight is present.
pub(crate) fn dense(rng: &mut ChaCha8Rng, len: usize) -> u32 {
    rng.random_range(0..8 * len as u32)
}

pub(crate) fn sparse(rng: &mut ChaCha8Rng, _: usize) -> u32 {
    rng.random()
}

/// Each of twelve magnitudes is equally likely, so most keys bunch at the low end.
pub(crate) fn skewed(rng: &mut ChaCha8Rng, _: usize) -> u32 {
    rng.random::<u32>() >> rng.random_range(0..12)
}

pub(crate) fn wide(rng: &mut ChaCha8Rng, _: usize) -> u64 {
    rng.random()
}

pub(crate) fn pair(rng: &mut ChaCha8Rng, len: usize) -> (u32, u32) {
    (rng.random_range(0..len as u32), rng.random())
}

/// The first field has few values, so the keys come in far-apart bunches.
pub(crate) fn triple(rng: &mut ChaCha8Rng, len: usize) -> (u32, u32, u32) {
    (rng.random_range(0..8), rng.random_range(0..len as u32), rng.random())
}

pub(crate) fn wide_pair(rng: &mut ChaCha8Rng, len: usize) -> (u64, u64) {
    (rng.random_range(0..len as u64), rng.random())
}

pub(crate) fn word(rng: &mut ChaCha8Rng, _: usize) -> String {
    (0..rng.random_range(8..24)).map(|_| rng.random_range('a'..='z')).collect()
}

/// Three groups, whose members share their first 60 bytes.
pub(crate) fn address(rng: &mut ChaCha8Rng, _: usize) -> String {
    let (host, number) = (rng.random_range(0..3), rng.random_range(0..1_000_000_000));
    format!("https://host{host}.example.org/api/v2/organizations/repositories/{number:09}")
}

/// `count` different keys in random order.
pub(crate) fn distinct<T: Ord>(
    draw: Draw<T>,
    len: usize,
    count: usize,
    rng: &mut ChaCha8Rng,
) -> Vec<T> {
    let mut keys = Vec::new();
    while keys.len() < count {
        keys.extend((keys.len()..count + count / 4).map(|_| draw(rng, len)));
        keys.sort_unstable();
        keys.dedup();
    }
    keys.shuffle(rng);
    keys.truncate(count);
    keys
}

/// Keys in random order, and queries of which half hit.
pub(crate) struct Workload<T> {
    pub(crate) keys: Vec<T>,
    pub(crate) queries: Queries<T>,
}

impl<T: Ord + Clone> Workload<T> {
    pub(crate) fn new(draw: Draw<T>, len: usize) -> Self {
        let mut rng = rng();
        let misses = len.min(QUERY_POOL);
        let mut keys = distinct(draw, len, len + misses, &mut rng);
        let queries = Queries::new(|| {
            let among = if rng.random() { 0..len } else { len..len + misses };
            keys[rng.random_range(among)].clone()
        });
        keys.truncate(len);
        Self { keys, queries }
    }

    /// Each side gets its own copy, so that none finds its strings in the cache thanks to another.
    pub(crate) fn collect<C: FromIterator<T>>(&self) -> C {
        self.keys.iter().cloned().collect()
    }

    pub(crate) fn sorted(&self) -> Vec<T> {
        let mut keys = self.keys.clone();
        keys.sort_unstable();
        keys
    }
}

#[derive(Clone)]
pub(crate) struct Queries<T> {
    pool: Rc<[T]>,
    pub(crate) batch: usize,
}

impl<T> Queries<T> {
    pub(crate) fn new(query: impl FnMut() -> T) -> Self {
        // Long enough to dwarf reading the clock, and short enough for many samples.
        let batch = SCALE * if std::mem::needs_drop::<T>() { 128 } else { 1_024 };
        Self { pool: std::iter::repeat_with(query).take(QUERY_POOL).collect(), batch }
    }

    pub(crate) fn batch(&self, number: usize) -> &[T] {
        &self.pool[number * self.batch % self.pool.len()..][..self.batch]
    }

    /// At least half of the pool, from a place that depends on `number`.
    pub(crate) fn pool_from(&self, number: usize) -> &[T] {
        &self.pool[number * self.batch % (self.pool.len() / 2)..]
    }
}
