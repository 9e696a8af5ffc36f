//! Compiles rayon, itertools and indexmap with checks in their own sorts, searches and merges.
//!
//! Those functions get `#[track_caller]`, so a finding is at the call, however that is written.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::attempt::Attempt;
use super::invocation::Invocation;
use super::mirror::Mirror;
use super::{compile, scope};
use crate::catalogue::{self, Patch};
use crate::plan::{Plan, Scope};
use crate::source;

/// Whether the unit is such a crate. One in the workspace is checked like any other code there.
pub(super) fn includes(unit: &Invocation, plan: &Plan) -> bool {
    patches(unit).next().is_some()
        && plan.scope != Scope::Containers
        && unit.is_library()
        && scope::is_downloaded(unit, plan)
}

fn patches(unit: &Invocation) -> impl Iterator<Item = &'static Patch> {
    catalogue::PATCHES.iter().filter(|patch| patch.package == unit.package)
}

fn paths_of(unit: &Invocation, patch: &Patch) -> impl Iterator<Item = PathBuf> {
    patch.files.split(' ').map(|file| unit.input.with_file_name(file))
}

/// The text to compile for one of the unit's files.
pub(super) fn text_of(unit: &Invocation, path: &Path, text: String) -> String {
    if !unit.is_patched {
        return text;
    }
    let own = patches(unit).filter(|patch| paths_of(unit, patch).any(|it| it == path));
    source::patched(text, path == unit.input, own)
}

/// Compiles a copy in which only the patched files are not links.
pub(super) fn build(unit: &Invocation, scratch: &Path, has_announced: &mut bool) -> Result<()> {
    // Nothing else may write into this copy, since its links lead to the real files.
    let mirror = Mirror::new(unit, &scratch.join("patched"));
    fs::create_dir_all(scratch)?;
    mirror.clear();
    let listed = patches(unit).flat_map(|patch| paths_of(unit, patch));
    let mut paths = Vec::from_iter(listed.chain([unit.input.clone()]).filter(|path| path.exists()));
    paths.sort();
    paths.dedup();
    for path in &paths {
        mirror.write(path, text_of(unit, path, fs::read_to_string(path)?).as_bytes())?;
    }
    mirror.complete(&unit.manifest_dir)?;
    let mut arguments = unit.arguments.clone();
    mirror.add_remaps(&mut arguments, [&*unit.input].into_iter());
    let command = compile::rustc(unit, &mirror.path_of(&unit.input), arguments, scratch)?;
    let attempt = Attempt::run(command, has_announced, |line, _| Some(line.to_owned()))?;
    if !attempt.succeeded {
        let cause = attempt.errors.first().map_or("rustc gave no reason", |error| &error.message);
        bail!(scope::Objection(format!("the checks do not fit this release: {cause}")));
    }
    mirror.restore_dep_info(&unit.dep_info(), [&*unit.input].into_iter())
}
