//! Why two runs of a case differ: by chance, by a crash, or because of the checks.

use std::time::Duration;

use anyhow::Result;

use super::judge::Hearing;
use crate::report::{Finding, Kind, Mode, Verdict};
use crate::run::{Run, RunOptions, last_lines};
use crate::support::{Event, listed};

/// How many runs must agree before a program counts as repeating itself. One that tosses a fair
/// coin gets past both sides' tests about once in 4,000 times.
const AGREEING_RUNS: usize = 7;
/// A slow program is run again only once, since a false `side-effect` costs less than the wait.
const TIME_FOR_RERUNS: Duration = Duration::from_secs(5);

impl Hearing<'_> {
    /// Reports each run that differs from the baseline, and says whether the baseline can be trusted.
    pub(super) fn explain_differences(&mut self) -> Result<bool> {
        let (case, baseline, runs) = (self.case, self.baseline, self.runs);
        let differing = runs.iter().filter(|run| !run.agrees_with(baseline));
        let (shuffled, unshuffled): (Vec<&Run>, Vec<&Run>) =
            differing.partition(|run| run.mode == Mode::Shuffle);
        if shuffled.is_empty() && unshuffled.is_empty() {
            return Ok(true);
        }
        (self.session.progress)(Event::Status(&format!(
            "{}: looking for the cause of a difference",
            case.name
        )));
        if !self.confirm_steady(baseline)? {
            for run in shuffled.iter().chain(&unshuffled) {
                self.mark(run.mode, Verdict::Skipped);
            }
            return Ok(false);
        }
        for of_one_mode in unshuffled.chunk_by(|a, b| a.mode == b.mode) {
            self.blame_checks(of_one_mode[0])?;
        }
        if !shuffled.is_empty() {
            self.blame_ties(&shuffled)?;
        }
        Ok(true)
    }

    /// Runs `first` again, and says whether it repeats itself. If not, that has been reported.
    pub(super) fn confirm_steady(&mut self, first: &Run) -> Result<bool> {
        let runs = self.runs;
        let mut repeats =
            runs.iter().filter(|run| (run.mode, run.seed) == (first.mode, first.seed));
        if let Some(other) = repeats.find(|other| !other.agrees_with(first)) {
            self.report_unsteady(first, other)?;
            return Ok(false);
        }
        let agreeing = runs.iter().filter(|run| run.agrees_with(first)).count();
        self.repeats_itself(first, AGREEING_RUNS.saturating_sub(agreeing).max(1))
    }

    /// As [`Self::confirm_steady`], with at most `times` new runs.
    pub(super) fn repeats_itself(&mut self, first: &Run, times: usize) -> Result<bool> {
        let options = RunOptions { seed: first.seed, ..RunOptions::new(first.mode) };
        let mut spent = Duration::ZERO;
        for _ in 0..times {
            let again = self.session.target.run(self.case, &options)?;
            if !again.agrees_with(first) {
                self.report_unsteady(first, &again)?;
                return Ok(false);
            }
            spent += again.exit.wall;
            if spent >= TIME_FOR_RERUNS {
                break;
            }
        }
        Ok(true)
    }

    /// Reports that two runs with the same settings differ.
    pub(super) fn report_unsteady(&mut self, first: &Run, second: &Run) -> Result<()> {
        let failed = [first, second].into_iter().find(|run| !run.ended_well(self.case));
        if let Some((failed, mut failure)) =
            failed.and_then(|run| Some((run, run.failure(self.case)?)))
        {
            failure.notes.push("this happens only in some runs".to_owned());
            self.report(failed, failure);
            return Ok(());
        }
        let generator = &self.case.generator;
        let message =
            format!("`{}` gives different output on two runs in the same mode", generator.name);
        let mut finding =
            generator.origin.place("name", Finding::error(Kind::Nondeterministic, message));
        let again = format!("{}, again", second.label());
        finding.diff = Some(self.session.diff(
            self.case,
            (&first.label(), &first.output),
            (&again, &second.output),
        )?);
        finding.help = Some(
            "iterating over a `HashMap` or `HashSet` is the usual cause: sort the entries, or use a `BTreeMap`; \
             for a time stamp or a temporary path, add `normalize`"
                .to_owned(),
        );
        if let Some(shuffled) = self.runs.iter().find(|run| !run.records.ties.is_empty()) {
            let places = shuffled.records.ties.values().map(|tie| tie.site.place.to_string());
            finding.notes.push(format!(
                "ties, which let the order of their input through, were seen at {}",
                listed(places)
            ));
        }
        self.report(first, finding);
        Ok(())
    }

    /// Explains `run`, which differs from a steady baseline though nothing was reordered.
    pub(super) fn blame_checks(&mut self, run: &Run) -> Result<()> {
        if self.is_faulty(run) {
            return Ok(());
        }
        if !run.ended_well(self.case) {
            self.report_failure(run);
            return Ok(());
        }
        // A control run stands for no ordinary run, and the seeds that led to it have agreed with it
        // or been bisected.
        if run.mode == Mode::Shuffle || self.confirm_steady(run)? {
            let finding = self.side_effect(run)?;
            self.report(run, finding);
        }
        Ok(())
    }

    fn side_effect(&self, run: &Run) -> Result<Finding> {
        let generator = &self.case.generator;
        let message = format!("the output of `{}` depends on the check mode", generator.name);
        let mut finding = generator.origin.place("name", Finding::error(Kind::SideEffect, message));
        let off_differs_too = self
            .runs
            .iter()
            .any(|other| other.mode == Mode::Off && !other.agrees_with(self.baseline));
        let made_extra_calls = run.records.sites.values().any(|counts| counts.work > 0);
        let help = if made_extra_calls && !off_differs_too {
            finding = run.records.point_to_extra_calls(finding);
            "checks call comparators and key functions more often than std does: \
             keep counters, caches and printing out of them"
        } else if run.program.is_some() {
            "no check called your code, so look for code that depends on the \
             `expensive-checks` feature or on `ORDCHECK_MODE`"
        } else {
            "look at what the program does with `ORDCHECK_MODE`, and at its `override`"
        };
        finding.help = Some(help.to_owned());
        self.show_change(finding, run)
    }

    /// `finding`, with how `run` differs from the baseline.
    pub(super) fn show_change(&self, mut finding: Finding, run: &Run) -> Result<Finding> {
        if run.ended_well(self.case) {
            finding.diff = Some(self.session.diff(
                self.case,
                (&self.baseline.label(), &self.baseline.output),
                (&run.label(), &run.output),
            )?);
        } else {
            finding.notes.push(format!("under {}, the program {}", run.label(), run.exit.ending));
            finding.stderr = last_lines(&run.stderr_tail);
        }
        Ok(finding)
    }
}
