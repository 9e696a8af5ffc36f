//! A step that has generators: a build script, or a crate that uses procedural macros.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use anyhow::Result;
use ordcheck_instrument::generators::{Clock, Effects, Role, Script, Step, Use};

use super::script::Consumed;
use super::session::{Session, unshuffled};
use super::uses;
use crate::run::process::{Ending, Exit};
use crate::run::{Run, Setting};

pub(super) struct Job<'a> {
    pub session: &'a Session<'a>,
    pub step: &'a Step,
    /// What its generators did in the build.
    pub effects: &'a Effects,
    pub script: Option<(&'a Script, Consumed)>,
}

/// One run of a job.
#[derive(Clone)]
pub(super) struct Outcome {
    /// Only a script's has an output.
    pub run: Run,
    pub uses: Arc<[Use]>,
    pub effects: Effects,
}

/// One generator of a job: the function of a macro, or `None` for the script.
pub(super) type Generator = Option<String>;

impl<'a> Job<'a> {
    pub(super) fn all(session: &'a Session<'a>) -> Vec<Self> {
        let steps = session.graph.steps.iter().filter(|(step, _)| step.launch.is_some());
        let job = |(step, effects): &'a (Step, Effects)| {
            let script = match &step.role {
                Role::Script(it) => Some((it, Consumed::new(session, step, it, effects))),
                Role::Crate(_) => None,
            };
            Job { session, step, effects, script }
        };
        steps.map(job).collect()
    }

    /// Such as "the build script of `ring`" or "the macros in `serde`".
    pub(super) fn label(&self) -> String {
        match &self.step.role {
            Role::Script(_) => format!("the build script of `{}`", self.step.package.name),
            Role::Crate(built) if built.is_script => {
                format!("the macros in the build script of `{}`", self.step.package.name)
            }
            Role::Crate(built) => format!("the macros in `{}`", built.name),
        }
    }

    /// Whether a run changes files that another job may read, which a script does in its `OUT_DIR`.
    pub(super) fn must_run_alone(&self) -> bool {
        self.script.is_some() || !self.effects.changed.is_empty()
    }

    /// The records of the run that it made in the build.
    pub(super) fn run_in_build(&self) -> Result<Run> {
        let ending = Ending::Exited(self.step.status);
        let exit = Exit { ending, wall: self.step.time, cpu: None, peak_memory: None };
        let run = self.session.finished(&unshuffled(), exit, &self.step.records())?;
        run.report_sites(&self.session.reporter);
        Ok(run)
    }

    /// That `run`, with what it generated.
    pub(super) fn outcome_in_build(&self, run: Run) -> Result<Outcome> {
        self.outcome(run, &self.step.records(), &self.step.stdout())
    }

    pub(super) fn run(&self, setting: &Setting, clock: Clock) -> Result<Outcome> {
        let stdout = |records: &Path| records.join("stdout");
        let adjust = |command: &mut Command, records: &Path| {
            match self.script {
                Some(_) => command.stdout(File::create(stdout(records))?),
                // rustc stops as soon as it has expanded the macros.
                None => command.args(["--emit=dep-info", "--out-dir"]).arg(records),
            };
            Ok(())
        };
        let read = |run, records: &Path| self.outcome(run, records, &stdout(records));
        self.step
            .with_empty_out_dir(|| self.session.rerun(self.step, (setting, clock), adjust, read))
    }

    fn outcome(&self, mut run: Run, records: &Path, stdout: &Path) -> Result<Outcome> {
        if let Some((script, consumed)) = &self.script {
            run.output = consumed.output(self.session, script, stdout)?.into();
        }
        let mut uses = Use::read_all(records)?;
        uses.iter_mut().for_each(|it| uses::add_written_files(it, &self.session.work_dir));
        Ok(Outcome { run, uses: uses.into(), effects: Effects::read(records) })
    }

    /// The generators whose result in `other` is not that in `control`. One may be listed often.
    pub(super) fn changed(&self, control: &Outcome, other: &Outcome) -> Vec<Generator> {
        if self.script.is_some() {
            return Vec::from_iter((!control.run.agrees_with(&other.run)).then_some(None));
        }
        let mut changed = uses::changed(&control.uses, &other.uses);
        if changed.is_empty() {
            // A macro may have ended the compiler.
            changed.extend(uses::first_missing(&control.uses, &other.uses));
        }
        changed.into_iter().map(|it| Some(it.function.clone())).collect()
    }

    /// `other` as a run of `generator` alone, which can be compared with any that has this `control`.
    pub(super) fn run_of(&self, generator: &Generator, control: &Outcome, other: &Outcome) -> Run {
        let mut run = other.run.clone();
        if let Some(function) = generator {
            run.output = uses::output(&control.uses, &other.uses, function).into();
            // If a macro's output makes rustc fail, that is a result of that macro only.
            if !uses::changed(&control.uses, &other.uses).is_empty() {
                run.exit.ending = control.run.exit.ending;
            }
        }
        run
    }
}
