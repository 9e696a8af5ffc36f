//! Asks the judge, makes the runs that it wants, and asks again.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};

use super::verify::FirstRuns;
use crate::blame::Blame;
use crate::perf::gate::earlier::{EarlierTree, Project, Source};
use crate::perf::gate::judge::judge;
use crate::perf::gate::{
    Cost, Evidence, GatedCase, Input, Judgement, Key, Past, RunKind, Span, Timing, Tree,
    TreeRunner, Verdict,
};
use crate::perf::measure::{Instructions, Timers, count_instructions, measure};
use crate::report::{Event, Progress, Reporter};
use crate::run::cases::Case;
use crate::run::process::{Ending, Interrupted, default_jobs, map_in_parallel};
use crate::run::{Run, Setting};

/// The costs of all cases, and whatever got in the way of measuring them.
#[derive(Default)]
pub(crate) struct Measured {
    pub gated_cases: Vec<GatedCase>,
    /// Whether one of today's runs had a finding that fails the gate.
    pub has_wrong_run: bool,
    /// The workspace's folder, for everything that has been built.
    pub workspaces: BTreeMap<Key, PathBuf>,
    /// Why the earlier tree could not run a case.
    pub earlier_failures: Vec<(Key, String)>,
    /// Why callgrind could not count a run.
    pub uncounted: Vec<(Key, String)>,
    /// The commits that were set up as earlier trees.
    pub commits: Vec<String>,
    /// Files outside the project whose past is unknown, so that the earlier trees ran with today's.
    pub shared: Vec<PathBuf>,
}

/// Finds the earlier sources of a generator.
type FindSource<'a> = &'a dyn Fn(&str) -> Option<Source>;

pub(crate) struct Collector<'a> {
    project: &'a Project<'a>,
    cases: &'a [(Case, Input)],
    progress: Progress<'a>,
    reporter: &'a Reporter<'a>,
    blame: Blame<'a>,
    find_source: FindSource<'a>,
    today: TreeRunner,
    pub earlier: Vec<EarlierTree>,
    /// For each generator, its index in `earlier` or why it has none.
    tree_of: BTreeMap<&'a str, Result<usize, String>>,
    first_runs: FirstRuns,
    /// Callgrind's counts, which are divided among lines only if that is needed.
    counted: BTreeMap<Key, Instructions>,
    round: u32,
    pub measured: Measured,
}

impl<'a> Collector<'a> {
    pub(crate) fn new(
        project: &'a Project<'a>,
        cases: &'a [(Case, Input)],
        gated_cases: Vec<GatedCase>,
        find_source: FindSource<'a>,
        reporter: &'a Reporter<'a>,
    ) -> Result<Self> {
        Ok(Collector {
            project,
            cases,
            progress: reporter.progress,
            reporter,
            blame: Blame::new(project.config.bisect_budget, reporter),
            find_source,
            today: TreeRunner::new(project.config, project.top.clone(), None, project.cargo_args)?,
            earlier: Vec::new(),
            tree_of: BTreeMap::new(),
            first_runs: FirstRuns::default(),
            counted: BTreeMap::new(),
            round: 0,
            measured: Measured { gated_cases, ..Measured::default() },
        })
    }

