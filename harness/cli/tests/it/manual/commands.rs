//! Each command of the manual and of the help is run, or else parsed.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use regex::Regex;

use super::pages::{files, pages};
use super::sample::Sample;
use super::script::{Script, Trial};
use crate::support::{Outcome, Project, checkout};

/// What the stand-in for rustc says when it is asked to compile.
const STOPPED: &str = "the command got as far as compiling";

#[test]
fn commands_run() {
    assert_none(run_each(Script::needs_only_rust));
}

#[test]
#[ignore = "needs cargo-nextest, git, fish and the workspace's binaries"]
fn commands_that_need_other_programs_run() {
    assert_none(run_each(|script| !script.needs_only_rust()));
}

#[test]
fn commands_that_are_not_run_and_those_in_prose_are_parsed() {
    let mut failures = Vec::new();
    let mut parse = |place: &str, command: &str| {
        failures.extend(parse(command).err().map(|error| format!("{place}: {error}")));
    };
    for script in Script::all().iter().filter(|script| script.trial == Trial::NoRun) {
        script.commands.iter().for_each(|command| parse(&script.place, command));
    }
    // A word in capitals or brackets stands for a value, so such a span is no command yet.
    let span = Regex::new(r"`(cargo ordcheck(?:\s+[a-z0-9-][^\s`]*)+)`").unwrap();
    for page in pages() {
        for found in span.captures_iter(&page.text) {
            parse(&page.path.display().to_string(), &found[1].replace('\n', " "));
        }
    }
    assert_none(failures);
}

#[test]
fn a_wrong_command_is_noticed_in_each_kind_of_trial() {
    for command in ["cargo ordcheck compare --mode fast", "ci/gone.sh", "cargo bench '"] {
        assert!(parse(command).is_err(), "{command}");
    }
    let copy = copy_of_checkout();
    for command in ["cargo bench -p reginfo --bench gone", "cargo run -p gone", "ci/gone.sh"] {
        assert!(run_until_compiling(&copy, command).is_err(), "{command}");
    }
    assert!(succeeds(&mut Sample::new().shell("cargo ordcheck compare gone | cat")).is_err());
}

#[track_caller]
fn assert_none(failures: Vec<String>) {
    let failures = failures.join("\n\n");
    assert!(failures.is_empty(), "\n{failures}\ndocs/architecture.md says how fences are tested");
}

/// Each script starts afresh, but for the builds, and ends at its first failure.
fn run_each(is_chosen: impl Fn(&Script) -> bool) -> Vec<String> {
    let (sample, copy) = (Sample::new(), copy_of_checkout());
    let mut failures = Vec::new();
    let (scripts, mut seen) = (Script::all(), HashSet::new());
    let chosen = scripts.iter().filter(|script| is_chosen(script));
    for script in chosen.filter(|script| seen.insert((script.trial, &script.commands))) {
        let mut commands = script.commands.iter();
        let result = match script.trial {
            Trial::Sample => {
                sample.reset_for(script);
                commands.try_for_each(|command| succeeds(&mut sample.shell(command)))
            }
            Trial::Checkout => commands.try_for_each(|command| run_until_compiling(&copy, command)),
            Trial::NoRun => Ok(()),
        };
        failures.extend(result.err().map(|error| format!("{}: {error}", script.place)));
    }
    failures
}

fn succeeds(command: &mut Command) -> Result<(), String> {
    let outcome = Outcome::of(command);
    if outcome.status == Some(0) { Ok(()) } else { Err(outcome.to_string()) }
}

/// Its generators are the binaries that the workspace has built already, each in one mode.
fn copy_of_checkout() -> Project {
    let read = |path: &_| fs::read(checkout().join(path)).unwrap();
    let copy = files().fold(Project::new(), |copy, path| copy.file(&path, read(&path)));
    let package = Regex::new(r#"(?m)^package = (".*")"#).unwrap();
    let config = copy.read("ordcheck.toml").replace("\nrandom.", "\n# random.");
    let config = package.replace_all(&config, "command = [$1]\nmodes = [\"off\"]");
    let stop = format!("case $* in *--emit=*) echo {STOPPED} >&2; exit 1;; esac; exec \"$@\"");
    copy.config(&config).script("stop", &stop)
}

/// Cargo checks its flags, packages, targets and features before it compiles anything.
fn run_until_compiling(copy: &Project, command: &str) -> Result<(), String> {
    if is_own_script(command) {
        return parse(command);
    }
    let mut shell = copy.shell(command);
    shell.env("RUSTC_WRAPPER", copy.path("stop")).env("CARGO_INSTALL_ROOT", copy.path("target"));
    succeeds(shell.env("CARGO_BUILD_JOBS", "1").env("ORDCHECK_MODE", "off"))
        .or_else(|error| if error.contains(STOPPED) { Ok(()) } else { Err(error) })
}

fn is_own_script(command: &str) -> bool {
    command.starts_with("ci/") || command.starts_with(".ci/")
}

fn parse(command: &str) -> Result<(), String> {
    let empty = Project::new();
    succeeds(empty.command("bash").args(["-n", "-c", command]))?;
    if is_own_script(command) {
        let script = checkout().join(command.split(' ').next().unwrap());
        if !script.metadata().is_ok_and(|found| found.permissions().mode() & 0o100 != 0) {
            return Err(format!("`{command}` names no executable script"));
        }
    }
    // In an empty folder, a command that the parser accepts finds nothing to work on.
    if let Some(words) = command.strip_prefix("cargo ordcheck ") {
        let outcome = empty.run(words);
        if outcome.stderr.contains("try '--help'") {
            return Err(outcome.to_string());
        }
    }
    Ok(())
}
