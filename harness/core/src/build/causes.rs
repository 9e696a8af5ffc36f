//! Runs one job under the seeds, and asks `blame` about each generator whose result changes.
//!
//! Most jobs agree with the run that they made in the build, and nothing more is done. A finding
//! never rests on that run, which may be days old and had cargo around it.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use anyhow::Result;
use ordcheck_files::write_atomically;
use ordcheck_instrument::generators::{ARE_EFFECTS_SEEN, Clock};

use super::budget::{Budget, has_time_for_more, seeds_for};
use super::job::{Generator, Job, Outcome};
use super::origin::Origin;
use super::session::unshuffled;
use super::tally::State;
use crate::blame::{Blame, Cause, Target, undecided};
use crate::report::{Finding, Kind, Notices, Reporter};
use crate::run::output::diff;
use crate::run::process::Ending;
use crate::run::records::Observation;
use crate::run::{Hashers, Run, Setting, last_lines};

/// The runs that it takes to tell chance from an order. `blame` has a budget of its own for the rest.
const RUNS_TO_EXPLAIN: usize = 3;
/// A step in time that changes every field of a date, from the year to the second.
const LATER: u64 = ((400 * 24 + 1) * 60 + 1) * 60 + 1;

pub(super) struct Examiner<'a> {
    notices: Notices<'a>,
    blame: Blame<'a>,
    budget: Budget,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(budget: Duration, reporter: &'a Reporter<'a>) -> Self {
        let blame = Blame::new(budget, reporter);
        Examiner { notices: Notices::new(reporter), blame, budget: Budget::new(budget) }
    }

    /// Reports all that is wrong with the generators of `job`.
    pub(super) fn examine(&self, job: &Job<'_>) -> Result<State> {
        let run = job.run_in_build()?;
        let has_orders = run.records.unpromised.values().any(Observation::is_reached);
        let mut first = None;
        if !run.records.findings.is_empty() {
            self.add_faults(job, first.insert(job.outcome_in_build(run.clone())?));
        }
        // A generator that stopped the build may have done so in this order only.
        if !job.session.succeeded && (job.step.status == 0 || !has_orders) {
            return Ok(State::Skipped("the build failed".to_owned()));
        }
        let mut seeds = match seeds_for(job, has_orders) {
            Ok(seeds) => seeds,
            Err(reason) => return Ok(State::Skipped(reason)),
        };
        let compared = |seeds, has_changed| State::Compared { seeds, has_orders, has_changed };
        let wants_all = job.session.options.shuffle.is_some();

        // The step's folder is emptied whenever cargo runs the step again.
        let passed = job.step.folder.join("passed");
        let consumed = job.script.as_ref().map(|(_, consumed)| consumed);
        let question = format!("{seeds:?} {wants_all} {consumed:?}\n");
        let answer = fs::read_to_string(&passed).unwrap_or_default();
        if let Some(count) = answer.strip_prefix(&question).and_then(|count| count.parse().ok()) {
            return Ok(compared(count, false));
        }
        if let Err(reason) = self.budget.spend(job, if wants_all { seeds.len() } else { 1 }) {
            return Ok(State::Skipped(reason));
        }

        let first = first.map_or_else(|| job.outcome_in_build(run), Ok)?;
        wait_for_the_next_second(job, job.step.ended()?);
        let (mut changed, mut shuffled, mut has_faults) = (BTreeSet::new(), Vec::new(), false);
        let (mut count, mut time) = (0, Duration::ZERO);
        while count < seeds.len() && (wants_all || has_time_for_more(count, time)) {
            let setting = Setting::seeded(first.run.setting.mode, Some(seeds[count]));
            let outcome = job.run(&setting, Clock::Ahead(LATER))?;
            (count, time) = (count + 1, time + outcome.run.exit.wall);
            let is_known = |fault: &Finding| {
                first.run.records.findings.iter().any(|it| it.identity() == fault.identity())
            };
            has_faults |= !outcome.run.records.findings.iter().all(is_known);
            self.add_faults(job, &outcome);
            let generators = job.changed(&first, &outcome);
            if !generators.is_empty() {
                shuffled.push(outcome);
            }
            changed.extend(generators);
        }
        seeds.truncate(count);
        let has_changed = match changed.is_empty() {
            true => false,
            false if self.budget.spend(job, RUNS_TO_EXPLAIN).is_err() => {
                self.leave_undecided(job, &first, &shuffled[0])?;
                true
            }
            false => match self.explain(job, &changed, &seeds, shuffled)? {
                Ok(has_changed) => has_changed,
                Err(reason) => return Ok(State::Skipped(reason)),
            },
        };
        if !has_changed && !has_faults && job.session.succeeded {
            write_atomically(&passed, format!("{question}{count}").as_bytes())?;
        }
        Ok(compared(count, has_changed))
    }

    /// Reports that `other` differs from the run in the build, where there is no time to ask why.
    fn leave_undecided(&self, job: &Job<'_>, first: &Outcome, other: &Outcome) -> Result<()> {
        let reached = first.run.records.unpromised.values().filter(|seen| seen.is_reached());
        let suspects = Vec::from_iter(reached.cloned());
        for generator in BTreeSet::from_iter(job.changed(first, other)) {
            let origin = Origin::new(job, &generator, &first.uses);
            let [usual, run] = [first, other].map(|it| job.run_of(&generator, first, it));
            let mut finding = undecided(&origin.result_name(), &run, &suspects);
            if suspects.is_empty() {
                (finding.kind, finding.notes) = (Kind::Nondeterministic, Vec::new());
            }
            finding.diff = Some(diff(("the build", &usual.output), ("a second run", &run.output))?);
            let affected = origin.affected(&usual.output, &run.output);
            self.notices.add(origin.complete(origin.at_entry(finding), &affected, &run.setting));
        }
        Ok(())
    }

    /// Finds out why each of the `changed` generators did, with the runs in `shuffled` to start from.
    /// Returns whether any has a finding, or the reason why they cannot be judged.
    fn explain(
        &self,
        job: &Job<'_>,
        changed: &BTreeSet<Generator>,
        seeds: &[u64],
        mut shuffled: Vec<Outcome>,
    ) -> Result<Result<bool, String>> {
        // The clock or a random hasher may have moved the others.
        let is_pinned = |it: &Outcome| {
            it.effects.clock.is_empty() && !Hashers::default().were_too_few_for(&it.run.records)
        };
        shuffled.retain(is_pinned);
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let fails = |outcome: &Outcome| outcome.run.exit.ending != Ending::Exited(0);
        let mut clock = Clock::Stopped(now);
        let mut control = job.run(&unshuffled(), clock)?;
        if fails(&control) && !control.effects.clock.is_empty() {
            clock = Clock::Real;
            control = job.run(&unshuffled(), clock)?;
        }
        if fails(&control) && job.step.status == 0 {
            let said = last_lines(&control.run.stderr_tail).unwrap_or_default();
            let ending = control.run.exit.ending;
            return Ok(Err(format!("a second run {ending}:\n{said}")));
        }
        wait_for_the_next_second(job, SystemTime::now());
        let again = job.run(&unshuffled(), clock)?;
        let reads_the_clock = clock != Clock::Real && !control.effects.clock.is_empty();
        let later = reads_the_clock.then(|| job.run(&unshuffled(), Clock::Stopped(now + LATER)));
        // A certificate that has run out by then is no fault of the generator.
        let later = later.transpose()?.filter(|later| !fails(later));

        let has_found = &Cell::new(false);
        for generator in changed {
            let origin = Origin::new(job, generator, &control.uses);
            let ready = shuffled.iter().collect();
            let mut target = Rerun {
                examiner: self,
                job,
                generator,
                origin,
                control: &control,
                clock,
                ready,
                has_found,
            };
            let [usual, again] = [&control, &again].map(|it| Arc::new(target.run_of(it)));
            if !self.blame.explain(&mut target, &[Arc::clone(&usual), again])? {
                continue;
            }
            let later = later.as_ref().map(|later| target.run_of(later));
            if let Some(later) = later.filter(|later| !later.agrees_with(&usual)) {
                let mut finding = target.origin.clock_finding(&control.effects);
                finding.diff =
                    Some(diff(("now", &usual.output), ("400 days later", &later.output))?);
                let reference = Some(Arc::clone(&usual));
                target.found(Cause { finding, run: later.into(), reference })?;
            }
            self.blame.try_seeds(&mut target, usual, seeds)?;
        }
        Ok(Ok(has_found.get()))
    }

    fn add_faults(&self, job: &Job<'_>, outcome: &Outcome) {
        for fault in outcome.run.faults() {
            let place = fault.place().map(|place| place.to_string()).unwrap_or_default();
            let used = outcome.uses.iter().find(|it| it.faults.contains(&place));
            let generator = used.map(|it| it.function.clone());
            let origin = Origin::new(job, &generator, &outcome.uses);
            self.notices.add(origin.complete(fault, &Vec::from_iter(used), &outcome.run.setting));
        }
    }
}

