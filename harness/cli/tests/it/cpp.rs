//! The C++ example: one generator built with and without `_GLIBCXX_DEBUG`.

use crate::support::{Project, checkout};

#[test]
#[ignore = "needs g++ and make"]
fn libstdcxx_aborting_on_an_unsorted_search_is_a_finding() {
    let project = Project::new().copy(checkout().join("examples/cpp"));

    project.run("compare inputs/sorted").exits(0).says("unverified");

    project.run("compare --json report.json").exits(1).says("are not partitioned");
    let findings = project.json("report.json")["findings"].take();
    assert_eq!(findings.as_array().unwrap().len(), 1, "{findings:#}");
    assert_eq!(findings[0]["kind"], "unsorted");
    let run = &findings[0]["occurrences"][0];
    assert_eq!(run["mode"], "full");
    assert!(run["case"].as_str().unwrap().contains("swapped"), "{run}");
}
