//! From the runs of one case to its row of the matrix and its findings.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;

use super::golden::{self, Edit};
use super::session::Session;
use crate::coverage;
use crate::plan::Case;
use crate::report::{CaseReport, Cell, Finding, Kind, Mode, Severity, Verdict};
use crate::run::Run;
use crate::support::slashed;

/// All that is kept of a case.
#[derive(Default)]
pub(super) struct Judged {
    pub(super) row: CaseReport,
    pub(super) findings: Vec<Finding>,
    /// The ties that were seen and, being allowed, not shuffled.
    pub(super) allowed_ties: Vec<Finding>,
    /// Whether a package's checked runs reached a check; `None` if there were none.
    pub(super) reached_a_check: Option<bool>,
    /// What `bless` would do.
    pub(super) edits: Vec<Edit>,
}

/// The verdict on one case, as it is being reached.
pub(super) struct Hearing<'a> {
    pub(super) session: &'a Session<'a>,
    pub(super) case: &'a Case,
    /// The runs in the order of their modes, so the first is the baseline.
    pub(super) runs: &'a [Run],
    pub(super) baseline: &'a Run,
    findings: Vec<Finding>,
    verdicts: BTreeMap<Mode, Verdict>,
}

pub(super) fn judge(session: &Session<'_>, case: &Case, runs: &[Run]) -> Result<Judged> {
    let baseline = &runs[0];
    if case.random_seed.is_none() {
        coverage::keep_records(
            baseline.records_dir(),
            &coverage::store_of(session.config(), case),
        )?;
    }
    let mut hearing =
        Hearing { session, case, runs, baseline, findings: Vec::new(), verdicts: BTreeMap::new() };
    let mut judged = Judged::default();
    runs.iter().for_each(|run| hearing.report_faults(run));
    if baseline.failure(case).is_some() {
        for run in runs {
            hearing.report_failure(run);
            hearing.mark(run.mode, Verdict::Skipped);
        }
    } else if hearing.explain_differences()? {
        if session.blessing {
            judged.edits = golden::stage(session.runner, case, &baseline.output)?;
        } else {
            judged.row.golden = hearing.check_golden()?;
        }
    }

    let checked = runs.iter().filter(|run| run.mode.runs_checks() && run.program.is_some());
    judged.reached_a_check = checked.map(|run| run.records.reached_a_check()).max();
    judged.allowed_ties = runs.iter().flat_map(|run| hearing.allowed_ties(run)).collect();
    judged.allowed_ties.dedup_by(|a, b| a.is_same_fault(b));
    judged.row = CaseReport {
        name: case.name.clone(),
        generator: case.generator.name.clone(),
        input: case.input.as_deref().map(slashed),
        variant: case.variant.clone(),
        cells: runs.chunk_by(|a, b| a.mode == b.mode).map(|runs| hearing.cell(runs)).collect(),
        golden: judged.row.golden,
    };
    judged.findings = hearing.findings;
    Ok(judged)
}

