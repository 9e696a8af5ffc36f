//! Runs one case in one mode, and keeps what it wrote.

mod blob;
mod failure;
mod launch;
mod output;
mod runner;

pub use blob::{Blob, BlobWriter, Digest};
pub(crate) use failure::last_lines;
pub(crate) use output::list_tree;
pub use output::{Output, Part};
pub use runner::{Run, RunOptions, Runner};
