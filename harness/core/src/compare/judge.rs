//! From the runs of one case to its findings and its row of the matrix.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use ordcheck_files::slashed;

use super::edits::{self, Plan};
use super::session::Session;
use super::shrink::Evidence;
use super::{random, refusals};
use crate::blame::{Cause, Target};
use crate::report::{CaseReport, Cell, Finding, Kind, Mode, Severity, Verdict};
use crate::run::cases::Case;
use crate::run::golden::Stored;
use crate::run::{Run, Setting};

/// All that is kept of a case, once its findings are with the reporter.
pub(super) struct Judged {
    pub row: CaseReport,
    /// Whether a package's checked runs reached a check. `None` if there were no such runs.
    pub reached_a_check: Option<bool>,
    /// What `bless` would do.
    pub plan: Option<Plan>,
    pub evidence: Vec<Evidence>,
}

/// Judges the `runs` of `case`, which are in the order of their modes, with the baseline first.
pub(super) fn judge(session: &Session<'_>, case: &Case, runs: &[Arc<Run>]) -> Result<Judged> {
    if refusals::message_varies(session, case, runs)? {
        let runs: Vec<_> = runs.iter().map(|run| refusals::without_message(case, run)).collect();
        return judge(session, &Case { stderr: Some(false), ..case.clone() }, &runs);
    }
    let mut target = CaseTarget {
        session,
        case,
        verdicts: BTreeMap::new(),
        kept_input: None,
        evidence: Vec::new(),
    };
    let (baseline, mut golden, mut plan) = (&runs[0], None, None);
    let is_reliable = session.blame.explain(&mut target, runs)?;
    if is_reliable && session.is_blessing {
        let output = &refusals::without_message(case, baseline).output;
        plan = edits::stage(session.runner, session.reporter, case, output)?;
    } else if is_reliable {
        golden = target.check_golden(runs)?;
    }

    // The search for causes ends at the first sign of chance, and other cells must not look good.
    let is_judged =
        |run: &Arc<Run>| is_reliable || (baseline.failure.is_none() && run.agrees_with(baseline));
    let plain: Vec<_> =
        runs.iter().filter(|run| run.setting.mode == Mode::Plain).cloned().collect();
    let cells = runs.chunk_by(|a, b| a.setting.mode == b.setting.mode).map(|runs| {
        let unless_found =
            if runs.iter().all(is_judged) { Verdict::Pass } else { Verdict::Skipped };
        let verdict = target.verdicts.get(&runs[0].setting.mode).copied();
        cell(runs, &plain, verdict.unwrap_or(unless_found))
    });
    let input = match case.random_seed {
        Some(_) => target.kept_input.clone().or(random::file_name(case)),
        None => case.input.as_deref().map(slashed),
    };
    let row = CaseReport {
        name: case.name.clone(),
        generator: case.generator.name.clone(),
        input,
        variant: case.variant.clone(),
        cells: cells.collect(),
        golden,
    };
    let is_checked = |mode: Mode| mode.runs_checks() && case.generator.runs_package(mode);
    // A site is not listed as sampled if `full` has checked it on the same input.
    let has_full = runs.iter().any(|run| run.setting.mode == Mode::Full);
    let thorough = runs.iter().filter(|run| !has_full || run.setting.mode == Mode::Full);
    thorough.clone().for_each(|run| run.report_sites(session.reporter));
    session.reporter.partly_checked(thorough.flat_map(|run| run.records.partly_checked()));
    let checked = runs.iter().filter(|run| is_checked(run.setting.mode));
    Ok(Judged {
        row,
        reached_a_check: checked.map(|run| run.records.reached_a_check()).max(),
        plan,
        evidence: target.evidence,
    })
}

/// One case, as `blame` sees it.
struct CaseTarget<'a> {
    session: &'a Session<'a>,
    case: &'a Case,
    /// For each mode, the first failure in it, or else whether a finding was allowed.
    verdicts: BTreeMap<Mode, Verdict>,
    /// Where a random input was put when it failed.
    kept_input: Option<String>,
    /// How each finding showed.
    evidence: Vec<Evidence>,
}

impl Target for CaseTarget<'_> {
    fn result_name(&self) -> String {
        format!("the output of `{}`", self.case.generator.name)
    }

    fn run(&mut self, setting: &Setting, _: Option<&str>) -> Result<Run> {
        self.session.programs.run(self.case, setting)
    }

    fn found(&mut self, Cause { mut finding, run, reference }: Cause) -> Result<()> {
        finding = self.case.generator.place(finding);
        self.evidence.push(Evidence::new(&finding, &run, reference.as_deref()));
        if let Some((diff, reference)) = finding.diff.as_mut().zip(reference) {
            let sides = [&*reference.output, &run.output];
            self.session.saved_diffs.save(self.session.runner, self.case, diff, sides);
        }
        if let Some(help) = finding.help.as_mut().filter(|_| finding.kind == Kind::Nondeterministic)
        {
            *help += ", which `normalize` can remove";
        }
        let verdict = self.report(finding, &run.setting)?;
        let known = self.verdicts.get(&run.setting.mode);
        if verdict != Verdict::Pass && !known.is_some_and(|known| known.is_failure()) {
            self.verdicts.insert(run.setting.mode, verdict);
        }
        Ok(())
    }
}

