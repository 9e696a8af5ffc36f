//! Reads the file, and changes it without touching what people have written in it.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ordcheck_files::{read_text, resolved, write_atomically};
use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

use super::Extent;
use crate::report::{Diagnostic, Excerpt, Kind};

pub(in crate::report) const FILE_NAME: &str = "ordcheck-known.toml";
const VERSION: u32 = 1;
const LARGEST_FILE: u64 = 16 << 20;
const EMPTY: &str = "\
# Findings that fail nothing, since they are known. `cargo ordcheck COMMAND --accept` adds the new
# ones and drops the fixed ones. Commit this file. You may delete entries and add comments.
version = 1
";
/// The keys of an entry, in the order in which they are written.
const KEYS: [&str; 10] = [
    "kind",
    "warning",
    "package",
    "file",
    "item",
    "code",
    "through",
    "fingerprint",
    "context",
    "found-by",
];

/// One known finding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(in crate::report) struct Entry {
    pub kind: Kind,
    /// A known warning that has become an error is new.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub warning: bool,
    /// The dependency that holds `file`.
    pub package: Option<String>,
    pub file: Option<String>,
    /// The function, with the items around it.
    pub item: Option<String>,
    /// The start of the code, or else the message. It is only for people to read.
    #[serde(default)]
    pub code: String,
    /// The dependency in which the code meets the fault, or the other `impl`s at fault.
    pub through: Option<String>,
    /// A digest of all the above, then `:` and a number that tells identical calls apart.
    pub fingerprint: String,
    /// Digests of the words around the code, which say which of those calls is meant.
    pub context: Option<String>,
    /// The runs that showed it. It is fixed once none of them does.
    #[serde(default)]
    pub found_by: BTreeSet<Extent>,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(file) = &self.file else { return write!(f, "`{}`: {}", self.kind, self.code) };
        write!(f, "`{}` at `{}` in ", self.kind, self.code)?;
        self.item.iter().try_for_each(|item| write!(f, "`{item}` in "))?;
        f.write_str(file)?;
        self.package.iter().try_for_each(|package| write!(f, " of `{package}`"))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    finding: Vec<Entry>,
}

/// The version is read first, since a later one may have other keys.
#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<u32>>,
}

/// The file as it was when a command started. One that does not exist has no entries.
#[derive(Clone, Debug, Default)]
pub(crate) struct KnownFile {
    /// Its folder, to which its paths are relative.
    pub(super) root: PathBuf,
    pub(super) entries: Vec<Entry>,
}

impl KnownFile {
    pub(in crate::report) fn empty(root: &Path) -> Self {
        KnownFile { root: resolved(root), entries: Vec::new() }
    }

    pub(crate) fn in_folder(root: &Path) -> Result<Self> {
        let path = root.join(FILE_NAME);
        let entries = parse(&path, &text_of(&path)?.unwrap_or_default())?;
        Ok(KnownFile { entries, ..KnownFile::empty(root) })
    }

    /// Lets `change` edit the entries that the file has now, since a run can take long.
    pub(super) fn update(&self, change: impl FnOnce(&mut Vec<Entry>)) -> Result<()> {
        // A link stays a link.
        let path = resolved(&self.root.join(FILE_NAME));
        let old_text = text_of(&path)?;
        let text = old_text.as_deref().filter(|it| !it.trim().is_empty()).unwrap_or(EMPTY);
        let old = parse(&path, text)?;
        let mut entries = old.clone();
        change(&mut entries);
        if entries == old && old_text.is_some() {
            return Ok(());
        }
        let mut new_text = rewritten(&text.replace("\r\n", "\n"), &old, entries)?;
        if text.contains("\r\n") {
            new_text = new_text.replace('\n', "\r\n");
        }
        write_atomically(&path, new_text.as_bytes())
    }
}

fn text_of(path: &Path) -> Result<Option<String>> {
    let text = path.symlink_metadata().is_ok().then(|| read_text(path, LARGEST_FILE));
    text.transpose().with_context(|| format!("cannot read `{}`", path.display()))
}

fn parse(path: &Path, text: &str) -> Result<Vec<Entry>, Diagnostic> {
    let at = |message: String, span| {
        Diagnostic::new(message).at(Excerpt { path: path.to_owned(), text: text.into(), span })
    };
    let explained = |error: toml::de::Error| {
        let message = format!("cannot read the known findings: {}", error.message());
        at(message, error.span().unwrap_or_default()).help(match text.contains("\n<<<<<<<") {
            true => "take either side of the merge conflict, and run with `--accept`",
            false => "correct the entry, or delete it and run with `--accept`",
        })
    };
    let Versioned { version } = toml::from_str(text).map_err(explained)?;
    if let Some(version) = version.filter(|version| *version.get_ref() != VERSION) {
        let why = format!("this ordcheck reads version {VERSION} of the file, not {version}");
        return Err(at(why, version.span()).help("update cargo-ordcheck"));
    }
    Ok(toml::from_str::<Document>(text).map_err(explained)?.finding)
}

/// `text`, which holds `old`, with `entries` instead. An entry that stays keeps its comments.
fn rewritten(text: &str, old: &[Entry], mut entries: Vec<Entry>) -> Result<String> {
    let mut document: DocumentMut = text.parse()?;
    document.entry("version").or_insert(toml_edit::value(i64::from(VERSION)));
    let tables = document.remove("finding").and_then(|item| item.into_array_of_tables().ok());
    let mut tables: Vec<(&Entry, Table)> = old.iter().zip(tables.into_iter().flatten()).collect();
    tables.sort_by_key(|(entry, _)| &entry.fingerprint);
    entries.sort_by_cached_key(|it| {
        (it.package.clone(), it.file.clone(), it.item.clone(), it.kind, it.fingerprint.clone())
    });
    entries.dedup();

    let mut sorted = ArrayOfTables::new();
    for (position, entry) in (1..).zip(&entries) {
        let kept = tables.binary_search_by_key(&&entry.fingerprint, |(it, _)| &it.fingerprint);
        let (before, mut table) = match kept.map(|index| &tables[index]) {
            Ok((before, table)) => (toml::Table::try_from(before)?, table.clone()),
            Err(_) => Default::default(),
        };
        let after = toml::Table::try_from(entry)?;
        for key in KEYS.into_iter().filter(|&key| before.get(key) != after.get(key)) {
            match after.get(key) {
                Some(value) => table[key] = Item::Value(value.to_string().parse()?),
                None => drop(table.remove(key)),
            }
        }
        table.set_position(Some(position));
        sorted.push(table);
    }
    document.insert("finding", sorted.into());
    Ok(document.to_string())
}
