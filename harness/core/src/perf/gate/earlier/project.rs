//! The project around a configuration, and the ways to get at its past.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ordcheck_files::normalized;

use super::copy::{self, Files};
use super::git::Repository;
use crate::perf::measure::manifest_in;
use crate::run::config::Config;

/// Enough for a few baselines or branches.
const COPIES_KEPT: usize = 6;

/// Where earlier sources come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Commit(String),
    /// The copy that `--save` kept.
    Copy(String),
}

pub(crate) struct Project<'a> {
    pub config: &'a Config,
    pub cargo_args: &'a [String],
    /// The folder that holds all of it.
    pub top: PathBuf,
    /// The gate's own folder.
    pub work: PathBuf,
    pub baseline: PathBuf,
    repository: Result<Repository>,
}

impl<'a> Project<'a> {
    pub(crate) fn around(config: &'a Config, cargo_args: &'a [String], baseline: PathBuf) -> Self {
        let repository = Repository::around(&config.root).and_then(|found| {
            ensure!(!found.ignores(&config.path), "git ignores `{}`", config.path.display());
            Ok(found)
        });
        let top = repository.as_ref().map_or_else(|_| cargo_top(config), |found| found.top.clone());
        Project {
            config,
            cargo_args,
            top,
            work: config.work_dir.join("gate"),
            baseline,
            repository,
        }
    }

    pub(super) fn repository(&self) -> Result<&Repository> {
        self.repository.as_ref().map_err(|error| anyhow::anyhow!("{error:#}"))
    }

    pub(crate) fn revision(&self, name: &str) -> Result<Source> {
        let repository = self.repository().context("`--against` needs a git repository")?;
        Ok(Source::Commit(repository.commit(name)?))
    }

    /// Keeps a copy of today's files, against which later runs can be timed.
    pub(crate) fn keep_copy(&self) -> Result<String> {
        let files = self.files()?;
        let digest = files.digest()?;
        files.keep(&self.kept(&digest))?;
        copy::forget_old(&self.work.join("saved"), COPIES_KEPT);
        Ok(digest)
    }

    /// The sources from which the baseline was saved, or the nearest that can be had.
    pub(crate) fn saved_sources(&self, digest: Option<&str>) -> Option<Source> {
        let is_unchanged =
            |digest: &str| self.files().and_then(|it| it.digest()).is_ok_and(|it| it == digest);
        let can_be_had =
            |&it: &&str| self.kept(it).is_dir() || (is_unchanged(it) && self.keep_copy().is_ok());
        match digest.filter(can_be_had) {
            Some(digest) => Some(Source::Copy(digest.to_owned())),
            None => self.repository().ok()?.commit_that_wrote(&self.baseline).map(Source::Commit),
        }
    }

    pub(super) fn kept(&self, digest: &str) -> PathBuf {
        self.work.join("saved").join(digest)
    }

    fn files(&self) -> Result<Files> {
        let mut roots = match &self.repository {
            Ok(repository) => repository.files()?,
            Err(_) => vec![PathBuf::new()],
        };
        // A `command` may name a program that was built by hand, which git ignores.
        let paths = literal_words(self.config).map(|word| normalized(&self.config.root.join(word)));
        let files = paths.filter(|path| path.is_file());
        roots.extend(files.filter_map(|path| Some(path.strip_prefix(&self.top).ok()?.to_owned())));
        let own = Files::under(&self.top, roots, &[&self.baseline, &self.config.work_dir])?;
        Ok(own.with_outside(self.outside_files()))
    }

    /// The programs and other files outside the project that generators name by their full path.
    pub(super) fn outside_files(&self) -> BTreeSet<PathBuf> {
        let is_outside = |path: &PathBuf| !normalized(path).starts_with(&self.top);
        let files = literal_words(self.config).filter(|path| path.is_absolute() && path.is_file());
        files.filter(is_outside).collect()
    }
}

/// The words of the generators' commands that have no placeholder, and so may name a file.
fn literal_words(config: &Config) -> impl Iterator<Item = PathBuf> {
    let templates = config.generators.iter().flat_map(|generator| generator.templates());
    let words = templates.filter(|(key, word)| word.is_literal() && !key.contains("golden"));
    words.map(|(_, word)| word.expand(|_| OsString::new()).into())
}

/// The folder of the cargo workspace or package that holds the configuration, or else its own.
fn cargo_top(config: &Config) -> PathBuf {
    let has_packages = config.generators.iter().any(|generator| generator.package.is_some());
    let folders = config.root.ancestors().filter(|_| has_packages);
    let found: Vec<_> = folders.filter_map(|folder| Some((folder, manifest_in(folder)?))).collect();
    let top =
        found.iter().find(|(_, manifest)| manifest.contains_key("workspace")).or(found.first());
    top.map_or(&*config.root, |(folder, _)| folder).to_owned()
}
