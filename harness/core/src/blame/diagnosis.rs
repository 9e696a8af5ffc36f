//! The work on one target: runs it within the budget, and notices when it differs from itself.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;

use super::subject::Subject;
use super::{Cause, Target, wording};
use crate::report::{Event, Finding, Reporter, Severity, Verdict};
use crate::run::process::locked;
use crate::run::records::Observation;
use crate::run::{Run, Setting};

/// What the diagnoses of one command share.
pub(super) struct Shared<'a> {
    pub reporter: &'a Reporter<'a>,
    /// The time left for runs.
    pub budget: Mutex<Duration>,
    /// The findings that have been proved, each with the ids of the sites that were shuffled.
    pub proved: Mutex<Vec<(Vec<String>, Vec<Finding>)>>,
}

/// Why the search for one cause ends early.
pub(super) enum Stop {
    /// These two runs had one setting, and differ.
    Flaky(Arc<Run>, Arc<Run>),
    OutOfTime,
    Error(anyhow::Error),
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Self {
        Stop::Error(error)
    }
}

pub(super) struct Diagnosis<'a> {
    pub shared: &'a Shared<'a>,
    target: &'a mut dyn Target,
    /// The result whose cause is being looked for.
    pub subject: Subject,
    /// Whether that is a test which now runs without the others.
    pub is_alone: bool,
    /// The sites that may be to blame for it, the likeliest first.
    pub suspects: Vec<Observation>,
    /// The ids of sites that are never blamed: their order is allowed, or they have an error already.
    pub excused: Vec<String>,
    /// The results that differed from themselves. No other cause is ever given for one.
    pub flaky: Vec<Subject>,
    is_out_of_time: bool,
    /// Every site that reached an unpromised order, by id.
    unpromised: BTreeMap<String, Observation>,
    /// An entry for each time that a result repeated itself, alone or not, with some setting.
    repeats: Vec<(Subject, bool, Setting)>,
}

impl<'a> Diagnosis<'a> {
    pub(super) fn new(shared: &'a Shared<'a>, target: &'a mut dyn Target) -> Self {
        Diagnosis {
            shared,
            target,
            subject: Subject::Whole,
            is_alone: false,
            suspects: Vec::new(),
            excused: Vec::new(),
            flaky: Vec::new(),
            is_out_of_time: false,
            unpromised: BTreeMap::new(),
            repeats: Vec::new(),
        }
    }

    /// Reports the faults in a new run, and notes which of its sites are excused.
    pub(super) fn read(&mut self, run: &Arc<Run>) -> Result<()> {
        let reporter = self.shared.reporter;
        let mut faulty = Vec::new();
        for fault in run.faults() {
            // A known error explains what a shuffle does at its site, as it did when it was new.
            let is_known =
                fault.severity == Severity::Error && reporter.verdict(&fault) == Verdict::Known;
            faulty.extend(fault.place().filter(|_| is_known || reporter.is_error(&fault)));
            self.report(fault, run, None)?;
        }
        for (id, seen) in &run.records.unpromised {
            let is_allowed = self.unpromised.insert(id.clone(), seen.clone()).is_none()
                && reporter.may_allow(seen.kind)
                && reporter.verdict(&run.locate(seen.finding(String::new()))) == Verdict::Allowed;
            if (is_allowed || faulty.contains(&seen.site.place)) && !self.excused.contains(id) {
                self.excused.push(id.clone());
            }
        }
        Ok(())
    }

    /// Makes a run that the user asked for, which costs none of the budget.
    pub(super) fn run_for_user(&mut self, setting: &Setting) -> Result<Arc<Run>> {
        let test = self.subject.test_name().filter(|_| self.is_alone);
        let run = Arc::new(self.target.run(setting, test)?);
        self.read(&run)?;
        Ok(run)
    }

    /// Makes a run even if the budget is spent. A few of these tell chance and known causes from
    /// new ones, and are never more than a small multiple of the runs that the user asked for.
    pub(super) fn run_anyway(&mut self, setting: &Setting) -> Result<Arc<Run>> {
        let run = self.run_for_user(setting)?;
        let mut budget = locked(&self.shared.budget);
        *budget = budget.saturating_sub(run.exit.wall);
        Ok(run)
    }

    /// Makes a run for a search or a proof.
    pub(super) fn run(&mut self, setting: &Setting) -> Result<Arc<Run>, Stop> {
        self.check_budget()?;
        Ok(self.run_anyway(setting)?)
    }

    pub(super) fn check_budget(&self) -> Result<(), Stop> {
        if locked(&self.shared.budget).is_zero() { Err(Stop::OutOfTime) } else { Ok(()) }
    }

    /// Whether the subject is the same in both runs.
    pub(super) fn agrees(&self, a: &Run, b: &Run) -> bool {
        self.subject.agrees(a, b)
    }

