//! `test`, `nextest` and `run`, from the flags to the report.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::session::{FirstRun, Session};
use super::{InstrumentedReport, Verb, naming, nextest, shuffle, side_effects};
use crate::config::{Allows, Config};
use crate::process::Ending;
use crate::report::{Finding, Kind, Mode, Report, Severity};
use crate::support::Progress;

/// What the user asked for.
#[derive(Debug)]
pub struct Options {
    /// The cargo command.
    pub verb: Verb,
    /// The words for cargo, with any `--` and what follows it.
    pub cargo_arguments: Vec<OsString>,
    /// Cargo's `--quiet` and `--color`, as given to us.
    pub cargo_flags: Vec<String>,
    /// The configuration, for its `[[allow]]` entries; by default the nearest, if there is one.
    pub config: Option<PathBuf>,
    /// `off`, `cached` or `full`; by default the library's.
    pub mode: Option<Mode>,
    /// Whether dependencies get checks too.
    pub deps: bool,
    /// How many seeds to run.
    pub shuffle: Option<u32>,
    /// The first seed. Alone, it is the only one.
    pub seed: Option<u64>,
    /// How long the search for the sites to blame may take.
    pub bisect_budget: Duration,
}

impl Options {
    fn seeds(&self) -> Vec<u64> {
        let count = self.shuffle.unwrap_or(self.seed.is_some().into());
        (0..count).map(|step| self.seed.unwrap_or(1).wrapping_add(step.into())).collect()
    }
}

/// Builds with checks, runs the user's command once on our own streams, and then any seeds silently.
pub fn run(options: &Options, progress: Progress<'_>) -> Result<Report> {
    let started = Instant::now();
    ensure!(
        options.verb != Verb::Nextest || nextest::is_installed()?,
        "cargo-nextest is not installed: run `cargo install cargo-nextest --locked`"
    );
    let mut session = Session::prepare(options, progress)?;
    let allows = allows(&session)?;
    let mut report = Report::new(options.verb.name(), session.workspace.root());

    let build = session.build()?;
    let seeds = options.seeds();
    let FirstRun { ending, records, tests, failed } = session.run_aloud(!seeds.is_empty())?;
    let reached_a_check = records.reached_a_check();
    report.failed = ending != Ending::Exited(0);
    let how_it_ended = format!("`cargo {}` {ending}", options.verb.name());
    // A test binary without libtest may exit with any status, and cargo passes it on.
    if report.failed && !reached_a_check {
        ensure!(build.succeeded, "the build failed");
        let had_no_program = options.verb == Verb::Run && build.executables != 1;
        ensure!(!had_no_program && !options.verb.could_not_run(ending), "{how_it_ended}");
    }
    let has_checks = options.mode != Some(Mode::Off);
    let has_checked_tests = has_checks && options.verb != Verb::Run && reached_a_check;
    let mut summary = InstrumentedReport::new(build.sites, &records);
    let mut findings: Vec<_> =
        records.findings.into_iter().map(|finding| session.complete(finding, None)).collect();
    let is_error = |finding: &Finding| {
        finding.severity == Severity::Error && allows.covering(finding).is_none()
    };
    if options.verb == Verb::Test {
        let errors = findings.iter_mut().filter(|finding| is_error(finding));
        naming::name_tests(&session, &tests, errors, progress)?;
    }
    let is_unexplained =
        report.failed && has_checks && reached_a_check && !findings.iter().any(is_error);
    let all_tests_ran = build.succeeded && !session.arguments.limits_failures();
    if let Some(failed) = failed.filter(|_| is_unexplained && all_tests_ran) {
        let excuses = side_effects::behind_every_failure(&session, &failed, progress)?;
        report.failed = excuses.is_empty();
        findings.extend(excuses);
    }
    report.notes.extend(report.failed.then_some(how_it_ended));
    if is_unexplained && options.verb == Verb::Run {
        let hint = "if it works under plain cargo, `--mode off` shows whether the checks' extra calls are the cause";
        report.notes.push(hint.to_owned());
    }
    let mut ties = Vec::new();
    if !seeds.is_empty() {
        let shuffled = shuffle::run(&session, &seeds, ending, &allows, progress)?;
        findings.extend(shuffled.findings);
        (ties, summary.seeds) = (shuffled.ties, seeds);
    }

    let could_tell = |kind| match kind {
        Kind::Unsorted | Kind::Comparator | Kind::InconsistentTraits | Kind::MutatedKey => {
            has_checks
        }
        Kind::SideEffect => has_checked_tests && !report.failed,
        Kind::TieDependence => !summary.seeds.is_empty(),
        _ => false,
    };
    report.unused_allows = allows.unused(findings.iter().chain(&ties));
    report.unused_allows.retain(|entry| could_tell(entry.kind));
    report.add_all(findings.into_iter().map(|finding| allows.apply(finding)));
    if has_checks && !reached_a_check && !report.failed {
        report.notes.extend(summary.advice(options.deps));
    }
    report.instrumented = Some(summary);
    report.seconds = started.elapsed().as_secs_f64();
    Ok(report)
}

fn allows(session: &Session<'_>) -> Result<Allows> {
    let config = match (&session.options.config, &session.arguments.manifest_path) {
        (Some(path), _) => Some(Config::load(path)?),
        (None, Some(manifest)) => Config::find_above(
            std::path::absolute(manifest)?.parent().unwrap_or(session.workspace.root()),
        )?,
        (None, None) => Config::find_above(&std::env::current_dir()?)?,
    };
    Ok(config.map(|config| config.allows).unwrap_or_default())
}
