//! Finds the files and folders that a generator's `inputs` stand for.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ordcheck_files::{normalized, slashed};
use walkdir::WalkDir;

use crate::report::{Diagnostic, suggest};
use crate::run::config::{Config, Generator, Pattern};

const MOST_INPUTS: usize = 1_000_000;

/// A generator's `inputs`, compiled.
pub(super) struct Inputs<'a> {
    config: &'a Config,
    generator: &'a Generator,
    included: Vec<Search<'a>>,
    excluded: Vec<Pattern>,
    /// Files and folders of ours, which a wildcard never takes.
    reserved: Vec<PathBuf>,
    /// How many one pattern may match.
    pub(super) most: usize,
}

/// One pattern, split where its wildcards start.
struct Search<'a> {
    index: usize,
    text: &'a str,
    base: PathBuf,
    /// `None` if the pattern is just a path.
    rest: Option<Pattern>,
    depth: usize,
    wants_hidden: bool,
}

impl<'a> Inputs<'a> {
    pub(super) fn new(config: &'a Config, generator: &'a Generator) -> Result<Self> {
        let goldens = config.generators.iter().filter_map(|generator| generator.golden.as_ref());
        let goldens =
            goldens.filter(|golden| golden.is_literal()).map(|golden| Path::new(golden.head()));
        let reserved =
            goldens.map(normalized).chain(["target".into(), config.golden_list()]).collect();
        let mut inputs = Inputs {
            config,
            generator,
            included: Vec::new(),
            excluded: Vec::new(),
            reserved,
            most: MOST_INPUTS,
        };
        for (index, text) in generator.inputs.iter().flatten().enumerate() {
            let invalid = |message| generator.origin.error(&format!("inputs.{index}"), message);
            match text.strip_prefix('!') {
                Some(text) => inputs.excluded.push(Pattern::new(text).map_err(invalid)?),
                None => {
                    inputs.included.push(Search::new(index, text, &config.root).map_err(invalid)?)
                }
            }
        }
        Ok(inputs)
    }

    /// Every input, relative to the configuration's folder, sorted.
    pub(super) fn all(&self) -> Result<BTreeSet<PathBuf>> {
        let origin = &self.generator.origin;
        let mut all = BTreeSet::new();
        for search in &self.included {
            let found = self.matches(search)?;
            if found.is_empty() {
                return Err(self.nothing_matches(search).into());
            }
            all.extend(found.into_iter().filter(|path| !self.is_excluded(path)));
        }
        if all.is_empty() {
            let help = "a pattern that starts with `!` only takes away from the others";
            return Err(origin.error("inputs", "no input is left").help(help).into());
        }
        Ok(all)
    }

    /// Whether `path` is an input, without a look at the others.
    pub(super) fn contains(&self, path: &Path) -> bool {
        let finds = |search: &Search<'_>| match (&search.rest, path.strip_prefix(&search.base)) {
            (None, _) => path == search.base,
            (Some(rest), Ok(below)) => rest.matches(below),
            (Some(_), Err(_)) => false,
        };
        self.included.iter().any(finds)
            && !self.is_excluded(path)
            && self.config.root.join(path).exists()
    }

    fn is_excluded(&self, path: &Path) -> bool {
        self.excluded
            .iter()
            .any(|pattern| path.ancestors().any(|path| pattern.matches_path_or_name(path)))
    }

    fn matches(&self, search: &Search<'_>) -> Result<Vec<PathBuf>> {
        let top = self.config.root.join(&search.base);
        let Some(rest) = search.rest.as_ref().filter(|_| top.is_dir()) else {
            let is_there = search.rest.is_none() && top.exists();
            return Ok(is_there.then(|| search.base.clone()).into_iter().collect());
        };
        let below = |entry: &walkdir::DirEntry| {
            entry.path().strip_prefix(&top).unwrap_or(entry.path()).to_owned()
        };
        let walk = WalkDir::new(&top).follow_links(true).min_depth(1).max_depth(search.depth);
        let walk = walk.into_iter().filter_entry(|entry| {
            let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            (search.wants_hidden || !hidden)
                && !self.reserved.contains(&search.base.join(below(entry)))
        });
        let mut found = Vec::new();
        for entry in walk {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    // A loop or a broken link matters only if it would have been an input.
                    let link = error.path().filter(|path| path.is_symlink());
                    if link.is_some_and(|link| {
                        error.loop_ancestor().is_some()
                            || !link.strip_prefix(&top).is_ok_and(|link| rest.matches(link))
                    }) {
                        continue;
                    }
                    return Err(error)
                        .with_context(|| format!("cannot look for `{}`", search.text));
                }
            };
            let below = below(&entry);
            if rest.matches(&below) && search.takes(entry.file_type().is_dir()) {
                found.push(search.base.join(below));
            }
            if found.len() > self.most {
                let message = format!("`{}` matches more than {} inputs", search.text, self.most);
                return Err(self.error(search, message).into());
            }
        }
        Ok(found)
    }

    fn error(&self, search: &Search<'_>, message: String) -> Diagnostic {
        self.generator.origin.error(&format!("inputs.{}", search.index), message)
    }

    fn nothing_matches(&self, search: &Search<'_>) -> Diagnostic {
        let root = &self.config.root;
        let folder = search
            .base
            .ancestors()
            .find(|folder| root.join(folder).is_dir())
            .unwrap_or(Path::new(""));
        let entries = fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
        let mut names: Vec<String> =
            entries.map(|entry| slashed(&folder.join(entry.file_name()))).collect();
        names.sort();
        let missing = search.base.ancestors().take_while(|&path| path != folder).last();
        let help = match missing.map(slashed) {
            _ if search.text.contains('\\') => {
                "write `/` between folders, on every platform".to_owned()
            }
            Some(missing) => format!(
                "paths are relative to the configuration file, and `{missing}` is not there: {}",
                suggest(&missing, names.iter().map(String::as_str))
            ),
            None if names.is_empty() => "that folder is empty".to_owned(),
            None => format!("that folder holds `{}`", names[..names.len().min(5)].join("`, `")),
        };
        self.error(search, format!("`{}` matches no input", search.text)).help(help)
    }
}

impl<'a> Search<'a> {
    fn new(index: usize, text: &'a str, root: &Path) -> Result<Self, String> {
        if text.is_empty() {
            return Err("a pattern cannot be empty".to_owned());
        }
        let wildcard = text.find(['*', '?', '[', '{']).filter(|_| !root.join(text).exists());
        let split = wildcard.map(|at| text[..at].rfind('/').map_or(0, |slash| slash + 1));
        let (base, rest) = text.split_at(split.unwrap_or(text.len()));
        let base = Some(normalized(Path::new(base)))
            .filter(|base| !(rest.is_empty() && base.as_os_str().is_empty()));
        Ok(Search {
            index,
            text,
            base: base.unwrap_or_else(|| ".".into()),
            rest: wildcard.map(|_| Pattern::new(rest)).transpose()?,
            depth: if rest.contains("**") {
                usize::MAX
            } else {
                rest.split_terminator('/').count()
            },
            wants_hidden: rest.split('/').any(|part| part.starts_with('.')),
        })
    }

    /// A pattern that ends in `/` takes only folders, and one with `**` otherwise only files.
    fn takes(&self, is_folder: bool) -> bool {
        if self.text.ends_with('/') { is_folder } else { !is_folder || self.depth != usize::MAX }
    }
}