    /// Makes `run` again, and stops unless the subject repeats itself.
    pub(super) fn repeat(&mut self, run: &Arc<Run>) -> Result<(), Stop> {
        let again = self.run_anyway(&run.setting)?;
        if !self.agrees(run, &again) {
            return Err(Stop::Flaky(Arc::clone(run), again));
        }
        self.repeats.push((self.subject.clone(), self.is_alone, run.setting.clone()));
        Ok(())
    }

    /// How often [`Diagnosis::repeat`] has succeeded for the subject with the setting of `run`.
    pub(super) fn times_repeated(&self, run: &Run) -> usize {
        let entry = (self.subject.clone(), self.is_alone, run.setting.clone());
        self.repeats.iter().filter(|&other| *other == entry).count()
    }

    /// The first of `runs` for each setting. A later one that differs from it is reported.
    pub(super) fn one_for_each_setting(&mut self, runs: &[Arc<Run>]) -> Result<Vec<Arc<Run>>> {
        let mut firsts = Vec::new();
        for same in runs.chunk_by(|a, b| a.setting == b.setting) {
            let first = &same[0];
            for again in &same[1..] {
                for subject in self.unexplained(first, again) {
                    let stop = Stop::Flaky(Arc::clone(first), Arc::clone(again));
                    self.investigate(subject, first, again, |_| Err(stop))?;
                }
            }
            firsts.push(Arc::clone(first));
        }
        Ok(firsts)
    }

    /// The results in which two runs differ, and for which a cause can still be found.
    pub(super) fn unexplained(&self, reference: &Run, run: &Run) -> Vec<Subject> {
        let mut subjects = Subject::changed(reference, run);
        subjects.retain(|subject| !self.is_out_of_time && !self.flaky.contains(subject));
        subjects
    }

    /// Lets `search` look for the reason why `subject` differs between `reference` and `run`. If it
    /// stops early, that is reported instead.
    pub(super) fn investigate(
        &mut self,
        subject: Subject,
        reference: &Arc<Run>,
        run: &Arc<Run>,
        search: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<()> {
        self.subject = subject;
        self.say(&format!("finding out why {} changed", self.subject_name()));
        let result = search(self);
        let suspects = std::mem::take(&mut self.suspects);
        self.is_alone = false;
        match result {
            Ok(()) => Ok(()),
            Err(Stop::Error(error)) => Err(error),
            Err(Stop::OutOfTime) => {
                self.is_out_of_time = true;
                let finding = wording::undecided(&self.subject_name(), run, &suspects);
                self.report_change(finding, reference, run)
            }
            Err(Stop::Flaky(first, again)) => {
                self.flaky.push(self.subject.clone());
                let failed =
                    [&first, &again].into_iter().find_map(|it| Some((it, it.failure.clone()?)));
                if let Some((run, failure)) = failed {
                    return self.report(failure.note("this happens only in some runs"), run, None);
                }
                let finding =
                    wording::flaky(&self.subject_name(), &first, self.unpromised.values());
                self.report_change(finding, &first, &again)
            }
        }
    }

    /// Whether `run` recorded an error or crashed, which needs no further cause. A crash is
    /// reported here, unless an error explains it.
    pub(super) fn explains_itself(&mut self, run: &Arc<Run>) -> Result<bool> {
        if run.faults().any(|fault| self.shared.reporter.is_error(&fault)) {
            return Ok(true);
        }
        let Some(failure) = run.failure.clone() else { return Ok(false) };
        self.report(failure, run, None).map(|()| true)
    }

    /// Reports `finding`, with how the subject differs between `reference` and `run`.
    pub(super) fn report_change(
        &mut self,
        finding: Finding,
        reference: &Arc<Run>,
        run: &Arc<Run>,
    ) -> Result<()> {
        let finding = wording::with_change(finding, &self.subject, reference, run)?;
        self.report(finding, run, Some(reference))
    }

    fn report(
        &mut self,
        finding: Finding,
        run: &Arc<Run>,
        reference: Option<&Arc<Run>>,
    ) -> Result<()> {
        self.target.found(Cause { finding, run: Arc::clone(run), reference: reference.cloned() })
    }

    /// What a finding calls the subject.
    pub(super) fn subject_name(&self) -> String {
        match &self.subject {
            Subject::Whole => self.target.result_name(),
            Subject::Test(test) => match &test.name {
                Some(name) => format!("the result of the test `{name}`"),
                None => format!("the result of the tests of `{}`", test.binary),
            },
        }
    }

    /// Tells the user what is taking time.
    pub(super) fn say(&self, status: &str) {
        (self.shared.reporter.progress)(Event::Status(status));
    }
}
