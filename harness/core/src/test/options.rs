//! What the user asked for.

use std::ffi::OsString;

use crate::report::Mode;

/// The cargo command to stand in for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Test,
    /// `cargo nextest run`.
    Nextest,
    Run,
}

impl Verb {
    pub fn name(self) -> &'static str {
        match self {
            Verb::Test => "test",
            Verb::Nextest => "nextest",
            Verb::Run => "run",
        }
    }
}

#[derive(Debug)]
pub struct Options {
    pub verb: Verb,
    /// The words for cargo, with any `--` and what follows it.
    pub cargo_arguments: Vec<OsString>,
    /// `off`, `cached` or `full`.
    pub mode: Mode,
    /// Whether dependencies get checks too.
    pub deps: bool,
    /// How many seeds to run.
    pub shuffle: Option<u32>,
    /// The first seed. Without `shuffle`, it is the only one.
    pub seed: Option<u64>,
}

impl Options {
    pub(super) fn seeds(&self) -> Vec<u64> {
        let count = self.shuffle.unwrap_or(self.seed.is_some().into());
        (0..count).map(|step| self.seed.unwrap_or(1).wrapping_add(step.into())).collect()
    }
}
