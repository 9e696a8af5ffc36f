//! The judge against simulated programs. Nothing is spawned.

mod evidence;
mod explain;
mod growth;
mod limit;
mod overhead;
mod regression;
mod simulation;
