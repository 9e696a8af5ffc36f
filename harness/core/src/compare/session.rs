//! What all the cases of one command share.

use anyhow::Result;

use super::Options;
use super::saved_diffs::SavedDiffs;
use crate::blame::Blame;
use crate::report::{Mode, Notices, Progress, Reporter};
use crate::run::cases::Case;
use crate::run::config::{Config, Generator};
use crate::run::generator::{Extras, Runner, coverage};
use crate::run::{Run, Setting};

/// What builds and runs generators. Tests put simulated programs in the runner's place.
pub(super) trait Programs: Sync {
    /// Builds `generator` for `mode`. For a package, says what the build is known to contain.
    fn build(
        &self,
        generator: &Generator,
        mode: Mode,
        progress: Progress<'_>,
    ) -> Result<Option<String>>;

    fn run(&self, case: &Case, setting: &Setting) -> Result<Run>;
}

impl Programs for Runner {
    fn build(
        &self,
        generator: &Generator,
        mode: Mode,
        progress: Progress<'_>,
    ) -> Result<Option<String>> {
        Ok(Runner::build(self, generator, mode, progress)?.map(|program| program.proof.clone()))
    }

    fn run(&self, case: &Case, setting: &Setting) -> Result<Run> {
        let extras = Extras { keep_refusal: true, ..Extras::default() };
        let (run, leftovers) = self.run_with(case, setting, &extras)?;
        if setting.mode == case.generator.baseline() && case.random_seed.is_none() {
            coverage::keep_records(
                leftovers.records.path(),
                &coverage::store_of(&self.config, case),
            )?;
        }
        Ok(run)
    }
}

pub(super) struct Session<'a> {
    pub config: &'a Config,
    pub options: &'a Options,
    pub runner: &'a Runner,
    pub programs: &'a dyn Programs,
    pub reporter: &'a Reporter<'a>,
    pub notices: Notices<'a>,
    pub blame: Blame<'a>,
    pub saved_diffs: SavedDiffs,
    /// Whether outputs become the goldens, instead of being compared with them.
    pub is_blessing: bool,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        runner: &'a Runner,
        options: &'a Options,
        reporter: &'a Reporter<'a>,
    ) -> Self {
        Session {
            config: &runner.config,
            options,
            runner,
            programs: runner,
            reporter,
            notices: Notices::new(reporter),
            blame: Blame::new(runner.config.bisect_budget, reporter),
            saved_diffs: SavedDiffs::default(),
            is_blessing: false,
        }
    }
}
