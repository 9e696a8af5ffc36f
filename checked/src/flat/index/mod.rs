//! Look-up indexes over sorted keys.
//!
//! An index only narrows a search, and is read with checked indexing, so keys that break their order
//! can give a wrong place but nothing worse.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bitmap;
mod choice;
mod directory;
mod integers;
mod kernel;
mod lazy;
mod processor;
#[cfg(test)]
mod tests;
mod text;
mod tree;

pub(super) use choice::Index;
pub(super) use lazy::LazyIndex;
