//! Sets what one command found against what was known: which findings are new, and which fixed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use ordcheck_files::resolved;

use super::fingerprint::{Fingerprints, Trace};
use super::kinds::{is_about_code, is_an_order};
use super::{Entry, Extent, KnownFile};
use crate::report::{Finding, Kind, Place};

#[derive(Debug, Default)]
pub(in crate::report) struct Ledger {
    fingerprints: Mutex<Fingerprints>,
    command: String,
    /// Whether `--accept` was given.
    pub accepts: bool,
    /// What the command ran, if it can tell what is fixed.
    pub extent: Option<Extent>,
    pub has_skipped: bool,
    /// Whether each site's checks ran in full, by its place, its method and its files' folder.
    reached: BTreeMap<(Place, String, PathBuf), bool>,
}

/// How the file differs from what a command found.
#[derive(Debug, Default)]
pub(in crate::report) struct Settlement {
    /// The known findings that showed, as their entries should be now.
    found: BTreeMap<String, Entry>,
    /// The entries that this run could have found and did not, but that another has found too.
    not_here: BTreeSet<String>,
    pub fixed: Vec<Entry>,
    /// How many entries this run neither found nor showed to be fixed.
    pub unreached: usize,
}

impl Ledger {
    pub(in crate::report) fn new(command: &str, file: KnownFile, accepts: bool) -> Self {
        let fingerprints = Fingerprints::new(file, command == "build").into();
        Ledger { fingerprints, command: command.to_owned(), accepts, ..Ledger::default() }
    }

    /// Whether `finding` is known, or is about to be. Under `--accept` the command thus looks as
    /// far as the next run will.
    pub(in crate::report) fn covers(&self, finding: &Finding) -> bool {
        self.can_hold(finding) && (self.accepts || self.has(finding))
    }

    /// Whether the file has an entry for `finding`.
    pub(in crate::report) fn has(&self, finding: &Finding) -> bool {
        let fingerprints = &mut *self.fingerprints();
        !fingerprints.file.entries.is_empty() && {
            let Entry { fingerprint, warning, .. } = fingerprints.entry(finding);
            let mut entries = fingerprints.file.entries.iter();
            entries.any(|known| known.fingerprint == fingerprint && known.warning <= warning)
        }
    }

    /// Whether `finding` is a proved fault that leaves the rest of the run worth judging.
    pub(in crate::report) fn can_hold(&self, finding: &Finding) -> bool {
        match finding.kind {
            _ if finding.undecided => false,
            Kind::SideEffect => true,
            // A generator that differs from itself can be compared with nothing.
            Kind::Nondeterministic => {
                matches!(&*self.command, "test" | "nextest" | "run" | "build")
            }
            // A fault that only a program's last words tell of has ended that program.
            Kind::Unsorted | Kind::Comparator => finding.stderr.is_none(),
            kind => is_about_code(kind),
        }
    }

    pub(in crate::report) fn fingerprint(&self, finding: &Finding) -> String {
        self.fingerprints().entry(finding).fingerprint
    }

    pub(in crate::report) fn has_any(&self, kind: Kind) -> bool {
        self.fingerprints().file.entries.iter().any(|entry| entry.kind == kind)
    }

    pub(in crate::report) fn is_empty(&self) -> bool {
        self.fingerprints().file.entries.is_empty()
    }

    pub(in crate::report) fn reach(
        &mut self,
        root: &Path,
        place: &Place,
        method: &str,
        in_full: bool,
    ) {
        if !self.is_empty() {
            let site = (place.clone(), method.to_owned(), root.to_owned());
            *self.reached.entry(site).or_insert(true) &= in_full;
        }
    }

