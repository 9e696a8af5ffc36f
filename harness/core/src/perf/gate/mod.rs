//! The performance gate: overhead, regression and growth.
//!
//! `judge` reads records of cost and either answers or names the runs that it still wants;
//! `measure` makes those runs; `session` goes back and forth between the two.

mod baseline;
mod callgrind;
mod config;
mod cost;
mod digest;
mod earlier;
mod findings;
mod history;
mod inputs;
mod judge;

mod measure;
mod order;
mod paired;
mod platform;
mod report;
mod sections;
mod session;
mod side;
mod sources;
mod wording;

#[cfg(feature = "_fuzz")]
pub use callgrind::read_callgrind;
pub use config::{Evidence, check_keys};

pub use session::{Options, gate};
