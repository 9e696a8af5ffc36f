//! The verdicts, against simulated programs: nothing is built or spawned.

mod bless;
mod causes;
mod goldens;
mod orphans;
mod ownership;
mod refusals;
mod schedule;
mod shrink;
mod simulation;
mod ties;
