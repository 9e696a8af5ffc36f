//! Child processes, and what lets several run at once: deadlines, signals, locks and threads.

mod child;
#[cfg(unix)]
mod family;
mod interrupt;
mod lock;
mod parallel;
#[cfg(any(not(unix), test))]
#[cfg_attr(unix, allow(dead_code, unreachable_pub))]
mod portable;
mod relay;
mod scratch;
mod supervision;
#[cfg(unix)]
mod unix;
#[cfg(unix)]
mod watchdog;

pub use child::run;
pub(crate) use child::{Tail, output};
pub use interrupt::Interrupted;
pub(crate) use interrupt::{DeferredSignals, check_interrupt};
pub use lock::FileLock;
pub(crate) use lock::locked;
pub(crate) use parallel::{default_jobs, map_in_parallel};
pub(crate) use platform::set_program_name;
pub use platform::start_lean;
#[cfg(not(unix))]
use portable as platform;
#[cfg(not(unix))]
pub(crate) use portable::{run_if_watchdog, without_watchdog};
pub(crate) use relay::Relay;
pub(crate) use scratch::{Scratch, make_work_dir};
pub use supervision::{Ending, Exit, Sink, Supervision};
#[cfg(unix)]
use unix as platform;
#[cfg(unix)]
pub(crate) use watchdog::{run_if_watchdog, without_watchdog};
