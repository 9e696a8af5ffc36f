//! Makes the runs that the judge asks for, and verifies each before its cost counts.

mod collector;
mod measured;
mod verify;

pub(super) use collector::Collector;
pub(super) use measured::Measured;
