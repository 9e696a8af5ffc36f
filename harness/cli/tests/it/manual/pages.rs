//! The repository's Markdown files, and their fenced blocks.

use std::fs;
use std::path::PathBuf;

use crate::support::checkout;

pub(super) struct Page {
    /// From the top of the repository.
    pub(super) path: PathBuf,
    pub(super) text: String,
}

pub(super) struct Fence<'a> {
    /// The page and the line.
    pub(super) place: String,
    pub(super) language: &'a str,
    /// What follows the language.
    pub(super) mark: &'a str,
    pub(super) lines: Vec<&'a str>,
}

/// The repository's files, from its top, without hidden folders and what tools leave behind.
pub(super) fn files() -> impl Iterator<Item = PathBuf> {
    let entries = walkdir::WalkDir::new(checkout()).min_depth(1).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        !(name == "target" || name.starts_with('.') || name.starts_with("mutants.out"))
    });
    let paths = entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
    paths.map(|path| path.strip_prefix(checkout()).unwrap().to_owned())
}

pub(super) fn pages() -> Vec<Page> {
    let paths = files().filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths
        .map(|path| Page { text: fs::read_to_string(checkout().join(&path)).unwrap(), path })
        .collect()
}

impl Page {
    pub(super) fn fences(&self) -> Vec<Fence<'_>> {
        let mut lines = self.text.lines().map(str::trim_start).zip(1..);
        let mut fences = Vec::new();
        while let Some((line, number)) = lines.next() {
            let Some(info) = line.strip_prefix("```") else { continue };
            let (language, mark) = info.split_once([' ', ',']).unwrap_or((info, ""));
            let body = lines.by_ref().map(|(line, _)| line).take_while(|line| *line != "```");
            let place = format!("{}:{number}", self.path.display());
            fences.push(Fence { place, language, mark, lines: body.collect() });
        }
        fences
    }
}
