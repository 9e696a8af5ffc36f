//! The programs of `corpora/faults`, on std alone and unmodified.

use std::collections::BTreeSet;

use faults::{CASES, Case};

use super::{findings, package};
use crate::support::{Outcome, Project};

/// These take long to compile, so they have a project that is built only once.
fn needs_a_large_crate(case: &Case) -> bool {
    case.needs().any(|line| line.starts_with("rayon") || line.starts_with("itertools"))
}

/// One binary holds each case as a module, and runs those that its arguments name.
fn corpus(cases: &[&Case]) -> Project {
    let needs: BTreeSet<&str> = cases.iter().flat_map(|case| case.needs()).collect();
    let mut project = package(&format!("[dependencies]\n{}\n", Vec::from_iter(needs).join("\n")));
    let (mut modules, mut arms) = (String::new(), String::new());
    for Case { name, plain_source, .. } in cases {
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
    CASES.iter().filter(|case| is_wanted(case.expected()) && !needs_a_large_crate(case)).collect()
}

fn names(cases: &[&Case]) -> String {
    cases.iter().map(|case| case.name).collect::<Vec<_>>().join(" ")
}

fn is_found(case: &Case, findings: &[String]) -> bool {
    let finding = |line| format!("{} src/{}.rs:{line}", case.expected(), case.name);
    case.marked_lines().into_iter().any(|line| findings.contains(&finding(line)))
}

#[test]
fn programs_on_rayon_and_itertools_give_their_findings_without_deps() {
    let cases = Vec::from_iter(CASES.iter().filter(|case| needs_a_large_crate(case)));
    let project = corpus(&cases);
    for case in cases {
        project.run(&format!("run --shuffle 2 --json report.json -- {}", case.name)).exits(1);
        let found = findings(&project);
        assert!(found.len() == 1 && is_found(case, &found), "{found:#?}");
    }
}

#[test]
fn each_program_gives_its_finding_or_its_own_output() {
    let project = corpus(&cases(|_| true));

    let clean = names(&cases(|kind| kind == "clean"));
    let plain =
        Outcome::of(project.command("cargo").args(["run", "--"]).args(clean.split(' '))).exits(0);
    assert_eq!(project.run(&format!("run --mode full -- {clean}")).exits(0).stdout, plain.stdout);
    project.run(&format!("run --shuffle 2 -- {clean}")).exits(0).never_says("flaky");

    let faulty =
        cases(|kind| !matches!(kind, "clean" | "tie-dependence" | "hash-order" | "dir-order"));
    project
        .run(&format!("run --mode full --json report.json -- {}", names(&faulty)))
        .exits(1)
        .says("itself is at src/cup_sizes_derived_ord_discriminants.rs:21:");
    let mut found = findings(&project);
    let tied = cases(|kind| kind == "tie-dependence");
    project.run(&format!("run --shuffle 6 --json report.json -- {}", names(&tied))).exits(1);
    found.extend(findings(&project));

    // `compare` starts each program by itself, which is far quicker than through cargo.
    let ordered =
        cases(|kind| kind == "hash-order" || kind == "dir-order" && cfg!(target_os = "linux"));
    let variants = ordered.iter().map(|case| format!("variant.{0}.args = ['{0}']\n", case.name));
    let generator = "[[generator]]\nname = 'g'\npackage = 'plain'\nprofile = 'dev'\n";
    project.write("ordcheck.toml", generator.to_owned() + &variants.collect::<String>());
    project.run("compare --mode cached --mode shuffle --json report.json").exits(1);
    let blamed = findings(&project);
    assert_eq!(blamed.len(), ordered.len(), "one line for each program: {blamed:#?}");
    found.extend(blamed);

    let all = faulty.into_iter().chain(tied).chain(ordered);
    let missed: Vec<_> = all.filter(|case| !is_found(case, &found)).map(|case| case.name).collect();
    assert!(missed.is_empty(), "{missed:?} in {found:#?}");
}
