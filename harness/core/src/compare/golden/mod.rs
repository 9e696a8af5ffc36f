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
pub(crate) use stored::check_golden;

/// The digest file in `text`, as `bless` would write it; `None` if it is some other file.
#[cfg(feature = "_fuzz")]
pub fn rewrite_digest(text: &[u8]) -> Option<Result<String, &'static str>> {
    Some(digest::parse(text)?.map(|blob| digest::format(&blob)))
}
