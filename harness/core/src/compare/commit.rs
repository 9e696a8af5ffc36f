//! Changes goldens. Every new file is written first, and only renames and removals touch the old.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use ordcheck_files::{Staging, link_or_copy, move_file, remove_empty_folder, remove_file, slashed};
use walkdir::WalkDir;

use super::blessed::{Blessed, GoldenChange};
use super::edits::{Edit, Plan};
use crate::report::Diagnostic;
use crate::run::config::Config;
use crate::run::generator::Runner;
use crate::run::golden::lock_path;
use crate::run::golden_list::GoldenList;
use crate::run::process::{DeferredSignals, FileLock, check_interrupt};

/// Carries out all of `plans` or none. If we are killed, each file is either old or new.
pub(super) fn commit(runner: &Runner, plans: Vec<Plan>) -> Result<Vec<Blessed>> {
    let (config, scratch) = (&runner.config, runner.scratch().path());
    let _lock = FileLock::exclusive(&lock_path(config))?;
    let list = edit_of_list(config, scratch, &plans)?;
    let mut edits: Vec<Edit> = plans.into_iter().flat_map(|plan| plan.edits).collect();
    edits.sort_by(|a, b| a.path.cmp(&b.path));

    let changing = edits.iter().filter(|edit| edit.change != GoldenChange::Unchanged);
    let (writes, removals): (Vec<&Edit>, Vec<&Edit>) = changing.partition(|it| it.staged.is_some());
    let removed: Vec<&Path> = removals.iter().map(|edit| &*edit.path).collect();
    for edit in removals.iter().chain(&writes) {
        verify_path(config, edit, &removed)?;
    }
    // Removals go first, since a file may give way to a folder of the same name. With the list
    // next, it names each file of ours at every moment.
    carry_out(config, scratch, removals.into_iter().chain(&list).chain(writes))?;
    let blessed = |edit: Edit| Blessed { path: slashed(&edit.path), change: edit.change };
    Ok(edits.into_iter().map(blessed).collect())
}

/// The edit that brings the list of goldens up to date with `plans`, if it is not.
fn edit_of_list(config: &Config, scratch: &Path, plans: &[Plan]) -> Result<Option<Edit>> {
    let mut list = GoldenList::load(config)?;
    let before = list.generators.clone();
    for listed in list.generators.values_mut() {
        listed.files.retain(|file, _| config.root.join(file).exists());
    }
    let with_others = plans.iter().filter(|plan| !plan.others.is_empty());
    let shared: BTreeSet<String> =
        with_others.filter_map(|it| it.stem.as_deref()).map(slashed).collect();
    for plan in plans {
        let listed = list.generators.entry(plan.generator.clone()).or_default();
        for edit in &plan.edits {
            match &edit.fingerprint {
                Some(fingerprint) => listed.files.insert(slashed(&edit.path), fingerprint.clone()),
                None => listed.files.remove(&slashed(&edit.path)),
            };
        }
        for other in &plan.others {
            listed.files.remove(&slashed(other));
        }
        if let Some(stem) = plan.stem.as_deref().map(slashed) {
            _ = if plan.others.is_empty() {
                listed.shared.remove(&stem)
            } else {
                listed.shared.insert(stem)
            };
        }
        if let Some(templates) = &plan.complete {
            listed.complete.clone_from(templates);
            listed.shared.retain(|stem| shared.contains(stem));
        }
    }
    if list.generators == before {
        return Ok(None);
    }
    let staged = scratch.join("golden-list");
    fs::write(&staged, list.text()?)
        .with_context(|| format!("cannot write `{}`", staged.display()))?;
    let (base, path, change) = (PathBuf::new(), config.golden_list(), GoldenChange::Updated);
    Ok(Some(Edit { base, path, change, staged: Some(staged), fingerprint: None }))
}

fn carry_out<'a>(
    config: &Config,
    scratch: &Path,
    edits: impl Iterator<Item = &'a Edit>,
) -> Result<()> {
    let _uninterrupted = DeferredSignals::begin();
    let shared = Staging::new(scratch).with_context(|| unwritable(scratch))?;
    let mut stagings: BTreeMap<&Path, Option<Staging>> = BTreeMap::new();
    let mut swaps = Vec::new();
    for (number, edit) in edits.enumerate() {
        let base = config.root.join(&edit.base);
        let mut prepare = || {
            if !stagings.contains_key(&*edit.base) {
                stagings.insert(&edit.base, staging_for(&base, scratch)?);
            }
            let staging = stagings[&*edit.base].as_ref().unwrap_or(&shared);
            let old = keep(&config.root.join(&edit.path), staging.old_file(number))?;
            let new = edit.staged.as_ref().map(|staged| (staged, staging.new_file(number)));
            if let Some((staged, new)) = &new {
                link_or_copy(staged, new)?;
            }
            io::Result::Ok((edit, new.map(|(_, new)| new), old))
        };
        swaps.push(prepare().with_context(|| unwritable(&base))?);
        check_interrupt()?;
    }
    for (done, (edit, new, _)) in swaps.iter().enumerate() {
        let Err(error) = put(config, edit, new.as_deref()) else { continue };
        let undone =
            swaps[..done].iter().rev().map(|(edit, _, old)| put(config, edit, old.as_deref()));
        let help = match undone.filter(Result::is_err).count() {
            0 => "no golden was changed".to_owned(),
            stuck => format!("{stuck} that had changed already could not be put back"),
        };
        let message = format!("cannot change the golden `{}`: {error}", slashed(&edit.path));
        return Err(Diagnostic::new(message).help(help).into());
    }
    Ok(())
}

fn unwritable(folder: &Path) -> String {
    format!("cannot write in `{}`", folder.display())
}

/// A staging folder in `base`, unless files can be renamed there from `scratch`. There may be more
/// bases than we can hold open.
fn staging_for(base: &Path, scratch: &Path) -> io::Result<Option<Staging>> {
    let (staging, probe) = (Staging::new(base)?, scratch.join("probe"));
    fs::File::create(&probe)?;
    Ok(move_file(&probe, &staging.new_file(0)).is_err().then_some(staging))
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
    let on_disk = config.root.join(&edit.path);
    let stays = |entry: walkdir::DirEntry| {
        let below = entry.path().strip_prefix(&on_disk).unwrap_or(entry.path());
        !entry.file_type().is_dir() && removed.binary_search(&&*edit.path.join(below)).is_err()
    };
    if WalkDir::new(&on_disk).follow_root_links(false).min_depth(1).into_iter().flatten().any(stays)
    {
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
        // A killed command may have left empty folders here.
        let folders = WalkDir::new(&path).follow_root_links(false).contents_first(true);
        for folder in folders.into_iter().flatten().filter(|it| it.file_type().is_dir()) {
            remove_empty_folder(folder.path());
        }
        return move_file(file, &path);
    }
    remove_file(&path)?;
    let folders = edit.path.ancestors().skip(1).take_while(|&folder| folder != edit.base);
    for folder in folders {
        remove_empty_folder(&config.root.join(folder));
    }
    Ok(())
}
