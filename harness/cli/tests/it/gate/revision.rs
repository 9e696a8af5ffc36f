//! `--against REV`.

use std::collections::BTreeSet;
use std::fs;

use super::{bare_package, commit_all, counter, git, shell_project, timed};
use crate::support::{Outcome, Project};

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

/// The cases whose output is not the revision's.
fn other_output(project: &Project) -> usize {
    project.json("r.json")["gate"]["other_output"].as_array().unwrap().len()
}

#[test]
fn a_revision_is_built_once_with_its_own_settings_and_in_its_own_folder() {
    let project = bare_package("fn main() { println!(\"{}\", cfg!(debug_assertions)); }")
        .file("build.rs", "fn main() {}");
    Outcome::of(project.command("cargo").arg("generate-lockfile")).exits(0);
    commit_all(&project);
    project.write(".cargo/config.toml", "profile.release.debug-assertions = true");
    // Inside today's tree, the revision's package would be a stray in this workspace.
    project.write("Cargo.toml", project.read("Cargo.toml") + "[workspace]");
    let gate = || {
        let mut gate = project.ordcheck("gate --against HEAD --evidence time --json r.json");
        Outcome::of(gate.env("CARGO_BUILD_BUILD_DIR", project.path("target/shared"))).exits(0)
    };
    assert_eq!(gate().stderr.matches("Compiling demo").count(), 2);
    assert_eq!(other_output(&project), 1);
    gate().never_says("Compiling");
    assert_eq!(other_output(&project), 1);
}

#[test]
fn the_builds_of_four_revisions_are_kept() {
    let project = shell_project("gate.modes = []");
    commit_all(&project);
    let builds = project.path("target/ordcheck/gate/builds");
    (0..6).for_each(|number| fs::create_dir_all(builds.join(number.to_string())).unwrap());
    timed(&project, "--against HEAD").exits(0);
    assert_eq!(fs::read_dir(&builds).unwrap().count(), 4);
    assert!(builds.join(git(&project, "rev-parse HEAD").trim()).is_dir());
}

#[test]
fn a_revision_gets_its_own_toolchain_and_target_folder_and_the_machines_settings() {
    // Each run adds a line to `log`. This `rustup` takes a toolchain's folder from its file.
    let rustup = "echo \"${RUSTUP_TOOLCHAIN:-$(cat rust-toolchain)}/bin/cargo\"";
    let script = "echo \"$RUSTUP_TOOLCHAIN ${CARGO_TARGET_DIR##*/} \
                  $(cat ../.cargo/config.toml .cargo/config.toml)\" | tr '\\n' ' ' >> \"$LOG\"; \
                  echo >> \"$LOG\"; echo done";
    let config = "[[generator]]\nname = 'g'\ncommand = ['sh', 'g.sh']\ngate.modes = []\n\
                  gate.tolerance.time = '900%'";
    let project = Project::new()
        .script("bin/rustup", rustup)
        .file(".cargo/config.toml", "# above")
        .file("app/ordcheck.toml", config)
        .file("app/g.sh", script)
        .file("app/.gitignore", ".cargo")
        .file("app/.cargo/config.toml", "# ignored")
        .file("app/rust-toolchain", "/old");
    for words in ["init -q", "add -A", "commit -qm change"] {
        git(&project, &format!("-C app {words}"));
    }
    project.write("app/rust-toolchain", "/new");
    for (pinned, earlier) in [("/new", "/old"), ("/chosen", "/chosen")] {
        project.write("log", "");
        let line = "PATH=$PWD/bin:$PATH LOG=$PWD/log \
                    cargo-ordcheck gate --config app --against HEAD --evidence time";
        let mut gate = project.shell(line);
        gate.env("RUSTUP_TOOLCHAIN", pinned).env("CARGO_TARGET_DIR", project.path("shared"));
        Outcome::of(&mut gate).exits(0);
        let log = project.read("log");
        let expected = [format!("{pinned} shared"), format!("{earlier} target")];
        assert_eq!(
            BTreeSet::from_iter(log.lines().map(str::to_owned)),
            expected.map(|start| start + " # above# ignored ").into()
        );
    }
}
