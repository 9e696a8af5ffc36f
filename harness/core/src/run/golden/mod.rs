//! Goldens: where they lie, and how an output is compared with one. Only `bless` changes them.

pub(crate) mod clashes;
pub(crate) mod digest;
pub(crate) mod layout;
mod stored;

pub(crate) use stored::{Stored, lock_path};
