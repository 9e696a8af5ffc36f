//! Runs one case in one mode, and keeps what it wrote.

mod blob;
mod failure;
mod launch;
mod output;
mod runner;

pub(crate) use blob::{Blob, BlobWriter, Digest};
pub(crate) use failure::last_lines;
pub(crate) use output::list_tree;
pub(crate) use output::{Output, Part};
pub(crate) use runner::{Run, RunOptions, Runner};
