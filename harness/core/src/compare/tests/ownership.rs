//! `bless` replaces and removes only what it wrote.

use std::fs;

use super::goldens::{plain, writes};
use super::simulation::{Project, steady};

const LIST: &str = "ordcheck-goldens.toml";

/// A project whose one input `a` has this golden, and whose generator writes files.
fn with_golden(golden: &str) -> Project {
    plain(&format!("inputs = ['in/*']\nargs = ['{{out}}']\ngolden = '{golden}'")).having(&["in/a"])
}

#[test]
fn other_files_among_a_golden_s_are_left_alone_and_its_own_are_still_compared() {
    for (golden, folder) in [("src/{stem}", "src/a"), ("golden", "golden/g/in/a.files")] {
        let theirs = [".git/HEAD", "mod.rs"].map(|file| format!("{folder}/{file}"));
        let project = with_golden(golden).having(&[&theirs[0], &theirs[1]]);
        let outcome = project.bless(writes("gen.rs old.rs", "text"));
        assert!(outcome.report.notes.concat().contains("2 files that `bless` did not write"));
        project.write(&format!("{folder}/later.rs"), "");
        assert!(project.compare(writes("gen.rs old.rs", "text")).passed());

        let gone = format!("golden-mismatch {folder}/old.rs:1");
        project.compare(writes("gen.rs", "text")).only(&gone);
        project.bless(writes("gen.rs", "text"));
        assert_eq!(project.files(folder), [".git/HEAD", "gen.rs", "later.rs", "mod.rs"]);

        project.fails_to_bless(writes("gen.rs mod.rs", "new"), "mod.rs`, which `bless` did not");
        assert_eq!(project.read(&theirs[1]), theirs[1]);
        assert_eq!(project.read(&format!("{folder}/gen.rs")), "text");
    }
}

#[test]
fn a_file_that_the_list_lacks_is_compared_until_bless_has_seen_others_there() {
    let project = with_golden("e/{stem}");
    project.bless(writes("f", "text"));
    project.write("e/a/added", "");
    project.compare(writes("f", "text")).only("golden-mismatch e/a/added:1");
}

#[test]
fn a_generated_file_that_was_edited_by_hand_is_not_removed() {
    let project = with_golden("src/{stem}");
    project.bless(writes("gen.rs taken.rs", "text"));
    project.write("src/a/taken.rs", "mine now");
    project.bless(writes("gen.rs", "text"));
    assert_eq!(project.read("src/a/taken.rs"), "mine now");
    assert!(project.compare(writes("gen.rs", "text")).passed());
}

#[test]
fn files_beside_a_template_s_golden_are_not_taken_for_its_parts() {
    let theirs = ["ui/a.stderr", "ui/a.stdout.sha256"];
    let project = with_golden("ui/{stem}.stdout").having(&theirs);
    project.bless(steady);
    assert_eq!(theirs.map(|file| project.read(file)), theirs);
    assert!(project.compare(steady).passed());
}

#[test]
fn a_new_input_does_not_take_a_file_that_is_there_already() {
    let project = with_golden("src/{stem}.rs").having(&["src/main.rs"]);
    project.bless(steady);
    project.write("in/main", "");
    project.fails_to_bless(steady, "would replace `src/main.rs`");
    assert_eq!(project.read("src/main.rs"), "src/main.rs");
}

#[test]
fn a_repository_is_never_taken_for_an_old_golden() {
    let project = with_golden("e/{stem}").having(&["e/a/.git/HEAD"]);
    project.fails_to_bless(writes(".git/HEAD", "new"), "would replace `e/a/.git/HEAD`");
}

#[test]
fn goldens_with_no_list_are_compared_and_updated_and_only_streams_are_removed() {
    let project = with_golden("golden").having(&["in/b"]);
    project.bless(writes("stdout f gone", "old"));
    for file in [LIST, "in/b"] {
        fs::remove_file(project.path(file)).unwrap();
    }
    let findings = project.compare(writes("stdout f", "old")).findings();
    assert_eq!(findings[0], "golden-mismatch golden/g/in/a.files/gone:1");
    project.bless(writes("stdout f", "new"));
    let left = ["a.files/f", "a.files/gone", "a.stdout", "b.files/f", "b.files/gone"];
    assert_eq!(project.files("golden/g/in"), left);
    assert_eq!(project.read("golden/g/in/a.files/f"), "new");
}

#[test]
fn an_orphan_is_not_ours_just_because_of_its_name() {
    let project = plain("golden = 'tests'").having(&["tests/g/by-hand.stderr"]);
    for _ in 0..2 {
        project.bless(steady);
        assert_eq!(project.files("tests/g"), ["by-hand.stderr", "output.stdout"]);
    }
}

#[cfg(unix)]
#[test]
fn no_spelling_of_an_input_or_of_another_golden_is_written_to() {
    let input = "is or holds an input";
    let other = "[[generator]]\nname = 'h'\npackage = 'none'\ngolden = 'e/a.txt'";
    let inner = "[[generator]]\nname = 'h'\npackage = 'none'\ngolden = 'e/a/h.txt'";
    for (golden, keys, words) in [
        ("ROOT/in/{stem}.txt", "", input),
        ("../NAME/in/{stem}.txt", "", input),
        ("to-in/{stem}.txt", "", input),
        ("real/{stem}.txt", "", input),
        ("e/{stem}.txt", "stdin = 'to-e/b.txt'", input),
        ("e/{stem}.txt", "args = ['--schema=./e/b.txt']", input),
        ("to-e/{stem}.txt", other, "would share the golden"),
        ("to-e/{stem}", &format!("args = ['{{out}}']\n{inner}"), "would share the golden"),
    ] {
        let project = plain("").having(&["in/a.txt", "real/b.txt", "e/b.txt"]);
        for (link, target) in [("to-in", "in"), ("to-e", "e"), ("in/b.txt", "../real/b.txt")] {
            std::os::unix::fs::symlink(target, project.path(link)).unwrap();
        }
        let root = project.path("");
        let golden = golden.replace("ROOT/", root.to_str().unwrap());
        let golden = golden.replace("NAME", root.file_name().unwrap().to_str().unwrap());
        project.configure(&format!("inputs = ['in/*']\ngolden = '{golden}'\n{keys}"));
        project.fails_to_bless(steady, words);
    }
}

#[test]
fn a_damaged_list_stops_bless_and_is_no_input() {
    let project = plain("inputs = ['*.toml']\ngolden = 'golden'");
    project.bless(steady);
    assert_eq!(project.compare(steady).report.cases.len(), 1);
    project.write(LIST, &format!("<<<<<<< HEAD\n{}", project.read(LIST)));
    project.fails_to_bless(steady, "ordcheck-goldens.toml`: TOML parse error at line 1");
}
