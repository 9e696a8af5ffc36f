//! Terminal, JSON, JUnit, SARIF, editor, GitHub and HTML views of a report.
//!
//! Each view is a function from a report to text. What they say is decided once, in `outline`,
//! `matrix` and `facts`. A view decides only the layout, and escapes text for its own medium.

mod changes;
mod compiler_messages;
mod facts;
mod flame_graph;
mod github;
mod html;
mod json;
mod junit;
mod markdown;
mod matrix;
mod outline;
mod places;
mod sarif;
mod source;
mod terminal;
#[cfg(test)]
mod tests;
mod visible;

pub use compiler_messages::{Rendering, compiler_messages};
pub use github::{annotations, append_step_summary, shield_from_runner};
pub use html::html;
pub use json::json;
pub use junit::junit;
pub use sarif::sarif;
pub use terminal::{error, problems, terminal};
pub(crate) use terminal::{findings, unstyled};
pub use visible::line as visible;
