//! The manual's links and paths lead somewhere, and its Rust snippets are all tested.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let entries = walkdir::WalkDir::new(checkout()).into_iter();
    let entries = entries
        .filter_entry(|entry| !matches!(entry.file_name().to_str(), Some("target" | ".git")));
    let paths = entries.map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).map(|path| {
        let text = fs::read_to_string(&path).unwrap();
        (path, text)
    })
}

/// GitHub's anchors for the headings of a page.
fn anchors(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap_or_default();
    let headings = text
        .lines()
        .filter_map(|line| line.strip_prefix('#'))
        .map(|rest| rest.trim_start_matches('#').trim());
    let anchor = |heading: &str| {
        heading
            .to_lowercase()
            .replace(' ', "-")
            .replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let link = Regex::new(r"\]\(([\w./-]*)(?:#([\w-]+))?\)").unwrap();
    let mut broken = Vec::new();
    for (page, text) in pages() {
        for found in link.captures_iter(&text) {
            let target =
                if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let has_heading = found
                .get(2)
                .is_none_or(|anchor| anchors(&target).iter().any(|known| known == anchor.as_str()));
            if !target.exists() || !has_heading {
                broken.push(format!("{}: {}", page.display(), &found[0]));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn every_path_into_the_repository_exists() {
    let path = Regex::new(r"`((?:checked|harness|corpora|ci|docs|\.ci)/[\w./-]+)[` ]").unwrap();
    let mut missing = Vec::new();
    for (page, text) in pages() {
        let absent = path.captures_iter(&text).filter(|found| !checkout().join(&found[1]).exists());
        missing.extend(absent.map(|found| format!("{}: {}", page.display(), &found[1])));
    }
    assert_eq!(missing, [""; 0]);
}

#[test]
fn every_page_is_in_the_readme_and_has_its_snippets_run() {
    let readme = fs::read_to_string(checkout().join("README.md")).unwrap();
    for (page, text) in pages().filter(|(page, _)| page.parent().unwrap().ends_with("docs")) {
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(readme.contains(&format!("(docs/{name})")), "README.md does not list {name}");
        let is_run = include_str!("snippets.rs").contains(&format!("\"../{name}\""));
        assert!(
            is_run || !text.contains("```rust"),
            "docs/tests/snippets.rs does not include {name}"
        );
    }
}
