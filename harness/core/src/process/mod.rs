//! Child processes: a clean environment, drained pipes, deadlines and signals.

mod child;
mod interrupt;
#[cfg(any(not(unix), test))]
#[cfg_attr(unix, allow(dead_code, unreachable_pub))]
mod portable;
mod relay;
#[cfg(unix)]
mod unix;

#[cfg(not(unix))]
use portable as platform;
#[cfg(unix)]
use unix as platform;

pub use child::{Ending, Exit, Sink, Supervision, run};
pub(crate) use child::{Tail, cargo, command, output};
pub(crate) use interrupt::{DeferredSignals, check_interrupt};
pub(crate) use platform::set_program_name;
pub use platform::start_lean;
pub(crate) use relay::Relay;
