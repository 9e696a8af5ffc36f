//! Which generated definitions a program used.

mod definitions;
mod digest;
mod recorder;
pub(crate) mod stored;
mod usage;

pub use definitions::{Definition, Definitions};
pub use recorder::CoverageRecorder;
pub use usage::Usage;
