//! What the facades and the renamed calls need of the library, of which this is a module.

#![allow(missing_docs, private_bounds)]

mod callers;
mod calls;
pub mod cmp;
pub mod ecosystem;
mod extremes;
#[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
pub mod folders;
pub mod heaps;
mod known;
mod mix;
mod plain;
mod printer;
pub mod scope;
pub mod tables;
pub mod trees;

pub use calls::prelude;

// Only the linker refers to it.
#[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
mod effects;
