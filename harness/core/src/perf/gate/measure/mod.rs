//! Makes the runs that the judge wants, verifies each, and writes what it cost.

mod bench;
mod measured;
mod sample;
mod verify;

pub(super) use bench::Bench;
pub(super) use measured::Measured;
