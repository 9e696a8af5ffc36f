//! What several tests need.

use ordcheck::order::IntegerKey;
use ordcheck::{Mode, Settings};
use proptest::test_runner::{Config, RngSeed};
use std::cmp::Ordering;

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Runs `body` in each mode and under a shuffle seed, and requires that nothing is reported.
pub(crate) fn in_every_mode(body: impl Fn()) {
    let modes = [Mode::Off, Mode::Cached, Mode::Full].map(|mode| Settings::new().mode(mode));
    for settings in modes.into_iter().chain([Settings::new().shuffle_seed(5)]) {
        assert_eq!(settings.capture(&body).1, []);
    }
}

/// A permutation of the 32-bit numbers that looks random.
pub(crate) fn scramble(number: u32) -> u32 {
    number.wrapping_mul(0x9e37_79b9).rotate_left(13).wrapping_mul(0x85eb_ca6b)
}

/// A lawful key with a tag that no trait reads, which shows which of two ties was kept.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tagged(pub(crate) u8, pub(crate) u8);

impl Ord for Tagged {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl IntegerKey for Tagged {
    type Integer = u8;

    fn integer(self) -> u8 {
        self.0
    }
}

/// Implements `PartialOrd`, `PartialEq` and `Eq` to agree with `Ord`.
macro_rules! follow_ord {
    ($name:ty) => {
        impl PartialOrd for $name {
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.cmp(other).is_eq()
            }
        }

        impl Eq for $name {}
    };
}

follow_ord!(Tagged);
pub(crate) use follow_ord;
