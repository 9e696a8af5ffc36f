//! Serves the judge's wants until it has none.

use crate::blame::Blame;
use crate::report::Reporter;
use crate::run::process::Ending;
use std::collections::BTreeMap;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::Measured;
use super::sample::{self, Sample};
use super::verify::FirstRuns;
use crate::perf::gate::callgrind;
use crate::perf::gate::config::Evidence;
use crate::perf::gate::cost::Span;
use crate::perf::gate::earlier::{EarlierTree, Project, Source};
use crate::perf::gate::inputs::Input;
use crate::perf::gate::judge::{Judgement, Key, Past, RunKind, Subject, Tree, judge};
use crate::perf::gate::report::Verdict;
use crate::perf::gate::side::Side;
use crate::report::{Event, Progress};
use crate::run::cases::Case;
use crate::run::process::{Interrupted, default_jobs, map_in_parallel};

/// Finds the earlier sources of a generator.
type FindSource<'a> = &'a dyn Fn(&str) -> Option<Source>;

pub(in crate::perf::gate) struct Bench<'a> {
    project: &'a Project<'a>,
    cases: &'a [(Case, Input)],
    cargo_args: &'a [String],
    progress: Progress<'a>,
    reporter: &'a Reporter<'a>,
    blame: Blame<'a>,
    find_source: FindSource<'a>,
    today: Side,
    pub earlier: Vec<EarlierTree>,
    /// For each generator, its index in `earlier` or why it has none.
    tree_of: BTreeMap<&'a str, Result<usize, String>>,
    answers: FirstRuns,
    /// Callgrind's files, which are divided among lines only if that is needed.
    profiles: BTreeMap<Key, TempDir>,
    round: u32,
    pub measured: Measured,
}

impl<'a> Bench<'a> {
    pub(in crate::perf::gate) fn new(
        project: &'a Project<'a>,
        cases: &'a [(Case, Input)],
        subjects: Vec<Subject>,
        find_source: FindSource<'a>,
        cargo_args: &'a [String],
        reporter: &'a Reporter<'a>,
    ) -> Result<Self> {
        Ok(Bench {
            project,
            cases,
            cargo_args,
            progress: reporter.progress,
            reporter,
            blame: Blame::new(project.config.bisect_budget, reporter),
            find_source,
            today: Side::new(project.config, project.top.clone(), None, cargo_args)?,
            earlier: Vec::new(),
            tree_of: BTreeMap::new(),
            answers: FirstRuns::default(),
            profiles: BTreeMap::new(),
            round: 0,
            measured: Measured { subjects, ..Measured::default() },
        })
    }

    /// Measures until every question is answered or given up.
    pub(in crate::perf::gate) fn settle(&mut self, is_saving: bool) -> Result<Judgement> {
        loop {
            let found = judge(&self.measured.subjects, is_saving);
            // The cheaper kinds come first, and may make the dearer needless.
            let Some(&(kind, _)) = found.wants.first() else {
                let has_failed =
                    found.checks.iter().any(|check| check.comparison.verdict == Verdict::Fail);
                if self.profiles.is_empty() || !(is_saving || has_failed) {
                    return Ok(found);
                }
                self.find_lines()?;
                continue;
            };
            let mut keys: Vec<Key> =
                found.wants.iter().filter(|want| want.0 == kind).map(|want| want.1).collect();
            for &key in &keys {
                self.prepare(key)?;
            }
            keys.retain(|&key| self.is_runnable(key));
            match kind {
                RunKind::Census => self.take_in_turn(kind, &keys)?,
                RunKind::Instructions => self.count_instructions(&keys)?,
                RunKind::Timing => self.time(keys)?,
            }
        }
    }

