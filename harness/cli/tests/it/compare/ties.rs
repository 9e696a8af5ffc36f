//! A shuffle that changes the output is narrowed to the sites to blame, and to no others.

use serde_json::{Value, json};

use super::helpers::{
    changes, findings, only_finding, report, reproducible, script, text, verdicts,
};
use super::workspace::{GUILTY_OF_MANY, generator, line_of, tables};

fn blamed_lines(report: &Value) -> Vec<u64> {
    assert!(
        findings(report).iter().all(|finding| finding["kind"] == "tie-dependence"),
        "{report:#}"
    );
    findings(report).iter().map(|finding| finding["line"].as_u64().unwrap()).collect()
}

#[test]
fn a_tie_is_blamed_at_its_line_with_two_elements_and_the_diff() {
    let finding = reproducible(&tables("tie", ""), "tie-dependence");
    assert_eq!(finding["line"], line_of("first"));
    assert_eq!(changes(&finding), ["-2 a", "+2 b"]);
    let mut elements = [0, 1].map(|index| text(&finding["elements"][index]["text"]));
    elements.sort_unstable();
    assert_eq!(elements, ["(1, 'a') (key 1)", "(1, 'b') (key 1)"]);
}

#[test]
fn independent_sites_are_each_blamed_with_their_own_diff() {
    let report = report(&tables("two-ties", ""), "compare", 1);
    assert_eq!(blamed_lines(&report), [line_of("first"), line_of("last")]);
    assert_eq!(
        findings(&report).iter().map(|finding| changes(finding).remove(1)).collect::<Vec<_>>(),
        ["+b 2 b", "+a 2 a"]
    );
}

#[test]
fn sites_that_matter_only_together_name_each_other() {
    let report = report(&tables("joint-ties", ""), "compare", 1);
    assert_eq!(blamed_lines(&report), [line_of("first"), line_of("last")]);
    assert_eq!(report["findings"][0]["together_with"][0]["line"], line_of("last"));
}

#[test]
fn a_crash_under_shuffle_is_blamed_on_the_tie() {
    let finding = only_finding(&tables("tie-crash", ""), "tie-dependence");
    assert_eq!(finding["line"], line_of("first"));
    assert!(text(&finding["stderr"]).contains("panicked"));
}

#[test]
fn later_seeds_are_skipped_only_where_no_site_saw_a_tie() {
    let seeds = |project| report(&project, "compare", 0)["cases"][0]["cells"][4]["seeds"].clone();
    assert_eq!(seeds(tables("search", "")), json!([1]));
    assert_eq!(seeds(tables("harmless-ties", "")), json!([1, 2, 3]));
    assert_eq!(seeds(script("echo leaves no records", "seeds = 4")), json!([1, 2, 3, 4]));
}

#[test]
fn an_allowed_tie_is_not_shuffled_and_hides_no_other() {
    let allow = format!(
        "[[allow]]\nkind = 'tie-dependence'\nfile = 'tables/src/main.rs'\nline = {}\nreason = 'any'",
        line_of("first")
    );
    let passing = report(&tables("tie", &allow), "compare", 0);
    assert_eq!((verdicts(&passing)[4], &passing["unused_allows"]), ("ok", &json!([])));
    assert_eq!(blamed_lines(&report(&tables("two-ties", &allow), "compare", 1)), [line_of("last")]);
}

#[test]
fn a_search_out_of_time_fails_and_names_its_suspects_without_blaming_one() {
    let project = tables("tie", "");
    project.write(
        "ordcheck.toml",
        format!("bisect-budget = '0.001ms'\n{}", project.read("ordcheck.toml")),
    );
    let finding = only_finding(&project, "tie-dependence");
    assert_eq!(finding["file"], "ordcheck.toml");
    assert!(text(&finding["notes"][0]).contains(&format!("main.rs:{}", line_of("first"))));
}

#[test]
fn a_command_that_reads_the_seed_depends_on_ties_at_no_known_site() {
    let finding =
        reproducible(&script("echo order ${ORDCHECK_SHUFFLE_SEED:-usual}", ""), "tie-dependence");
    assert_eq!(changes(&finding), ["-order usual", "+order 1"]);
}

#[test]
fn blame_among_a_thousand_sites_takes_at_most_thirty_runs_in_all() {
    let project = generator("many", "");
    assert_eq!(only_finding(&project, "tie-dependence")["line"], GUILTY_OF_MANY);
    let runs = project.read("runs").len();
    assert!(runs <= 30, "{runs} runs");
}

#[test]
fn an_allowed_file_does_not_keep_another_of_that_name_from_being_shuffled() {
    let tied = "pub fn first() -> char {
    let mut rows = [(1, 'a'), (1, 'b')];
    rows.sort_unstable_by_key(|row| row.0);
    rows[0].1
}";
    let manifest = |name| format!("[package]\nname = '{name}'\nedition = '2021'\n");
    let project = crate::support::Project::new()
        .file("Cargo.toml", manifest("top") + "[dependencies]\ninner.path = 'inner'\n[workspace]")
        .file("inner/Cargo.toml", manifest("inner"))
        .file("src/lib.rs", tied)
        .file("inner/src/lib.rs", tied)
        .file("src/main.rs", "fn main() { println!(\"{} {}\", top::first(), inner::first()) }")
        .config(
            "[[generator]]\nname = 'g'\npackage = 'top'\nprofile = 'dev'\n\
             [[allow]]\nkind = 'tie-dependence'\nfile = 'src/lib.rs'\nreason = 'known'",
        );
    assert_eq!(
        super::helpers::only_finding(&project, "tie-dependence")["file"],
        "inner/src/lib.rs"
    );
}
