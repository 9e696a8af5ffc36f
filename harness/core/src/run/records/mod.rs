//! Reads what the library leaves in `ORDCHECK_REPORT_DIR`.

mod model;
mod read;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub(crate) use model::Site;
pub(crate) use model::{Observation, Records, SiteCounts};
