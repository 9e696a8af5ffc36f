//! `cargo ordcheck test` and `nextest`.

use super::{findings, package};
use crate::support::Project;

const LIBRARY: &str = r#"pub fn cheapest(mut rows: Vec<(u8, char)>) -> char {
    rows.sort_unstable_by_key(|row| row.0);
    rows[0].1
}
pub fn least(mut rows: Vec<(u8, char)>) -> u8 {
    rows.sort_unstable_by_key(|row| row.0);
    rows[0].0
}
pub fn has(table: &[u8]) -> bool {
    table.binary_search(&9).is_ok()
}
#[test]
fn tied() {
    assert_eq!(least(vec![(1, 'a'), (1, 'b')]), 1);
    assert_eq!(cheapest(vec![(1, 'a'), (1, 'b')]), 'a');
}
#[test]
fn tied_too() {
    assert_eq!(cheapest(vec![(1, 'c'), (1, 'd')]), 'c');
}
#[test]
fn flaky() {
    let runs = std::fs::read("runs").unwrap_or_default().len() + 1;
    std::fs::write("runs", vec![0; runs]).unwrap();
    assert!(least(vec![(1, 'a'), (1, 'b')]) == 1 && runs % 3 != 0);
}
#[test]
fn unsorted_but_passing() {
    assert!(!has(&[2, 1]) && !has(&[3, 1]));
}
"#;

const CAUGHT: &str = "#[test]\nfn caught() {\n    let _ = std::panic::catch_unwind(|| [1, 2].partition_point(|&n| n > 1));\n}\n";

fn project() -> Project {
    package("[lib]\ndoctest = false\n").file("src/lib.rs", LIBRARY).file("tests/outer.rs", CAUGHT)
}

fn finds_every_fault_and_the_one_tie(verb: &str) {
    let project = project();
    project
        .run(&format!("{verb} --shuffle 2 --json report.json"))
        .exits(1)
        .says("`unsorted_but_passing`")
        .says("`caught`")
        .says("the result of the test `tied` depends on the order of ties")
        .says("the result of the test `flaky` is flaky");
    let expected = [
        "nondeterministic",
        "tie-dependence src/lib.rs:2",
        "unsorted src/lib.rs:10",
        "unsorted tests/outer.rs:3",
    ];
    assert_eq!(findings(&project), expected);

    project.run(&format!("{verb} --lib tied")).exits(0).says("2 reached");
    project.write("runs", "12");
    project.run(&format!("{verb} --lib flaky --json report.json")).exits(1);
    assert_eq!(findings(&project), [""; 0]);
    project.run(&format!("{verb} --no-such-flag")).exits(2).says("--no-such-flag");
}

#[test]
fn test_finds_every_fault_and_the_one_tie() {
    finds_every_fault_and_the_one_tie("test");
}

#[test]
#[ignore = "needs cargo-nextest"]
fn nextest_finds_every_fault_and_the_one_tie() {
    finds_every_fault_and_the_one_tie("nextest");
}
