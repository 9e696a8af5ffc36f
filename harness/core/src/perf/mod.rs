//! The commands about cost: `gate`, `profile` and `coverage`.
//!
//! The first two take their figures from `measure`, compare two sets of them with `change`, and
//! follow them over inputs of several sizes with `growth`.

mod change;
pub mod coverage;
pub mod gate;
mod growth;
mod inputs;
mod measure;
pub mod profile;

#[cfg(feature = "_fuzz")]
pub use measure::read_callgrind;
pub use measure::{LAUNCH_FLAG, launch};
