//! Makes the runs that the judge asks for, and verifies each before its cost counts.

mod collector;
mod verify;

pub(super) use collector::{Collector, Measured};