    /// Measures until every question is answered or given up.
    pub(crate) fn collect_until_decided(&mut self, is_saving: bool) -> Result<Judgement> {
        loop {
            let found = judge(&self.measured.gated_cases, is_saving);
            // The cheaper kinds come first, and may make the others needless.
            let Some(&(kind, _)) = found.wants.first() else {
                let has_failed =
                    found.checks.iter().any(|check| check.comparison.verdict == Verdict::Fail);
                if self.counted.is_empty() || !(is_saving || has_failed || found.wants_lines) {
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
                RunKind::Measurement => self.take_in_turn(kind, &keys)?,
                RunKind::Instructions => self.count_instructions(&keys)?,
                RunKind::Timing => self.time(keys)?,
            }
        }
    }

    /// Sets up the earlier tree of the case numbered `case`, unless that is done.
    pub(crate) fn earlier_tree(&mut self, case: usize) -> Result<usize> {
        let generator = self.cases[case].0.generator.name.as_str();
        if let Some(known) = self.tree_of.get(generator) {
            return known.clone().map_err(anyhow::Error::msg);
        }
        let open = |source: Source| {
            if let Some(index) = self.earlier.iter().position(|tree| tree.source == source) {
                return Ok(index);
            }
            (self.progress)(Event::Status("setting up the earlier sources"));
            let tree = EarlierTree::open(self.project, source, self.earlier.len(), self.cases)?;
            if let Source::Commit(commit) = &tree.source {
                self.measured.commits.push(commit.clone());
            }
            self.measured.shared.extend_from_slice(&tree.shared);
            self.earlier.push(tree);
            Ok(self.earlier.len() - 1)
        };
        let lost = "they are neither under `target` nor in git's history";
        let opened = (self.find_source)(generator).context(lost).and_then(open);
        let kept = opened.as_ref().copied().map_err(|error| format!("{error:#}"));
        self.tree_of.insert(generator, kept);
        opened
    }

    fn runner_for(&self, key: Key) -> (&TreeRunner, &Case) {
        let today = &self.cases[key.case].0;
        if key.tree == Tree::Today {
            return (&self.today, today);
        }
        let earlier = || {
            let tree = &self.earlier[*self.tree_of[today.generator.name.as_str()].as_ref().ok()?];
            Some((&tree.runner, tree.cases[key.case].as_ref()?))
        };
        earlier().expect("only prepared keys are run")
    }

    fn is_runnable(&self, key: Key) -> bool {
        let gated = &self.measured.gated_cases[key.case];
        !gated.is_rejected && (key.tree == Tree::Today || !gated.lacks_earlier_tree)
    }

    /// Builds what `key` needs.
    fn prepare(&mut self, key: Key) -> Result<()> {
        if self.measured.workspaces.contains_key(&key) || !self.is_runnable(key) {
            return Ok(());
        }
        let built = match key.tree {
            Tree::Today => self.today.build(&self.cases[key.case].0, key.mode, self.progress),
            Tree::Earlier | Tree::Saved => self.build_earlier(key),
        };
        match built {
            Ok(workspace) => drop(self.measured.workspaces.insert(key, workspace)),
            Err(error)
                if key.tree != Tree::Today
                    && self.measured.gated_cases[key.case].past == Past::Revision =>
            {
                return Err(error.context("cannot build the revision"));
            }
            Err(error) => self.give_up(key, error)?,
        }
        Ok(())
    }

    fn build_earlier(&mut self, key: Key) -> Result<PathBuf> {
        // Built apart from that workspace, it would lose its profiles and its lock file.
        let todays = self.today.build(&self.cases[key.case].0, key.mode, self.progress)?;
        let why = "lies outside the repository, and so has no history";
        ensure!(
            todays.starts_with(&self.project.top),
            "the workspace `{}` {why}",
            todays.display()
        );
        let index = self.earlier_tree(key.case)?;
        self.earlier[index].build(key.case, key.mode, self.progress)
    }

    /// A failure ends the command if it is today's, and otherwise only the comparison.
    fn give_up(&mut self, key: Key, error: anyhow::Error) -> Result<()> {
        if key.tree == Tree::Today || error.is::<Interrupted>() {
            return Err(error);
        }
        let gated = &mut self.measured.gated_cases[key.case];
        gated.lacks_earlier_tree = true;
        if gated.past == Past::Revision {
            gated.past = Past::Nothing;
        }
        self.measured.earlier_failures.push((key, format!("{error:#}")));
        Ok(())
    }

    fn cost_mut(&mut self, key: Key) -> &mut Cost {
        self.measured.gated_cases[key.case].costs.entry((key.tree, key.mode)).or_default()
    }

    /// Runs each of `keys` once, one at a time.
    fn take_in_turn(&mut self, kind: RunKind, keys: &[Key]) -> Result<()> {
        (self.progress)(Event::Planned(keys.len() as u64));
        for &key in keys {
            (self.progress)(Event::Started(&self.measured.gated_cases[key.case].name));
            if self.is_runnable(key) {
                self.take(kind, key).or_else(|error| self.give_up(key, error))?;
            }
            (self.progress)(Event::Advanced(1));
        }
        Ok(())
    }

    /// Runs `key` once, and adds its figures if its result is right.
    fn take(&mut self, kind: RunKind, key: Key) -> Result<()> {
        let (tree, case) = self.runner_for(key);
        if kind == RunKind::Timing {
            let run = Arc::new(tree.runner.run(case, &Setting::new(key.mode))?);
            let (cpu, wall) = (run.exit.cpu.unwrap_or(run.exit.wall), run.exit.wall);
            let timing =
                Timing { round: self.round, cpu: cpu.as_secs_f64(), wall: wall.as_secs_f64() };
            if self.verify(key, &run)? {
                self.cost_mut(key).timings.push(timing);
            }
        } else {
            let measured = measure(&tree.runner, case, key.mode, Timers::Totals)?;
            let mut sources = tree.sources(&self.measured.workspaces[&key]);
            if self.verify(key, &measured.run)? {
                ensure!(measured.warnings.is_empty(), "{}", measured.warnings.join("; "));
                self.cost_mut(key).add(&measured, &mut sources);
            }
        }
        Ok(())
    }

    /// Whether the cost of `run` counts. A wrong run of an earlier tree is an error.
    fn verify(&mut self, key: Key, run: &Arc<Run>) -> Result<bool> {
        let (tree, case) = self.runner_for(key);
        if key.tree == Tree::Today {
            let judges = (&self.blame, self.reporter);
            let has_error = self.first_runs.is_wrong(judges, &tree.runner, case, key, run)?;
            if has_error || run.exit.ending != Ending::Exited(case.status) {
                self.measured.has_wrong_run |= has_error;
                self.measured.gated_cases[key.case].is_rejected = true;
                return Ok(false);
            }
        } else if let Some(why) = self.first_runs.objection(self.reporter, key, run) {
            return Err(anyhow!("{why}{}", in_brackets(run.stderr_tail.lines().next_back())));
        }
        self.first_runs.keep(key, Arc::clone(run));
        Ok(true)
    }

    /// One batch of rounds. Every other round goes backward, so that neither side of a pair is
    /// always the one that finds the caches warm.
    fn time(&mut self, mut keys: Vec<Key>) -> Result<()> {
        let taken = keys.iter().map(|&key| self.cost_mut(key).timings.len()).min().unwrap_or(0);
        let rounds = (taken / 6).max(3) * 2;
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
        let jobs: Vec<_> = keys.iter().map(|&key| (self.runner_for(key), key.mode)).collect();
        let runs = map_in_parallel(&jobs, default_jobs(), |&((tree, case), mode)| {
            progress(Event::Started(&case.name));
            let (run, counted) = count_instructions(&tree.runner, case, mode)?;
            progress(Event::Advanced(1));
            Ok((run, counted.total(), counted))
        })?;

        for (&key, (run, total, counted)) in keys.iter().zip(runs) {
            let total = match run.exit.ending {
                _ if self.first_runs.repeats_first(key, &run) => total,
                Ending::Exited(status) if status == self.runner_for(key).1.status => {
                    Err(anyhow!("it gave other output under valgrind"))
                }
                ending => Err(anyhow!("under valgrind it {ending}")),
            };
            let cost = self.cost_mut(key);
            match total {
                Ok((total, has_exec)) => {
                    cost.has_exec |= has_exec;
                    cost.instructions = Some(Span::with(cost.instructions, total));
                    self.counted.entry(key).or_insert(counted);
                }
                Err(why) => {
                    (cost.is_uncountable, cost.instructions) = (true, None);
                    let why = format!("{why:#}{}", in_brackets(counted.complaint().as_deref()));
                    let GatedCase { name, budgets, .. } = &self.measured.gated_cases[key.case];
                    let may_be_timed = budgets.evidence != Evidence::Instructions;
                    ensure!(may_be_timed, "cannot count the instructions of `{name}`: {why}");
                    self.measured.uncounted.push((key, why));
                }
            }
        }
        Ok(())
    }

    fn find_lines(&mut self) -> Result<()> {
        (self.progress)(Event::Status("charging instructions to lines"));
        for (key, counted) in std::mem::take(&mut self.counted) {
            let mut sources = self.runner_for(key).0.sources(&self.measured.workspaces[&key]);
            self.cost_mut(key).parts.extend(counted.parts(&mut sources)?);
        }
        Ok(())
    }
}

fn in_brackets(remark: Option<&str>) -> String {
    remark.map(|remark| format!(" ({remark})")).unwrap_or_default()
}
