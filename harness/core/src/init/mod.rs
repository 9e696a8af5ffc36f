//! Sets a workspace up for ordcheck, without overwriting anything.

mod generator;
mod manifest;
mod ordering;
mod setup;
mod source;
mod workflow;

pub use setup::{Action, Change, Options, Outcome, init};
pub use source::{GitReference, Source};
