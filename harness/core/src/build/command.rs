//! The steps of the command, from the options to the report.

use anyhow::Result;

use super::Options;
use super::causes::Examiner;
use super::job::Job;
use super::session::Session;
use super::tally::{Row, Tally};
use crate::report::{Event, Extent, Report};
use crate::run::Common;
use crate::run::process::{default_jobs, map_in_parallel};

/// Builds once with checks, and then runs each generator again by itself.
pub fn run(common: &Common<'_>, options: &Options) -> Result<Report> {
    let session = Session::build(common, options)?;
    let reporter = &session.reporter;
    let examiner = Examiner::new(session.config.bisect_budget, reporter);

    let mut jobs = Job::all(&session);
    // If the budget runs out, it is the slowest that are left.
    jobs.sort_by_key(|job| job.step.time);
    (common.progress)(Event::Planned(jobs.len() as u64));
    let examine = |job: &Job<'_>| {
        (common.progress)(Event::Started(&job.label()));
        let state = examiner.examine(job)?;
        (common.progress)(Event::Advanced(1));
        Ok(Row::new(job, state))
    };
    let (alone, together): (Vec<_>, Vec<_>) = jobs.into_iter().partition(Job::must_run_alone);
    let mut rows = map_in_parallel(&together, default_jobs(), examine)?;
    rows.extend(map_in_parallel(&alone, 1, examine)?);
    session.restore()?;

    let tally = Tally::new(options.seeds(), rows);
    if !session.succeeded {
        reporter.problem("the build failed");
    } else {
        if let Err(error) = session.workspace.verify_checked(&session.sites) {
            reporter.problem(error.to_string());
        }
        let notes = tally.omissions().chain(session.sites.note_on_containers());
        notes.for_each(|note| reporter.note(note));
        for package in session.graph.unused_macro_crates(&session.workspace) {
            reporter.note(format!(
                "nothing in this build uses the macros of `{}`, so they are not checked; \
                 `--workspace --all-targets` adds the tests and examples",
                package.name
            ));
        }
        for unit in session.sites.skipped_units.iter().filter(|unit| unit.is_failure) {
            let (name, reason) = (&unit.name, &unit.reason);
            reporter.note(format!("the sorts and searches in `{name}` are not checked: {reason}"));
        }
    }

    let words = options.cargo_arguments.iter().map(|word| word.to_string_lossy().into_owned());
    let extent = Extent::of("build").given_to_cargo(words, session.workspace.default_part());
    reporter.runs(extent.shuffled(&options.seeds()));
    if tally.omissions().next().is_some() {
        reporter.skipped_some();
    }

    let mut unused_allows = reporter.unused_allows();
    // Other commands share the configuration, so only an entry for a generator's file can be judged.
    unused_allows.retain(|it| tally.is_whole() && session.graph.is_in_a_generator(&it.file));
    let mut report = reporter.finish();
    report.root = session.workspace.root().to_owned();
    report.unused_allows = unused_allows;
    report.own = Some(Box::new(tally));
    Ok(report)
}
