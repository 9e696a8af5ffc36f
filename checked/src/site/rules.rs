//! The settings in force on a thread, in the form that each visit reads.

use crate::settings::Mode;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Rules {
    pub(super) mode: Mode,
    pub(super) seed: Option<u64>,
    pub(super) shows_values: bool,
    /// Whether `cached` ignores the allowance, as it does in a fuzzing build.
    pub(super) audits_every_call: bool,
    pub(super) keeps_counts: bool,
    /// False while records are kept, since the harness needs counts that repeat.
    pub(super) uses_clock: bool,
}

impl Rules {
    pub(super) const fn plain(mode: Mode) -> Self {
        Self {
            mode,
            seed: None,
            shows_values: cfg!(debug_assertions),
            audits_every_call: cfg!(fuzzing),
            keeps_counts: false,
            uses_clock: false,
        }
    }

    /// Whether a call needs no site at all.
    #[inline]
    pub(super) fn does_nothing(self) -> bool {
        matches!((self.mode, self.seed), (Mode::Off, None))
    }
}
