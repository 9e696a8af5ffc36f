//! Phase timers.

mod log;
mod phase;
mod switch;
mod threads;
mod trace;

pub use phase::{PhaseInfo, Timer};
pub(crate) use switch::is_tracing;
pub use switch::{TIMERS_VARIABLE, Timing, set_timing};
pub(crate) use threads::measured_so_far;
pub use trace::chrome_trace;
