//! The process-wide choice of whether timers run.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// The variable through which the harness switches timers on.
pub const TIMERS_VARIABLE: &str = "ORDCHECK_TIMERS";

/// What timers do. Until [`set_timing`] is called, `ORDCHECK_TIMERS` decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Timing {
    /// Nothing: a timer is a load and a branch.
    Off,
    /// Add up each phase's times.
    On,
    /// Also keep every span, for [`chrome_trace`](crate::chrome_trace).
    Trace,
}

const OFF: u8 = Timing::Off as u8;
const TRACE: u8 = Timing::Trace as u8;
const UNDECIDED: u8 = u8::MAX;

static STATE: AtomicU8 = AtomicU8::new(UNDECIDED);

/// Chooses what timers do from now on, on every thread. Timers that are running carry on.
///
/// This overrides `ORDCHECK_TIMERS`, so call it only when the user asks for timing: a program
/// that sets [`Timing::Off`] hides its phases from `cargo ordcheck profile`.
pub fn set_timing(timing: Timing) {
    STATE.store(timing as u8, Relaxed);
}

#[inline(always)]
pub(super) fn is_known_off() -> bool {
    STATE.load(Relaxed) == OFF
}

pub(super) fn is_tracing() -> bool {
    STATE.load(Relaxed) == TRACE
}

/// Whether timers run, asking the environment if nothing has decided yet.
#[track_caller]
pub(super) fn is_on() -> bool {
    if STATE.load(Relaxed) == UNDECIDED {
        let value = ordcheck::__private::variable(c"ORDCHECK_TIMERS").unwrap_or_default();
        let timing = match &*value.to_string_lossy().trim().to_ascii_lowercase() {
            "" | "off" => Timing::Off,
            "on" => Timing::On,
            "trace" => Timing::Trace,
            _ => panic!("{TIMERS_VARIABLE} is `{}`; use `off`, `on` or `trace`", value.display()),
        };
        // Losing to a `set_timing` on another thread is right.
        let _ = STATE.compare_exchange(UNDECIDED, timing as u8, Relaxed, Relaxed);
    }
    !is_known_off()
}
