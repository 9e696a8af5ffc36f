//! The one place through which every finding of a command passes.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::finding::Identity;
use super::known::{FILE_NAME, Ledger};
use super::partly_checked::{self, PartlyChecked};
use super::{
    Allows, Extent, Finding, Kind, KnownFile, Place, Progress, Report, Severity, UnusedAllow,
    Verdict,
};

/// Collects what a command finds, from any number of threads. It applies `[[allow]]` and the known
/// findings, merges the sightings of one fault, and ends in the [`Report`].
pub(crate) struct Reporter<'a> {
    pub progress: Progress<'a>,
    allows: Allows,
    started: Instant,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    report: Report,
    /// Each fault, with a number that says when it was added.
    findings: HashMap<Identity, (usize, Finding)>,
    added: usize,
    /// For each `[[allow]]` entry, the files or the folder that it has matched.
    matched: Vec<BTreeSet<PathBuf>>,
}

impl<'a> Reporter<'a> {
    pub(crate) fn new(
        command: &str,
        allows: &Allows,
        deny_warnings: bool,
        progress: Progress<'a>,
    ) -> Self {
        let ledger = Ledger::new(command, KnownFile::empty(&allows.root), false);
        let (command, root) = (command.to_owned(), allows.root.clone());
        let report = Report { command, root, ledger, deny_warnings, ..Report::default() };
        let matched = vec![BTreeSet::new(); allows.entries.len()];
        let state = State { report, matched, ..State::default() };
        Reporter { progress, allows: allows.clone(), started: Instant::now(), state: state.into() }
    }

    /// Lets the findings in `file` pass. If it `accepts`, all that could be in it do.
    pub(crate) fn know(&self, file: KnownFile, accepts: bool) {
        let report = &mut self.state().report;
        report.ledger = Ledger::new(&report.command, file, accepts);
    }

    /// Says what the command runs. Without this, no known finding is taken to be fixed.
    pub(crate) fn runs(&self, extent: Extent) {
        self.state().report.ledger.extent = Some(extent);
    }

    /// Notes that the checks of `method` ran at `place`, whose file is named from `root`.
    pub(crate) fn reached(&self, root: &Path, place: &Place, method: &str, in_full: bool) {
        self.state().report.ledger.reach(root, place, method, in_full);
    }

    /// Says that the command left out a part of what it was asked to run.
    pub(crate) fn skipped_some(&self) {
        self.state().report.ledger.has_skipped = true;
    }

    /// Adds `finding`, and says what it means for the command.
    pub(crate) fn add(&self, mut finding: Finding) -> Verdict {
        let verdict = self.verdict(&finding);
        finding.allowed_because = match verdict {
            Verdict::Known => Some(format!("it is a known finding in `{FILE_NAME}`")),
            _ => self.allowed_because(&finding),
        };
        let state = &mut *self.state();
        state.added += 1;
        match state.findings.entry(finding.identity()) {
            Entry::Vacant(entry) => drop(entry.insert((state.added, finding))),
            Entry::Occupied(entry) => {
                let (added, known) = entry.into_mut();
                if position(&finding) < position(known) {
                    mem::swap(known, &mut finding);
                    *added = state.added;
                }
                known.occurrences.append(&mut finding.occurrences);
            }
        }
        verdict
    }

    /// What `finding` would mean for the command, without adding it.
    pub(crate) fn verdict(&self, finding: &Finding) -> Verdict {
        if self.allowed_because(finding).is_some() {
            Verdict::Allowed
        } else if self.state().report.ledger.covers(finding) {
            Verdict::Known
        } else if self.state().report.is_fatal(finding) {
            Verdict::Fail(finding.kind)
        } else {
            Verdict::Pass
        }
    }

    /// Whether `finding` is an error that fails the command, and so can explain a wrong result.
    pub(crate) fn is_error(&self, finding: &Finding) -> bool {
        finding.severity == Severity::Error && self.verdict(finding).is_failure()
    }

