//! Records that are named by path, with no configuration.

use std::fs::File;
use std::time::SystemTime;

use serde_json::json;

use super::record;
use crate::support::Project;

fn project() -> Project {
    Project::new()
        .file("one/coverage-7-0.json", record("ARM", &[("add", 1), ("mul", 0), ("<neg>", 0)]))
        .file("one/deep/coverage-7-0.json", record("X86", &[("mul", 4), ("<neg>", 1)]))
        .file("one/ordcheck-7-0.jsonl", "not ours")
        .file("two/coverage-7-0.json", record("ARM", &[("add", 2), ("mul", 5), ("<neg>", 0)]))
}

#[test]
fn an_unused_definition_is_listed_under_its_own_backend_in_every_view() {
    let project = project();
    project
        .run("coverage one two ./two/coverage-7-0.json --json r.json --html r.html")
        .exits(0)
        .says("ARM: 2 of 3 used")
        .says("X86: 2 of 2 used")
        .says("ARM.rules:3")
        .never_says("X86.rules");
    let backends = &project.json("r.json")["coverage"]["backends"];
    assert_eq!(
        backends[0]["unused"],
        json!([{"name": "<neg>", "file": "ARM.rules", "line": 3, "count": 0}])
    );
    assert_eq!([&backends[0]["hits"][0]["count"], &backends[0]["hits"][1]["count"]], [5, 3]);
    let page = project.read("r.html");
    assert!(
        page.contains("2 of 3 used") && page.contains("ARM.rules:3") && !page.contains("<neg>")
    );
}

#[test]
fn fail_under_gates_each_backend() {
    let project = project();
    project.run("coverage . --fail-under 66.6").exits(0).says("66.6%");
    project
        .run("coverage . --fail-under 67%")
        .exits(1)
        .says("below the 67%")
        .says("1 backend below");
    project.run("coverage . --fail-under 100 --backend X86").exits(0).never_says("ARM");
    project.run("coverage . --backend x86").exits(2).says("did you mean `X86`");
    project.run("coverage . --fail-under 101").exits(2).says("from 0 to 100");
    project.run("coverage . --fail-under nan").exits(2).says("from 0 to 100");
}

#[test]
fn merging_in_steps_gives_the_same_profile() {
    let project = project();
    project.run("coverage one two --out whole.json").exits(0);
    project.run("coverage one --out part.json").exits(0);
    project.run("coverage part.json two --out steps.json").exits(0);
    assert_eq!(project.read("steps.json"), project.read("whole.json"));
    assert_eq!(project.json("whole.json")["backends"][0]["records"], 2);
}

#[test]
fn a_merged_profile_that_is_written_among_the_records_is_not_merged_again() {
    let project = project();
    for _ in 0..2 {
        project.run("coverage two --out two/coverage-all.json").exits(0).says("from 1 record.");
    }
}

#[test]
fn a_huge_or_deeply_nested_file_is_refused() {
    let deep = format!(r#"{{"version": 1, "backends": {}}}"#, "[".repeat(100_000));
    let project = Project::new().file("deep.json", deep);
    File::create(project.path("huge.json")).unwrap().set_len(257 << 20).unwrap();
    project.run("coverage deep.json").exits(2).says("deep.json");
    project.run("coverage huge.json").exits(2).says("huge.json").says("256 MiB");
}

#[test]
fn a_record_cut_short_is_named_and_skipped_but_a_malformed_one_is_refused() {
    let project = project();
    project.write("two/coverage-7-0.json", &project.read("two/coverage-7-0.json")[..60]);
    project
        .run("coverage one two")
        .exits(0)
        .says("skipped `two/coverage-7-0.json`")
        .says("ARM: 1 of 3");
    project.run("coverage two").exits(2).says("no record is whole");

    project.write("two/coverage-7-0.json", record("ARM", &[("add", 1), ("add", 2)]));
    project
        .run("coverage one two")
        .exits(2)
        .says("two/coverage-7-0.json")
        .says("lists `add` twice");
}

#[test]
fn the_older_of_two_disagreeing_records_is_refused_as_stale() {
    let project = project().file("old.json", record("ARM", &[("add", 1), ("mul", 1)]));
    let old = File::options().write(true).open(project.path("old.json")).unwrap();
    old.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    project
        .run("coverage old.json one two --out merged.json")
        .exits(2)
        .says("`old.json` is stale")
        .says("it lacks `<neg>`")
        .says("X86: 2 of 2 used")
        .never_says("ARM: ");
    assert!(!project.path("merged.json").exists());
}

#[test]
fn editing_a_file_of_definitions_makes_its_records_stale() {
    let project = Project::new().file("ARM.rules", "a");
    let mut recorded: serde_json::Value =
        serde_json::from_str(&record("ARM", &[("a", 1)])).unwrap();
    // The FNV-1a hash of "a".
    recorded["backends"][0]["sources"] =
        json!([{"path": project.path("ARM.rules"), "digest": "af63dc4c8601ec8c"}]);
    project.write("record.json", recorded.to_string());
    project.run("coverage record.json --out merged.json").exits(0);
    assert!(!project.read("merged.json").contains(project.root().to_str().unwrap()));

    project.write("ARM.rules", "a\nb\n");
    project
        .run("coverage record.json")
        .exits(2)
        .says("is stale")
        .says("ARM.rules` has changed since");
}

#[test]
fn a_record_from_another_checkout_is_held_against_this_ones_definitions() {
    let mut recorded: serde_json::Value =
        serde_json::from_str(&record("ARM", &[("a", 1)])).unwrap();
    recorded["backends"][0]["sources"] =
        json!([{"path": r"D:\runner\ARM.rules", "digest": "af63dc4c8601ec8c"}]);
    let project = Project::new().file("record.json", recorded.to_string());
    project.run("coverage record.json").exits(0);
    project.write("ARM.rules", "a");
    project.run("coverage record.json").exits(0);
    project.write("ARM.rules", "b");
    project.run("coverage record.json").exits(2).says("ARM.rules` has changed since");
}
