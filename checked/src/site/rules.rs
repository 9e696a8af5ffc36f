//! The settings in force on a thread, in the form that each visit reads.

use crate::settings::Mode;

#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) mode: Mode,
    pub(super) seed: Option<u64>,
    pub(super) shows_values: bool,
    /// Whether `cached` ignores the allowance, as it does in a fuzzing build.
    pub(super) audits_every_call: bool,
    pub(super) keeps_counts: bool,
    pub(super) clock: Clock,
}

/// What the clock decides.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "std"), expect(dead_code, reason = "there is no clock"))]
pub(super) enum Clock {
    /// Nothing, so that counts repeat.
    Unused,
    /// It limits the audits of slow code alone, so that a busy machine finds as much as an idle one.
    ForSlowCode,
    ForAll,
}

impl Rules {
    pub(super) const fn plain(mode: Mode) -> Self {
        Self {
            mode,
            seed: None,
            shows_values: cfg!(debug_assertions),
            audits_every_call: cfg!(fuzzing),
            keeps_counts: false,
            clock: Clock::Unused,
        }
    }

    /// Whether a call needs no site at all.
    #[inline]
    pub(super) fn does_nothing(self) -> bool {
        matches!((self.mode, self.seed), (Mode::Off, None))
    }
}
