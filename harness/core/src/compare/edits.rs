//! Changes goldens. Every new file is written first, and only renames and removals touch the old.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ordcheck_files::{
    link_or_copy, move_file, remove_empty_folder, remove_file, slashed, suffixed,
};
use tempfile::TempDir;

use super::blessed::{Blessed, GoldenChange};
use crate::report::Diagnostic;
use crate::run::cases::Case;
use crate::run::config::Config;
use crate::run::generator::Runner;
use crate::run::golden::{Stored, digest, lock_path};
use crate::run::output::{Blob, Output, Part, short_hash};
use crate::run::process::{DeferredSignals, FileLock, check_interrupt};

/// The default of `digest-over`, since a larger file is a burden to a repository. It does not apply
/// to a template, whose files are the project's own.
const DIGEST_OVER: u64 = 16 << 20;

/// What is to happen to one file.
pub(super) struct Edit {
    base: PathBuf,
    path: PathBuf,
    change: GoldenChange,
    /// Where its new contents wait.
    staged: Option<PathBuf>,
}

impl Edit {
    pub(super) fn removal(base: &Path, path: PathBuf) -> Edit {
        Edit { base: base.to_owned(), path, change: GoldenChange::Removed, staged: None }
    }
}

/// The edits that make `output` the golden of `case`. Nothing outside the scratch folder changes.
pub(super) fn stage(runner: &Runner, case: &Case, output: &Output) -> Result<Vec<Edit>> {
    let Some(mut stored) = Stored::read(runner, case, output)? else { return Ok(Vec::new()) };
    let base = &stored.location.base;
    let threshold = case.generator.digest_over.unwrap_or(if stored.location.named.is_some() {
        u64::MAX
    } else {
        DIGEST_OVER
    });
    let mut edits = Vec::new();
    for (part, blob) in &output.parts {
        let digest = (blob.size > threshold).then(|| Blob::from_bytes(digest::format(blob).into()));
        let path =
            suffixed(&stored.layout.path(part), if digest.is_some() { digest::SUFFIX } else { "" });
        let change = match stored.paths.remove(part) {
            Some(old) if old == path && stored.output.parts.get(part) == Some(blob) => {
                GoldenChange::Unchanged
            }
            Some(old) if old == path => GoldenChange::Updated,
            old => {
                edits.extend(old.map(|old| Edit::removal(base, old)));
                GoldenChange::Created
            }
        };
        let name = short_hash(&format!("{:?}", (&case.name, part)));
        let staged = (change != GoldenChange::Unchanged)
            .then(|| runner.scratch().path().join("blessed").join(name));
        if let Some(staged) = &staged {
            digest
                .as_ref()
                .unwrap_or(blob)
                .save(staged)
                .with_context(|| format!("cannot write `{}`", staged.display()))?;
        }
        edits.push(Edit { base: base.clone(), path, change, staged });
    }
    // An empty file for an empty stream is right as it is.
    let is_stale = |part: &Part| stored.output.parts.contains_key(part);
    edits.extend(
        stored
            .paths
            .iter()
            .filter(|(part, _)| is_stale(part))
            .map(|(_, path)| Edit::removal(base, path.clone())),
    );
    Ok(edits)
}

