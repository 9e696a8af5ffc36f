//! A target that is a closure.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::blame::{Blame, Cause, Target};
use crate::report::{Allows, Finding, Kind, KnownFile, Mode, Place, Reporter, silent};
use crate::run::output::{Blob, Output};
use crate::run::process::{Ending, Exit};
use crate::run::records::{Caller, Loop, Observation, Records, Table};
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
        let id = line.to_string();
        if self.setting.seed.is_some() {
            let place = Place { file: "a.rs".into(), line, column: 0 };
            let seen = Observation::new(Kind::TieDependence, id.clone(), place, "sort_unstable");
            self.run.records.unpromised.insert(id.clone(), seen);
        }
        self.setting.shuffles(&id)
    }

    pub(super) const SORTED: u64 = 99;

    /// Loops on `line` over a table of the type `table`. Returns a number that stands for the order:
    /// zero unless it is shuffled or sorted.
    pub(super) fn hash_loop(&mut self, table: u32, line: u32) -> u64 {
        let (table, id) = (format!("table {table}"), format!("loop {line}"));
        let mut seen = Observation::new(Kind::HashOrder, table.clone(), Place::default(), "loop");
        seen.table = Some(Table { looped: true, ..Table::default() });
        self.run.records.unpromised.insert(table.clone(), seen);
        let order = self.setting.seed.filter(|_| self.setting.shuffles(&table)).unwrap_or(0);
        if !self.setting.sorted.tables.contains(&table) {
            return order;
        }
        let is_sorted = !self.setting.sorted.except.contains(&id);
        let place = Some(Place { file: "a.rs".into(), line, column: 0 });
        let (caller, operation) = (Caller { place, callers: Vec::new() }, "iter".to_owned());
        let traced = Loop {
            id,
            table,
            operation,
            can_be_sorted: true,
            addresses: false,
            caller,
            made: None,
        };
        self.run.records.loops.insert(traced.id.clone(), traced);
        if is_sorted { Self::SORTED } else { order }
    }
}

pub(super) struct Simulated<'a> {
    program: Box<dyn FnMut(&mut Process<'_>) + 'a>,
    /// In seconds, and so in runs.
    pub budget: u64,
    /// Whether every finding is known.
    pub accepts: bool,
    pub runs: usize,
    pub findings: Vec<Finding>,
}

impl<'a> Simulated<'a> {
    pub(super) fn new(program: impl FnMut(&mut Process<'_>) + 'a) -> Self {
        Simulated {
            program: Box::new(program),
            budget: 600,
            accepts: false,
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
        reporter.know(KnownFile::default(), self.accepts);
        let blame = Blame::new(Duration::from_secs(self.budget), &reporter);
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
