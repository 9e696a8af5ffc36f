//! Runs one job under the seeds, and asks `blame` about each generator whose result changes.
//!
//! Most jobs agree with the run that they made in the build, and nothing more is done. A finding
//! never rests on that run, which may be days old and had cargo around it.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use anyhow::Result;
use ordcheck_files::write_atomically;
use ordcheck_instrument::generators::{ARE_EFFECTS_SEEN, Clock};

use super::job::{Generator, Job, Outcome};
use super::origin::Origin;
use super::session::unshuffled;
use super::tally::State;
use crate::blame::{Blame, Cause, Target};
use crate::report::{Event, Finding, Reporter, Verdict, duration};
use crate::run::output::diff;
use crate::run::process::{Ending, locked};
use crate::run::records::Observation;
use crate::run::{Hashers, Run, Setting, last_lines};

/// What a job's seeds may take together, unless the user has chosen their number.
const QUICK: Duration = Duration::from_secs(5);
/// A step in time that changes every field of a date, from the year to the second.
const LATER: u64 = ((400 * 24 + 1) * 60 + 1) * 60 + 1;

pub(super) struct Examiner<'a> {
    reporter: &'a Reporter<'a>,
    blame: Blame<'a>,
    /// The time that is left for the seeds of slow jobs.
    budget: Mutex<Duration>,
    /// The findings that the user has been told of.
    announced: Mutex<BTreeSet<String>>,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(budget: Duration, reporter: &'a Reporter<'a>) -> Self {
        let blame = Blame::new(budget, reporter);
        Examiner { reporter, blame, budget: budget.into(), announced: Mutex::default() }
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
        let seeds = match seeds_for(job, has_orders) {
            Ok(seeds) => seeds,
            Err(reason) => return Ok(State::Skipped(reason)),
        };
        let compared =
            |has_changed| State::Compared { seeds: seeds.len(), has_orders, has_changed };

        // The step's folder is emptied whenever cargo runs the step again.
        let passed = job.step.folder.join("passed");
        let question = format!("{seeds:?} {:?}", job.script.as_ref().map(|(_, consumed)| consumed));
        if fs::read_to_string(&passed).is_ok_and(|answered| answered == question) {
            return Ok(compared(false));
        }
        if let Err(reason) = self.spend(job.step.time * seeds.len() as u32) {
            return Ok(State::Skipped(reason));
        }

        let first = first.map_or_else(|| job.outcome_in_build(run), Ok)?;
        wait_for_the_next_second(job, job.step.ended()?);
        let (mut changed, mut shuffled, mut has_faults) = (BTreeSet::new(), Vec::new(), false);
        for &seed in &seeds {
            let setting = Setting::seeded(first.run.setting.mode, Some(seed));
            let outcome = job.run(&setting, Clock::Ahead(LATER))?;
            let is_known = |fault: &Finding| {
                first.run.records.findings.iter().any(|it| it.identity() == fault.identity())
            };
            has_faults |= !outcome.run.records.findings.iter().all(is_known);
            self.add_faults(job, &outcome);
            let generators = job.changed(&first, &outcome);
            // These runs can serve again, unless the clock or a random hasher may have moved them.
            if outcome.effects.clock.is_empty()
                && !Hashers::default().were_too_few_for(&outcome.run.records)
                && !generators.is_empty()
            {
                shuffled.push(outcome);
            }
            changed.extend(generators);
        }
        if changed.is_empty() {
            if !has_faults && job.session.succeeded {
                write_atomically(&passed, question.as_bytes())?;
            }
            return Ok(compared(false));
        }
        Ok(self.explain(job, &changed, &seeds, &shuffled)?.unwrap_or(compared(true)))
    }

    /// Takes the `cost` of a job's seeds from the budget, if they are slow.
    fn spend(&self, cost: Duration) -> Result<(), String> {
        let mut budget = locked(&self.budget);
        if cost > QUICK {
            *budget = budget.checked_sub(cost).ok_or_else(|| {
                let cost = duration(cost.as_secs_f64());
                format!("that would take {cost}, which is more than is left of `--bisect-budget`")
            })?;
        }
        Ok(())
    }

    /// Finds out why each of the `changed` generators did, with the runs in `shuffled` to start from.
    fn explain(
        &self,
        job: &Job<'_>,
        changed: &BTreeSet<Generator>,
        seeds: &[u64],
        shuffled: &[Outcome],
    ) -> Result<Option<State>> {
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
            return Ok(Some(State::Skipped(format!("a second run {ending}:\n{said}"))));
        }
        wait_for_the_next_second(job, SystemTime::now());
        let again = job.run(&unshuffled(), clock)?;
        let reads_the_clock = clock != Clock::Real && !control.effects.clock.is_empty();
        let later = reads_the_clock.then(|| job.run(&unshuffled(), Clock::Stopped(now + LATER)));
        // A certificate that has run out by then is no fault of the generator.
        let later = later.transpose()?.filter(|later| !fails(later));

        for generator in changed {
            let origin = Origin::new(job, generator, &control.uses);
            let ready = shuffled.iter().collect();
            let mut target =
                Rerun { examiner: self, job, generator, origin, control: &control, clock, ready };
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
        Ok(None)
    }

    fn add_faults(&self, job: &Job<'_>, outcome: &Outcome) {
        for fault in outcome.run.faults() {
            let place = fault.place().map(|place| place.to_string()).unwrap_or_default();
            let used = outcome.uses.iter().find(|it| it.faults.contains(&place));
            let generator = used.map(|it| it.function.clone());
            let origin = Origin::new(job, &generator, &outcome.uses);
            self.add(origin.complete(fault, &Vec::from_iter(used), &outcome.run.setting));
        }
    }

    fn add(&self, finding: Finding) {
        let place = finding.place().map(|place| format!(" ({place})")).unwrap_or_default();
        let line = format!("{}[{}]: {}{place}", finding.severity, finding.kind, finding.message);
        let key = format!("{}{place}", finding.kind);
        if self.reporter.add(finding) != Verdict::Allowed && locked(&self.announced).insert(key) {
            (self.reporter.progress)(Event::Found(&line));
        }
    }
}

/// The seeds that `job` is worth, or the reason why it gets none.
///
/// Without an order to shuffle, one run shows whether it repeats itself.
fn seeds_for(job: &Job<'_>, has_orders: bool) -> Result<Vec<u64>, String> {
    let (options, time) = (job.session.options, job.step.time);
    let affordable = match options.shuffle {
        Some(_) => usize::MAX,
        None => QUICK.div_duration_f64(time) as usize,
    };
    let mut seeds = options.seeds();
    if affordable == 0 && !has_orders && job.effects.clock.is_empty() {
        let time = duration(time.as_secs_f64());
        return Err(format!(
            "it takes {time} and reached no unpromised order; `--shuffle 1` runs it all the same"
        ));
    }
    seeds.truncate(if has_orders { affordable.max(1) } else { 1 });
    Ok(seeds)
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
        if finding.file.is_none() {
            finding = self.origin.at_entry(finding);
        }
        let affected = self.origin.affected(&reference.output, &run.output);
        self.examiner.add(self.origin.complete(finding, &affected, &run.setting));
        Ok(())
    }
}
