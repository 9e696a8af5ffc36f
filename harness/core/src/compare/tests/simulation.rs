//! A project in a temporary folder, whose generators are a closure.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use ordcheck_files::slashed;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::compare::session::{Programs, Session};
use crate::compare::{Options, command};
use crate::report::{ExitStatus, Finding, Kind, LineTag, Mode, Place, Progress, Report, Severity};
use crate::run::cases::Case;
use crate::run::config::{FILE_NAME, Generator};
use crate::run::generator::{Runner, failure};
use crate::run::output::{Blob, Output, Part};
use crate::run::process::{Ending, Exit, locked};
use crate::run::records::{Observation, Records, Site, SiteCounts};
use crate::run::{Common, Run, Selection, Setting};

/// One run, as the simulated program sees it. A package starts with one check reached.
pub(super) struct Process<'a> {
    pub(super) case: &'a Case,
    pub(super) mode: Mode,
    pub(super) seed: Option<u64>,
    /// The sites to shuffle, if this run is part of a search.
    pub(super) sites: Option<&'a [String]>,
    /// How many runs with the same settings came before.
    pub(super) repeats: usize,
    pub(super) run: Run,
    output: Output,
}

impl Process<'_> {
    pub(super) fn print(&mut self, text: impl ToString) {
        self.write("stdout", &format!("{}\n", text.to_string()));
    }

    /// Writes `stdout`, `stderr`, or the file of any other name.
    pub(super) fn write(&mut self, name: &str, text: &str) {
        let part = match name {
            "stdout" => Part::Stdout,
            "stderr" => Part::Stderr,
            _ => Part::File(name.into()),
        };
        self.output.parts.insert(part, Blob::from_bytes(text.into()));
    }

    pub(super) fn crash_if(&mut self, crashes: bool) {
        if crashes {
            self.run.exit.ending = Ending::Exited(101);
            self.run.stderr_tail = "last words".to_owned();
        }
    }

    /// Meets a tie on `line`, and says whether it was shuffled.
    pub(super) fn tie(&mut self, line: u32) -> bool {
        let site = site(line);
        let is_shuffled = self.run.setting.shuffles(&site.id);
        if self.seed.is_some() {
            let tie = Observation::new(Kind::TieDependence, site.id, site.place, &site.operation);
            self.run.records.unpromised.insert(tie.site.id.clone(), tie);
        }
        is_shuffled
    }

    /// Meets a fault on `line`, and says whether a check saw it.
    pub(super) fn fault(&mut self, line: u32, kind: Kind, severity: Severity) -> bool {
        let finding = Finding { severity, ..Finding::error(kind, "a fault").at(&site(line).place) };
        self.run.records.findings.extend(self.mode.runs_checks().then_some(finding));
        self.mode.runs_checks()
    }

    /// Makes a call on `line` whose audit makes `work` comparisons. Over 1,000 are sampled.
    pub(super) fn call(&mut self, line: u32, work: u64) {
        let sampled = work > 1000 && self.mode != Mode::Full;
        self.run.records.sites.insert(site(line).id, SiteCounts { sampled, ..counts(line, work) });
    }
}

fn counts(line: u32, work: u64) -> SiteCounts {
    SiteCounts {
        site: site(line),
        calls: 1,
        total_len: 0,
        max_len: 0,
        audits: 1,
        work,
        sampled: false,
        dropped_checks: Default::default(),
    }
}

fn site(line: u32) -> Site {
    let place = Place { file: "src/main.rs".to_owned(), line, column: 0 };
    Site { id: line.to_string(), place, operation: "sort_unstable".to_owned() }
}

struct Simulated<'a> {
    program: &'a (dyn Fn(&mut Process<'_>) + Sync),
    root: &'a Path,
    log: Mutex<Vec<(String, String)>>,
}

impl Programs for Simulated<'_> {
    fn build(&self, _: &Generator, _: Mode, _: Progress<'_>) -> Result<Option<String>> {
        Ok(None)
    }

    fn run(&self, case: &Case, setting: &Setting) -> Result<Run> {
        let Setting { mode, seed, .. } = *setting;
        let (sites, selection) = match &setting.sites {
            Selection::Only(sites) => (Some(&sites[..]), format!(" at [{}]", sites.join(" "))),
            Selection::AllBut(sites) if sites.is_empty() => (None, String::new()),
            Selection::AllBut(sites) => (None, format!(" but [{}]", sites.join(" "))),
        };
        let exit =
            Exit { ending: Ending::Exited(0), wall: Duration::ZERO, cpu: None, peak_memory: None };
        let started = usize::from(mode != Mode::Plain && case.generator.runs_package(mode));
        let mut records = Records { started, ended: started, ..Records::default() };
        records
            .sites
            .extend((started > 0).then(|| (site(0).id, SiteCounts { calls: 0, ..counts(0, 0) })));
        let run = Run::new(setting, exit, records, self.root);

        let entry = (case.name.clone(), format!("{setting}{selection}"));
        let mut log = locked(&self.log);
        let repeats = log.iter().filter(|&earlier| *earlier == entry).count();
        log.push(entry);
        assert!(log.len() < 500, "the runs never end");
        drop(log);

        let mut process =
            Process { case, mode, seed, sites, repeats, run, output: Output::default() };
        (self.program)(&mut process);
        process.run.output = Arc::new(process.output);
        process.run.failure = failure::finding(case, &process.run, case.timeout);
        Ok(process.run)
    }
}

