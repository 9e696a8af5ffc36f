//! Reads what the library leaves in `ORDCHECK_REPORT_DIR`.

mod extra_calls;
mod model;
mod read;
#[cfg(test)]
mod tests;

pub use model::{Records, Site, SiteCounts, Tie, locate_source};