    /// Sets up the earlier tree of the case numbered `case`, unless that is done.
    pub(in crate::perf::gate) fn earlier_tree(&mut self, case: usize) -> Result<usize> {
        let generator = self.cases[case].0.generator.name.as_str();
        if let Some(known) = self.tree_of.get(generator) {
            return known.clone().map_err(anyhow::Error::msg);
        }
        let open = |source: Source| {
            if let Some(index) = self.earlier.iter().position(|tree| tree.source == source) {
                return Ok(index);
            }
            (self.progress)(Event::Status("setting up the earlier sources"));
            let slot = self.earlier.len();
            let tree = EarlierTree::open(self.project, source, slot, self.cases, self.cargo_args)?;
            if let Source::Commit(commit) = &tree.source {
                self.measured.commits.push(commit.clone());
            }
            self.measured.shared.extend_from_slice(&tree.shared);
            self.earlier.push(tree);
            Ok(self.earlier.len() - 1)
        };
        let opened = (self.find_source)(generator)
            .context("they are neither under `target` nor in git's history")
            .and_then(open);
        self.tree_of
            .insert(generator, opened.as_ref().copied().map_err(|error| format!("{error:#}")));
        opened
    }

    fn side(&self, key: Key) -> (&Side, &Case) {
        let today = &self.cases[key.case].0;
        if key.tree == Tree::Today {
            return (&self.today, today);
        }
        let tree =
            self.tree_of[today.generator.name.as_str()].as_ref().map(|&index| &self.earlier[index]);
        let tree = tree.expect("only prepared keys are run");
        (&tree.side, tree.cases[key.case].as_ref().expect("only prepared keys are run"))
    }

    fn is_runnable(&self, key: Key) -> bool {
        let subject = &self.measured.subjects[key.case];
        !subject.is_rejected && (key.tree == Tree::Today || !subject.lacks_earlier_tree)
    }

    /// Builds what `key` needs.
    fn prepare(&mut self, key: Key) -> Result<()> {
        if self.measured.workspaces.contains_key(&key) || !self.is_runnable(key) {
            return Ok(());
        }
        let built = match key.tree {
            Tree::Today => self.today.build(&self.cases[key.case].0, key.mode, self.progress),
            Tree::Earlier | Tree::Saved => self.earlier_tree(key.case).and_then(|index| {
                let tree = &self.earlier[index];
                tree.build(
                    tree.cases[key.case].as_ref().context("they do not have this case")?,
                    key.mode,
                    self.progress,
                )
            }),
        };
        match built {
            Ok(workspace) => drop(self.measured.workspaces.insert(key, workspace)),
            Err(error) if key.tree == Tree::Today => return Err(error),
            Err(error) if self.measured.subjects[key.case].past == Past::Revision => {
                return Err(error.context("cannot build the revision"));
            }
            Err(error) => self.give_up_earlier(key, error)?,
        }
        Ok(())
    }

    fn give_up_earlier(&mut self, key: Key, error: anyhow::Error) -> Result<()> {
        if error.is::<Interrupted>() {
            return Err(error);
        }
        let subject = &mut self.measured.subjects[key.case];
        subject.lacks_earlier_tree = true;
        if subject.past == Past::Revision {
            subject.past = Past::Nothing;
        }
        self.measured.obstacles.push((key, format!("{error:#}")));
        Ok(())
    }

    fn take(&self, kind: RunKind, key: Key) -> Result<Sample> {
        let (side, case) = self.side(key);
        Sample::take(&side.runner, case, key.mode, kind)
    }

    /// Runs each of `keys` once, one at a time.
    fn take_in_turn(&mut self, kind: RunKind, keys: &[Key]) -> Result<()> {
        (self.progress)(Event::Planned(keys.len() as u64));
        for &key in keys {
            (self.progress)(Event::Started(&self.measured.subjects[key.case].name));
            if self.is_runnable(key) {
                match self.take(kind, key) {
                    Ok(sample) => self.accept(kind, key, sample)?,
                    Err(error) if key.tree == Tree::Today => return Err(error),
                    Err(error) => self.give_up_earlier(key, error)?,
                }
            }
            (self.progress)(Event::Advanced(1));
        }
        Ok(())
    }

