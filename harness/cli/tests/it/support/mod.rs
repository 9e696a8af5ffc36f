//! A throwaway project, and what the binary did in it.

mod installed;
mod outcome;
mod project;

pub(crate) use installed::Installed;
pub(crate) use outcome::Outcome;
pub(crate) use project::{Project, QUICK_LIBRARY, checkout};
