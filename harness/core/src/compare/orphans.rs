//! Goldens that belong to no case.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ordcheck_files::{normalized, slashed, suffixed};
use regex::Regex;
use walkdir::WalkDir;

use super::edits::Edit;
use crate::report::{Finding, Kind, Severity};
use crate::run::cases::{self, Case};
use crate::run::config::{Config, Generator, Placeholder, Template};
use crate::run::generator::Runner;
use crate::run::golden::clashes::{real_place, real_sources};
use crate::run::golden::layout::{FILES, Location, STDERR, STDOUT, fixed_folder};
use crate::run::golden::{digest, lock_path};
use crate::run::process::FileLock;

/// A file, or a folder of output files, among the goldens.
pub(super) struct Orphan {
    path: PathBuf,
    base: PathBuf,
    /// The files of it that `bless` wrote for this generator, and so may remove.
    removable: Vec<PathBuf>,
    /// Whether those are all its files.
    pub is_ours: bool,
    /// A warning where it may be somebody else's.
    severity: Severity,
}

/// The orphans of one generator, given all of its cases.
pub(super) fn find(runner: &Runner, cases: &[Case]) -> Result<Vec<Orphan>> {
    let config = &runner.config;
    let Some(generator) = cases.first().map(|case| &case.generator) else { return Ok(Vec::new()) };
    let mut claimed = HashSet::new();
    let (mut folders, mut templates) = (BTreeSet::new(), Vec::new());
    for case in cases {
        let Some((location, template)) = Location::of(config, case)?.zip(case.golden()) else {
            continue;
        };
        match &location.named {
            None => drop(folders.insert(location.base)),
            Some(_) if !template.is_literal() && !templates.contains(&template) => {
                templates.push(template)
            }
            Some(_) => {}
        }
        claimed.insert(location.stem);
    }
    if claimed.is_empty() {
        return Ok(Vec::new());
    }
    let _lock = FileLock::shared(&lock_path(config))?;
    let mut found = Vec::new();
    for base in &folders {
        found.extend(in_folder(runner, generator, base, &claimed)?);
    }
    for template in templates {
        found.extend(of_template(config, cases, template, &claimed)?);
    }
    // Other generators' goldens and inputs may lie among these. Listing them is slow, so that is
    // done only if something was found.
    for other in config.generators.iter().filter(|_| !found.is_empty()).collect::<Vec<_>>() {
        let mut theirs = HashSet::new();
        for case in cases::of_generator(config, other).unwrap_or_default() {
            let location = Location::of(config, &case).ok().flatten();
            theirs.extend(location.map(|location| real_place(config, &location.stem)));
            theirs.extend(case.input.iter().flat_map(|input| real_sources(config, input)));
        }
        found.retain(|orphan| !is_claimed(&real_place(config, &orphan.path), &theirs));
    }
    found.sort_by(|a, b| a.path.cmp(&b.path));
    found.dedup_by(|next, first| {
        let is_same = next.path == first.path;
        if is_same {
            first.removable.append(&mut next.removable);
            first.is_ours &= next.is_ours;
        }
        is_same
    });
    Ok(found)
}

/// The stem that `path` is a part of, if it has one of our suffixes.
fn stem_of(path: &Path) -> Option<PathBuf> {
    let has = |path: &Path, suffix: &str| {
        path.extension().is_some_and(|extension| *extension == suffix[1..])
    };
    let path = if has(path, digest::SUFFIX) { path.with_extension("") } else { path.to_owned() };
    [STDOUT, STDERR, FILES].iter().any(|suffix| has(&path, suffix)).then(|| path.with_extension(""))
}

fn is_claimed(path: &Path, stems: &HashSet<PathBuf>) -> bool {
    let is_digest_of_one = path.to_string_lossy().ends_with(digest::SUFFIX)
        && stems.contains(&path.with_extension(""));
    is_digest_of_one
        || path.ancestors().any(|path| {
            stems.contains(path) || stem_of(path).is_some_and(|stem| stems.contains(&stem))
        })
}

/// Every file below `folder` that is not hidden or claimed. Links are not followed.
fn unclaimed(config: &Config, folder: &Path, claimed: &HashSet<PathBuf>) -> Result<Vec<PathBuf>> {
    let top = config.root.join(folder);
    if !top.is_dir() {
        return Ok(Vec::new());
    }
    let shown = |path: &Path| folder.join(path.strip_prefix(&top).unwrap_or(path));
    let walk = WalkDir::new(&top).min_depth(1).into_iter();
    let mut found = Vec::new();
    for entry in walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
    {
        let entry =
            entry.with_context(|| format!("cannot read the goldens in `{}`", slashed(folder)))?;
        if !entry.path().is_dir() && !is_claimed(&shown(entry.path()), claimed) {
            found.push(shown(entry.path()));
        }
    }
    Ok(found)
}

