//! Saving a baseline, and what is said when it does not fit.

use std::fs;

use super::{commit_all, counter, shell_project, timed};

const FILE: &str = "ordcheck-baseline.toml";

#[test]
fn a_slower_tree_fails_until_the_baseline_is_renewed() {
    let project = shell_project("gate.modes = []");
    timed(&project, "--save").exits(0).says(FILE);
    timed(&project, "").exits(0).says("paired, interleaved timing").says("valgrind was not found");

    project.write("count.sh", counter("30"));
    let saved = project.read(FILE);
    timed(&project, "--json r.json").exits(1).says("cargo ordcheck gate --save");
    assert_eq!(project.json("r.json")["findings"][0]["kind"], "regression");
    assert_eq!(project.read(FILE), saved);

    timed(&project, "--save").exits(0);
    timed(&project, "").exits(0);
}

#[test]
fn a_missing_or_damaged_baseline_is_exit_2() {
    let project = shell_project("gate.modes = []");
    timed(&project, "").exits(2).says("there is no baseline").says("gate --save");
    timed(&project, "--save").exits(0);
    let saved = project.read(FILE);
    for damaged in [&saved[..saved.len() / 2], "", "\0\u{1}"] {
        project.write(FILE, damaged);
        timed(&project, "").exits(2).says("is damaged").says(FILE);
    }
    timed(&project, "--save").exits(0);
}

#[test]
fn new_removed_and_changed_inputs_are_named_and_not_compared() {
    let project =
        shell_project("gate.modes = []\ngate.growth = 'off'").file("in/b", "1").file("in/c", "1");
    timed(&project, "--save").exits(0);
    project.write("in/b", "9000");
    fs::rename(project.path("in/c"), project.path("in/d")).unwrap();
    timed(&project, "--json r.json").exits(0).says("gate --save");
    let report = project.json("r.json");
    let changes: Vec<_> = report["gate"]["inputs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["change"].as_str().unwrap())
        .collect();
    assert_eq!(changes, ["changed", "new", "removed"]);

    project.write("in/a", "2");
    timed(&project, "").exits(3).says("nothing could be compared");
}

#[test]
fn figures_from_another_toolchain_are_named_and_left_out() {
    let project = shell_project("gate.modes = []");
    timed(&project, "--save").exits(0);
    project.write(FILE, project.read(FILE).replace("toolchain = \"", "toolchain = \"older "));
    timed(&project, "").exits(0).says("Left out: peak memory").says("older").says("gate --save");
}

#[test]
fn a_fresh_clone_is_timed_against_the_commit_that_saved_the_baseline() {
    let project = shell_project("gate.modes = []");
    timed(&project, "--save").exits(0);
    fs::remove_dir_all(project.path("target")).unwrap();
    project.write("notes.txt", "an unrelated change");
    timed(&project, "").exits(3).says("--against");

    commit_all(&project);
    timed(&project, "").exits(0).says("which last changed the baseline");
    project.write("count.sh", counter("30"));
    timed(&project, "").exits(1);
}

#[test]
fn saving_one_generator_keeps_the_others() {
    let project = shell_project(
        "gate.modes = []\n[[generator]]\nname = 'other'\ncommand = ['sh', '-c', 'echo 1']\ngate.modes = []",
    );
    timed(&project, "--save").exits(0);
    let others = || project.read(FILE).split_once("[generator.other").unwrap().1.to_owned();
    let before = others();
    timed(&project, "--save count").exits(0);
    assert_eq!(others(), before);
}

#[test]
fn a_program_outside_the_project_is_timed_against_its_old_self() {
    let elsewhere = tempfile::tempdir().unwrap();
    let program = elsewhere.path().join("count.sh");
    fs::write(&program, counter("1")).unwrap();
    let project = shell_project("gate.modes = []");
    let config = project.read("ordcheck.toml").replace("count.sh", program.to_str().unwrap());
    project.write("ordcheck.toml", config);
    commit_all(&project);
    timed(&project, "--save").exits(0);
    // On another CPU, the saved times cannot catch it.
    project.write(FILE, project.read(FILE).replace("cpu = \"", "cpu = \"another "));

    fs::write(&program, counter("30")).unwrap();
    timed(&project, "").exits(1).says("interleaved pairs");
    fs::write(&program, counter("1")).unwrap();
    timed(&project, "--against HEAD").exits(0).says("is outside the project");
}

#[test]
fn output_that_is_not_what_it_was_is_named() {
    let project = shell_project("gate.modes = []");
    commit_all(&project);
    timed(&project, "--save").exits(0);
    for (script, changed) in [(counter("1"), 0), ("echo fast and wrong".to_owned(), 1)] {
        project.write("count.sh", script);
        for against in ["", "--against HEAD"] {
            let outcome = timed(&project, &format!("{against} --json r.json")).exits(0);
            let named = &project.json("r.json")["gate"]["other_output"];
            assert_eq!(named.as_array().unwrap().len(), changed);
            if changed > 0 {
                outcome.says("The output of `count::in/a` is not what it was");
            }
        }
    }
}

#[test]
fn a_figure_that_the_baseline_lacks_is_named() {
    let project = shell_project("gate.modes = []");
    timed(&project, "--save").exits(0);
    project.write(FILE, project.read(FILE).replace("memory-kib", "# memory-kib"));
    timed(&project, "").exits(0).says("Left out: peak memory");
}
