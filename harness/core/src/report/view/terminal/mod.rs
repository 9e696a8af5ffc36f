//! Text for a terminal. It always carries colour codes, which the stream strips where unwanted.

mod diagnostics;
mod report;
mod sections;
mod style;

pub(super) use diagnostics::finding;
pub use diagnostics::{error, problems};
pub(crate) use report::findings;
pub use report::terminal;
pub(crate) use style::unstyled;
