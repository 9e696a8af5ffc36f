//! Earlier sources, set up apart from the working tree so that they can be built and run.

mod builds;
mod copy;
mod git;
mod place;
mod project;
mod relocate;
mod settings;
mod tree;

pub(super) use project::{Project, Source};
pub(super) use tree::EarlierTree;
