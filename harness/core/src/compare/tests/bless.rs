//! `bless` changes all that it should, or nothing.

use super::goldens::{plain, writes};
use super::simulation::{Outcome, project, steady};

fn blessed(outcome: Outcome) -> Vec<String> {
    let (_, files) = outcome.report.own.unwrap().json().unwrap();
    let describe = |file: &serde_json::Value| {
        let [change, path] = ["change", "path"].map(|key| file[key].as_str().unwrap());
        format!("{change} {}", path.replace("golden/g/output.", ""))
    };
    files.as_array().unwrap().iter().map(describe).collect()
}

#[test]
fn each_part_is_created_updated_kept_or_removed() {
    let project = plain("golden = 'golden'");
    project.bless(writes("stdout kept deep/er/gone", "old"));
    project.write("golden/g/output.stderr", "");
    let outcome = project.bless(|process| {
        writes("stdout added", "new")(process);
        process.write("kept", "old");
    });
    assert_eq!(
        blessed(outcome),
        [
            "created files/added",
            "removed files/deep/er/gone",
            "unchanged files/kept",
            "updated stdout"
        ]
    );
    assert_eq!(project.read("golden/g/output.stdout"), "new");
    assert_eq!(project.read("golden/g/output.files/kept"), "old");
    assert!(!project.path("golden/g/output.files/deep").exists());
}

#[test]
fn a_part_over_the_threshold_becomes_a_digest_and_back() {
    let project = plain("golden = 'golden'\ndigest-over = 3");
    project.bless(writes("stdout f.rs", "123"));
    assert_eq!(project.files("golden/g"), ["output.files/f.rs", "output.stdout"]);
    project.bless(writes("stdout f.rs", "1234"));
    assert_eq!(project.files("golden/g"), ["output.files/f.rs.sha256", "output.stdout.sha256"]);
    assert!(project.compare(writes("stdout f.rs", "1234")).passed());
    project.configure("modes = ['plain']\ngolden = 'golden'");
    project.bless(writes("stdout f.rs", "1234"));
    assert_eq!(project.files("golden/g"), ["output.files/f.rs", "output.stdout"]);
}

#[test]
fn a_file_and_a_folder_give_way_to_each_other() {
    let project = plain("golden = 'golden'");
    for part in ["a", "a/b", "a"] {
        project.bless(writes(part, "text"));
        assert_eq!(project.files("golden/g/output.files"), [part]);
    }
}

#[test]
fn one_case_that_fails_stops_every_change() {
    let project = project("golden = 'golden'\ninputs = ['a', 'b']").having(&["a", "b"]);
    let outcome = project.bless(|process| {
        process.crash_if(process.case.name == "g::b");
        steady(process);
    });
    assert!(!outcome.passed() && !project.path("golden").exists());
}

#[test]
fn a_golden_that_another_command_removes_first_is_no_error() {
    let project = plain("golden = 'golden'\ninputs = ['a', 'b']").having(&["a", "b"]);
    project.bless(writes("stdout stderr", "text"));
    project.bless(|process| {
        if (process.case.name.as_str(), process.repeats) == ("g::b", 0) {
            std::fs::remove_file(project.path("golden/g/a.stderr")).unwrap();
        }
        steady(process);
    });
    assert_eq!(project.files("golden/g"), ["a.stdout", "b.stdout"]);
}

#[test]
fn what_stands_in_the_way_is_named_and_left_alone() {
    for (obstacle, words) in [
        ("golden/g", "`golden/g` is not a folder"),
        ("golden/g/output.stdout/.keep", "`golden/g/output.stdout` is a folder"),
    ] {
        let project = plain("golden = 'golden'").having(&[obstacle]);
        project.fails_to_bless(steady, words);
        assert_eq!(project.read(obstacle), obstacle);
    }
}

#[cfg(unix)]
#[test]
fn the_golden_folder_may_be_a_link_but_nothing_inside_it() {
    use std::os::unix::fs::symlink;

    let project = plain("golden = 'golden'").having(&["real/.keep"]);
    symlink("real", project.path("golden")).unwrap();
    assert!(project.bless(steady).passed());
    std::fs::rename(project.path("real/g"), project.path("outside")).unwrap();
    symlink("../outside", project.path("real/g")).unwrap();
    assert!(project.bless(steady).passed());
    project.fails_to_bless(writes("stdout", "new"), "`golden/g` is a link");
}

#[test]
fn a_change_that_fails_late_takes_back_the_earlier_ones() {
    let project = plain("golden = 'golden'\nignore = ['*.log']");
    project.bless(writes("a z/gone", "old"));
    // The ignored file keeps the folder `z` from giving way to a file.
    project.write("golden/g/output.files/z/kept.log", "");
    project.fails_to_bless(writes("a b/added z", "new"), "no golden was changed");
    assert_eq!(project.files("golden/g/output.files"), ["a", "z/gone", "z/kept.log"]);
    assert_eq!(project.read("golden/g/output.files/a"), "old");
}