fn in_folder(
    runner: &Runner,
    generator: &Generator,
    base: &Path,
    claimed: &HashSet<PathBuf>,
) -> Result<Vec<Orphan>> {
    let config = &runner.config;
    let is_here = |other: &&std::sync::Arc<Generator>| {
        other.golden.as_ref().is_some_and(|golden| normalized(Path::new(golden.head())) == base)
    };
    let sharers: Vec<&str> =
        config.generators.iter().filter(is_here).map(|other| other.name.as_str()).collect();
    // Goldens that were blessed before there was a list are known only by the names of streams.
    let was_blessed = LazyCell::new(|| {
        let mut parts = claimed.iter().flat_map(|stem| {
            let forms = [STDOUT, STDERR, FILES].map(|suffix| suffixed(stem, suffix));
            forms.into_iter().flat_map(|form| [suffixed(&form, digest::SUFFIX), form])
        });
        parts.any(|part| config.root.join(part).exists())
    });
    let mut orphans = Vec::new();
    for path in unclaimed(config, base, claimed)? {
        let below_base = path.ancestors().take_while(|&path| path != base);
        let golden = below_base
            .filter(|it| {
                stem_of(it).is_some() && (*it == path || it.to_string_lossy().ends_with(FILES))
            })
            .last();
        let severity = if path.starts_with(base.join(&generator.name)) {
            Severity::Error
        } else if golden.is_some()
            && sharers.first() == Some(&&*generator.name)
            && !sharers.iter().any(|name| path.starts_with(base.join(name)))
        {
            // A generator that was renamed, or one of another configuration.
            Severity::Warning
        } else {
            continue;
        };
        let is_ours = severity == Severity::Error
            && match runner.golden_list.of(config, &generator.name)? {
                Some(listed) => listed.has_unedited(config, &path),
                None => golden == Some(&path) && *was_blessed,
            };
        orphans.push(Orphan {
            path: golden.unwrap_or(&path).to_owned(),
            base: base.to_owned(),
            removable: is_ours.then(|| path.clone()).into_iter().collect(),
            is_ours,
            severity,
        });
    }
    Ok(orphans)
}

/// Files that `template` would name for some other input. None is looked for if the template has no
/// folder, or if that folder also holds inputs, since a file there may be anything.
fn of_template(
    config: &Config,
    cases: &[Case],
    template: &Template,
    claimed: &HashSet<PathBuf>,
) -> Result<Vec<Orphan>> {
    let inputs = || cases.iter().filter_map(|case| case.input.as_deref());
    let Some(base) = fixed_folder(template)
        .filter(|base| !base.ends_with("..") && !inputs().any(|input| input.starts_with(base)))
    else {
        return Ok(Vec::new());
    };
    let has_dotted_stems = inputs()
        .any(|input| input.file_stem().is_some_and(|stem| stem.as_encoded_bytes().contains(&b'.')));
    // NUL is in no template, so it can mark the placeholders while the rest is escaped.
    let marked = template.expand(|placeholder| match placeholder {
        Placeholder::Stem if !has_dotted_stems => "\0s".into(),
        Placeholder::Input | Placeholder::Dir => "\0p".into(),
        _ => "\0n".into(),
    });
    let pattern = regex::escape(&slashed(&normalized(Path::new(&marked))));
    let pattern = pattern.replace("\0s", "[^/.]+").replace("\0n", "[^/]+").replace("\0p", ".+");
    let pattern = Regex::new(&format!("^{pattern}$"))?;
    let is_a_tree = cases.iter().any(Case::uses_out);
    let named = |path: PathBuf| {
        path.ancestors()
            .take(if is_a_tree { usize::MAX } else { 1 })
            .find(|path| pattern.is_match(&slashed(path)))
            .map(Path::to_owned)
    };
    let found = unclaimed(config, &base, claimed)?.into_iter().filter_map(named);
    Ok(found
        .map(|path| Orphan {
            path,
            base: base.clone(),
            removable: Vec::new(),
            is_ours: false,
            severity: Severity::Error,
        })
        .collect())
}

impl Orphan {
    pub(super) fn finding(&self, config: &Config, generator: &Generator) -> Finding {
        let path = slashed(&self.path);
        let help = match self.is_ours {
            true => format!(
                "if its input is gone for good, remove it with `{}`",
                config.command_line("bless", [&generator.name])
            ),
            false => {
                "delete it or move it: `bless` removes only what it knows that it wrote".to_owned()
            }
        };
        let mut args = vec![generator.name.as_str(), "--mode", generator.baseline().name()];
        args.extend((self.severity == Severity::Warning).then_some("--deny-warnings"));
        Finding {
            severity: self.severity,
            line: Some(1),
            help: Some(help),
            reproduce: Some(config.command_line("compare", args)),
            file: Some(path.clone()),
            ..Finding::error(Kind::GoldenOrphaned, format!("`{path}` is the golden of no input"))
        }
    }

    /// The edits that remove what `bless` wrote of it.
    pub(super) fn removals(self) -> impl Iterator<Item = Edit> {
        self.removable.into_iter().map(move |path| Edit::removal(&self.base, path))
    }
}
