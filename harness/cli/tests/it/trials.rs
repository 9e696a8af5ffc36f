//! The matrix as tests: libtest's protocol, then under the real `cargo test` and nextest.

use crate::support::{Outcome, Project};

const CONFIG: &str = r#"
[[generator]]
name = "tables"
command = ["./generate", "{input}"]
inputs = ["inputs/*"]
modes = ["plain", "full"]
"#;

/// Under `full`, the input called `bad` gives other output.
const GENERATOR: &str = r#"
echo ran >> runs
cat "$1"
[ "$1/$ORDCHECK_MODE" != inputs/bad/full ] || echo surplus line
"#;

fn project() -> Project {
    let project = Project::new().config(CONFIG).script("generate", GENERATOR);
    project.file("inputs/good", "1\n").file("inputs/bad", "2\n")
}

/// The same, as a package in which `init` has written the test.
fn package() -> Project {
    let project = project()
        .file("Cargo.toml", "[package]\nname = \"tables\"\nedition = \"2021\"\n")
        .file("src/lib.rs", "");
    project.run("init --no-dependency --no-workflow").exits(0);
    project
}

fn as_nextest(project: &Project, name: &str) -> Outcome {
    let mut command = project.ordcheck("trials -- --exact");
    Outcome::of(command.args([name, "--nocapture"]).env("NEXTEST", "1"))
}

#[test]
fn listing_prints_one_line_for_each_trial_and_runs_nothing() {
    let project = project();
    let listed = project.run("trials -- --list --format terse").exits(0).stdout;
    let expected = "\
tables::inputs/bad::plain: test
tables::inputs/bad::full: test
tables::inputs/good::plain: test
tables::inputs/good::full: test
";
    assert_eq!(listed, expected);
    assert_eq!(project.run("trials -- --list --format terse --ignored").exits(0).stdout, "");
    assert!(!project.path("runs").exists());
}

#[test]
fn listing_builds_nothing() {
    let project = Project::new()
        .package("broken", "this does not compile")
        .config("[[generator]]\nname = \"broken\"\npackage = \"broken\"\n");
    project.run("trials -- --list --format terse").exits(0).says("broken::shuffle: test");
    assert!(!project.path("target").exists());
}

#[test]
fn a_trial_stands_alone_and_fails_with_its_cause() {
    let project = project();
    as_nextest(&project, "tables::inputs/bad::plain").exits(0).says("1 passed");
    as_nextest(&project, "tables::inputs/bad::full")
        .exits(101)
        .says("error[side-effect]")
        .says("+surplus line")
        .says("cargo ordcheck compare");
}

#[test]
fn a_listed_name_that_is_gone_fails_under_nextest_and_is_a_mere_filter_elsewhere() {
    let project = project();
    for name in
        ["tables::inputs/gone::full", "tables::inputs/good::cached", "x", r"tables::a\n::full"]
    {
        let outcome = as_nextest(&project, name);
        assert_ne!(outcome.status, Some(0), "{outcome}");
    }
    project.run("trials -- --exact some_other_test").exits(0).says("0 passed");
}

#[test]
fn an_input_with_a_line_break_in_its_name_is_listed_on_one_line_and_runs() {
    let project = project().file("inputs/a\nb::c", "3\n");
    let listed = project.run("trials -- --list --format terse b::c").exits(0).stdout;
    let name = r"tables::inputs/a\nb::c::plain";
    assert_eq!(listed.lines().next(), Some(&*format!("{name}: test")));
    as_nextest(&project, name).exits(0).says("1 passed");
}

#[test]
fn libtests_spellings_are_understood() {
    let project = project();
    project.run("trials -- good ::plain --no-capture --test-threads 1").exits(0).says("3 passed");
    project.run("trials -- --skip bad::full").exits(0).says("3 passed");
    project.run("trials -- --test-threads 0").exits(101).says("1 failed");
}

#[test]
fn a_configuration_that_gives_no_test_never_passes() {
    for config in ["", "[[generator]]\nnmae = \"x\"\n", &CONFIG.replace("inputs/*", "none/*")] {
        let project = project().config(config);
        assert_eq!(project.run("trials -- --list --format terse").exits(2).stdout, "");
        project.run("trials").exits(2);
    }
}

#[test]
fn cargo_test_runs_the_matrix() {
    let project = package();
    let cargo_test = |filters: &[&str]| {
        Outcome::of(
            project.command(env!("CARGO")).args(["test", "--test", "ordcheck", "--"]).args(filters),
        )
    };
    cargo_test(&["good"]).exits(0).says("2 passed");
    cargo_test(&[]).exits(101).says("3 passed; 1 failed").says("error[side-effect]");
}

#[test]
#[ignore = "needs cargo-nextest"]
fn nextest_filters_partitions_and_writes_junit() {
    let project =
        package().file(".config/nextest.toml", "[profile.ci.junit]\npath = \"junit.xml\"\n");
    let nextest = |words: &[&str]| {
        let mut command = project.command(env!("CARGO"));
        let outcome =
            Outcome::of(command.args(["nextest", "run", "-P", "ci", "--no-fail-fast"]).args(words));
        (outcome, project.read("target/nextest/ci/junit.xml"))
    };

    let (outcome, junit) = nextest(&["-E", "test(/::plain$/)"]);
    outcome.exits(0).says("2 passed");
    assert!(!junit.contains("::full"), "{junit}");

    let parts = ["slice:1/2", "slice:2/2"].map(|part| nextest(&["--partition", part]));
    let mut statuses = parts.each_ref().map(|(outcome, _)| outcome.status);
    statuses.sort();
    assert_eq!(statuses, [Some(0), Some(100)]);
    let junit = parts.map(|(_, junit)| junit).concat();
    assert_eq!(junit.matches("<testcase ").count(), 4, "{junit}");
    assert_eq!(junit.matches("<failure ").count(), 1, "{junit}");
    assert!(junit.contains("error[side-effect]"), "{junit}");
}
