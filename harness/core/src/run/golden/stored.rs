//! Reads a case's golden, and compares an output with it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use ordcheck_files::{slashed, suffixed};

use super::digest;
use super::layout::{Layout, Location};
use crate::report::{Finding, Kind, LineTag};
use crate::run::Run;
use crate::run::cases::Case;
use crate::run::config::Config;
use crate::run::generator::Runner;
use crate::run::golden_list::Listed;
use crate::run::output::{Blob, BlobWriter, Output, Part, diff, list_tree};
use crate::run::process::FileLock;

/// `bless` holds this lock alone, and all who read goldens share it.
pub(crate) fn lock_path(config: &Config) -> PathBuf {
    config.work_dir.join("goldens.lock")
}

/// A case's golden as it is on disk.
pub(crate) struct Stored {
    pub location: Location,
    pub layout: Layout,
    pub output: Output,
    /// The file that holds each part, or its digest.
    pub paths: BTreeMap<Part, PathBuf>,
    /// The files among the golden's that are no part of it, because they are somebody else's.
    pub others: Vec<PathBuf>,
    _lock: FileLock,
}

impl Stored {
    /// `None` if `case` has no `golden`. `actual` decides which part a template names.
    ///
    /// A file that `actual` lacks is a part, unless `bless` has found other files there and did not
    /// write this one.
    pub(crate) fn read(runner: &Runner, case: &Case, actual: &Output) -> Result<Option<Stored>> {
        Self::read_with(runner, case, actual, |listed, location, path| {
            listed.is_none_or(|it| it.has(path) || !it.shared.contains(&slashed(&location.stem)))
        })
    }

    /// As [`Stored::read`], but a file that `actual` lacks is a part only if `bless` may remove it.
    pub(crate) fn read_removable(
        runner: &Runner,
        case: &Case,
        actual: &Output,
    ) -> Result<Option<Stored>> {
        Self::read_with(runner, case, actual, |listed, _, path| {
            listed.is_some_and(|listed| listed.has_unedited(&runner.config, path))
        })
    }

    fn read_with(
        runner: &Runner,
        case: &Case,
        actual: &Output,
        is_a_part: impl Fn(Option<&Listed>, &Location, &Path) -> bool,
    ) -> Result<Option<Stored>> {
        let config = &runner.config;
        let Some(location) = Location::of(config, case)? else { return Ok(None) };
        let _lock = FileLock::shared(&lock_path(config))?;
        let layout = location.layout(config, case, actual)?;
        let (output, paths, others) = Default::default();
        let mut stored = Stored { location, layout, output, paths, others, _lock };
        for (part, path) in stored.files(config, case)? {
            let on_disk = config.root.join(&path);
            let unreadable = || format!("cannot read the golden `{}`", slashed(&path));
            let digest = read_digest(&on_disk).with_context(unreadable)?;
            let is_at_its_path = path == stored.layout.path(&part);
            let part = match part {
                // This is a checksum of the project's own, beside the place of the golden.
                _ if !is_at_its_path && digest.is_none() => continue,
                Part::File(name) if is_at_its_path && digest.is_some() => {
                    Part::File(name.with_extension(""))
                }
                part => part,
            };
            let is_stream = !matches!(part, Part::File(_));
            let is_empty_stream = is_stream && on_disk.metadata().is_ok_and(|it| it.len() == 0);
            if !(actual.parts.contains_key(&part)
                || is_empty_stream
                || stored.location.is_named_by_us(&part)
                || is_a_part(
                    runner.golden_list.of(config, &case.generator.name)?,
                    &stored.location,
                    &path,
                ))
            {
                stored.others.push(path);
                continue;
            }

            let mut blob =
                digest.map_or_else(|| Blob::from_file(&on_disk), Ok).with_context(unreadable)?;
            // A project's own expectation files still hold the stamps that `normalize` removes.
            let rewrites = &case.generator.normalize;
            if !rewrites.is_empty() && blob.has_bytes() && actual.parts.get(&part) != Some(&blob) {
                blob = BlobWriter::new(runner.scratch().path(), rewrites).read_file(&on_disk)?;
            }
            if blob.size > 0 || !is_stream {
                stored.output.parts.insert(part.clone(), blob);
            }
            stored.paths.insert(part, path);
        }
        Ok(Some(stored))
    }

    fn files(&self, config: &Config, case: &Case) -> Result<Vec<(Part, PathBuf)>> {
        let Layout { stdout, stderr, files, single } = &self.layout;
        let mut found = Vec::new();
        for (part, path) in [(Part::Stdout, stdout.clone()), (Part::Stderr, stderr.clone())]
            .into_iter()
            .chain(single.clone())
        {
            let forms = [suffixed(&path, digest::SUFFIX), path];
            let is_there = |form: &&PathBuf| config.root.join(form).is_file();
            found.extend(forms.iter().rfind(is_there).map(|form| (part, form.clone())));
        }
        let top = config.root.join(files);
        if top.is_dir() {
            let listed = list_tree(&top, &case.generator.ignore)
                .with_context(|| format!("cannot read the golden `{}`", slashed(files)))?;
            let names =
                listed.into_iter().map(|(name, _)| name).filter(|it| top.join(it).is_file());
            found.extend(names.map(|name| (Part::File(name.clone()), files.join(name))));
        }
        Ok(found)
    }

    /// What is wrong with the output of `run`, if anything.
    pub(crate) fn finding(
        &self,
        config: &Config,
        case: &Case,
        run: &Run,
    ) -> Result<Option<Finding>> {
        let actual = &*run.output;
        let mut parts = self.output.parts.keys().chain(actual.parts.keys());
        let Some(part) = parts.find(|part| self.output.parts.get(part) != actual.parts.get(part))
        else {
            return Ok(None);
        };
        let name = &case.generator.name;
        let bless = config.command_line("bless", [name]);
        if self.paths.is_empty() {
            let mut finding =
                Finding::error(Kind::GoldenMissing, format!("an output of `{name}` has no golden"));
            finding.notes.push(format!("there is no `{}`", slashed(&self.layout.path(part))));
            finding.help = Some(format!("if the output is right, accept it with `{bless}`"));
            return Ok(Some(case.generator.origin.place("golden", finding)));
        }
        let path = self.paths.get(part).cloned().unwrap_or_else(|| self.layout.path(part));
        let diff = diff(("golden", &self.output), (&run.setting.to_string(), actual))?;
        let shown = diff
            .files
            .iter()
            .find(|file| file.name == part.to_string() && !file.summary.starts_with("binary"));
        let line = shown.and_then(|file| file.hunks.first()).map_or(1, |hunk| {
            hunk.left_line
                + hunk.lines.iter().take_while(|line| line.tag == LineTag::Context).count() as u64
        });
        Ok(Some(Finding {
            file: Some(slashed(&path)),
            line: Some(u32::try_from(line).unwrap_or(u32::MAX)),
            diff: Some(diff),
            help: Some(format!("if the change is intended, accept it with `{bless}`")),
            ..Finding::error(
                Kind::GoldenMismatch,
                format!("the output of `{}` differs from its golden", case.name),
            )
        }))
    }
}

/// What the file at `path` stands for, if it is a digest.
fn read_digest(path: &Path) -> Result<Option<Blob>> {
    if !path.to_string_lossy().ends_with(digest::SUFFIX) || path.metadata()?.len() > digest::LONGEST
    {
        return Ok(None);
    }
    let parsed = digest::parse(&std::fs::read(path)?).transpose();
    parsed.map_err(|why| anyhow!("{why}: remove it and run `cargo ordcheck bless`"))
}
