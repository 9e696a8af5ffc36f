//! Named counters, alone and in families.

mod cells;
mod counter;
mod key;

pub(crate) use counter::counted_so_far;
pub use counter::{Counter, CounterFamily};
pub use key::{CounterKey, Label};