    /// Whether any `[[allow]]` entry is for `kind`.
    pub(crate) fn may_allow(&self, kind: Kind) -> bool {
        self.allows.entries.iter().any(|entry| entry.kind == kind)
    }

    /// Whether any known finding is of `kind`.
    pub(crate) fn knows_any(&self, kind: Kind) -> bool {
        self.state().report.ledger.has_any(kind)
    }

    /// The `[[allow]]` entries that have matched nothing that was added or asked about.
    pub(crate) fn unused_allows(&self) -> Vec<UnusedAllow> {
        let state = self.state();
        let entries = self.allows.entries.iter().zip(&state.matched);
        entries.filter(|(_, files)| files.is_empty()).map(|(entry, _)| entry.into()).collect()
    }

    /// Adds sites at which some check was not made.
    pub(crate) fn partly_checked(&self, sites: impl IntoIterator<Item = PartlyChecked>) {
        self.state().report.partly_checked.extend(sites);
    }

    /// Adds a remark that fails nothing.
    pub(crate) fn note(&self, note: impl Into<String>) {
        self.state().report.notes.push(note.into());
    }

    /// Says why part of the job could not be done, which makes the exit status 2.
    pub(crate) fn problem(&self, problem: impl Into<String>) {
        self.state().report.problems.push(problem.into());
    }

    /// The report, to which the command then adds its own parts.
    pub(crate) fn finish(&self) -> Report {
        let State { mut report, findings, matched, .. } = mem::take(&mut *self.state());
        let entries = self.allows.entries.iter().zip(&matched);
        report.problems.extend(entries.filter_map(|(entry, files)| entry.ambiguity(files)));
        report.partly_checked = partly_checked::merged(report.partly_checked);
        report.notes.extend(partly_checked::notes(&report.partly_checked));
        let mut findings: Vec<_> = findings.into_values().collect();
        findings.sort_by_key(|(added, finding)| (position(finding), *added));
        for (_, mut finding) in findings {
            if let Some((first, later)) = finding.occurrences.split_first_mut() {
                later.sort();
                let first = first.clone();
                finding.occurrences.retain(|other| *other != first);
                finding.occurrences.dedup();
                finding.occurrences.insert(0, first);
            }
            match finding.allowed_because {
                Some(_) if self.allows.covering(&finding).is_empty() => report.known.push(finding),
                Some(_) => report.allowed.push(finding),
                None => report.findings.push(finding),
            }
        }
        report.findings = super::merge::by_impl(mem::take(&mut report.findings));
        report.known = super::merge::by_impl(mem::take(&mut report.known));
        Report { seconds: self.started.elapsed().as_secs_f64(), ..report }
    }

    fn allowed_because(&self, finding: &Finding) -> Option<String> {
        let covering = self.allows.covering(finding);
        let mut state = self.state();
        let reason = self.allows.entries[covering.first()?.0].reason.clone();
        for (index, file) in covering {
            state.matched[index].insert(file);
        }
        Some(reason)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The position of the case in which `finding` showed. One that belongs to no case comes last.
fn position(finding: &Finding) -> usize {
    finding.occurrences.first().map_or(usize::MAX, |occurrence| occurrence.position)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::{Mode, Occurrence, silent};

    #[test]
    fn the_report_is_the_same_whichever_case_finishes_first() {
        let report = |order: [usize; 3]| {
            let reporter = Reporter::new("compare", &Allows::default(), false, &silent);
            for position in order {
                let case = position.to_string();
                for message in ["shared", &case, "shared"] {
                    let seen =
                        Occurrence { position, case: case.clone(), mode: Mode::Off, seed: None };
                    let finding = Finding::error(Kind::Crash, message).note(&case);
                    reporter.add(Finding { occurrences: vec![seen], ..finding });
                }
            }
            reporter.finish().findings
        };
        let findings = report([0, 1, 2]);
        assert_eq!((findings.len(), findings[0].occurrences.len()), (4, 3));
        assert_eq!([report([2, 1, 0]), report([1, 2, 0])], [findings.clone(), findings]);
    }
}
