//! Turns failed checks into `regression` findings: one for each cause, however many cases show it.

use std::collections::BTreeSet;

use super::cost::PartKind;
use super::report::{Cause, Check, Metric, Question, Verdict};
use super::wording::times;
use crate::report::{Finding, Kind, Occurrence};

/// The failed checks, grouped by what they blame. The worst of each group is first.
pub(super) fn failures(checks: &[Check]) -> Vec<Vec<&Check>> {
    let mut failed: Vec<&Check> =
        checks.iter().filter(|check| check.comparison.verdict == Verdict::Fail).collect();
    let excess = |check: &Check| check.comparison.after - check.comparison.before;
    failed.sort_by(|a, b| excess(b).total_cmp(&excess(a)));
    let blame = |check: &Check| {
        let cause = check.causes.first().map(|cause| cause.name.clone());
        let scope =
            cause.unwrap_or_else(|| check.case.split("::").next().unwrap_or_default().to_owned());
        (check.question, check.comparison.metric.clone(), scope)
    };
    let mut groups: Vec<Vec<&Check>> = Vec::new();
    for check in failed {
        match groups.iter_mut().find(|group| blame(group[0]) == blame(check)) {
            Some(group) => group.push(check),
            None => groups.push(vec![check]),
        }
    }
    groups
}

pub(super) fn headline(check: &Check) -> String {
    let Check { case, mode, compared_with, comparison, .. } = check;
    let (ratio, metric) = (times(comparison.ratio), comparison.metric.name());
    match (&check.series, check.question) {
        (Some(series), _) => format!(
            "{metric} of `{case}` in `{mode}`: growth is steeper than {}, at {ratio} `{compared_with}`",
            series.order
        ),
        (_, Question::Overhead) => {
            format!("{metric} of `{case}` in `{mode}`: an overhead of {ratio} `{compared_with}`")
        }
        _ => format!("{metric} of `{case}` in `{mode}`: {ratio} {compared_with}"),
    }
}

/// The finding for one group of [`failures`]. `renew` is the command that accepts a regression.
pub(super) fn finding(group: &[&Check], renew: Option<&str>) -> Finding {
    let check = group[0];
    let comparison = &check.comparison;
    let metric = &comparison.metric;
    let mut finding = Finding::error(Kind::Regression, headline(check));
    let blamed = check.causes.iter().find(|cause| cause.place.is_some() && explains(cause, check));
    if let Some(place) = blamed.and_then(|cause| cause.place.as_ref()) {
        finding = finding.at(place);
    }
    let (before, after) = (metric.figure(comparison.before), metric.figure(comparison.after));
    finding.witness =
        Some(format!("from {before} to {after}, where the limit is {}", times(comparison.limit)));

    let mut told = BTreeSet::new();
    for cause in check.causes.iter().filter(|cause| told.insert(cause.kind)) {
        let (kind, before, after) =
            (cause.kind, cause.kind.figure(cause.before), cause.kind.figure(Some(cause.after)));
        finding.notes.push(format!(
            "{} `{}` grew most: {} from {before} to {after}",
            kind.name(),
            cause.label(),
            kind.unit()
        ));
    }
    finding.notes.push(format!("evidence: {}", comparison.method()));
    if blamed.is_none() && metric.is_paired() {
        finding
            .notes
            .push("instruction counts, which need valgrind, would name the line".to_owned());
    }
    finding.help = help(check, renew);
    finding.occurrences = group
        .iter()
        .map(|check| Occurrence { case: check.case.clone(), mode: check.mode, seed: None })
        .collect();
    finding
}

/// Whether `cause` is large enough to be pointed at. Time and check work have no common unit, so a
/// site is blamed for time only if its work, at a generous price, could account for much of it.
fn explains(cause: &Cause, check: &Check) -> bool {
    const SECONDS_FOR_A_COMPARISON: f64 = 100e-9;
    const INSTRUCTIONS_FOR_A_COMPARISON: f64 = 300.0;
    let grown = cause.after.saturating_sub(cause.before.unwrap_or(0)) as f64;
    let excess = check.comparison.after - check.comparison.before;
    match (cause.kind, &check.comparison.metric) {
        (PartKind::Site, Metric::Instructions) => {
            grown * INSTRUCTIONS_FOR_A_COMPARISON > excess / 4.0
        }
        (PartKind::Site, Metric::CpuTime | Metric::WallTime | Metric::SavedTime) => {
            grown * SECONDS_FOR_A_COMPARISON > excess / 4.0
        }
        _ => true,
    }
}

fn help(check: &Check, renew: Option<&str>) -> Option<String> {
    match (&check.series, check.question) {
        (Some(series), _) if series.is_stated => Some("look for a scan inside a loop, or state a steeper `gate.growth`".to_owned()),
        (Some(_), _) => Some("look for a scan inside a loop; or state the order, as in `gate.growth = \"n^2\"`, or `\"off\"` for unrelated inputs".to_owned()),
        (_, Question::Overhead) => Some(format!("`cargo ordcheck profile` shows what each check costs; the budget is `gate.overhead.{}`", check.mode)),
        _ => renew.map(|renew| format!("if this cost is intended, accept it with `{renew}`")),
    }
}
