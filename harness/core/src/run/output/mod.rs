//! What a run wrote, kept in bounded memory, and how two outputs differ.

mod blob;
mod diff;
mod digest;
mod parts;

pub(crate) use blob::{Blob, BlobWriter};
pub(crate) use diff::diff;
pub(crate) use digest::{Digest, short_hash};
pub(crate) use parts::{Output, Part, list_tree};
