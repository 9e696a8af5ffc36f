//! Commands that are killed, or whose writes fail, at each point where they change a file.
//!
//! strace lists a command's system calls, and then spoils one of them in each further run.

use std::collections::BTreeMap;
use std::fs;

use crate::support::{Outcome, Project};

const CALLS: &str = "trace=%file,write,copy_file_range";
/// Of the calls that leave the user's files as they are, about this many of each kind are tried.
const SAMPLED: usize = 4;

const CONFIG: &str = "modes = ['plain']
[[generator]]
name = 'g'
command = ['sh', 'gen', '{input}', '{out}']
inputs = ['in/*']
golden = 'golden'
";

/// The text of each file outside `target`.
type Files = BTreeMap<String, String>;

fn files(project: &Project) -> Files {
    let mut names = project.files("");
    names.retain(|name| !name.starts_with("target/"));
    names.into_iter().map(|name| (name.clone(), project.read(name))).collect()
}

fn project_of(files: &Files) -> Project {
    files.iter().fold(Project::new(), |project, (name, text)| project.file(name, text))
}

/// Goldens that need every kind of change, with a hand-written file among them.
fn outdated() -> Project {
    let old = "cat $1; mkdir $2/part; echo old > $2/part/file";
    let project =
        Project::new().config(CONFIG).file("gen", old).file("in/a", "a").file("in/b", "b");
    project.run("bless").exits(0);
    fs::remove_file(project.path("in/b")).unwrap();
    let new = "cat $1 $1; echo new > $2/part; echo new > $2/added";
    project.file("gen", new).file("golden/g/in/a.files/NOTES", "mine")
}

/// Runs `words` under strace with these flags, and returns the calls of its first thread too.
fn traced(project: &Project, flags: &[&str], words: &str) -> (Outcome, String) {
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut strace = project.command("strace");
    strace.args(["-e", CALLS, "-o"]).arg(log.path()).args(flags);
    strace.arg(env!("CARGO_BIN_EXE_cargo-ordcheck")).args(words.split(' '));
    (Outcome::of(&mut strace), fs::read_to_string(log).unwrap())
}

/// Each call to spoil, as its name and its number among the calls of that name.
fn points(log: &str) -> Vec<(&str, usize)> {
    let mut calls: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (name, rest) in log.lines().filter_map(|line| line.split_once('(')) {
        calls.entry(name).or_default().push(rest);
    }
    let mut points = Vec::new();
    for (name, calls) in calls {
        let kinds = ["write", "copy_file", "rename", "link", "unlink", "mkdir", "rmdir"];
        let writes = kinds.iter().any(|kind| name.starts_with(kind));
        let numbered = (1..).zip(calls).filter(|(_, call)| writes || call.contains("O_CREAT"));
        let is_ours = |call: &str| call.contains("/target/") && !name.starts_with("rename");
        let (users, ours): (Vec<_>, Vec<_>) =
            numbered.partition(|(_, call)| call.contains("\"/") && !is_ours(call));
        let sample = ours.iter().step_by(ours.len().div_ceil(SAMPLED).max(1));
        points.extend(users.iter().chain(sample).map(|&(number, _)| (name, number)));
    }
    points
}

/// Spoils `words` at each point. A file that `is_whole` accepts may differ in every run.
fn survives(before: &Project, words: &str, status: i32, is_whole: fn(&str, &str) -> bool) {
    let before = files(before);
    let finished = project_of(&before);
    let (outcome, log) = traced(&finished, &[], words);
    outcome.exits(status);
    let (after, points) = (files(&finished), points(&log));
    assert!(points.len() > 15, "{log}");
    let is_finished = |now: &Files| {
        now.keys().eq(after.keys())
            && now.iter().all(|(name, text)| after[name] == *text || is_whole(name, text))
    };

    let mut failed_writes = 0;
    for (call, number) in points {
        // A disk that has filled up stays full.
        let onwards = if call == "write" { "+" } else { "" };
        for fault in
            [format!("signal=KILL:when={number}"), format!("error=ENOSPC:when={number}{onwards}")]
        {
            let (project, fault) = (project_of(&before), format!("inject={call}:{fault}"));
            let (outcome, _) = traced(&project, &["-e", &fault], words);
            let mut now = files(&project);
            now.retain(|name, _| !name.contains(".ordcheck-"));
            for (name, text) in &now {
                let is_old_or_new = [&before, &after].iter().any(|it| it.get(name) == Some(text));
                assert!(is_old_or_new || is_whole(name, text), "{fault} spoilt {name}: {outcome}");
            }
            let mut kept = before.keys().filter(|name| after.contains_key(*name));
            assert!(
                kept.all(|name| now.contains_key(name) || name == "r.json"),
                "{fault}: {outcome}"
            );
            // A failure to tidy up costs nothing.
            assert!(outcome.status != Some(0) || is_finished(&now), "{fault}: {outcome}");
            failed_writes += usize::from(outcome.status == Some(2));

            let next = project.run(words);
            assert_eq!(next.status, Some(status), "after {fault}: {next}");
            assert!(is_finished(&files(&project)), "after {fault}: {:#?}", files(&project));
            assert_eq!(project.files("target/ordcheck/tmp"), [""; 0], "after {fault}");
        }
    }
    assert!(failed_writes > 5);
}

#[test]
#[ignore = "needs strace"]
fn bless() {
    survives(&outdated(), "bless -j1", 0, |_, _| false);
}

#[test]
#[ignore = "needs strace"]
fn compare() {
    let project = outdated().file("r.json", "{}\n");
    survives(&project, "compare -j1 --json r.json", 1, |name, text| {
        let report = serde_json::from_str::<serde_json::Value>(text);
        name == "r.json" && report.is_ok_and(|report| report["exit_status"] != 0)
    });
}

#[test]
#[ignore = "needs strace"]
fn gate_save() {
    let config = "[[generator]]\nname = 'g'\ncommand = ['echo', 'text']\ngate.modes = []\n";
    let project = Project::new().config(config).file("ordcheck-baseline.toml", "old");
    survives(&project, "gate --save --evidence time", 0, |name, text| {
        name == "ordcheck-baseline.toml" && text.ends_with("[end]\n")
    });
}
