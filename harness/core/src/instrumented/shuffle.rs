//! Runs seeds, and traces each changed result to its sites, or to flakiness.
//!
//! Results are compared with a control run, which has a seed but shuffles no site. It makes the
//! same extra calls of the user's comparators, so their side effects are never taken for ties.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Verb;
use super::arguments::Tests;
use super::outcome::{Outcome, Subject};
use super::session::{REPEATS, Session, Trial};
use crate::bisect::{Conclusion, bisect};
use crate::config::Allows;
use crate::process::Ending;
use crate::records::Tie;
use crate::report::{Finding, Kind, Severity};
use crate::support::{Event, Progress, listed};

pub(super) struct Shuffled {
    pub(super) findings: Vec<Finding>,
    /// Every site that had a tie, as if it were blamed, for `[[allow]]` entries to match.
    pub(super) ties: Vec<Finding>,
}

pub(super) fn run(
    session: &Session<'_>,
    seeds: &[u64],
    first_ending: Ending,
    allows: &Allows,
    progress: Progress<'_>,
) -> Result<Shuffled> {
    progress(Event::Status("running with a seed but no shuffling, for comparison"));
    let control = session.run_silently(&Trial { seed: Some(seeds[0]), ..Trial::default() })?;
    let mut search = Search {
        session,
        allows,
        progress,
        budget: session.options.bisect_budget,
        ties: BTreeMap::new(),
        allowed: BTreeSet::new(),
        control,
        blamed: Vec::new(),
        given_up: BTreeSet::new(),
        is_out_of_time: false,
        findings: Vec::new(),
    };
    search.note_ties(search.control.records.ties.clone());
    if search.control.ending != first_ending {
        search.explain_first_run(first_ending, seeds[0])?;
    }
    for &seed in seeds {
        progress(Event::Status(&format!("shuffling with seed {seed}")));
        search.try_seed(seed)?;
    }
    let ties = search.ties.values().map(|tie| session.complete(tie.blame(""), None)).collect();
    Ok(Shuffled { findings: search.findings, ties })
}

struct Search<'a> {
    session: &'a Session<'a>,
    allows: &'a Allows,
    progress: Progress<'a>,
    control: Outcome,
    /// What is left of the time for bisecting.
    budget: Duration,
    ties: BTreeMap<String, Tie>,
    /// The ties that `[[allow]]` covers. An entry for a folder has no term in `ORDCHECK_SITES`.
    allowed: BTreeSet<String>,
    blamed: Vec<String>,
    /// Subjects that are flaky.
    given_up: BTreeSet<Subject>,
    is_out_of_time: bool,
    findings: Vec<Finding>,
}

