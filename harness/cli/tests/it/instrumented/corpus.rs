//! The programs of `corpora/faults`, on std alone and unmodified.

use faults::{CASES, Case};

use super::{findings, package};
use crate::support::{Outcome, Project};

/// One binary holds every case as a module, and runs those that its arguments name.
fn corpus() -> Project {
    let mut project = package("");
    let (mut modules, mut arms) = (String::new(), String::new());
    for Case { name, plain_source, .. } in CASES {
        project = project
            .file(format!("src/{name}.rs"), format!("{plain_source}\npub fn run() {{ main() }}\n"));
        modules += &format!("mod {name};\n");
        arms += &format!("{name:?} => {name}::run,\n");
    }
    let main = format!(
        "#![allow(warnings)]\n{modules}fn main() {{ for name in std::env::args().skip(1) {{
            let run = match &*name {{ {arms} _ => unreachable!() }};
            let _ = std::panic::catch_unwind(run);
        }} }}"
    );
    project.file("src/main.rs", main)
}

fn cases(is_wanted: impl Fn(&str) -> bool) -> Vec<&'static Case> {
    CASES.iter().filter(|case| is_wanted(case.expected())).collect()
}

fn names(cases: &[&Case]) -> String {
    cases.iter().map(|case| case.name).collect::<Vec<_>>().join(" ")
}

fn is_found(case: &Case, findings: &[String]) -> bool {
    let finding = |line| format!("{} src/{}.rs:{line}", case.expected(), case.name);
    case.marked_lines().into_iter().any(|line| findings.contains(&finding(line)))
}

#[test]
fn each_program_gives_its_finding_or_its_own_output() {
    let project = corpus();

    let clean = names(&cases(|kind| kind == "clean"));
    let plain =
        Outcome::of(project.command("cargo").args(["run", "--"]).args(clean.split(' '))).exits(0);
    assert_eq!(project.run(&format!("run --mode full -- {clean}")).exits(0).stdout, plain.stdout);
    project.run(&format!("run --shuffle 2 -- {clean}")).exits(0).never_says("flaky");

    let faulty = cases(|kind| !matches!(kind, "clean" | "tie-dependence"));
    project.run(&format!("run --mode full --json report.json -- {}", names(&faulty))).exits(1);
    let mut found = findings(&project);
    let tied = cases(|kind| kind == "tie-dependence");
    project.run(&format!("run --shuffle 6 --json report.json -- {}", names(&tied))).exits(1);
    found.extend(findings(&project));

    let missed: Vec<_> = faulty
        .into_iter()
        .chain(tied)
        .filter(|case| !is_found(case, &found))
        .map(|case| case.name)
        .collect();
    assert_eq!(missed, NOT_COVERED);
}

/// Its fault lies in `map[key]`, a call that std makes, as the manual says.
const NOT_COVERED: [&str; 1] = ["versions_indexed_by_str"];
