//! A generator that links the probe. Building it is slow, so one test follows all its records.

use super::row;
use crate::support::{Project, checkout};

const MAIN: &str = r#"use ordcheck::prelude::*;
use ordcheck_probe::{Counter, Definition, Definitions, Snapshot};

ordcheck_probe::phases! { enum Phase { Build => "Build <sets>", Search } }
static FOUND: Counter = Counter::new("search", "found", "Members found");

fn main() {
    let mut set: Vec<u32> = (0..501).rev().collect();
    Phase::Build.time(|| set.checked_mut().sort());
    Phase::Search.time(|| {
        for query in 0..4000 {
            FOUND.add(set.checked().binary_search(&query).is_ok().into());
        }
    });
    let rules = [Definition::new("used", "toy.rules", 1), Definition::new("idle", "toy.rules", 2)];
    Definitions::new("Toy", rules).unwrap().recorder().hit(0);

    println!("{}", FOUND.get());
    let snapshot = Snapshot::take();
    eprint!("{}{}{}", snapshot.phase_table(), snapshot.phase_tree(), snapshot.statistics_table());
}
"#;

fn project() -> Project {
    let project = Project::new().package("toy", MAIN).config(
        r#"[[generator]]
name = "toy"
package = "toy"
profile = "dev"
modes = ["off", "cached", "full", "shuffle"]
"#,
    );
    let probe = format!(
        "[dependencies]\nordcheck-probe = {{ path = {:?} }}",
        checkout().join("harness/probe")
    );
    let manifest = project.read("Cargo.toml").replace("[dependencies]", &probe);
    // The checkout's versions are the ones that are on this machine.
    let lock = std::fs::read(checkout().join("Cargo.lock")).unwrap();
    project.file("Cargo.toml", manifest + "[profile.dev]\ndebug = false\n").file("Cargo.lock", lock)
}

#[test]
fn the_dominant_site_comes_first_and_coverage_reaches_its_command() {
    let project = project();
    let outcome = project
        .run("profile --lines never --json r.json --html r.html --trace traces")
        .exits(0)
        .says("Advice: `src/main.rs:12` does")
        .says("4,000 searches re-check slices of 501 elements")
        .says("hold them in a `SortedSet`");
    assert_eq!(row(&outcome.stdout, "Phase")[..4], ["Phase", "off", "cached", "full"]);
    assert_eq!(row(&outcome.stdout, "search.found"), ["search.found", "Members found", "501"]);

    let report = project.json("r.json");
    let runs = report["profile"]["cases"][0]["runs"].as_array().unwrap();
    let [off, cached, full] = &runs[..] else { panic!("{runs:?}") };
    let site = &full["sites"][0];
    assert_eq!([&site["line"], &site["calls"], &site["total_len"]], [12, 4000, 4000 * 501]);
    let work = |of: &serde_json::Value| of.as_u64().unwrap();
    assert!(work(&site["work"]) >= 4000 * 500);
    assert!(site["share"].as_f64().unwrap() > 0.5);
    assert!(work(&cached["process"]["check_work"]) < work(&full["process"]["check_work"]));

    // The tables that it also printed add no rows.
    let phases = full["phases"].as_array().unwrap();
    assert_eq!((phases.len(), full["statistics"].as_array().unwrap().len()), (2, 1));
    let search = phases.iter().find(|phase| phase["name"] == "Search").unwrap();
    assert_eq!(search["check_work"], site["work"]);
    assert!(off["phases"].as_array().unwrap().iter().all(|phase| phase["check_work"] == 0));

    let page = project.read("r.html");
    assert!(page.contains("Time by phase") && page.contains("Share of check work under full"));
    assert!(!page.contains("<sets>"));
    let traces = project.files("traces");
    assert_eq!(traces.len(), 3);
    assert!(project.read(format!("traces/{}", traces[0])).contains("\"Search\""));

    project.run("compare --mode cached --mode full").exits(0);
    project.run("coverage --json c.json").exits(0).says("Toy: 1 of 2 used").says("toy.rules:2");
    assert_eq!(project.json("c.json")["coverage"]["backends"][0]["hits"][0]["count"], 1);
}
