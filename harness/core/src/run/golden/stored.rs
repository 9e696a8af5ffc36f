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
    _lock: FileLock,
}

impl Stored {
    /// `None` if `case` has no `golden`. `actual` decides which part a template names.
    pub(crate) fn read(runner: &Runner, case: &Case, actual: &Output) -> Result<Option<Stored>> {
        let config = &runner.config;
        let Some(location) = Location::of(config, case)? else { return Ok(None) };
        let lock = FileLock::shared(&lock_path(config))?;
        let layout = location.layout(config, case, actual)?;
        let mut stored = Stored {
            location,
            output: Output::default(),
            paths: BTreeMap::new(),
            _lock: lock,
            layout,
        };
        for (part, path) in stored.files(config, case)? {
            let (part, blob) = read_part(&config.root.join(&path), part)
                .with_context(|| format!("cannot read the golden `{}`", slashed(&path)))?;
            // A project's own expectation files still hold the stamps that `normalize` removes.
            let rewrites = &case.generator.normalize;
            let blob = match rewrites.is_empty()
                || !blob.has_bytes()
                || actual.parts.get(&part) == Some(&blob)
            {
                true => blob,
                false => BlobWriter::new(runner.scratch().path(), rewrites)
                    .read_file(&config.root.join(&path))?,
            };
            if blob.size > 0 || matches!(part, Part::File(_)) {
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

/// The part that the file at `path` stands for, and its bytes or their digest.
fn read_part(path: &Path, part: Part) -> Result<(Part, Blob)> {
    let blob = Blob::from_file(path)?;
    let may_be_a_digest =
        blob.size <= digest::LONGEST && path.to_string_lossy().ends_with(digest::SUFFIX);
    let Some(parsed) = may_be_a_digest
        .then(|| blob.head(digest::LONGEST))
        .transpose()?
        .and_then(|text| digest::parse(&text))
    else {
        return Ok((part, blob));
    };
    let blob = parsed.map_err(|why| anyhow!("{why}: remove it and run `cargo ordcheck bless`"))?;
    Ok(match part {
        Part::File(name) if path.ends_with(&name) => (Part::File(name.with_extension("")), blob),
        part => (part, blob),
    })
}
