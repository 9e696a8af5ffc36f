//! `--against REV`.

use std::fs;

use super::{commit_all, counter, git, shell_project, timed};

#[test]
fn a_revision_is_run_apart_and_the_working_tree_is_left_alone() {
    let project = shell_project("gate.modes = []");
    commit_all(&project);
    timed(&project, "--against HEAD").exits(0);

    project.write("count.sh", counter("2"));
    git(&project, "add count.sh");
    project.write("count.sh", counter("30"));
    project.write("in/new", "5");
    let state = || {
        (
            git(&project, "status --porcelain"),
            git(&project, "worktree list"),
            fs::read(project.path(".git/index")).unwrap(),
        )
    };
    let before = state();
    timed(&project, "--against HEAD --json target/r.json").exits(1).says("HEAD");
    fs::remove_file(project.path("target/r.json")).unwrap_or_default();
    assert!(state() == before);
    assert_eq!(project.read("count.sh"), counter("30"));
}

#[test]
fn the_revision_runs_with_its_own_configuration_on_todays_inputs() {
    let project = shell_project("gate.modes = []\nenv.FACTOR = '1'");
    project.write("count.sh", counter("FACTOR"));
    commit_all(&project);
    project.write("in/a", "600");
    timed(&project, "--against HEAD").exits(0).says("changed");
    project.write("ordcheck.toml", project.read("ordcheck.toml").replace("'1'", "'20'"));
    timed(&project, "--against HEAD").exits(1);
}

#[test]
fn a_revision_that_cannot_be_had_or_run_is_exit_2() {
    let project = shell_project("gate.modes = []");
    timed(&project, "--against HEAD").exits(2).says("git");
    project.write("count.sh", "exit 9");
    commit_all(&project);
    project.write("count.sh", counter("1"));
    timed(&project, "--against nowhere").exits(2).says("`nowhere` names no commit");
    timed(&project, "--against HEAD").exits(2).says("status 9");
}
