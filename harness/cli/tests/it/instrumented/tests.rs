//! `cargo ordcheck test` and `nextest`.

use super::{findings, package};
use crate::support::{Outcome, Project};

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
    project.run(&format!("{verb} --lib -- --no-such-flag")).exits(2).says("no-such-flag");
    assert_eq!(std::fs::read_dir(project.path("target")).unwrap().count(), 2, "ours, and its tag");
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

const INDIRECT: &str = r#"/// ```
/// std::thread::spawn(|| plain::has(&[2, 1])).join().unwrap();
/// ```
pub fn has(table: &[u8]) -> bool {
    table.binary_search(&9).is_ok()
}
#[test]
fn spawns() {
    let worker = std::thread::Builder::new().name("worker".into());
    worker.spawn(|| [1, 2].partition_point(|&n| n > 1)).unwrap().join().unwrap();
}
#[test]
fn watches() {}
#[test]
fn counts_calls() {
    let mut calls = 0;
    [2, 1].sort_by(|a: &u8, b| { calls += 1; a.cmp(b) });
    assert_eq!(calls, 1);
}
#[test]
#[ignore]
fn fails_once() {
    assert!(std::fs::File::create_new("marker").is_err());
}
#[test]
#[ignore]
fn on_a_terminal() {
    assert!(std::io::IsTerminal::is_terminal(&std::io::stdout()));
}
"#;

#[test]
fn a_fault_is_traced_to_its_test_and_a_test_that_only_checks_fail_is_excused() {
    let project = package("").file("src/lib.rs", INDIRECT);
    let all = project.run("test -- --test-threads 4").exits(1);
    assert!(all.stdout.contains("test watches ... ok") && !all.stdout.contains("Running"));
    all.says("`spawns`").says("`src/lib.rs - has (line 1)`");

    project.run("test --lib counts --json report.json").exits(0).says("counts as passed");
    assert_eq!(findings(&project), ["side-effect src/lib.rs:17"]);
    project.run("test --lib -- --include-ignored counts once").exits(1).never_says("as passed");
}

#[test]
#[ignore = "needs util-linux's script"]
fn tests_keep_their_terminal() {
    let project = package("").file("src/lib.rs", INDIRECT);
    let line = "cargo ordcheck test --lib -- --ignored on_a_terminal";
    let shown = Outcome::of(project.command("script").args(["-qec", line, "/dev/null"])).exits(0);
    assert!(shown.stdout.contains("running 1 test\r\ntest on_a_terminal"), "{shown}");
}
