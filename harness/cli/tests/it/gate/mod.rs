//! `cargo ordcheck gate`. The statistics and verdicts have their own tests, on simulated runs; here
//! each planted regression is far beyond any noise.

mod baseline;
mod callgrind;
mod lines;
mod revision;
mod verdicts;

use std::os::unix::fs::symlink;
use std::{env, fs};

use crate::support::{Outcome, Project};

/// Counts to the product of its input and `factor`.
fn counter(factor: &str) -> String {
    format!(
        "read -r n < \"$1\"; i=0; while [ $i -lt $((n * {factor})) ]; do i=$((i + 1)); done; echo \"$n\""
    )
}

/// A shell generator with one input. Its limits are so wide that no machine's load can reach them.
fn shell_project(gate_keys: &str) -> Project {
    let config = format!(
        "[[generator]]\nname = 'count'\ncommand = ['sh', 'count.sh', '{{input}}']\ninputs = ['in/*']\n\
         gate.tolerance.time = '150%'\n{gate_keys}"
    );
    Project::new().config(&config).script("count.sh", &counter("1")).file("in/a", "300\n")
}

/// A package that is quick to build, since it has no dependency and is measured only in `plain`.
fn bare_package(main: &str) -> Project {
    let config = "[[generator]]\nname = 'demo'\npackage = 'demo'\ngate.modes = []\n\
                  gate.tolerance.time = '150%'\n";
    Project::new()
        .config(config)
        .file("Cargo.toml", "[package]\nname = 'demo'\nedition = '2024'\n")
        .file("src/main.rs", main)
        .file(".gitignore", "target\n*.json\n")
}

/// Runs the gate as on a machine without valgrind.
fn timed(project: &Project, words: &str) -> Outcome {
    let tools = tempfile::tempdir().unwrap();
    let path = env::var_os("PATH").unwrap();
    for tool in ["sh", "git", "awk", "date", "cat", "rustc"] {
        if let Some(found) =
            env::split_paths(&path).map(|folder| folder.join(tool)).find(|it| it.is_file())
        {
            symlink(fs::canonicalize(found).unwrap(), tools.path().join(tool)).unwrap();
        }
    }
    Outcome::of(project.ordcheck(&format!("gate {words}")).env("PATH", tools.path()))
}

fn git(project: &Project, words: &str) -> String {
    let identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
    let mut git = project.command("git");
    git.env("GIT_CONFIG_GLOBAL", project.path("none")).args(identity).args(words.split(' '));
    Outcome::of(&mut git).exits(0).stdout
}

fn commit_all(project: &Project) {
    for words in ["init -q", "add -A", "commit -qm change"] {
        git(project, words);
    }
}