pub(super) struct Project {
    folder: TempDir,
    options: Options,
    pub(super) common: Common<'static>,
}

/// A project whose generator `g` has these keys from line 4 on.
pub(super) fn project(keys: &str) -> Project {
    let options = Options { jobs: Some(1), ..Options::default() };
    let project = Project { folder: TempDir::new().unwrap(), options, common: Common::default() };
    project.configure(keys);
    project
}

/// An `[[allow]]` entry.
pub(super) fn allow(kind: Kind, file: &str) -> String {
    format!("[[allow]]\nkind = '{kind}'\nfile = '{file}'\nreason = 'known'\n")
}

impl Project {
    pub(super) fn configure(&self, keys: &str) {
        self.write(FILE_NAME, &format!("[[generator]]\nname = 'g'\npackage = 'none'\n{keys}"));
    }

    /// Makes the generator a `command`, which leaves no records.
    pub(super) fn of_a_command(self) -> Self {
        self.write(
            FILE_NAME,
            &self.read(FILE_NAME).replace("package = 'none'", "command = ['none']"),
        );
        self
    }

    pub(super) fn with(mut self, change: impl FnOnce(&mut Options)) -> Self {
        change(&mut self.options);
        self
    }

    /// Adds files that hold their own names.
    pub(super) fn having(self, files: &[&str]) -> Self {
        files.iter().for_each(|file| self.write(file, file));
        self
    }

    pub(super) fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub(super) fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    pub(super) fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// The files below `folder`, sorted.
    pub(super) fn files(&self, folder: &str) -> Vec<String> {
        let top = self.path(folder);
        let entries = WalkDir::new(&top).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        files.map(|entry| slashed(entry.path().strip_prefix(&top).unwrap())).collect()
    }

    pub(super) fn compare(&self, program: impl Fn(&mut Process<'_>) + Sync) -> Outcome {
        self.execute(false, &program).unwrap()
    }

    pub(super) fn bless(&self, program: impl Fn(&mut Process<'_>) + Sync) -> Outcome {
        self.execute(true, &program).unwrap()
    }

    /// Checks that `compare` stops with an error that holds `words`.
    #[track_caller]
    pub(super) fn fails_to_compare(&self, program: impl Fn(&mut Process<'_>) + Sync, words: &str) {
        assert_error(self.execute(false, &program), words);
    }

    #[track_caller]
    pub(super) fn fails_to_bless(&self, program: impl Fn(&mut Process<'_>) + Sync, words: &str) {
        assert_error(self.execute(true, &program), words);
    }

    fn execute(
        &self,
        blessing: bool,
        program: &(dyn Fn(&mut Process<'_>) + Sync),
    ) -> Result<Outcome> {
        let config = self.common.config_or_defaults(self.folder.path())?;
        let cases = command::select(&config, &self.options, blessing)?;
        let (runner, reporter) =
            (Runner::new(&config, &[])?, self.common.reporter("compare", &config));
        let target = Simulated { program, root: &config.root, log: Mutex::default() };
        let mut session = Session::new(&runner, &self.options, &reporter);
        (session.programs, session.is_blessing) = (&target, blessing);
        let report = command::run_all(&session, cases)?;
        Ok(Outcome { report, log: locked(&target.log).clone() })
    }
}

#[track_caller]
fn assert_error(result: Result<Outcome>, words: &str) {
    let error = format!("{:#}", result.expect_err(words));
    assert!(error.contains(words), "{error}");
}

#[derive(Debug)]
pub(super) struct Outcome {
    pub(super) report: Report,
    /// The case and the settings of each run, in the order of their starts.
    pub(super) log: Vec<(String, String)>,
}

impl Outcome {
    pub(super) fn passed(&self) -> bool {
        self.report.exit_status() == ExitStatus::Success
    }

    /// The first case's verdicts: of each mode, and then of its golden.
    pub(super) fn row(&self) -> String {
        let case = &self.report.cases[0];
        let verdicts = case.cells.iter().map(|cell| cell.verdict).chain(case.golden);
        verdicts.map(|verdict| verdict.to_string()).collect::<Vec<_>>().join(" ")
    }

    /// `KIND FILE:LINE` for each finding.
    pub(super) fn findings(&self) -> Vec<String> {
        let describe = |finding: &Finding| {
            let Place { file, line, .. } = finding.place().unwrap();
            format!("{} {file}:{line}", finding.kind)
        };
        self.report.findings().iter().map(describe).collect()
    }

    /// The one finding, which must fit `described`.
    #[track_caller]
    pub(super) fn only(&self, described: &str) -> &Finding {
        assert_eq!(self.findings(), [described]);
        &self.report.findings()[0]
    }

    pub(super) fn runs(&self) -> Vec<&str> {
        self.log.iter().map(|(_, settings)| settings.as_str()).collect()
    }

    pub(super) fn count(&self, settings: &str) -> usize {
        self.runs().into_iter().filter(|&run| run == settings).count()
    }
}

/// The removed and added lines of a finding's diff, each with its sign.
pub(super) fn changes(finding: &Finding) -> Vec<String> {
    let hunks = finding.diff.iter().flat_map(|diff| &diff.files).flat_map(|file| &file.hunks);
    let lines = hunks.flat_map(|hunk| &hunk.lines).filter(|line| line.tag != LineTag::Context);
    lines.map(|line| format!("{}{}", line.tag.sign(), line.text)).collect()
}

/// The program that prints the same line in every run.
pub(super) fn steady(process: &mut Process<'_>) {
    process.print("same");
}
