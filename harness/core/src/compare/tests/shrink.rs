//! The smallest input, for each way in which a finding can show.

use std::fs;

use super::simulation::{Process, Project, project};
use crate::report::{Kind, Mode, Severity};

/// A project whose one input has the lines `0 x` to `1999 x`.
fn numbered() -> Project {
    let project = project("inputs = ['*.txt']\nargs = ['{input}']").with(|it| it.shrink = true);
    project.write("in.txt", &String::from_iter((0..2000).map(|line| format!("{line} x\n"))));
    project
}

/// Whether the input of `process` has each of `words`.
fn has(project: &Project, process: &Process<'_>, words: &[&str]) -> bool {
    let text = fs::read_to_string(project.path("").join(process.case.input.as_ref().unwrap()));
    words.iter().all(|word| text.as_ref().unwrap().split_whitespace().any(|it| it == *word))
}

fn smallest(project: &Project, program: impl Fn(&mut Process<'_>) + Sync) -> String {
    let before = project.read("in.txt");
    let outcome = project.compare(program);
    assert!(outcome.runs().len() <= 300, "{} runs", outcome.runs().len());
    assert_eq!(project.read("in.txt"), before);
    let finding = &outcome.report.findings()[0];
    finding.smallest_input.as_ref().map_or(finding.notes.join("; "), |kept| project.read(kept))
}

#[test]
fn a_fault_keeps_what_it_needs_and_is_not_swapped_for_another() {
    let project = numbered();
    let kept = smallest(&project, |process| {
        process.print("same");
        let is_seen = process.mode == Mode::Full || has(&project, process, &["1000"]);
        let line = if has(&project, process, &["0", "777", "1999"]) { 5 } else { 6 };
        _ = is_seen && process.fault(line, Kind::Comparator, Severity::Error);
    });
    assert_eq!(kept, "0\n777\n1999\n");
}

#[test]
fn a_crash_is_not_swapped_for_a_refusal_of_the_input() {
    let project = numbered();
    let kept = smallest(&project, |process| {
        process.print("same");
        let is_valid = has(&project, process, &["0"]);
        process.crash_if(!is_valid || has(&project, process, &["1500"]));
        process.run.stderr_tail = if is_valid { "overflow" } else { "no header" }.to_owned();
    });
    assert_eq!(kept, "0\n1500\n");
}

#[test]
fn a_tie_is_kept_though_a_smaller_input_needs_another_seed() {
    let project = numbered();
    let kept = smallest(&project, |process| {
        let is_swapped =
            process.seed == Some(if has(&project, process, &["1999"]) { 1 } else { 3 });
        let is_shuffled = process.tie(7) && is_swapped && has(&project, process, &["40", "900"]);
        process.print(is_shuffled);
    });
    assert_eq!(kept, "40\n900\n");
}

#[test]
fn an_input_that_cannot_be_shrunk_is_explained() {
    let mut project = numbered();
    let in_place = |process: &mut Process<'_>| {
        process.print("same");
        process.crash_if(process.case.input == Some("in.txt".into()));
    };
    assert!(smallest(&project, in_place).ends_with("in another folder does not show the finding"));
    project.common.bisect_budget = Some(std::time::Duration::ZERO);
    assert!(smallest(&project, in_place).ends_with("is spent"));
    project.write("in.txt", "\0");
    assert!(smallest(&project, in_place).ends_with("it is not text"));
}
