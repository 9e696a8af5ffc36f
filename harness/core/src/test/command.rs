//! The steps of the three commands, from the options to the report.

use anyhow::{Result, ensure};

use super::results::TestResults;
use super::session::Session;
use super::sites::SitesReport;
use super::{Options, Verb, causes, nextest, properties};
use crate::blame::Blame;
use crate::report::{
    Event, Extent, Finding, Kind, Mode, Notices, Report, Reporter, Severity, plural,
};
use crate::run::Common;
use crate::run::process::Ending;
use crate::run::records::Observation;

/// Builds with checks, runs the user's command once on our own streams, and then makes any other
/// runs silently.
pub fn run(common: &Common<'_>, options: &Options) -> Result<Report> {
    let verb = options.verb;
    ensure!(
        verb != Verb::Nextest || nextest::is_installed()?,
        "cargo-nextest is not installed: run `cargo install cargo-nextest --locked`"
    );
    let mut session = Session::new(common, options)?;
    let reporter = common.reporter(verb.name(), &session.config);
    let blame = Blame::new(session.config.bisect_budget, &reporter);
    let notices = Notices::new(&reporter);
    let build = session.build()?;
    let (first, results) = session.run_for_user(&notices)?;

    let (ending, reached_a_check) = (first.exit.ending, first.records.reached_a_check());
    let how_it_ended = format!("`cargo {}` {ending}", verb.name());
    let mut failed = ending != Ending::Exited(0);
    // A test binary without libtest may exit with any status, which cargo passes on. So a status
    // means misuse only if no check was reached.
    if failed && !first.records.exist() {
        ensure!(build.succeeded, "the build failed");
        let had_no_program = verb == Verb::Run && build.executables != 1;
        ensure!(!had_no_program && !means_misuse(verb, ending), "{how_it_ended}");
    }
    let is_refused = failed && results.was_refused && session.arguments.has_trailing_flag();
    ensure!(!is_refused, "the tests refused their arguments, and {how_it_ended}");

    if let Err(error) = session.workspace.verify_checked(&build.sites) {
        ensure!(build.succeeded, "the build failed");
        reporter.problem(error.to_string());
    }

    let mut faults: Vec<Finding> = first.faults().collect();
    let has_errors = faults.iter().any(|fault| reporter.is_error(fault));
    let has_panicked = session.panics && faults.iter().any(|it| it.severity == Severity::Error);
    let seeds = options.seeds();
    // The report is about to follow, unless there are more runs to make.
    if !seeds.is_empty() || (verb != Verb::Run && (failed || has_errors)) {
        faults.iter().for_each(|fault| notices.announce(fault));
    }
    if verb == Verb::Test {
        name_tests(&session, &reporter, &mut faults, |thread| results.is_a_test(thread))?;
    }
    if verb != Verb::Run {
        properties::shrink(&session, &reporter, &mut faults)?;
    }
    for fault in faults {
        reporter.add(session.complete(fault, None));
    }

    let has_checks = options.mode != Mode::Off;
    if failed && has_checks && first.records.exist() && !has_errors && !has_panicked {
        let all_tests_ran = build.succeeded && !session.arguments.limits_failures();
        if verb == Verb::Run {
            reporter.note(
                "if it works under plain cargo, `--mode off` shows whether the checks' extra calls are the cause",
            );
        } else if let Some(failures) = results.failures.as_ref().filter(|_| all_tests_ran) {
            failed = !causes::only_checks_fail(&session, &blame, &reporter, failures)?;
        }
    }
    let met_an_order = first.records.unpromised.values().any(Observation::is_reached);
    if !seeds.is_empty() {
        causes::shuffle(&session, &blame, &notices, ending, &seeds)?;
    } else if failed && met_an_order && !has_errors && verb != Verb::Run {
        let names = results.failed.iter().filter_map(|test| test.name.clone()).collect();
        causes::shuffle_failed_tests(&session, &blame, &notices, &names)?;
    }
    if let Some(note) = build.sites.note_on_containers() {
        reporter.note(note);
    }

    let mut unused_allows = reporter.unused_allows();
    // An entry is reported as unused only if this run could have found its kind.
    unused_allows.retain(|entry| match entry.kind {
        Kind::Unsorted | Kind::Comparator | Kind::InconsistentTraits | Kind::MutatedKey => {
            has_checks
        }
        Kind::SideEffect => has_checks && reached_a_check && verb != Verb::Run && !failed,
        Kind::TieDependence | Kind::HashOrder | Kind::DirOrder => !seeds.is_empty(),
        _ => false,
    });
    let sites = SitesReport::new(build.sites, &first.records, seeds);
    reporter.runs(extent(&session));
    first.report_sites(&reporter);
    reporter.partly_checked(first.records.partly_checked());
    let mut report = reporter.finish();
    if failed {
        report.failure = Some(what_failed(&results, build.succeeded, &how_it_ended));
        report.notes.insert(0, how_it_ended);
    } else if has_checks && !reached_a_check {
        report.notes.extend(sites.advice(options.deps));
    }
    report.root = session.workspace.root().to_owned();
    (report.failed, report.unused_allows) = (failed, unused_allows);
    report.own = Some(Box::new(sites));
    Ok(report)
}

