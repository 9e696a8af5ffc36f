//! The matrix cut into tests, each of which judges one case in one mode.

use std::sync::{Arc, Mutex};

use anyhow::{Result, anyhow};

use crate::compare::session::Session;
use crate::compare::{Options, command, orphans};
use crate::report::{Mode, Report};
use crate::run::Common;
use crate::run::cases;
use crate::run::config::Config;
use crate::run::generator::Runner;
use crate::run::golden::clashes;
use crate::run::process::locked;

/// The last part of the name of the test that looks for orphaned goldens.
const GOLDENS: &str = "goldens";

/// Runs the tests by name, from any number of threads, which share their builds.
pub(super) struct Matrix {
    pub(super) config: Config,
    /// Made by the first test that runs, so that listing writes nothing.
    runner: Mutex<Option<Arc<Runner>>>,
}

impl Matrix {
    /// The matrix of the nearest configuration.
    pub(super) fn find() -> Result<Self> {
        let mut config = Common::default().config()?;
        // A test runs in its package's folder, so a command that it suggests must name the file.
        config.named_as = Some(config.path.clone());
        Ok(Matrix { config, runner: Mutex::default() })
    }

    /// The names of all tests: `CASE::MODE`, and `GENERATOR::goldens`.
    pub(super) fn names(&self) -> Result<Vec<String>> {
        let cases = cases::select(&self.config, &[])?;
        clashes::verify(&self.config, &cases)?;
        let mut names = Vec::new();
        for cases in command::by_generator(&cases) {
            let generator = &cases[0].generator;
            for case in cases {
                names.extend(generator.modes().iter().map(|mode| format!("{}::{mode}", case.name)));
            }
            if cases.iter().any(|case| case.golden().is_some()) {
                names.push(format!("{}::{GOLDENS}", generator.name));
            }
        }
        Ok(names)
    }

    /// Runs the test `name`, which compares its mode with the baseline and with the golden.
    pub(super) fn run(&self, name: &str) -> Result<Report> {
        let config = &self.config;
        let unknown = || anyhow!("`{}` has no trial named `{name}`", config.path.display());
        let (start, last) = name.rsplit_once("::").ok_or_else(unknown)?;
        let reporter = Common::default().reporter("compare", config);
        if last == GOLDENS {
            let generator =
                config.generators.iter().find(|it| it.name == start).ok_or_else(unknown)?;
            for orphan in orphans::find(&*self.runner()?, &cases::of_generator(config, generator)?)?
            {
                reporter.add(orphan.finding(config, generator));
            }
        } else {
            let mode: Mode = last.parse().map_err(|_| unknown())?;
            let case =
                cases::named(config, start)?.filter(|it| it.generator.modes().contains(&mode));
            let mut cases = vec![case.ok_or_else(unknown)?];
            // The test runner already keeps every core busy.
            let options = Options { modes: vec![mode], jobs: Some(1), ..Options::default() };
            let runner = self.runner()?;
            command::build_and_judge(&Session::new(&runner, &options, &reporter), &mut cases)?;
        }
        Ok(reporter.finish())
    }

    fn runner(&self) -> Result<Arc<Runner>> {
        let mut known = locked(&self.runner);
        if let Some(runner) = &*known {
            return Ok(Arc::clone(runner));
        }
        let mut runner = Runner::new(&self.config, &[])?;
        runner.builder.shuffles_tables = true;
        // Nextest starts a process for each test, and they should not each start cargo.
        runner.builder.shared_by = std::env::var("NEXTEST_RUN_ID").ok();
        Ok(Arc::clone(known.insert(Arc::new(runner))))
    }
}
