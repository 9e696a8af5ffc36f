//! Measures one run of a case: as it is (`native`), or instruction by instruction (`callgrind`).

mod callgrind;
mod launcher;
mod model;
mod native;
mod parts;
mod sources;

#[cfg(feature = "_fuzz")]
pub use callgrind::read_callgrind;
pub(super) use callgrind::{Instructions, count_instructions, valgrind_version};
pub use launcher::{LAUNCH_FLAG, launch};
pub(super) use model::{
    Count, CountedLines, Frame, LineCost, Measurement, PhaseCost, ProcessCost, SiteCost,
};
pub(super) use native::{MeasuredRun, Timers, measure};
pub(super) use parts::{CostPart, PartKind, Parts, charge};
pub(super) use sources::{LARGEST_TEXT, Sources, manifest_in};
