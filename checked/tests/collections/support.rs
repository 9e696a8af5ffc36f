//! Element types and settings that several tests share.

use ordcheck::{Mode, Settings};

/// Implements `Ord` by an expression, and `PartialOrd` to agree. With `and Eq`, `Eq` agrees too.
macro_rules! order {
    ($type:ty, |$a:ident, $b:ident| $order:expr $(, and $eq:ident)?) => {
        impl Ord for $type {
            fn cmp(&self, other: &Self) -> std::cmp::Ordering {
                let ($a, $b) = (self, other);
                $order
            }
        }

        impl PartialOrd for $type {
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }

        $(impl $eq for $type {}

        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                self.cmp(other).is_eq()
            }
        })?
    };
}

/// Lawful, with ties: only `Debug` and the tag tell equal ranks apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ranked {
    pub(crate) rank: u8,
    pub(crate) tag: usize,
}

order!(Ranked, |a, b| a.rank.cmp(&b.rank), and Eq);

impl Ranked {
    pub(crate) fn new(rank: u8, tag: usize) -> Self {
        Self { rank, tag }
    }

    pub(crate) fn batch(ranks: &[u8]) -> Vec<Self> {
        ranks.iter().zip(0..).map(|(&rank, tag)| Self { rank, tag }).collect()
    }
}

/// `Ord` reads the first field, and `Eq` both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Coarse(pub(crate) u32, pub(crate) u32);

order!(Coarse, |a, b| a.0.cmp(&b.0));

/// A counter that wraps around, so that values over half the range apart make a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wrapping(pub(crate) u16);

order!(Wrapping, |a, b| (a.0.wrapping_sub(b.0) as i16).cmp(&0));

pub(crate) fn every_mode() -> [Settings; 3] {
    [Mode::Off, Mode::Cached, Mode::Full].map(|mode| Settings::new().mode(mode))
}
