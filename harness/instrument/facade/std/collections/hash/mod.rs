//! The hash tables and their iterators.

#[macro_use]
mod shared;

pub(super) mod algebra;
pub(super) mod map;
pub(super) mod set;
