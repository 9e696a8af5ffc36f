//! Earlier sources, set up apart from the working tree so that they can be built and run.

mod copy;
mod git;
mod manifests;
mod project;
mod tree;

pub(super) use project::{Project, Source};
pub(super) use tree::EarlierTree;
