//! Faults planted in a copy of `corpora/codegen`.

use std::fs;

use serde_json::Value;

use crate::support::{Project, checkout};

const PACKAGES: [&str; 4] = ["checked", "harness/probe", "corpora/reginfo", "corpora/codegen"];

/// Without `plain`, the dependencies are built only once.
const CONFIG: &str = r#"
[[generator]]
name = "codegen"
package = "codegen"
profile = "dev"
modes = ["cached", "shuffle"]
args = ["compile", "{input}"]
inputs = ["corpora/codegen/programs/matrix.prog"]
variant.thumb.args = ["--target", "thumb"]
variant.riscv32.args = ["--target", "riscv32"]
"#;

/// One test, since each step would otherwise build the copy and its dependencies anew.
#[test]
fn unused_rules_and_planted_faults_are_found() {
    let project = copy_of_codegen();
    project.run("compare --deny-warnings").exits(0);
    an_unused_rule_is_listed_under_its_own_backend_only(&project);
    removing_the_last_tie_break_is_blamed_at_that_line(&project);
    changing_a_live_range_inside_a_set_is_a_mutated_key(&project);
}

fn copy_of_codegen() -> Project {
    let project = Project::new().config(CONFIG);
    for package in PACKAGES {
        for entry in walkdir::WalkDir::new(checkout().join(package)).into_iter().flatten() {
            if entry.file_type().is_file() {
                let path = entry.path().strip_prefix(checkout()).unwrap();
                project.write(path, fs::read(entry.path()).unwrap());
            }
        }
    }
    let original = |name| fs::read_to_string(checkout().join(name)).unwrap();
    let manifest = original("Cargo.toml");
    let tables = &manifest[manifest.find("[workspace.package]").unwrap()..];
    let tables = tables.split("[profile").next().unwrap();
    let profile = "[profile.dev]\ndebug = 'line-tables-only'\npackage.'*'.debug = false\n";
    let manifest =
        format!("[workspace]\nresolver = '3'\nmembers = {PACKAGES:?}\n{tables}{profile}");
    project.file("Cargo.toml", manifest).file("Cargo.lock", original("Cargo.lock"))
}

/// The number of the one line of `file` that holds `text`.
fn line_of(project: &Project, file: &str, text: &str) -> usize {
    let source = project.read(file);
    assert_eq!(source.matches(text).count(), 1, "{text:?} in {file}");
    source[..source.find(text).unwrap()].matches('\n').count() + 1
}

/// The findings of `compare` while `from` is replaced with `to`.
fn findings_with(project: &Project, file: &str, from: &str, to: &str) -> Vec<Value> {
    let source = project.read(file);
    project.write(file, source.replace(from, to));
    project.run("compare --json report.json").exits(1);
    project.write(file, source);
    project.json("report.json")["findings"].as_array().unwrap().clone()
}

fn an_unused_rule_is_listed_under_its_own_backend_only(project: &Project) {
    project.run("coverage --json coverage.json").exits(0);
    let report = project.json("coverage.json");
    let rule = |backend: &str, list: &str, name: &str| {
        let mut backends = report["coverage"]["backends"].as_array().unwrap().iter();
        let backend = backends.find(|entry| entry["backend"] == backend).unwrap();
        backend[list].as_array().unwrap().iter().find(|rule| rule["name"] == name)
    };
    // Both backends have a rule called `mul`. In ARM's it is for `arm`, and only `thumb` ran.
    let rules = "corpora/codegen/rules/ARM.rules";
    let unused = rule("ARM", "unused", "mul").unwrap();
    assert_eq!(unused["file"], rules);
    assert_eq!(unused["line"], line_of(project, rules, "\nmul ") + 1);
    assert!(rule("ARM", "hits", "t_mul").is_some());
    assert!(rule("RISCV", "hits", "mul").is_some() && rule("RISCV", "unused", "mul").is_none());
    assert!(
        rule("RISCV", "unused", "sh3add").is_some() && rule("ARM", "unused", "sh3add").is_none()
    );
}

fn removing_the_last_tie_break_is_blamed_at_that_line(project: &Project) {
    let (file, tie_break) = ("corpora/codegen/src/schedule/pick.rs", ", c.order)");
    let line = line_of(project, file, tie_break);
    let findings = findings_with(project, file, tie_break, ")");
    assert_eq!(findings.len(), 1, "{findings:#?}");
    assert_eq!(findings[0]["kind"], "tie-dependence");
    assert_eq!((&findings[0]["file"], &findings[0]["line"]), (&file.into(), &line.into()));
}

fn changing_a_live_range_inside_a_set_is_a_mutated_key(project: &Project) {
    let (file, advance) = ("corpora/codegen/src/regalloc/scan.rs", "self.position = position;");
    let line = line_of(project, file, advance);
    let in_place = format!("{advance} self.active.iter().for_each(|each| each.skip_to(position));");
    let findings = findings_with(project, file, advance, &in_place);
    assert!(!findings.is_empty());
    for finding in &findings {
        assert_eq!((&finding["kind"], &finding["file"]), (&"mutated-key".into(), &file.into()));
        // At the set's next use, which comes later in the file.
        assert!(finding["line"].as_u64().unwrap() >= line as u64, "{finding:#}");
    }
}
