//! What all the cases of one command share.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Result;

use super::{Options, diff};
use crate::config::Config;
use crate::plan::Case;
use crate::report::{Diff, Finding, Kind, Mode, Severity};
use crate::run::{Output, Run, RunOptions, Runner};
use crate::support::{Progress, default_jobs, remove_tree};

/// What makes the runs. Tests put a simulated program in the runner's place.
pub(super) trait Target: Sync {
    fn run(&self, case: &Case, options: &RunOptions) -> Result<Run>;
}

impl Target for Runner {
    fn run(&self, case: &Case, options: &RunOptions) -> Result<Run> {
        Runner::run(self, case, options)
    }
}

pub(super) struct Session<'a> {
    pub(super) runner: &'a Runner,
    pub(super) target: &'a dyn Target,
    pub(super) options: &'a Options,
    pub(super) progress: Progress<'a>,
    /// Whether outputs become the goldens, instead of being compared with them.
    pub(super) blessing: bool,
    /// The time left for bisection.
    pub(super) budget: Mutex<Duration>,
    /// The ids of sites blamed so far, which are tried first on other inputs.
    pub(super) blamed: Mutex<BTreeSet<String>>,
    saved_diffs: AtomicUsize,
}

impl<'a> Session<'a> {
    pub(super) fn new(runner: &'a Runner, options: &'a Options, progress: Progress<'a>) -> Self {
        Session {
            runner,
            target: runner,
            options,
            progress,
            blessing: false,
            budget: Mutex::new(options.bisect_budget.unwrap_or(runner.config().bisect_budget)),
            blamed: Mutex::default(),
            saved_diffs: AtomicUsize::new(0),
        }
    }

    pub(super) fn config(&self) -> &'a Config {
        self.runner.config()
    }

    pub(super) fn jobs(&self) -> usize {
        self.options.jobs.unwrap_or_else(default_jobs)
    }

    /// The command that shows `finding`, of `case`, again.
    pub(super) fn reproduce(&self, case: &Case, finding: &Finding) -> String {
        let mut args = match case.random_seed {
            Some(seed) => [&case.generator.name, "--random", "1", "--seed", &seed.to_string()]
                .map(String::from)
                .into(),
            None => vec![case.name.clone()],
        };
        // The more runs, the likelier it is that two of them differ again.
        if let Some(run) =
            finding.occurrences.first().filter(|_| finding.kind != Kind::Nondeterministic)
        {
            args.extend(["--mode".to_owned(), run.mode.to_string()]);
            match run.seed.filter(|_| run.mode == Mode::Shuffle) {
                Some(seed) if case.random_seed.is_some() => {
                    args.extend(["--seeds".to_owned(), seed.to_string()])
                }
                Some(seed) => args.extend(["--seed".to_owned(), seed.to_string()]),
                None => {}
            }
        }
        if finding.severity == Severity::Warning {
            args.push("--deny-warnings".to_owned());
        }
        self.config().command_line("compare", args)
    }

    /// The diff of two labelled outputs. For the first few, the parts that differ are saved in full.
    pub(super) fn diff(
        &self,
        case: &Case,
        left: (&str, &Output),
        right: (&str, &Output),
    ) -> Result<Diff> {
        const MOST_SAVED: usize = 20;
        let mut diff = diff(left, right)?;
        if !diff.files.is_empty() && self.saved_diffs.fetch_add(1, Ordering::Relaxed) < MOST_SAVED {
            // The short diff stands by itself, so a copy lost to another run is no error.
            diff.saved = self.save(case, [left, right]).ok();
        }
        Ok(diff)
    }

    fn save(&self, case: &Case, sides: [(&str, &Output); 2]) -> Result<PathBuf> {
        let slug = |label: &str| {
            let words = label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            words.collect::<Vec<_>>().join("-")
        };
        let staged = tempfile::tempdir_in(self.runner.scratch())?;
        for ((label, output), (_, other)) in [(sides[0], sides[1]), (sides[1], sides[0])] {
            let side = staged.path().join(slug(label));
            fs::create_dir(&side)?;
            let differing =
                output.parts.iter().filter(|&(part, blob)| other.parts.get(part) != Some(blob));
            for (part, blob) in differing.filter(|(_, blob)| blob.has_bytes()) {
                blob.save(&side.join(part.to_string()))?;
            }
        }
        let parent = self.config().work_dir.join("diffs").join(case.file_name());
        let folder = parent.join(slug(sides[1].0));
        remove_tree(&folder)?;
        fs::create_dir_all(&parent)?;
        fs::rename(staged.path(), &folder)?;
        Ok(folder)
    }
}