    fn accept(&mut self, kind: RunKind, key: Key, sample: Sample) -> Result<()> {
        let (side, case) = self.side(key);
        let mut sources = side.sources(&self.measured.workspaces[&key]);
        let mut is_wrong = sample.run.exit.ending != Ending::Exited(case.status);
        if key.tree == Tree::Today {
            let judges = (&self.blame, self.reporter);
            let has_error = self.answers.is_wrong(judges, &side.runner, case, key, &sample.run)?;
            is_wrong |= has_error;
            self.measured.has_wrong_run |= has_error;
            self.measured.subjects[key.case].is_rejected |= is_wrong;
        } else if let Some(why) = self.answers.objection(self.reporter, key, &sample.run) {
            let last_words = sample.run.stderr_tail.lines().next_back();
            let last_words = last_words.map(|line| format!(" ({line})")).unwrap_or_default();
            return self.give_up_earlier(key, anyhow::anyhow!("{why}{last_words}"));
        }
        if !is_wrong {
            let cost =
                self.measured.subjects[key.case].costs.entry((key.tree, key.mode)).or_default();
            match kind {
                RunKind::Timing => sample.add_timing(cost, self.round),
                _ => sample.add_census(cost, &mut sources)?,
            }
            self.answers.keep(key, sample.run);
        }
        Ok(())
    }

    /// One batch of rounds. Every other round goes backward, so that neither side of a pair is
    /// always the one that finds the caches warm.
    fn time(&mut self, mut keys: Vec<Key>) -> Result<()> {
        let taken = |key: &Key| {
            self.measured.subjects[key.case]
                .costs
                .get(&(key.tree, key.mode))
                .map_or(0, |cost| cost.timings.len())
        };
        let rounds = (keys.iter().map(taken).min().unwrap_or(0) / 6).max(3) * 2;
        for _ in 0..rounds {
            self.round += 1;
            self.take_in_turn(RunKind::Timing, &keys)?;
            keys.reverse();
        }
        Ok(())
    }

    /// Counts do not depend on the machine's load, so these runs go side by side.
    fn count_instructions(&mut self, keys: &[Key]) -> Result<()> {
        let progress = self.progress;
        progress(Event::Planned(keys.len() as u64));
        let jobs: Vec<_> = keys.iter().map(|&key| (self.side(key), key.mode)).collect();
        let samples = map_in_parallel(&jobs, default_jobs(), |&((side, case), mode)| {
            progress(Event::Started(&case.name));
            let sample = Sample::take(&side.runner, case, mode, RunKind::Instructions);
            progress(Event::Advanced(1));
            sample
        })?;
        for (&key, Sample { run, folder, instructions, .. }) in keys.iter().zip(samples) {
            let counted = match instructions {
                Some(count) if self.answers.repeats_first(key, &run) => {
                    count.map_err(|error| format!("{error:#}"))
                }
                _ if run.exit.ending == Ending::Exited(self.side(key).1.status) => {
                    Err("it gave other output under valgrind".to_owned())
                }
                _ => Err(format!("under valgrind it {}", run.exit.ending)),
            };
            let subject = &mut self.measured.subjects[key.case];
            let cost = subject.costs.entry((key.tree, key.mode)).or_default();
            match counted {
                Ok(count) => {
                    cost.instructions = Some(Span::with(cost.instructions, count));
                    self.profiles.entry(key).or_insert(folder);
                }
                Err(why) => {
                    (cost.is_uncountable, cost.instructions) = (true, None);
                    let complaint = callgrind::complaint(folder.path())
                        .map(|line| format!(" ({line})"))
                        .unwrap_or_default();
                    let why = format!("{why}{complaint}");
                    anyhow::ensure!(
                        subject.budgets.evidence != Evidence::Instructions,
                        "cannot count the instructions of `{}`: {why}",
                        subject.name
                    );
                    self.measured.uncounted.push((key, why));
                }
            }
        }
        Ok(())
    }

    fn find_lines(&mut self) -> Result<()> {
        (self.progress)(Event::Status("charging instructions to lines"));
        for (key, folder) in std::mem::take(&mut self.profiles) {
            let mut sources = self.side(key).0.sources(&self.measured.workspaces[&key]);
            let cost =
                self.measured.subjects[key.case].costs.entry((key.tree, key.mode)).or_default();
            sample::add_lines(cost, folder.path(), &mut sources)?;
        }
        Ok(())
    }
}
