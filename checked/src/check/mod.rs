//! The checks, each written once over [`Elements`]: a part of a [`Source`], whose type is erased.
//!
//! Each returns a [`Fault`] as data. None compares an element with itself, and none allocates for
//! sound elements unless it has to sort more than [`Pairs::SMALL`] of them. They are not generic,
//! but for [`find_misfit`], which callers run first with an inlined comparator.

mod answers;
mod audit;
mod callbacks;
mod container;
mod elements;
mod fault;
mod help;
mod laws;
mod meter;
mod pairs;
mod panics;
mod scratch;
mod search;
#[cfg(test)]
mod tests;
mod traits;

pub(crate) use answers::{Answers, Usage};
pub(crate) use audit::Audit;
pub(crate) use callbacks::Callbacks;
pub(crate) use container::{Shape, container, mutated_key};
pub(crate) use elements::{Elements, Part, Printed, QUERY, Source};
pub(crate) use fault::{Fault, symbol};
pub(crate) use laws::{MOST_TO_SORT, among, explain_misfit, find_misfit, total_order};
pub(crate) use meter::{Limits, Meter, Spent, Timing};
pub(crate) use pairs::Pairs;
pub(crate) use panics::{CAN_CATCH, can_catch_now, catch, catch_quietly, silence_caught_panics};
pub(crate) use search::{Question, partitioned, sorted};
pub(crate) use traits::{laws_and_traits, traits, traits_of_pair};
