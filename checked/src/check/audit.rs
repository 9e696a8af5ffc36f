//! The state of one audit: its limits, and which of the user's code it may call.

use core::cell::Cell;
use core::panic::Location;

use super::callbacks::Callbacks;
use super::meter::{Limits, Meter};

pub(crate) struct Audit {
    pub(crate) operation: &'static str,
    pub(crate) location: &'static Location<'static>,
    pub(crate) meter: Meter,
    pub(crate) shows_values: bool,
    /// False once the site has given its warning, which saves building it again.
    pub(crate) wants_warnings: bool,
    /// The code that has panicked in a check at this site.
    pub(crate) dropped: Cell<Callbacks>,
    /// Code that std does not call, in a build where its panic would end the program.
    pub(crate) risky: Cell<Callbacks>,
    /// The code that is running, and so is to blame for a panic.
    pub(crate) running: Cell<Callbacks>,
    /// The last type whose `PartialOrd` was left alone. See `Elements::key_type`.
    pub(crate) spared_type: Cell<Option<&'static str>>,
}

impl Audit {
    /// An audit with no limit, which calls everything and shows everything.
    #[inline]
    pub(crate) fn new(operation: &'static str, location: &'static Location<'static>) -> Self {
        Self {
            operation,
            location,
            meter: Meter::new(Limits::NONE),
            shows_values: true,
            wants_warnings: true,
            dropped: Cell::new(Callbacks::NONE),
            risky: Cell::new(Callbacks::NONE),
            running: Cell::new(Callbacks::ORDER),
            spared_type: Cell::new(None),
        }
    }

    /// Runs `call`, which is the user's code of this `kind`, unless that kind is to be left alone.
    #[inline(always)]
    pub(crate) fn ask<R>(&self, kind: Callbacks, call: impl FnOnce() -> R) -> Option<R> {
        if self.dropped.get().and(self.risky.get()).has(kind) {
            return None;
        }
        self.running.set(kind);
        let answer = call();
        self.running.set(Callbacks::ORDER);
        Some(answer)
    }

    /// Says that std calls `PartialOrd` in this operation, so that the audit risks nothing by it.
    pub(crate) fn std_uses_partial_ord(&self) {
        self.risky.set(Callbacks(self.risky.get().0 & !Callbacks::PARTIAL_ORD.0));
    }

    /// Says that something is known to be wrong. Naming it is worth any time and any call.
    pub(crate) fn expect_error(&self) {
        if !self.meter.is_stopped() {
            self.meter.lift_limits();
            self.risky.set(Callbacks::NONE);
        }
    }
}
