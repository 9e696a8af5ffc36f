//! The findings for the causes that are no order. `what` is the name of the result that changed.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::Result;

use super::subject::{Subject, result_of};
use crate::report::{Finding, Kind, Place, listed};
use crate::run::output::diff;
use crate::run::records::Observation;
use crate::run::{Run, last_lines};

/// `run` differed from another run with its setting. `unpromised` are the orders that were reached.
pub(super) fn flaky<'a>(
    what: &str,
    run: &Run,
    unpromised: impl Iterator<Item = &'a Observation>,
) -> Finding {
    let when =
        if run.setting.is_shuffled() { "with the same seed" } else { "with nothing shuffled" };
    let message = format!("{what} is flaky: it differs from run to run");
    let mut finding = Finding::error(Kind::Nondeterministic, message);
    finding.notes.push(format!("two runs differed {when}"));
    let ties = unpromised.filter(|seen| seen.kind == Kind::TieDependence);
    let places: BTreeSet<&Place> = ties.map(|seen| &seen.site.place).collect();
    if !places.is_empty() {
        let places = listed(places.into_iter().map(Place::to_string));
        finding
            .notes
            .push(format!("ties cannot be judged until it is steady; they were seen at {places}"));
    }
    if !run.has_seeded_tables {
        return finding.help(
            "iterating over a `HashMap` or `HashSet` is the usual cause: sort the entries, or use \
             a `BTreeMap`; other causes are threads, shared state, time stamps and temporary paths",
        );
    }
    finding
        .note("the order of std's `HashMap` and `HashSet` is ruled out: both runs had the same")
        .help(
            "what is left is hash tables that are not std's (hashbrown, dashmap), threads, random \
         numbers, addresses, files that an earlier run left, time stamps and temporary paths",
        )
}

/// `run` differs from one with fewer checks. With `needs_checks`, their calls may be the reason.
pub(super) fn side_effect(what: &str, run: &Run, needs_checks: bool) -> Finding {
    let finding = Finding::error(Kind::SideEffect, format!("{what} depends on the check mode"));
    let mut busy: Vec<_> =
        run.records.sites.values().filter(|it| needs_checks && it.work > 0).collect();
    busy.sort_by_key(|counts| Reverse(counts.work));
    let help = "checks call comparators, key functions and `eq` more often than std does: \
                keep counters, caches, panics and printing out of them";
    match busy[..] {
        [] => finding.help(
            "no check called your code, so look for what depends on the `expensive-checks` \
             feature, on `ORDCHECK_MODE` or on a generator's `override`",
        ),
        [only] => {
            let operation = Some(only.site.operation.clone());
            let placed = run.locate(Finding { operation, ..finding.at(&only.site.place) });
            placed.note("this is the only call whose checks made extra comparisons").help(help)
        }
        _ => {
            let places = listed(busy.iter().map(|counts| counts.site.place.to_string()));
            finding.note(format!("checks made extra comparisons at {places}")).help(help)
        }
    }
}

/// A seed changes the result, and no set of the recorded sites does.
pub(super) fn seed_at_no_site(what: &str) -> Finding {
    Finding::error(Kind::TieDependence, format!("{what} depends on the shuffle seed"))
        .note("no call site recorded a tie that explains it")
}

/// The budget ran out while `run` was being explained.
pub(crate) fn undecided(what: &str, run: &Run, suspects: &[Observation]) -> Finding {
    let (kind, suspected) = match suspects {
        [first, ..] => (first.kind, listed(suspects.iter().map(Observation::label))),
        [] if run.setting.is_shuffled() => (Kind::TieDependence, "the seed".to_owned()),
        [] => (Kind::SideEffect, "the checks' extra calls".to_owned()),
    };
    let message = format!("undecided: {what} changed, and time ran out before a cause was proved");
    Finding { undecided: true, ..Finding::error(kind, message) }
        .note(format!("the suspects are {suspected}; chance is not ruled out"))
        .help("allow more time with `--bisect-budget`, or with `bisect-budget` in `ordcheck.toml`")
}

/// `finding`, with how `subject` differs between `reference` and `run`.
pub(super) fn with_change(
    mut finding: Finding,
    subject: &Subject,
    reference: &Run,
    run: &Run,
) -> Result<Finding> {
    let (left, mut right) = (reference.setting.to_string(), run.setting.to_string());
    if left == right {
        right += ", again";
    }
    let mut contrast = |usual: &dyn ToString, changed: &dyn ToString| {
        let (usual, changed) = (usual.to_string(), changed.to_string());
        finding.notes.push(format!("it {changed} ({right}), but {usual} ({left})"));
    };
    if let Subject::Test(test) = subject {
        contrast(&result_of(test, reference), &result_of(test, run));
        // The site's record names the first test that reached it, which may be another.
        finding.thread = None;
    } else if reference.exit.ending != run.exit.ending {
        contrast(&reference.exit.ending, &run.exit.ending);
        finding.stderr = last_lines(&run.stderr_tail);
    }
    if run.failure.is_none() && reference.output != run.output {
        finding.diff = Some(diff((&left, &reference.output), (&right, &run.output))?);
    }
    Ok(finding)
}