/// Carries out all of `edits` or none.
pub(super) fn commit(config: &Config, mut edits: Vec<Edit>) -> Result<Vec<Blessed>> {
    let _lock = FileLock::exclusive(&lock_path(config))?;
    // Removals go first, since a file may give way to a folder of the same name.
    edits.sort_by(|a, b| (a.staged.is_some(), &a.path).cmp(&(b.staged.is_some(), &b.path)));
    let removed: Vec<&Path> = edits
        .iter()
        .filter(|edit| edit.change == GoldenChange::Removed)
        .map(|edit| &*edit.path)
        .collect();
    for edit in edits.iter().filter(|edit| edit.change != GoldenChange::Unchanged) {
        verify_path(config, edit, &removed)?;
    }

    let _uninterrupted = DeferredSignals::begin();
    // A rename is atomic only within a file system, so the new files first move next to the old.
    let mut staging_folders: BTreeMap<PathBuf, TempDir> = BTreeMap::new();
    let changing = edits.iter_mut().filter(|edit| edit.change != GoldenChange::Unchanged);
    let mut swaps = Vec::new();
    for (number, edit) in changing.enumerate() {
        let base = config.root.join(&edit.base);
        let unwritable = || format!("cannot write in `{}`", base.display());
        if !staging_folders.contains_key(&base) {
            let folder = fs::create_dir_all(&base)
                .and_then(|()| tempfile::Builder::new().prefix(".ordcheck-").tempdir_in(&base));
            staging_folders.insert(base.clone(), folder.with_context(unwritable)?);
        }
        let near = staging_folders[&base].path().join(number.to_string());
        let old = keep(&config.root.join(&edit.path), suffixed(&near, ".old"))
            .with_context(unwritable)?;
        if let Some(staged) = &mut edit.staged {
            move_file(staged, &near)
                .or_else(|_| fs::copy(&staged, &near).map(drop))
                .with_context(unwritable)?;
            *staged = near;
        }
        swaps.push((&*edit, old));
        check_interrupt()?;
    }
    for (done, (edit, _)) in swaps.iter().enumerate() {
        let Err(error) = put(config, edit, edit.staged.as_deref()) else { continue };
        let undone =
            swaps[..done].iter().rev().map(|(edit, old)| put(config, edit, old.as_deref()));
        let help = match undone.filter(Result::is_err).count() {
            0 => "no golden was changed".to_owned(),
            stuck => format!("{stuck} that had changed already could not be put back"),
        };
        let message = format!("cannot change the golden `{}`: {error}", slashed(&edit.path));
        return Err(Diagnostic::new(message).help(help).into());
    }
    edits.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(edits
        .into_iter()
        .map(|edit| Blessed { path: slashed(&edit.path), change: edit.change })
        .collect())
}

/// Refuses a path that leaves its golden folder through a link, or that something else is blocking.
fn verify_path(config: &Config, edit: &Edit, removed: &[&Path]) -> Result<(), Diagnostic> {
    let refuse = |obstacle: &Path, what: &str| {
        let message =
            format!("cannot bless `{}`: `{}` is {what}", slashed(&edit.path), slashed(obstacle));
        Err(Diagnostic::new(message).help("remove it or move it; no golden was changed"))
    };
    for folder in edit.path.ancestors().skip(1).take_while(|&folder| folder != edit.base) {
        match config.root.join(folder).symlink_metadata() {
            Ok(found) if found.is_symlink() => {
                return refuse(folder, "a link, which may lead out of the golden folder");
            }
            Ok(found) if !found.is_dir() && removed.binary_search(&folder).is_err() => {
                return refuse(folder, "not a folder");
            }
            _ => {}
        }
    }
    let is_folder =
        config.root.join(&edit.path).symlink_metadata().is_ok_and(|found| found.is_dir());
    if is_folder && !removed.iter().any(|path| path.starts_with(&edit.path)) {
        return refuse(&edit.path, "a folder");
    }
    Ok(())
}

/// Gives the file at `path`, if there is one, the second name `copy`, from which it can be put back.
fn keep(path: &Path, copy: PathBuf) -> io::Result<Option<PathBuf>> {
    if !path.symlink_metadata().is_ok_and(|found| !found.is_dir()) {
        return Ok(None);
    }
    link_or_copy(path, &copy)?;
    Ok(Some(copy))
}

/// Moves `file` to the path of `edit`. With no file, removes what is there, and any emptied folder.
fn put(config: &Config, edit: &Edit, file: Option<&Path>) -> io::Result<()> {
    let path = config.root.join(&edit.path);
    if let Some(file) = file {
        return move_file(file, &path);
    }
    remove_file(&path)?;
    let folders = edit.path.ancestors().skip(1).take_while(|&folder| folder != edit.base);
    for folder in folders {
        remove_empty_folder(&config.root.join(folder));
    }
    Ok(())
}
