//! `build`: checks the build scripts and procedural macros of a build, dependencies included.
//!
//! `session` makes one instrumented `cargo check`, in which each generator runs unshuffled and
//! leaves its records. `graph` says which steps that build had. A `job` runs one of them again by
//! itself: a script, of whose output `script` picks what counts, or the expansion of one crate,
//! whose `uses` are compared. `causes` tries the seeds and hands each difference to `blame`, and
//! `origin` tells the user whose code it is.

mod budget;
mod causes;
mod command;
mod directives;
mod graph;
mod job;
mod options;
mod origin;
mod script;
mod session;
mod tally;
mod uses;

pub use command::run;
pub use options::Options;
