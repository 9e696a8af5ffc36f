//! Sets a workspace up for ordcheck, without overwriting anything.

mod generator;
mod install;
mod lints;
mod manifest;
mod options;
mod ordering;
mod setup;
mod source;
mod workflow;

pub use options::Options;
pub use setup::{Action, Change, Outcome, init};
pub use source::{GitReference, Source};
