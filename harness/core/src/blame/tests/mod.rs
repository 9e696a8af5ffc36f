//! The engine against simulated programs. Nothing is spawned.

mod chance;
mod minimal;
mod orders;
mod simulation;
mod suites;