impl CaseTarget<'_> {
    /// Reports `finding`, which a run with `setting` showed.
    fn report(&mut self, finding: Finding, setting: &Setting) -> Result<Verdict> {
        let (Session { config, reporter, .. }, case) = (self.session, self.case);
        let mut finding = case.generator.place(finding);
        finding.occurrences = vec![case.occurrence(setting)];
        finding.reproduce = Some(config.command_line("compare", self.arguments(&finding, setting)));
        if case.random_seed.is_some() && reporter.verdict(&finding).is_failure() {
            let kept = self.kept_input.take().map_or_else(|| random::keep(config, case), Ok)?;
            finding.notes.push(format!("the input is kept as `{kept}`"));
            self.kept_input = Some(kept);
        }
        Ok(self.session.notices.add(finding))
    }

    /// The arguments with which `compare` shows `finding` again.
    fn arguments(&self, finding: &Finding, setting: &Setting) -> Vec<String> {
        let Case { name, generator, random_seed, .. } = self.case;
        let mut arguments =
            vec![if random_seed.is_some() { &generator.name } else { name }.clone()];
        let mut flag = |name: &str, value: String| arguments.extend([name.to_owned(), value]);
        if let Some(seed) = random_seed {
            flag("--random", "1".to_owned());
            flag("--seed", seed.to_string());
        }
        // A nondeterministic finding is rerun in every mode, which makes it likelier to show again.
        if finding.kind != Kind::Nondeterministic {
            flag("--mode", setting.mode.to_string());
            // With `--random`, `--seed` is the input's, so all shuffle seeds up to this one run.
            let seed_flag = if random_seed.is_some() { "--seeds" } else { "--seed" };
            setting.seed.into_iter().for_each(|seed| flag(seed_flag, seed.to_string()));
        }
        arguments.extend((finding.severity == Severity::Warning).then(|| "--deny-warnings".into()));
        arguments
    }

    /// Compares the baseline's output with its golden. `None` if there is none to compare with.
    fn check_golden(&mut self, runs: &[Arc<Run>]) -> Result<Option<Verdict>> {
        let (session, case) = (self.session, self.case);
        let baseline = &refusals::without_message(case, &runs[0]);
        let Some(stored) = Stored::read(session.runner, case, &baseline.output)? else {
            return Ok(None);
        };
        let Some(mut finding) = stored.finding(session.config, case, baseline)? else {
            return Ok(Some(Verdict::Pass));
        };
        // A flaky output must not be taken for a changed one, which the user would then bless.
        let needs_more_runs = finding.kind == Kind::GoldenMismatch && runs.len() < 3;
        if needs_more_runs && !session.blame.is_steady(self, &runs[0])? {
            return Ok(None);
        }
        if let Some(diff) = &mut finding.diff {
            session.saved_diffs.save(
                session.runner,
                case,
                diff,
                [&stored.output, &baseline.output],
            );
        }
        self.report(finding, &baseline.setting).map(Some)
    }
}

/// The cell for the `runs` of one mode, with their cost against the `plain` ones.
fn cell(runs: &[Arc<Run>], plain: &[Arc<Run>], verdict: Verdict) -> Cell {
    let (mode, records) = (runs[0].setting.mode, &runs[0].records);
    let (seconds, cpu_seconds) = mean_times(runs);
    let (plain_seconds, plain_cpu_seconds) = mean_times(plain);
    let (time, plain_time) = cpu_seconds.zip(plain_cpu_seconds).unwrap_or((seconds, plain_seconds));
    let mut seeds: Vec<u64> = runs.iter().filter_map(|run| run.setting.seed).collect();
    seeds.dedup();
    Cell {
        mode,
        verdict,
        runs: runs.len() as u32,
        seconds,
        cpu_seconds,
        cost: (plain_time > 0.0).then(|| time / plain_time),
        checks: records.calls().filter(|_| mode.runs_checks()),
        check_work: records.work().filter(|_| mode.runs_checks()),
        seeds,
    }
}

/// The mean wall and CPU time in seconds, or zero if there are no runs.
fn mean_times(runs: &[Arc<Run>]) -> (f64, Option<f64>) {
    let mean = |total: Duration| total.as_secs_f64() / runs.len().max(1) as f64;
    let cpu: Option<Duration> = runs.iter().map(|run| run.exit.cpu).sum();
    (mean(runs.iter().map(|run| run.exit.wall).sum()), cpu.map(mean))
}
