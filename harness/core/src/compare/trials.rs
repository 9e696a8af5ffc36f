//! One case in one mode, judged alone, for a test runner.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use anyhow::{Result, anyhow};

use super::session::Session;
use super::{Options, command, golden};
use crate::build::{BuildOptions, Builder};
use crate::config::Config;
use crate::plan;
use crate::report::{Mode, Report};
use crate::run::Runner;
use crate::support::{locked, silent};

/// The last part of the name of the trial that looks for orphaned goldens.
const GOLDENS: &str = "goldens";

/// The names of all trials: `CASE::MODE`, and `GENERATOR::goldens`. Nothing is built or written.
pub(crate) fn list_trials(config: &Config) -> Result<Vec<String>> {
    let cases = plan::cases(config, &[])?;
    golden::verify_layout(config, &cases)?;
    let mut names = Vec::new();
    for cases in cases.chunk_by(|a, b| a.generator.name == b.generator.name) {
        let generator = &cases[0].generator;
        let modes = generator.modes();
        names.extend(
            cases.iter().flat_map(|case| modes.iter().map(|mode| format!("{}::{mode}", case.name))),
        );
        if cases.iter().any(|case| case.golden().is_some()) {
            names.push(format!("{}::{GOLDENS}", generator.name));
        }
    }
    Ok(names)
}

/// Runs trials by name, from any number of threads. They share their builds, and under nextest so
/// do all the processes of one run.
#[derive(Debug)]
pub(crate) struct Trials {
    config: Config,
    runner: Mutex<Option<Arc<Runner>>>,
}

impl Trials {
    /// Does nothing until a trial runs.
    pub(crate) fn new(config: Config) -> Self {
        // A trial runs in its package's folder, which need not be where the user stands.
        let named_as = Some(config.path.clone());
        Trials { config: Config { named_as, ..config }, runner: Mutex::default() }
    }

    /// Runs the trial `name`: its mode against the baseline and the golden. An unknown name is an error.
    pub(crate) fn run(&self, name: &str) -> Result<Report> {
        let started = Instant::now();
        let config = &self.config;
        let unknown = || anyhow!("`{}` has no trial named `{name}`", config.path.display());
        let (case, last) = name.rsplit_once("::").ok_or_else(unknown)?;
        let mut report = Report::new("compare", &config.root);
        if last == GOLDENS {
            let generator = config
                .generators
                .iter()
                .find(|generator| generator.name == case)
                .ok_or_else(unknown)?;
            let orphans = golden::orphans(config, &plan::cases_of(config, generator)?)?;
            report.add_all(orphans.iter().map(|orphan| orphan.finding(config, generator)));
        } else {
            let mode: Mode = last.parse().map_err(|_| unknown())?;
            let case = plan::case_named(config, case)?
                .filter(|case| case.generator.modes().contains(&mode))
                .ok_or_else(unknown)?;
            // The test runner already keeps every core busy.
            let options = Options { modes: vec![mode], jobs: Some(1), ..Options::default() };
            let runner = self.runner()?;
            let judged = command::examine(
                &Session::new(&runner, &options, &silent),
                &mut vec![case],
                &mut report,
            )?;
            command::fold(judged, &mut report);
        }
        report.seconds = started.elapsed().as_secs_f64();
        Ok(report)
    }

    fn runner(&self) -> Result<Arc<Runner>> {
        let mut known = locked(&self.runner);
        if let Some(runner) = &*known {
            return Ok(Arc::clone(runner));
        }
        let builder = Builder::new(&self.config, BuildOptions::default())?.shared_under_nextest();
        Ok(Arc::clone(known.insert(Arc::new(Runner::with_builder(&self.config, builder)?))))
    }
}
