//! A run's cost counts only if its result is right.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;

use crate::blame::{Blame, Cause, Target};
use crate::perf::gate::Key;
use crate::report::{Finding, Mode, Reporter};
use crate::run::cases::Case;
use crate::run::generator::Runner;
use crate::run::golden::Stored;
use crate::run::{Run, Setting};

/// The first run of each case, mode and tree, which all later ones must repeat.
#[derive(Default)]
pub(super) struct FirstRuns(BTreeMap<Key, Arc<Run>>);

impl FirstRuns {
    pub(super) fn repeats_first(&self, key: Key, run: &Run) -> bool {
        self.0.get(&key).is_some_and(|first| first.agrees_with(run))
    }

    pub(super) fn keep(&mut self, key: Key, run: Arc<Run>) {
        self.0.entry(key).or_insert(run);
    }

    /// Reports what is wrong with one of today's runs, as `compare` would, and says whether any of
    /// that is an error.
    pub(super) fn is_wrong(
        &self,
        (blame, reporter): (&Blame<'_>, &Reporter<'_>),
        runner: &Runner,
        case: &Case,
        key: Key,
        run: &Arc<Run>,
    ) -> Result<bool> {
        if self.repeats_first(key, run) {
            return Ok(false);
        }
        let plain =
            self.0.get(&Key { mode: Mode::Plain, ..key }).filter(|_| key.mode != Mode::Plain);
        let runs: Vec<_> =
            plain.into_iter().chain(self.0.get(&key)).chain([run]).cloned().collect();
        let mut target = CaseTarget { runner, case, reporter, has_error: false };
        if blame.explain(&mut target, &runs)?
            && runs.len() == 1
            && let Some(stored) = Stored::read(runner, case, &run.output)?
            && let Some(finding) = stored.finding(&runner.config, case, run)?
        {
            target.found(Cause { finding, run: Arc::clone(run), reference: None })?;
        }
        Ok(target.has_error)
    }

    /// Why a run of an earlier tree has no cost that could be compared, if it has none. That tree
    /// is not being checked, so nothing is reported and no cause is looked for.
    pub(super) fn objection(&self, reporter: &Reporter<'_>, key: Key, run: &Run) -> Option<String> {
        // Known findings are matched against today's source, which that tree does not have.
        let is_new = |fault: &Finding| reporter.is_error(fault) && !reporter.knows_any(fault.kind);
        let error = run.faults().find(is_new).or(run.failure.clone());
        let is_flaky = self.0.contains_key(&key) && !self.repeats_first(key, run);
        let flakiness = is_flaky.then(|| "it gives other output each time".into());
        error.map(|error| error.message).or(flakiness)
    }
}

/// One case, as `blame` sees it.
struct CaseTarget<'a> {
    runner: &'a Runner,
    case: &'a Case,
    reporter: &'a Reporter<'a>,
    has_error: bool,
}

impl Target for CaseTarget<'_> {
    fn result_name(&self) -> String {
        format!("the output of `{}`", self.case.generator.name)
    }

    fn run(&mut self, setting: &Setting, _: Option<&str>) -> Result<Run> {
        self.runner.run(self.case, setting)
    }

    fn found(&mut self, Cause { finding, run, .. }: Cause) -> Result<()> {
        let finding = Finding {
            occurrences: vec![self.case.occurrence(&run.setting)],
            reproduce: Some(self.runner.config.command_line("compare", [&self.case.name])),
            ..self.case.generator.place(finding)
        };
        self.has_error |= self.reporter.is_error(&finding);
        self.reporter.add(finding);
        Ok(())
    }
}