/// A program such as `date` gets the real time, so two runs that may start one are a second apart.
fn wait_for_the_next_second(job: &Job<'_>, since: SystemTime) {
    if job.effects.has_children || !ARE_EFFECTS_SEEN {
        thread::sleep(Duration::from_secs(1).saturating_sub(since.elapsed().unwrap_or_default()));
    }
}

/// One generator of a job, as `blame` sees it.
struct Rerun<'a> {
    examiner: &'a Examiner<'a>,
    job: &'a Job<'a>,
    generator: &'a Generator,
    origin: Origin<'a>,
    control: &'a Outcome,
    clock: Clock,
    /// Runs that were made already. Each serves once, so that a repeat is a real one.
    ready: Vec<&'a Outcome>,
    has_found: &'a Cell<bool>,
}

impl Rerun<'_> {
    fn run_of(&self, outcome: &Outcome) -> Run {
        self.job.run_of(self.generator, self.control, outcome)
    }
}

impl Target for Rerun<'_> {
    fn result_name(&self) -> String {
        self.origin.result_name()
    }

    fn run(&mut self, setting: &Setting, _: Option<&str>) -> Result<Run> {
        if let Some(index) = self.ready.iter().position(|it| it.run.setting == *setting) {
            let outcome = self.ready.swap_remove(index);
            return Ok(self.run_of(outcome));
        }
        let outcome = self.job.run(setting, self.clock)?;
        self.examiner.add_faults(self.job, &outcome);
        Ok(self.run_of(&outcome))
    }

    fn found(&mut self, Cause { mut finding, run, reference }: Cause) -> Result<()> {
        // A fault has no reference, and was added together with the use that met it.
        let Some(reference) = reference else { return Ok(()) };
        self.has_found.set(true);
        if finding.file.is_none() {
            finding = self.origin.at_entry(finding);
        }
        let affected = self.origin.affected(&reference.output, &run.output);
        self.examiner.notices.add(self.origin.complete(finding, &affected, &run.setting));
        Ok(())
    }
}
