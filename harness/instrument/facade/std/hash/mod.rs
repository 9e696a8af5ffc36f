//! `std::hash`, with a `RandomState` whose tables have an order that repeats.

mod random;

pub use self::random::RandomState;
pub use crate::real::hash::*;
