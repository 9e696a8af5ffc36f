//! What the engine needs from a command, and what it gives back.

use std::sync::Arc;

use anyhow::Result;

use crate::report::Finding;
use crate::run::{Run, Setting};

/// Something that can be run with a setting: a generator on one input, a program or a test suite.
pub(crate) trait Target {
    /// What a finding calls its result, such as "the output of `tables`".
    fn result_name(&self) -> String;

    /// Runs it once. If a `test` is named, the other tests need not run.
    fn run(&mut self, setting: &Setting, test: Option<&str>) -> Result<Run>;

    /// Receives each cause as soon as it is known, and each fault that any run recorded.
    fn found(&mut self, cause: Cause) -> Result<()>;
}

/// A finding, with the runs that are its evidence. It has no place if no line is to blame.
#[derive(Debug)]
pub(crate) struct Cause {
    pub finding: Finding,
    /// The run that showed it.
    pub run: Arc<Run>,
    /// The run that `run` differs from, which is the left side of the finding's diff.
    pub reference: Option<Arc<Run>>,
}
