//! Reads what the library leaves in `ORDCHECK_REPORT_DIR`.

mod extra_calls;
mod model;
mod read;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub(crate) use model::Site;
pub(crate) use model::{Records, SiteCounts, Tie, locate_source};
