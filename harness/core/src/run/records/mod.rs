//! Reads what the library leaves in `ORDCHECK_REPORT_DIR`.

mod model;
mod read;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub(crate) use model::{Caller, Site};
pub(crate) use model::{Loop, Observation, Records, SiteCounts, Table};
