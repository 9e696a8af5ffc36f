//! The commands about cost: `gate`, `profile` and `coverage`.

pub mod coverage;
pub mod gate;
mod inputs;
mod launcher;
pub mod profile;

pub use launcher::{LAUNCH_FLAG, launch};