    /// `others` are the findings that are not `known`. Nothing is fixed unless the run `is_whole`.
    pub(in crate::report) fn settle<'a>(
        &self,
        known: &'a [Finding],
        others: impl Iterator<Item = &'a Finding> + Clone,
        is_whole: bool,
    ) -> Settlement {
        let mut settlement = Settlement::default();
        let extent = self.extent.clone().unwrap_or_else(|| Extent::of(&self.command));
        for finding in known {
            let mut entry = self.fingerprints().entry(finding);
            let is_outside = entry.package.is_some() || entry.through.is_some();
            entry.found_by.insert(extent.needed(entry.kind, is_outside));
            let first = settlement.found.entry(entry.fingerprint.clone()).or_insert(entry.clone());
            first.warning &= entry.warning;
        }
        if self.is_empty() || self.extent.is_none() {
            return settlement;
        }

        let all = || known.iter().chain(others.clone());
        let seen: BTreeSet<String> = all().map(|finding| self.fingerprint(finding)).collect();
        let ended_early = |it: &Finding| {
            it.undecided
                || (is_about_code(it.kind) && !self.can_hold(it))
                || matches!(it.kind, Kind::Crash | Kind::Timeout)
        };
        let is_whole = is_whole && !all().any(ended_early);
        let is_steady = !all().any(|finding| finding.kind == Kind::Nondeterministic);
        let entries = self.fingerprints().file.entries.clone();
        for entry in entries.into_iter().filter(|entry| !seen.contains(&entry.fingerprint)) {
            let trace = self.fingerprints().trace(&entry);
            let covered = entry.found_by.iter().filter(|it| extent.covers(it)).count();
            let is_in_reach = covered > 0
                || entry.found_by.is_empty()
                || entry.found_by.iter().any(|it| extent.is_all_of(it));
            let is_absent = covered > 0
                && (is_steady || !is_an_order(entry.kind))
                && !self.has_skipped
                && self.has_checked(&entry, trace);
            let is_gone = trace == Trace::Gone && is_in_reach;
            if is_whole && (is_gone || (is_absent && covered == entry.found_by.len())) {
                settlement.fixed.push(entry);
            } else if is_whole && is_absent {
                settlement.not_here.insert(entry.fingerprint);
            } else {
                settlement.unreached += 1;
            }
        }
        settlement
    }

    /// Whether the checks that would have shown `entry` were all made.
    fn has_checked(&self, entry: &Entry, trace: Trace) -> bool {
        let fingerprints = &mut *self.fingerprints();
        let file = fingerprints.file.root.join(entry.file.as_deref().unwrap_or_default());
        let is_near = |place: &Place| Path::new(&place.file).file_name() == file.file_name();
        let mut sites = self.reached.iter();
        match (entry.kind, trace) {
            // These have no site that is counted, and a fix may leave nothing to shuffle.
            (Kind::HashOrder | Kind::DirOrder | Kind::Nondeterministic, _) => true,
            (kind, Trace::Call) => sites.any(|((place, method, root), &in_full)| {
                (in_full || is_an_order(kind))
                    && is_near(place)
                    && resolved(&root.join(&place.file)) == resolved(&file)
                    && fingerprints.at(entry.clone(), &file, place, method).fingerprint
                        == entry.fingerprint
            }),
            (Kind::TieDependence, _) => true,
            (_, Trace::Anywhere) => sites.all(|(_, &in_full)| in_full),
            _ => sites.all(|((place, ..), &in_full)| in_full || !is_near(place)),
        }
    }

    /// Brings the file up to date.
    pub(in crate::report) fn record(&self, settlement: &Settlement) -> Result<()> {
        let is_covered = |run: &Extent| self.extent.as_ref().is_some_and(|it| it.covers(run));
        self.fingerprints().file.update(|entries| {
            entries.retain(|it| {
                settlement.fixed.iter().all(|fixed| fixed.fingerprint != it.fingerprint)
            });
            let mut new = settlement.found.clone();
            for entry in entries.iter_mut() {
                if settlement.not_here.contains(&entry.fingerprint) {
                    entry.found_by.retain(|run| !is_covered(run));
                }
                let Some(found) = new.remove(&entry.fingerprint) else { continue };
                (entry.warning, entry.context) = (found.warning, found.context);
                for run in found.found_by {
                    if !entry.found_by.iter().any(|known| known.covers(&run)) {
                        entry.found_by.retain(|known| !run.covers(known));
                        entry.found_by.insert(run);
                    }
                }
            }
            entries.extend(new.into_values());
        })
    }

    fn fingerprints(&self) -> MutexGuard<'_, Fingerprints> {
        self.fingerprints.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
