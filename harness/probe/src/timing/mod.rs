//! Phase timers.

mod log;
mod phase;
mod switch;
mod threads;
mod trace;

pub use phase::{PhaseInfo, Timer};
pub use switch::{TIMERS_VARIABLE, Timing, set_timing};
pub use trace::chrome_trace;
