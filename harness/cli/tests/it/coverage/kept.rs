//! The records that `compare` keeps.

use super::record;
use crate::support::Project;

/// Each input is the record that its run leaves.
fn project() -> Project {
    Project::new()
        .script("select/run", r#"cp "$1" "$ORDCHECK_REPORT_DIR/coverage-$$-0.json"; echo done"#)
        .file("inputs/a.json", record("ARM", &[("add", 2), ("mul", 0), ("neg", 0)]))
        .file("inputs/b.json", record("ARM", &[("add", 3), ("mul", 1), ("neg", 0)]))
        .config(
            r#"[[generator]]
name = "select"
command = ["select/run", "{input}"]
inputs = ["inputs/*.json"]

[[generator]]
name = "silent"
command = ["echo", "no records"]
"#,
        )
}

#[test]
fn each_input_counts_once_however_often_and_in_however_many_modes_it_ran() {
    let project = project();
    project.run("compare").exits(0);
    project.run("compare select").exits(0);
    // `select` is a folder too, but one without records.
    project
        .run("coverage select --json r.json")
        .exits(0)
        .says("ARM: 2 of 3 used")
        .says("ARM.rules:3");
    let arm = &project.json("r.json")["coverage"]["backends"][0];
    assert_eq!([&arm["records"], &arm["hits"][0]["count"]], [2, 5]);

    // An input's path stands for its case, whatever the file holds.
    project.write("inputs/a.json", "no record");
    project.run("coverage ./inputs/a.json").exits(0).says("ARM: 1 of 3 used");

    std::fs::remove_file(project.path("inputs/b.json")).unwrap();
    project.run("coverage").exits(0).says("ARM: 1 of 3 used");
}

#[test]
fn missing_records_are_never_taken_for_a_result() {
    let project = project();
    project.run("coverage").exits(2).says("no coverage records").says("cargo ordcheck compare");
    project.run("compare a.json silent").exits(0);
    project.run("coverage").exits(0).says("1 case not counted").says("select::inputs/b.json");
    project.run("coverage silent").exits(2).says("Definitions::recorder");
    project.run("coverage selcet").exits(2).says("did you mean `select`");
}

#[test]
fn a_case_whose_run_failed_is_named() {
    let script = r#"[ "$1" = inputs/b.json ] && exit 1
cp "$1" "$ORDCHECK_REPORT_DIR/coverage-1-0.json"; echo done"#;
    let project = project().script("select/run", script);
    project.run("compare").exits(1);
    project
        .run("coverage")
        .exits(0)
        .says("1 case not counted (`select::inputs/b.json`): left no record");
}
