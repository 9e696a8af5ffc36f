//! Goldens: where they lie, how they are compared, and how `bless` changes them.

mod bless;
mod digest;
mod layout;
mod orphans;
mod stored;

pub(super) use bless::{Edit, commit, stage};
pub(super) use layout::verify_layout;
pub(super) use orphans::orphans;
pub(super) use stored::Stored;
pub use stored::check_golden;
