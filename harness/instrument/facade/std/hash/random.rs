//! The default hasher of the hash tables.

use core::fmt;
use core::hash::{BuildHasher, Hasher};

use ordcheck_runtime::runtime::tables::{HasKeys, Keys};

use crate::real::hash::DefaultHasher;

/// Its own hashes stay random, since programs take them for random numbers. A table does not use
/// them, and takes its order from the keys instead.
#[derive(Clone)]
pub struct RandomState {
    keys: Keys,
}

impl RandomState {
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn new() -> RandomState {
        RandomState { keys: Keys::new() }
    }
}

impl Default for RandomState {
    #[inline]
    #[track_caller]
    fn default() -> RandomState {
        RandomState::new()
    }
}

impl BuildHasher for RandomState {
    type Hasher = DefaultHasher;

    fn build_hasher(&self) -> DefaultHasher {
        let mut hasher = DefaultHasher::new();
        hasher.write_u64(self.keys.random());
        hasher
    }
}

impl HasKeys for RandomState {
    #[inline(always)]
    fn keys(&self) -> Keys {
        self.keys
    }
}

impl fmt::Debug for RandomState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RandomState").finish_non_exhaustive()
    }
}
