//! `cargo ordcheck profile`, from its options to its report.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};

use super::{CaseProfile, CasesByInput, ProfileReport, comparison, measure, saved};
use crate::build::BuildOptions;
use crate::config::Config;
use crate::report::{Kind, Mode, Report};
use crate::run::Runner;
use crate::support::Progress;

/// Where one profile comes from.
#[derive(Clone, Debug)]
pub enum Source {
    /// A run, now, of the cases that these names pick; of all if there are none.
    Run(Vec<String>),
    /// A saved profile, the probe's JSON, or a text with LLVM's tables.
    File(PathBuf),
    /// A run of the cases with this input or name, unless it is the path of some other file.
    FileOrRun(String),
}

/// What to profile, and what to do with the result.
#[derive(Clone, Debug)]
pub struct Options {
    /// The configuration, if not the nearest. Only a run needs one.
    pub config: Option<PathBuf>,
    /// The profile to show.
    pub new: Source,
    /// The profile to compare it with.
    pub old: Option<Source>,
    /// The modes to run in; by default each generator's own.
    pub modes: Vec<Mode>,
    /// More arguments for every generator.
    pub arguments: Vec<String>,
    /// Where to save the new profile.
    pub save: Option<PathBuf>,
    /// The folder for Chrome traces.
    pub trace: Option<PathBuf>,
    /// How many rows each table shows, if not all.
    pub top: Option<usize>,
    /// Flags for every cargo command.
    pub cargo_args: Vec<String>,
}

/// Makes or reads a profile, and compares it with another if one is given.
pub fn profile(options: &Options, progress: Progress<'_>) -> Result<Report> {
    let start = Instant::now();
    let report = Report::new("profile", std::env::current_dir()?);
    let mut job = Job { options, progress, runner: None, report };

    // The old side goes first: an unreadable baseline should not cost a run, and `--save` may replace it.
    let old = options.old.as_ref().map(|source| job.obtain(source)).transpose()?;
    let cases = job.obtain(&options.new)?;
    let mut report = job.report;

    if let Some(path) = &options.save {
        if report.findings.iter().any(|finding| matches!(finding.kind, Kind::Crash | Kind::Timeout))
        {
            report
                .notes
                .push(format!("`{}` was not written, since a run did not finish", path.display()));
        } else if let Err(error) = saved::save(path, &cases) {
            // The runs may have taken minutes, so they are still shown.
            report.problems.push(format!("{error:#}"));
        }
    }
    let comparisons =
        old.map(|old| comparison::compare(&old, &cases, &mut report.notes)).transpose()?;
    report.profile = Some(ProfileReport {
        cases,
        comparisons: comparisons.unwrap_or_default(),
        top: options.top,
    });
    report.seconds = start.elapsed().as_secs_f64();
    Ok(report)
}

struct Job<'a> {
    options: &'a Options,
    progress: Progress<'a>,
    runner: Option<Runner>,
    report: Report,
}

impl Job<'_> {
    fn obtain(&mut self, source: &Source) -> Result<Vec<CaseProfile>> {
        match source {
            Source::Run(names) => self.run(names),
            Source::File(path) => self.load(path),
            // A pipe from the shell's `<(..)` is a file here, and a generator's folder is not.
            Source::FileOrRun(word)
                if Path::new(word).metadata().is_ok_and(|found| !found.is_dir()) =>
            {
                let path = Path::new(word);
                let names = CasesByInput::find(self.options.config.as_deref()).reading(path);
                if names.is_empty() { self.load(path) } else { self.run(&names) }
            }
            Source::FileOrRun(word) => {
                let names = [word.clone()];
                let known =
                    self.runner().and_then(|runner| crate::plan::cases(runner.config(), &names));
                known.with_context(|| {
                    format!("`{word}` is not a file, so it was taken for a case")
                })?;
                self.run(&names)
            }
        }
    }

    fn load(&mut self, path: &Path) -> Result<Vec<CaseProfile>> {
        let mut cases = saved::load(path, &mut self.report.notes)?;
        let modes = &self.options.modes;
        for case in &mut cases {
            case.runs.retain(|run| {
                modes.is_empty() || run.mode.is_none_or(|mode| modes.contains(&mode))
            });
        }
        cases.retain(|case| !case.runs.is_empty());
        anyhow::ensure!(
            !cases.is_empty(),
            "`{}` has no run in the modes asked for",
            path.display()
        );
        Ok(cases)
    }

    fn run(&mut self, names: &[String]) -> Result<Vec<CaseProfile>> {
        self.runner()?;
        let runner = self.runner.as_ref().expect("it was just made");
        measure::measure(runner, names, self.options, &mut self.report, self.progress)
    }

    fn runner(&mut self) -> Result<&Runner> {
        let runner = match self.runner.take() {
            Some(runner) => runner,
            None => {
                let config = Config::find(self.options.config.as_deref())?;
                self.report.root = config.root.clone();
                let cargo_args = self.options.cargo_args.clone();
                Runner::new(&config, BuildOptions { cargo_args, ..BuildOptions::default() })?
            }
        };
        Ok(self.runner.insert(runner))
    }
}
