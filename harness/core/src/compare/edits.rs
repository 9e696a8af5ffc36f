//! Decides how a case's golden must change, and writes its new files to the scratch folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ordcheck_files::{slashed, suffixed};

use super::blessed::GoldenChange;
use crate::report::{Diagnostic, Reporter, plural};
use crate::run::cases::Case;
use crate::run::generator::Runner;
use crate::run::golden::{Stored, digest};
use crate::run::golden_list::fingerprint;
use crate::run::output::{Blob, Output, Part, short_hash};

/// The default of `digest-over`, since a larger file is a burden to a repository. It does not apply
/// to a template, whose files are the project's own.
const DIGEST_OVER: u64 = 16 << 20;

/// What is to happen to one file.
pub(super) struct Edit {
    /// The folder outside which nothing is written or removed.
    pub base: PathBuf,
    pub path: PathBuf,
    pub change: GoldenChange,
    /// Where its new contents wait.
    pub staged: Option<PathBuf>,
    /// What the list of goldens is to say of it, unless it is removed.
    pub fingerprint: Option<String>,
}

impl Edit {
    pub(super) fn removal(base: &Path, path: PathBuf) -> Edit {
        let (base, change) = (base.to_owned(), GoldenChange::Removed);
        Edit { base, path, change, staged: None, fingerprint: None }
    }
}

/// What is to happen to some of one generator's goldens.
#[derive(Default)]
pub(super) struct Plan {
    pub generator: String,
    pub edits: Vec<Edit>,
    /// The golden, if the plan is for one case.
    pub stem: Option<PathBuf>,
    /// The files among that golden's that are somebody else's.
    pub others: Vec<PathBuf>,
    /// The generator's values of `golden`, if all its cases are blessed.
    pub complete: Option<BTreeSet<String>>,
}

/// The plan that makes `output` the golden of `case`. Nothing outside the scratch folder changes.
pub(super) fn stage(
    runner: &Runner,
    reporter: &Reporter<'_>,
    case: &Case,
    output: &Output,
) -> Result<Option<Plan>> {
    let Some(stored) = Stored::read_removable(runner, case, output)? else { return Ok(None) };
    let Stored { location, others, .. } = &stored;
    let is_template = location.named.is_some();
    let threshold =
        case.generator.digest_over.unwrap_or(if is_template { u64::MAX } else { DIGEST_OVER });
    let mut edits = Vec::new();
    for (part, blob) in &output.parts {
        let digest = (blob.size > threshold).then(|| Blob::from_bytes(digest::format(blob).into()));
        let path =
            suffixed(&stored.layout.path(part), if digest.is_some() { digest::SUFFIX } else { "" });
        let (old, is_same) = (stored.paths.get(part), stored.output.parts.get(part) == Some(blob));
        let change = match old {
            Some(old) if *old == path && is_same => GoldenChange::Unchanged,
            Some(old) if *old == path => GoldenChange::Updated,
            _ => GoldenChange::Created,
        };
        let mut staged = None;
        if change != GoldenChange::Unchanged {
            for replaced in old.into_iter().chain([&path]) {
                verify_replaceable(runner, case, &stored, part, replaced)?;
            }
            edits.extend(
                old.filter(|old| **old != path)
                    .map(|old| Edit::removal(&location.base, old.clone())),
            );
            let name = short_hash(&format!("{:?}", (&case.name, part)));
            let file = staged.insert(runner.scratch().path().join("blessed").join(name));
            let saved = digest.as_ref().unwrap_or(blob).save(file);
            saved.with_context(|| format!("cannot write `{}`", file.display()))?;
        }
        let contents = staged.clone().unwrap_or_else(|| runner.config.root.join(&path));
        let (base, fingerprint) = (location.base.clone(), Some(fingerprint(&contents)?));
        edits.push(Edit { base, path, change, staged, fingerprint });
    }
    // An empty file for an empty stream is right as it is, and is no part of `stored.output`.
    let stale = stored.output.parts.keys().filter(|part| !output.parts.contains_key(part));
    edits.extend(stale.map(|part| Edit::removal(&location.base, stored.paths[part].clone())));

    let (generator, stem) = (case.generator.name.clone(), location.stem.clone());
    let listed = runner.golden_list.of(&runner.config, &generator)?;
    if let Some(first) = others.iter().min()
        && !listed.is_some_and(|listed| listed.shared.contains(&slashed(&stem)))
    {
        reporter.note(format!(
            "{} that `bless` did not write, such as `{}`, will be left alone and no longer compared",
            plural(others.len(), "file"),
            slashed(first)
        ));
    }
    Ok(Some(Plan { generator, edits, stem: Some(stem), others: others.clone(), complete: None }))
}

/// Refuses to put `part` in the place of a file that somebody else may have written.
///
/// Until the list knows a case, the file at a part's place is the golden that the project has.
fn verify_replaceable(
    runner: &Runner,
    case: &Case,
    stored: &Stored,
    part: &Part,
    path: &Path,
) -> Result<()> {
    let config = &runner.config;
    let listed = runner.golden_list.of(config, &case.generator.name)?;
    let found = config.root.join(path).symlink_metadata();
    let holds_nothing = !found.is_ok_and(|found| !found.is_dir() && found.len() > 0);
    let knows_the_case = listed.is_some_and(|listed| {
        case.golden().is_some_and(|golden| listed.complete.contains(&golden.to_string()))
            || listed.has_any_in(&stored.layout.files)
    });
    let is_the_projects_golden = !knows_the_case
        && stored.paths.get(part).is_some_and(|old| old == path)
        && !path.iter().any(|name| name == ".git");
    if holds_nothing
        || is_the_projects_golden
        || stored.location.is_named_by_us(part)
        || listed.is_some_and(|listed| listed.has(path))
    {
        return Ok(());
    }
    let message = format!(
        "the output of `{}` would replace `{}`, which `bless` did not write",
        case.name,
        slashed(path)
    );
    let help =
        "delete that file if it is an old golden, and otherwise move it; no golden was changed";
    Err(Diagnostic::new(message).help(help).into())
}
