//! The three golden kinds, in folders, templates and digests.

use std::fs;

use super::helpers::{changes, only_finding, reproducible, script, text};
use crate::support::Project;

/// A generator that prints its input.
pub(super) fn cat(keys: &str) -> Project {
    script(r#"cat "$1""#, &format!("args = ['{{input}}']\ninputs = ['in/**/*.txt']\n{keys}"))
        .file("in/a.txt", "one\ntwo\n")
}

#[test]
fn missing_mismatched_and_orphaned_are_told_apart_and_bless_mends_each() {
    let project = cat("golden = 'golden'");
    let mend = || {
        project.run("bless").exits(0);
        project.run("compare").exits(0);
    };
    reproducible(&project, "golden-missing");
    assert!(!project.path("golden").exists());
    mend();

    project.write("in/a.txt", "one\ntwo\r\n");
    let finding = reproducible(&project, "golden-mismatch");
    assert_eq!(
        (text(&finding["file"]), finding["line"].as_u64()),
        ("golden/g/in/a.txt.stdout", Some(2))
    );
    assert_eq!(changes(&finding), ["-two", "+two␍"]);
    project.write("in/sub/b.txt", "b");
    mend();

    fs::remove_file(project.path("in/sub/b.txt")).unwrap();
    assert_eq!(reproducible(&project, "golden-orphaned")["file"], "golden/g/in/sub/b.txt.stdout");
    project.run("compare g::in/a.txt").exits(0);
    mend();
    assert!(!project.path("golden/g/in/sub").exists());
}

#[test]
fn inputs_with_one_file_name_never_share_a_golden() {
    let project = cat("golden = 'golden'").file("in/sub/a.txt", "other");
    project.run("bless").exits(0);
    assert_eq!(project.files("golden"), ["g/in/a.txt.stdout", "g/in/sub/a.txt.stdout"]);
    cat("golden = 'expected/{stem}.h'")
        .file("in/sub/a.txt", "other")
        .run("bless")
        .exits(2)
        .says("would share the golden `expected/a.h`");
}

#[test]
fn generators_may_share_a_folder() {
    let project = cat(
        "golden = 'golden'\n[[generator]]\nname = 'h'\ncommand = ['echo', 'h']\ngolden = 'golden'",
    );
    project.run("bless").exits(0);
    project.run("bless g").exits(0);
    assert_eq!(project.files("golden"), ["g/in/a.txt.stdout", "h/output.stdout"]);
    project.run("compare --deny-warnings").exits(0);
}

#[test]
fn a_template_uses_the_project_s_own_files_and_normalizes_them_too() {
    let project = cat("golden = 'expected/{stem}.h'\nnormalize = [['two|2', 'N']]")
        .file("expected/a.h", "one\n2\n")
        .file("expected/README.md", "");
    project.run("compare").exits(0);
    project.write("expected/gone.h", "");
    assert_eq!(only_finding(&project, "golden-orphaned")["file"], "expected/gone.h");
    project.run("bless").exits(0).says("left alone");
    assert_eq!(
        (project.read("expected/a.h"), project.files("expected").len()),
        ("one\n2\n".to_owned(), 3)
    );
}

#[test]
fn a_file_that_is_no_longer_written_is_a_mismatch_until_blessed() {
    let project = script("cp -R tree/. $1", "args = ['{out}']\ngolden = 'golden'")
        .file("tree/a", "a")
        .file("tree/b/c", "c");
    project.run("bless").exits(0);
    fs::remove_dir_all(project.path("tree/b")).unwrap();
    assert_eq!(
        only_finding(&project, "golden-mismatch")["diff"]["files"][0]["summary"],
        "only in golden"
    );
    project.write("tree/b", "now a file");
    project.run("bless").exits(0);
    assert_eq!(project.files("golden"), ["g/output.files/a", "g/output.files/b"]);
}

#[test]
fn a_large_golden_is_stored_as_a_digest() {
    let keys = "args = ['{out}']\ngolden = 'golden'\ndigest-over = 10";
    let project = script("cat data; cp data $1/copy.rs; echo sum > $1/own.sha256", keys)
        .file("data", "small");
    project.run("bless").exits(0);
    project.write("data", "more than ten bytes");
    project.run("bless").exits(0);
    assert_eq!(
        project.files("golden/g"),
        ["output.files/copy.rs.sha256", "output.files/own.sha256", "output.stdout.sha256"]
    );
    project.run("compare").exits(0);
    project.write("data", "more than ten BYTES");
    assert_eq!(
        only_finding(&project, "golden-mismatch")["diff"]["files"].as_array().unwrap().len(),
        2
    );
    project.write("golden/g/output.stdout.sha256", "ordcheck-digest 1 abc");
    project.run("compare").exits(2).says("output.stdout.sha256").says("damaged");
}

#[test]
fn a_golden_on_one_huge_line_gives_a_small_page() {
    let project =
        cat("golden = 'e/{stem}.h'\nmodes = ['plain']").file("e/a.h", "x".repeat(1 << 20));
    project.run("compare --html page.html").exits(1);
    let page = project.read("page.html");
    assert!(page.contains(&"x".repeat(500)) && page.len() < 50_000, "{} bytes", page.len());
}

#[test]
fn a_script_that_prints_its_own_path_has_one_golden_in_every_checkout() {
    for (keys, path) in [("", "./gen\n"), ("cwd = 'sub'", "../gen\n")] {
        let project = script("echo $0", &format!("golden = 'own.txt'\n{keys}")).file("sub/x", "");
        project.run("bless").exits(0);
        assert_eq!(project.read("own.txt"), path);
    }
}
