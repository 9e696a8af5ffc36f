//! The checks, each written once over [`Elements`]: a length, a comparator on indexes and a printer.
//!
//! Each returns a [`Fault`] as data, which `Visit::conclude` prints and reports. None compares an
//! element with itself. They are not generic, but for the hot scans ([`Pairs::find`] and
//! [`looks_total`]), which callers run first with an inlined comparator.

mod container;
mod elements;
mod fault;
mod help;
mod laws;
mod pairs;
mod search;
#[cfg(test)]
mod tests;
mod traits;

pub(crate) use container::{Shape, container, mutated_key};
pub(crate) use elements::Elements;
pub(crate) use fault::{Fault, symbol};
pub(crate) use laws::{among, looks_total, merged, total_order};
pub(crate) use pairs::Pairs;
pub(crate) use search::{Question, partitioned, sorted};
pub(crate) use traits::{Answers, Usage, borrowed, laws_and_traits, traits, traits_of_pair};
