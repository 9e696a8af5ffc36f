//! Finds out why two runs of a program differ. It spawns nothing: it asks a [`Target`] for runs.
//!
//! A difference has one of these causes:
//!
//! - a fault that a check recorded, or a crash;
//! - chance, shown by two runs with one setting that differ (`diagnosis`);
//! - the checks themselves, when two modes differ (`modes`);
//! - an order that nobody promised, at some sites (`shuffles`, and the table in `orders`).
//!
//! The last two could be imitated by chance, so they are reported only once `proof` has confirmed
//! them. If the budget runs out before that, the finding is undecided and names the suspects.

mod diagnosis;
mod engine;
mod hash_findings;
mod loops;
mod minimal;
mod modes;
mod orders;
mod proof;
mod shuffles;
mod subject;
mod target;
#[cfg(test)]
mod tests;
mod wording;

pub(crate) use engine::Blame;
pub(crate) use minimal::minimal_set;
pub(crate) use target::{Cause, Target};
pub(crate) use wording::undecided;
