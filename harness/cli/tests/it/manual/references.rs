//! The manual's links and paths lead somewhere, and its Rust snippets and first report are tested.

use std::fs;
use std::path::Path;

use regex::Regex;

use super::pages::{Page, pages};
use crate::support::{Project, checkout};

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

fn read(path: &str) -> String {
    fs::read_to_string(checkout().join(path)).unwrap()
}

#[test]
fn the_table_of_checked_calls_is_the_catalogues() {
    let table = ordcheck_instrument::table_of_checked_calls();
    assert!(
        pages().iter().any(|page| page.text.contains(&table)),
        "no page has this table:\n{table}"
    );
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let link = Regex::new(r"\]\(([\w./-]*)(?:#([\w-]+))?\)").unwrap();
    let mut broken = Vec::new();
    for Page { path, text } in pages() {
        let page = checkout().join(&path);
        for found in link.captures_iter(&text) {
            let target =
                if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let has_heading = found
                .get(2)
                .is_none_or(|anchor| anchors(&target).iter().any(|known| known == anchor.as_str()));
            if !target.exists() || !has_heading {
                broken.push(format!("{}: {}", path.display(), &found[0]));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn every_path_into_the_repository_exists() {
    let span = Regex::new(r"`((?:checked|harness|corpora|ci|docs|\.ci)/[\w./-]+)[` ]").unwrap();
    let mut missing = Vec::new();
    for Page { path, text } in pages() {
        let absent = span.captures_iter(&text).filter(|found| !checkout().join(&found[1]).exists());
        missing.extend(absent.map(|found| format!("{}: {}", path.display(), &found[1])));
    }
    assert_eq!(missing, [""; 0]);
}

#[test]
fn every_page_is_in_the_readme_and_has_its_snippets_run() {
    let (readme, snippets) = (read("README.md"), read("docs/tests/snippets.rs"));
    for page in pages() {
        let path = page.path.display();
        if page.path.starts_with("docs") {
            assert!(readme.contains(&format!("({path})")), "README.md does not list {path}");
        }
        if page.fences().iter().any(|fence| fence.language == "rust") {
            let is_run = snippets.contains(&format!("\"../../{path}\""));
            assert!(is_run, "docs/tests/snippets.rs does not include {path}");
        }
    }
}

#[test]
fn the_readmes_report_is_a_real_one() {
    let readme = Page { path: "README.md".into(), text: read("README.md") };
    let report = readme.fences().into_iter().find(|fence| fence.language == "text").unwrap();
    let project = Project::new()
        .file("Cargo.toml", "[package]\nname = \"rooms\"\nedition = \"2024\"\n")
        .file("src/main.rs", include_str!("sample/rooms.rs"));
    let printed = project.run("run -q").exits(1).stderr;
    let finding = printed.trim().lines().map(str::trim_start).take_while(|line| !line.is_empty());
    assert_eq!(finding.collect::<Vec<_>>(), report.lines);
}