impl Hearing<'_> {
    /// Records that `run` showed `finding`.
    pub(super) fn report(&mut self, run: &Run, finding: Finding) {
        let verdict = self.note(run, finding);
        self.mark(run.mode, verdict);
    }

    fn note(&mut self, run: &Run, finding: Finding) -> Verdict {
        let mut finding = self.session.runner.attribute(finding, self.case, run);
        let is_fatal = finding.severity == Severity::Error || self.session.options.deny_warnings;
        let verdict = match &finding.allowed_because {
            Some(_) => Verdict::Allowed,
            None if is_fatal => Verdict::Fail(finding.kind),
            None => Verdict::Pass,
        };
        match self.findings.iter_mut().find(|known| known.is_same_fault(&finding)) {
            Some(known) if known.occurrences.contains(&finding.occurrences[0]) => {}
            Some(known) => known.occurrences.append(&mut finding.occurrences),
            None => {
                finding.reproduce = Some(self.session.reproduce(self.case, &finding));
                self.findings.push(finding);
            }
        }
        verdict
    }

    /// Gives the cell of `mode` this verdict, unless it has one that says more.
    pub(super) fn mark(&mut self, mode: Mode, verdict: Verdict) {
        let known = self.verdicts.entry(mode).or_insert(Verdict::Pass);
        if *known == Verdict::Pass || (verdict.is_failure() && !known.is_failure()) {
            *known = verdict;
        }
    }

    /// Reports the faults that `run` recorded.
    pub(super) fn report_faults(&mut self, run: &Run) {
        run.records.findings.iter().for_each(|fault| self.report(run, fault.clone()));
    }

    /// Reports the crash or timeout of `run`, unless a fault that it recorded explains it.
    pub(super) fn report_failure(&mut self, run: &Run) {
        if let Some(failure) = run.failure(self.case).filter(|_| !self.is_faulty(run)) {
            self.report(run, failure);
        }
    }

    /// The errors that `run` recorded and that are not allowed.
    pub(super) fn errors(&self, run: &Run) -> impl Iterator<Item = Finding> {
        let errors = run.records.findings.iter().filter(|fault| fault.severity == Severity::Error);
        let errors =
            errors.map(|fault| self.session.runner.attribute(fault.clone(), self.case, run));
        errors.filter(|fault| fault.allowed_because.is_none())
    }

    pub(super) fn is_faulty(&self, run: &Run) -> bool {
        self.errors(run).next().is_some()
    }

    pub(super) fn allowed_ties(&self, run: &Run) -> Vec<Finding> {
        if !self.session.config().allows.allows_any(Kind::TieDependence) {
            return Vec::new();
        }
        let ties = run
            .records
            .ties
            .values()
            .map(|tie| self.session.runner.attribute(tie.blame("the output"), self.case, run));
        ties.filter(|tie| tie.allowed_because.is_some()).collect()
    }

    fn check_golden(&mut self) -> Result<Option<Verdict>> {
        let Some(stored) =
            golden::Stored::read(self.session.runner, self.case, &self.baseline.output)?
        else {
            return Ok(None);
        };
        let diff = |left: (&str, &_), right: (&str, &_)| self.session.diff(self.case, left, right);
        let Some(finding) =
            stored.finding(self.session.config(), self.case, self.baseline, diff)?
        else {
            return Ok(Some(Verdict::Pass));
        };
        // Where several runs agree, the baseline has been seen to repeat itself.
        if finding.kind == Kind::GoldenMismatch
            && self.runs.len() < 3
            && !self.confirm_steady(self.baseline)?
        {
            return Ok(None);
        }
        Ok(Some(self.note(self.baseline, finding)))
    }

    fn cell(&self, runs: &[Run]) -> Cell {
        let first = &runs[0];
        let plain: Vec<&Run> = self.runs.iter().filter(|run| run.mode == Mode::Plain).collect();
        let (seconds, cpu_seconds) = mean_times(&runs.iter().collect::<Vec<_>>());
        let (plain_seconds, plain_cpu) = mean_times(&plain);
        let (cost, base) = cpu_seconds.zip(plain_cpu).unwrap_or((seconds, plain_seconds));
        let mut seeds: Vec<u64> = runs.iter().filter_map(|run| run.seed).collect();
        seeds.dedup();
        Cell {
            mode: first.mode,
            verdict: self.verdicts.get(&first.mode).copied().unwrap_or(Verdict::Pass),
            runs: runs.len() as u32,
            seconds,
            cpu_seconds,
            cost: (base > 0.0).then(|| cost / base),
            checks: first.records.calls().filter(|_| first.mode.runs_checks()),
            check_work: first.records.work().filter(|_| first.mode.runs_checks()),
            seeds,
        }
    }
}

/// Mean wall and CPU time in seconds; zero if there are no runs.
fn mean_times(runs: &[&Run]) -> (f64, Option<f64>) {
    let mean = |total: Duration| total.as_secs_f64() / runs.len().max(1) as f64;
    let cpu: Option<Duration> = runs.iter().map(|run| run.exit.cpu).sum();
    (mean(runs.iter().map(|run| run.exit.wall).sum()), cpu.map(mean))
}
