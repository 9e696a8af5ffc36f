//! Builds a generator without checks and with them, and runs its cases.

mod builder;
pub(crate) mod coverage;
pub(crate) mod failure;
mod launch;
mod package;
mod program;
mod proof;
mod runner;
mod script;
mod variables;

pub(crate) use builder::Builder;
pub(crate) use launch::Extras;
pub(crate) use program::Program;
pub(crate) use runner::{Leftovers, Runner};
