//! The manual's links and paths lead somewhere, and its Rust snippets and its findings are tested.

use std::fs;
use std::path::Path;

use regex::Regex;

use super::pages::{Page, pages};
use crate::support::{Outcome, Project, checkout};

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

/// The text of each fence of a page that is in `language`.
fn fences(path: &str, language: &str) -> Vec<String> {
    let page = Page { path: path.into(), text: read(path) };
    let chosen = page.fences().into_iter().filter(|fence| fence.language == language);
    chosen.map(|fence| fence.lines.join("\n")).collect()
}

/// A `…` in what is shown stands for the start of a path.
#[track_caller]
fn assert_shows(printed: &str, shown: &str) {
    let printed = printed.lines().map(str::trim_start).collect::<Vec<_>>().join("\n");
    let pattern = Regex::new(&regex::escape(shown).replace('…', ".*")).unwrap();
    assert!(pattern.is_match(&printed), "the manual shows\n{shown}\nbut it prints\n{printed}");
}

#[test]
fn the_tutorials_findings_are_real() {
    let [programs, shown] = ["rust", "text"].map(|language| fences("docs/tutorial.md", language));
    // A fence has lost its indentation, which moves the columns.
    let program = read("docs/tutorial.md").split("```").nth(3).unwrap().replacen("rust\n", "", 1);
    let project = Project::new()
        .file("Cargo.toml", "[package]\nname = \"rooms\"\nedition = \"2024\"\n")
        .file("src/main.rs", &program);
    assert_shows(&project.run("test -q").exits(1).stderr, &shown[0]);

    let fix = programs[1].lines().nth(1).unwrap();
    project.write("src/main.rs", program.replace("rooms.sort_by(|a, b| natural(a, b));", fix));
    project.run("test -q").exits(0);
    assert_shows(&project.run("run -q --shuffle 4").exits(1).stderr, &shown[1]);
}

#[test]
#[ignore = "needs the registry"]
fn the_readmes_finding_is_real() {
    let manifest = "[package]\nname = \"scans\"\n[dependencies]\nhuman-sort = \"=0.2.2\"\n";
    let program = r#"fn main() {
    let mut names = ["scan_1_back", "scan_2_back", "scan_12_back"];
    human_sort::sort(&mut names);
}"#;
    let project = Project::new().file("Cargo.toml", manifest).file("src/main.rs", program);
    let outcome = Outcome::of(project.ordcheck("run -q --deps").env_remove("CARGO_NET_OFFLINE"));
    assert_shows(&outcome.exits(1).stderr, &fences("README.md", "text")[0]);
}
