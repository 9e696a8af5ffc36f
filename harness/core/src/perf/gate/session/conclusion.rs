//! Puts the judge's answers, and everything that got in their way, into the report.

use std::collections::BTreeSet;

use super::Options;
use crate::perf::gate::collect::Measured;
use crate::perf::gate::{
    Evidence, GateReport, GatedCase, Input, InputState, Judgement, Key, Question, Tree, Verdict,
    findings,
};
use crate::perf::growth::line_findings;
use crate::report::{BuildReport, Finding, Report, Reporter, plural};
use crate::run::cases::Case;
use crate::run::config::Config;
use crate::run::locate_source;

pub(super) struct Conclusion<'a> {
    pub config: &'a Config,
    pub options: &'a Options,
    pub cases: &'a [(Case, Input)],
    pub measured: &'a Measured,
}

impl Conclusion<'_> {
    pub(super) fn report(
        &self,
        judgement: Judgement,
        reporter: &Reporter<'_>,
        gate: &mut GateReport,
    ) -> Report {
        let Measured { gated_cases, uncounted, shared, .. } = self.measured;
        (gate.checks, gate.lines) = (judgement.checks, judgement.lines);
        let steep = line_findings(&gate.lines).into_iter();
        let mut steep: Vec<_> = steep.map(|it| self.located(it, Question::Growth)).collect();
        for group in findings::failures(&gate.checks) {
            let question = group[0].question;
            let finding = self.located(findings::finding(&group, gate.renew.as_deref()), question);
            // A line that makes the whole run too steep is one fault.
            let is_its_line =
                |line: &&mut Finding| (&line.file, line.line) == (&finding.file, finding.line);
            match steep.iter_mut().find(is_its_line).filter(|_| question == Question::Growth) {
                Some(line) => line.notes.push(finding.message),
                None => drop(reporter.add(finding)),
            }
        }
        for finding in steep {
            reporter.add(finding);
        }
        let mut report = reporter.finish();

        let changed = gated_cases.iter().filter(|gated| gated.has_other_output());
        gate.other_output = changed.map(|gated| gated.name.clone()).collect();
        for (figures, reason) in judgement.unjudged {
            gate.leave_out(figures, reason);
        }
        for (key, why) in uncounted {
            gate.leave_out(format!("the instructions of `{}`", gated_cases[key.case].name), why);
        }
        for file in shared {
            let reason = "it is outside the project, so the earlier sources ran with today's";
            gate.leave_out(format!("any change to `{}`", file.display()), reason);
        }
        match &self.options.against {
            Some(revision) => self.explain_revision(revision, &mut report, gate),
            None => self.explain_saved_sources(&judgement.untimed, &mut report, gate),
        }
        self.describe_builds(&mut report);
        if !self.measured.has_wrong_run {
            explain_gaps(gate, gated_cases);
        }
        report.undecided = !gate.undecided.is_empty()
            || gate.checks.iter().any(|check| check.comparison.verdict == Verdict::Undecided);
        report
    }

    /// `finding` at its line or else at its generator's table, with the command that shows it again.
    fn located(&self, mut finding: Finding, question: Question) -> Finding {
        let Conclusion { config, options, cases, measured } = self;
        let check = finding.occurrences[0].clone();
        let index = cases.iter().position(|(case, _)| case.name == check.case);
        let index = index.expect("every check is of a case");
        let generator = &cases[index].0.generator;
        let workspace = measured.workspaces.get(&Key::today(index, check.mode));
        let root = workspace.unwrap_or(&config.root);
        match &finding.file {
            Some(file) => finding.path = locate_source(file, root),
            None => finding = generator.origin.place("name", finding),
        }
        let name = if question == Question::Growth { &generator.name } else { &check.case };
        let mut words = vec![name.as_str()];
        words.extend(options.against.iter().flat_map(|revision| ["--against", revision]));
        if options.evidence == Some(Evidence::Time) {
            words.extend(["--evidence", "time"]);
        }
        finding.reproduce = Some(options.command_line(config, &words));
        finding
    }

    /// Names the cases that `revision` could not run.
    fn explain_revision(&self, revision: &str, report: &mut Report, gate: &mut GateReport) {
        for (key, why) in &self.measured.earlier_failures {
            let case = &self.measured.gated_cases[key.case].name;
            // An input that the revision never had may well be one that it cannot take.
            if gate.inputs.iter().any(|it| it.case == *case && it.change != InputState::Removed) {
                let reason = format!("`{revision}` fails on that input: {why}");
                gate.leave_out(format!("`{case}`"), reason);
            } else {
                let problem = format!("the revision `{revision}` cannot run `{case}`: {why}");
                report.problems.push(problem);
            }
        }
    }

    /// Says what a baseline's times were paired with, or why they could not be.
    fn explain_saved_sources(&self, untimed: &[Key], report: &mut Report, gate: &mut GateReport) {
        let cases: BTreeSet<usize> = untimed.iter().map(|key| key.case).collect();
        let mut earlier_failures = self.measured.earlier_failures.iter();
        if let Some((_, why)) = earlier_failures.find(|(key, _)| cases.contains(&key.case)) {
            gate.undecided.push(format!(
                "The time of {} was not compared. A saved time is too noisy for that, and the \
                 sources from which the baseline was saved cannot be run: {why}. Use \
                 `--against REV`, or renew the baseline.",
                plural(cases.len(), "case"),
            ));
        }
        report.notes.extend(self.measured.commits.iter().map(|commit| {
            format!("times are paired with commit {commit:.10}, which last changed the baseline")
        }));
    }

    /// Says how each generator's modes are known, and refuses a package whose checks never ran.
    fn describe_builds(&self, report: &mut Report) {
        let mut seen = BTreeSet::new();
        let generators = self.cases.iter().map(|(case, _)| &case.generator);
        for generator in generators.filter(|generator| seen.insert(&generator.name)) {
            let name = &generator.name;
            if generator.package.is_none() {
                report.builds.push(BuildReport {
                    generator: name.clone(),
                    verified: false,
                    proof: "a command gets its mode in the environment, and may ignore it".into(),
                });
            } else if generator.expects_checks() && self.reached_no_check(name) {
                report.problems.push(format!(
                    "the checked runs of `{name}` reached no check, so their cost proves nothing; \
                     if that is as it should be, set `expect-checks = false`"
                ));
            }
        }
    }

    /// Whether all of today's checked runs of `generator` were made, and none met a check.
    fn reached_no_check(&self, generator: &str) -> bool {
        let all = self.cases.iter().zip(&self.measured.gated_cases);
        let mut own = all.filter(|((case, _), _)| case.generator.name == generator);
        let costs = own.clone().flat_map(|(_, gated)| &gated.costs);
        let checked = costs.filter(|((tree, mode), _)| *tree == Tree::Today && mode.runs_checks());
        checked.map(|(_, cost)| cost.reached_a_check).max() == Some(false)
            && !own.any(|(_, gated)| gated.is_rejected)
    }
}

/// With no wrong run to fail the gate, what it did not measure must not look like a pass.
fn explain_gaps(gate: &mut GateReport, gated_cases: &[GatedCase]) {
    for gated in gated_cases.iter().filter(|gated| gated.is_rejected) {
        gate.leave_out(format!("`{}`", gated.name), "it fails, and a failed run has no cost");
    }
    let was_compared = gate.checks.iter().any(|check| check.question == Question::Regression);
    if gated_cases.iter().all(|gated| gated.is_rejected) {
        gate.undecided.push("No case ran well, so nothing was measured.".to_owned());
    } else if let Some(against) = gate.against.as_ref().filter(|_| !was_compared) {
        gate.undecided
            .push(format!("Of today's cases, nothing could be compared with `{against}`."));
    }
}