/// The reason for a failure that is no finding.
fn what_failed(results: &TestResults, is_built: bool, how_it_ended: &str) -> String {
    match results.failed.iter().filter(|test| test.name.is_some()).count() {
        0 if !is_built => "the build failed".to_owned(),
        0 => how_it_ended.to_owned(),
        tests => format!("{} failed", plural(tests, "test")),
    }
}

/// What the user's command runs.
fn extent(session: &Session<'_>) -> Extent {
    let (options, words) = (session.options, session.arguments.as_typed());
    let packages = session.workspace.default_part();
    let extent = match options.verb {
        // Nextest runs the same tests as cargo, except those in documentation.
        Verb::Nextest => Extent::of("test").only(Some("nextest")).given_to_cargo(words, packages),
        Verb::Test => Extent::of("test").given_to_cargo(words, packages),
        Verb::Run => {
            let mut words = words.peekable();
            let cargos = std::iter::from_fn(|| words.next_if(|word| word != "--"));
            Extent::of("run").given_to_cargo(cargos, packages).given(words)
        }
    };
    extent
        .only((options.mode == Mode::Off).then_some("--mode off"))
        .shuffled(&options.seeds())
        .with_deps(options.deps)
}

/// Whether `ending` means misuse or a broken set-up, rather than a failed test or program.
fn means_misuse(verb: Verb, ending: Ending) -> bool {
    const CARGO_USAGE: i32 = 1;

    match (verb, ending) {
        (Verb::Test, Ending::Exited(status)) => status == CARGO_USAGE,
        (Verb::Nextest, Ending::Exited(status)) => status != nextest::TESTS_FAILED,
        _ => false,
    }
}

/// Names the test behind each error that was met in a doctest, or in a thread or a program that a
/// test started. That takes one more run.
fn name_tests(
    session: &Session<'_>,
    reporter: &Reporter<'_>,
    faults: &mut [Finding],
    is_a_test: impl Fn(&str) -> bool,
) -> Result<()> {
    let lacks_a_test = |fault: &&mut Finding| {
        reporter.is_error(fault) && !fault.thread.as_deref().is_some_and(&is_a_test)
    };
    let unnamed: Vec<_> = faults.iter_mut().filter(lacks_a_test).collect();
    if unnamed.is_empty() {
        return Ok(());
    }
    (reporter.progress)(Event::Status(
        "running the tests one at a time, to see which reached a fault",
    ));
    let tests = session.run_one_at_a_time()?.tests_by_fault;
    for fault in unnamed {
        if let Some(test) = fault.place().and_then(|place| tests.get(&place.to_string())) {
            fault.thread = Some(test.clone());
        }
    }
    Ok(())
}
