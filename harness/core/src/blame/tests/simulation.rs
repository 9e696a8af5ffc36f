//! A target that is a closure.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::blame::orders::{ORDERS, Order};
use crate::blame::{Blame, Cause, Target};
use crate::report::{Allows, Finding, Kind, Mode, Place, Reporter, silent};
use crate::run::output::{Blob, Output};
use crate::run::process::{Ending, Exit};
use crate::run::records::{Observation, Records, Site};
use crate::run::{Run, Setting, Test};

/// One run, as the simulated program sees it. It takes a second.
pub(super) struct Process<'a> {
    pub setting: &'a Setting,
    /// The test that was asked to run alone.
    pub only: Option<&'a str>,
    /// How many runs came before.
    pub number: usize,
    run: Run,
}

impl Process<'_> {
    pub(super) fn print(&mut self, text: impl ToString) {
        self.run.output = Output::from_stdout(Blob::from_bytes(text.to_string().into())).into();
    }

    /// Runs a test, unless another is to run alone. `fails` says whether it fails.
    pub(super) fn test(&mut self, name: &str, fails: impl FnOnce(&mut Self) -> bool) {
        if self.only.is_none_or(|only| only == name) && fails(self) {
            self.run.failed_tests.insert(Test { binary: "--lib".into(), name: Some(name.into()) });
            self.run.exit.ending = Ending::Exited(101);
        }
    }

    /// Meets a tie on `line`, and says whether it was shuffled.
    pub(super) fn tie(&mut self, line: u32) -> bool {
        self.reach(Kind::TieDependence, line)
    }

    pub(super) fn reach(&mut self, kind: Kind, line: u32) -> bool {
        let id = line.to_string();
        if self.setting.seed.is_some() {
            let place = Place { file: "a.rs".into(), line, column: 0 };
            let site = Site { id: id.clone(), place, operation: "sort_unstable".into() };
            let (witness, elements, thread, callers) = Default::default();
            let seen = Observation { kind, site, witness, elements, thread, callers };
            self.run.records.unpromised.insert(id.clone(), seen);
        }
        self.setting.shuffles(&id)
    }
}

pub(super) struct Simulated<'a> {
    program: Box<dyn FnMut(&mut Process<'_>) + 'a>,
    pub orders: &'static [Order],
    /// In seconds, and so in runs.
    pub budget: u64,
    pub runs: usize,
    pub findings: Vec<Finding>,
}

impl<'a> Simulated<'a> {
    pub(super) fn new(program: impl FnMut(&mut Process<'_>) + 'a) -> Self {
        Simulated {
            program: Box::new(program),
            orders: ORDERS,
            budget: 600,
            runs: 0,
            findings: vec![],
        }
    }

    /// Makes the runs that `compare` makes, and has them explained.
    pub(super) fn compare(self) -> Self {
        self.with_engine(|blame, target| {
            let modes = [Mode::Plain, Mode::Off, Mode::Cached, Mode::Full].map(Setting::new);
            let seeds = [1, 2, 3].map(|seed| Setting::seeded(Mode::Shuffle, Some(seed)));
            let runs = modes.iter().chain(&seeds).map(|it| target.run(it, None).map(Arc::new));
            let runs: Vec<_> = runs.collect::<Result<_>>()?;
            blame.explain(target, &runs).map(drop)
        })
    }

    /// Does what `test --shuffle 3` does.
    pub(super) fn shuffle(self) -> Self {
        self.with_engine(|blame, target| {
            let control = target.run(&Setting::seeded(Mode::Cached, Some(1)).only(&[]), None)?;
            blame.try_seeds(target, control.into(), &[1, 2, 3])
        })
    }

    fn with_engine(mut self, ask: impl FnOnce(&Blame<'_>, &mut Self) -> Result<()>) -> Self {
        let reporter = Reporter::new("", &Allows::default(), false, &silent);
        let mut blame = Blame::new(Duration::from_secs(self.budget), &reporter);
        blame.orders = self.orders;
        ask(&blame, &mut self).unwrap();
        self
    }

    /// `KIND` or `KIND LINE` for each different finding, sorted.
    pub(super) fn found(&self) -> Vec<String> {
        let describe = |finding: &Finding| match finding.line {
            Some(line) => format!("{} {line}", finding.kind),
            None if finding.undecided => "undecided".to_owned(),
            None => finding.kind.to_string(),
        };
        self.findings.iter().map(describe).collect::<BTreeSet<_>>().into_iter().collect()
    }
}

impl Target for Simulated<'_> {
    fn result_name(&self) -> String {
        "the output".to_owned()
    }

    fn run(&mut self, setting: &Setting, only: Option<&str>) -> Result<Run> {
        let wall = Duration::from_secs(1);
        let exit = Exit { ending: Ending::Exited(0), wall, cpu: None, peak_memory: None };
        let records = Records { started: 1, ended: 1, ..Records::default() };
        let run = Run::new(setting, exit, records, Path::new(""));
        let mut process = Process { setting, only, number: self.runs, run };
        (self.program)(&mut process);
        self.runs += 1;
        Ok(process.run)
    }

    fn found(&mut self, cause: Cause) -> Result<()> {
        self.findings.push(cause.finding);
        Ok(())
    }
}
