//! The list of the files that `bless` wrote. `docs/reference.md` describes it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use ordcheck_files::{read_text, slashed};
use serde::{Deserialize, Serialize};

use super::config::Config;
use super::output::Blob;
use crate::report::Diagnostic;

const VERSION: u32 = 1;
const LARGEST_FILE: u64 = 256 << 20;
const HEADING: &str =
    "# `cargo ordcheck bless` lists here what it wrote, and leaves other files alone. Commit it.\n";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GoldenList {
    version: u32,
    #[serde(default, rename = "generator")]
    pub generators: BTreeMap<String, Listed>,
}

/// What is known of one generator's goldens. Paths are relative to the configuration's folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Listed {
    /// The values of `golden` under which every case has been blessed.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub complete: BTreeSet<String>,
    /// The goldens that have other files among their own.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub shared: BTreeSet<String>,
    /// Each file, with its [`fingerprint`].
    pub files: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl GoldenList {
    /// The list of `config`, which is empty if there is no such file.
    pub(crate) fn load(config: &Config) -> Result<Self> {
        let path = config.root.join(config.golden_list());
        if !path.exists() {
            return Ok(GoldenList { version: VERSION, generators: BTreeMap::new() });
        }
        let list = read_text(&path, LARGEST_FILE).and_then(|text| Self::parse(&text));
        list.map_err(|error| {
            let message = format!("cannot read `{}`: {error:#}", path.display());
            let help = "restore it, or delete it and run `cargo ordcheck bless` to list them anew";
            Diagnostic::new(message.trim_end()).help(help).into()
        })
    }

    fn parse(text: &str) -> Result<Self> {
        let Versioned { version } = toml::from_str(text)?;
        ensure!(version == VERSION, "it has version {version}, and this ordcheck reads {VERSION}");
        Ok(toml::from_str(text)?)
    }

    pub(crate) fn text(&self) -> Result<String> {
        Ok(HEADING.to_owned() + &toml::to_string_pretty(self)?)
    }
}

impl Listed {
    pub(crate) fn has(&self, path: &Path) -> bool {
        self.files.contains_key(&slashed(path))
    }

    pub(crate) fn has_any_in(&self, folder: &Path) -> bool {
        let start = slashed(folder) + "/";
        self.files.range(start.clone()..).next().is_some_and(|(file, _)| file.starts_with(&start))
    }

    /// Whether the file at `path` is just as `bless` left it, so that removing it loses nothing.
    pub(crate) fn has_unedited(&self, config: &Config, path: &Path) -> bool {
        let is_same =
            |listed: &String| fingerprint(&config.root.join(path)).is_ok_and(|it| it == *listed);
        self.files.get(&slashed(path)).is_some_and(is_same)
    }
}

/// The start of a file's digest.
pub(crate) fn fingerprint(path: &Path) -> Result<String> {
    let blob =
        Blob::from_file(path).with_context(|| format!("cannot read `{}`", path.display()))?;
    Ok(format!("{:.12}", blob.digest))
}

/// Reads the list when it is first needed. Most runs of `compare` never need it.
#[derive(Debug, Default)]
pub(crate) struct LazyGoldenList(OnceLock<GoldenList>);

impl LazyGoldenList {
    /// `None` if no `bless` has listed anything for `generator`.
    pub(crate) fn of(&self, config: &Config, generator: &str) -> Result<Option<&Listed>> {
        if self.0.get().is_none() {
            let _ = self.0.set(GoldenList::load(config)?);
        }
        Ok(self.0.get().and_then(|list| list.generators.get(generator)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIXTURE: &str = include_str!("../../tests/fixtures/formats/goldens-v1.toml");

    #[test]
    fn the_first_version_is_read_and_written_and_a_later_one_is_refused() {
        let list = GoldenList::parse(&FIXTURE.replace('\n', "\r\n")).unwrap();
        let listed = &list.generators["tables"];
        assert!(listed.has_any_in(Path::new("src/a")) && !listed.has_any_in(Path::new("src/a/g")));
        assert_eq!(list.text().unwrap(), FIXTURE);
        let later = GoldenList::parse("version = 2\ngenerator = 1").unwrap_err();
        assert!(later.to_string().starts_with("it has version 2"));
    }
}
