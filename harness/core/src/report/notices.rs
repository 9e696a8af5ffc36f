//! Tells of each finding in one line as soon as it is known, since the report may be far off.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, PoisonError};

use super::{Event, Finding, Kind, Reporter, Verdict};

/// A thousand missing goldens must not hide one unsorted slice.
const MOST_OF_A_KIND: usize = 10;

pub(crate) struct Notices<'a> {
    pub reporter: &'a Reporter<'a>,
    told: Mutex<HashMap<Kind, HashSet<String>>>,
}

impl<'a> Notices<'a> {
    pub(crate) fn new(reporter: &'a Reporter<'a>) -> Self {
        Notices { reporter, told: Mutex::default() }
    }

    /// Announces `finding`, and adds it to the report.
    pub(crate) fn add(&self, finding: Finding) -> Verdict {
        self.announce(&finding);
        self.reporter.add(finding)
    }

    /// Tells of `finding`, unless it is allowed or has been told of.
    pub(crate) fn announce(&self, finding: &Finding) {
        if !matches!(self.reporter.verdict(finding), Verdict::Pass | Verdict::Fail(_)) {
            return;
        }
        let Finding { kind, severity, message, impls, .. } = finding;
        let place = finding.user_line.as_ref().map(|it| it.place.clone()).or(finding.place());
        let place = place.map(|it| it.to_string()).or(finding.file.clone());
        let place = place.map(|it| format!(" at {it}")).unwrap_or_default();
        let line = format!("{kind} {severity}{place}: {message}");
        // The sites of one `impl` will be one finding.
        let subject = if impls.is_empty() { line.clone() } else { format!("{severity}{impls:?}") };
        let mut told = self.told.lock().unwrap_or_else(PoisonError::into_inner);
        let told = told.entry(*kind).or_default();
        if told.len() < MOST_OF_A_KIND && told.insert(subject) {
            // GitHub's runner would take `##[` in a program's own message for a command.
            (self.reporter.progress)(Event::Found(&line.replace("##[", "## [")));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::{Allows, Place};

    #[test]
    fn each_finding_is_told_once_unless_it_is_allowed_or_one_of_many() {
        let lines = Mutex::new(Vec::new());
        let progress = |event: Event<'_>| lines.lock().unwrap().push(format!("{event:?}"));
        let entry = toml::from_str("kind = 'unsorted'\nfile = 'a.rs'\nline = 1\nreason = ''");
        let allows = Allows { root: "/app".into(), entries: vec![entry.unwrap()] };
        let reporter = Reporter::new("", &allows, false, &progress);
        let notices = Notices::new(&reporter);
        let missing = (0..50).map(|line| (Kind::GoldenMissing, line));
        for (kind, line) in missing.chain([1, 2, 2].map(|line| (Kind::Unsorted, line))) {
            notices.add(Finding::error(kind, "bad").at(&Place {
                file: "a.rs".into(),
                line,
                column: 0,
            }));
        }
        let lines = lines.lock().unwrap();
        assert_eq!(lines[MOST_OF_A_KIND..], [r#"Found("unsorted error at a.rs:2: bad")"#]);
    }
}