impl Search<'_> {
    fn observe(&self, seed: u64, sites: &[String], tests: Tests<'_>) -> Result<Outcome> {
        self.session.run_silently(&Trial { seed: Some(seed), sites, tests, mode: None })
    }

    /// The first run ended unlike the control: by chance, or for a seed's extra calls alone.
    fn explain_first_run(&mut self, first_ending: Ending, seed: u64) -> Result<()> {
        let mut flaky = self.control.differences(&self.observe(seed, &[], Tests::All)?);
        if flaky.is_empty() && self.session.run_silently(&Trial::default())?.ending != first_ending
        {
            flaky.push(Subject::Whole);
        }
        flaky.into_iter().for_each(|subject| self.call_flaky(subject, seed));
        Ok(())
    }

    /// Returns whether one of `ties` is allowed, and was not known to be.
    fn note_ties(&mut self, ties: BTreeMap<String, Tie>) -> bool {
        let known = self.allowed.len();
        for (id, tie) in ties {
            let is_new = !self.ties.contains_key(&id);
            if is_new && self.allows.covering(&self.session.complete(tie.blame(""), None)).is_some()
            {
                self.allowed.insert(id.clone());
            }
            self.ties.insert(id, tie);
        }
        self.allowed.len() > known
    }

    /// The sites that have had a tie, and are neither allowed nor blamed already.
    fn suspects(&self, outcome: &Outcome) -> Vec<String> {
        let is_open = |id: &&String| !self.blamed.contains(id) && !self.allowed.contains(*id);
        outcome.records.ties.keys().filter(is_open).cloned().collect()
    }

    fn terms(&self) -> Vec<String> {
        let excluded = self.blamed.iter().chain(&self.allowed).map(|id| format!("-{id}"));
        std::iter::once("all".to_owned()).chain(excluded).collect()
    }

    /// One site often changes many tests, so after each find the seed runs again without it.
    fn try_seed(&mut self, seed: u64) -> Result<()> {
        loop {
            let outcome = self.observe(seed, &self.terms(), Tests::All)?;
            if self.note_ties(outcome.records.ties.clone()) {
                continue;
            }
            let faults = outcome
                .records
                .findings
                .iter()
                .map(|finding| self.session.complete(finding.clone(), Some(seed)));
            self.findings.extend(faults);
            let blamed_before = self.blamed.len();
            for subject in self.control.differences(&outcome) {
                let is_settled = self.is_out_of_time || self.given_up.contains(&subject);
                if self.blamed.len() == blamed_before && !is_settled {
                    let started = Instant::now();
                    self.trace(subject, seed, &outcome)?;
                    self.budget = self.budget.saturating_sub(started.elapsed());
                }
            }
            if self.blamed.len() == blamed_before {
                return Ok(());
            }
        }
    }

    fn trace(&mut self, subject: Subject, seed: u64, changed: &Outcome) -> Result<()> {
        let what = subject.describe(self.session.options.verb);
        (self.progress)(Event::Status(&format!("finding out why {what} changed")));
        let deadline = Instant::now().checked_add(self.budget);
        let terms = self.terms();
        let changes = |outcome: &Outcome| outcome.differs_in(&self.control, &subject);

        // A test runs alone if it still changes that way: that is quicker, and has fewer suspects.
        let alone = subject
            .alone()
            .map(|test| self.observe(seed, &terms, test))
            .transpose()?
            .filter(changes);
        let tests = subject.alone().filter(|_| alone.is_some()).unwrap_or_default();
        let changed = alone.as_ref().unwrap_or(changed);
        let is_changed_by = |sites: &[String]| Ok(changes(&self.observe(seed, sites, tests)?));
        for (sites, expected) in [(&[][..], false), (&terms[..], true)] {
            for _ in 0..REPEATS {
                if is_changed_by(sites)? != expected {
                    self.call_flaky(subject, seed);
                    return Ok(());
                }
            }
        }

        let search = bisect(&self.suspects(changed), &[], deadline, is_changed_by)?;
        let mut findings = Vec::new();
        for group in &search.culprits {
            let shuffled = self.observe(seed, group, tests)?;
            let tie =
                |id: &String| shuffled.records.ties.get(id).unwrap_or(&changed.records.ties[id]);
            for id in group {
                let mut finding = tie(id).blame(&what);
                let others = group.iter().filter(|other| *other != id);
                finding.together_with = others.map(|other| tie(other).site.place.clone()).collect();
                self.show_change(&mut finding, &subject, seed, &shuffled)?;
                findings.push(finding);
            }
        }
        self.blamed.extend(search.culprits.concat());
        match search.conclusion {
            Conclusion::Complete if !search.culprits.is_empty() => {}
            Conclusion::Complete | Conclusion::Flaky => self.call_flaky(subject, seed),
            Conclusion::OutOfTime(suspects) => {
                let mut finding = Finding::error(
                    Kind::TieDependence,
                    format!("{what} depends on the order of ties"),
                );
                let place = |id: &String| changed.records.ties[id].site.place.to_string();
                let places = listed(suspects.iter().map(place));
                finding.notes.push(format!("time ran out; the suspects are {places}"));
                finding.help = Some("allow more time with `--bisect-budget`".to_owned());
                findings.push(finding);
                self.is_out_of_time = true;
            }
        }
        self.findings
            .extend(findings.into_iter().map(|finding| self.session.complete(finding, Some(seed))));
        Ok(())
    }

    fn show_change(
        &self,
        finding: &mut Finding,
        subject: &Subject,
        seed: u64,
        shuffled: &Outcome,
    ) -> Result<()> {
        if let Subject::Test(test) = subject {
            let (now, usually) = if shuffled.failed.contains(test) {
                ("fails", "passes")
            } else {
                ("passes", "fails")
            };
            finding
                .notes
                .push(format!("it {now} with seed {seed}, and {usually} without shuffling"));
            finding.thread = None;
        } else if shuffled.ending != self.control.ending {
            finding.notes.push(format!(
                "with seed {seed} it {}; without shuffling it {}",
                shuffled.ending, self.control.ending
            ));
        }
        if let (Some(usual), Some(output)) = (&self.control.output, &shuffled.output)
            && usual.digest() != output.digest()
        {
            finding.diff = Some(crate::compare::diff(
                ("unshuffled", usual),
                (&format!("seed {seed}"), output),
            )?);
        }
        Ok(())
    }

    fn call_flaky(&mut self, subject: Subject, seed: u64) {
        let verb = self.session.options.verb;
        let message = format!(
            "{} is flaky: it changes from run to run, whatever the ties",
            subject.describe(verb)
        );
        let help = match verb {
            Verb::Run => {
                "the order of a `HashMap` or `HashSet` is the usual cause; ties cannot be judged until the output is steady"
            }
            _ => {
                "the order of a `HashMap` or `HashSet`, timing and shared state are the usual causes"
            }
        };
        let finding = Finding {
            severity: Severity::Warning,
            help: Some(help.to_owned()),
            ..Finding::error(Kind::Nondeterministic, message)
        };
        self.findings.push(self.session.complete(finding, Some(seed)));
        self.given_up.insert(subject);
    }
}
