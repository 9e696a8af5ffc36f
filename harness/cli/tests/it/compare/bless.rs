//! `bless` changes all or nothing, and nothing outside the golden folder.

use std::os::unix::fs::symlink;
use std::process::Stdio;

use super::goldens::cat;
use super::helpers::script;
use super::workspace::tables;

#[test]
fn one_input_on_which_the_modes_disagree_stops_every_change() {
    let project = cat("golden = 'golden'").file("in/b.txt", "b").file("in/gone.txt", "gone");
    project.run("bless").exits(0);
    std::fs::remove_file(project.path("in/gone.txt")).unwrap();
    let project = project.script("gen", r#"echo new; [ $1 = in/a.txt ] || echo $ORDCHECK_MODE"#);
    project.run("bless").exits(1).says("side-effect").says("no golden was changed");
    assert_eq!(project.read("golden/g/in/a.txt.stdout"), "one\ntwo\n");
    assert_eq!(project.files("golden").len(), 3);
}

#[test]
fn a_crash_a_fault_or_a_tie_is_never_blessed() {
    for project in [
        script("echo out; exit 3", "golden = 'golden'"),
        tables("swapped", "golden = 'golden'"),
        tables("tie", "golden = 'golden'"),
    ] {
        project.run("bless").exits(1);
        assert!(!project.path("golden").exists());
    }
}

#[test]
fn an_input_above_the_project_gets_a_golden_inside_the_folder() {
    let keys = "[[generator]]\nname = 'g'\ncommand = ['cat', '{input}']\ninputs = ['../in/*']\n";
    let project = cat("").file("sub/ordcheck.toml", format!("{keys}golden = 'golden'"));
    project.run("bless --config sub/ordcheck.toml").exits(0);
    assert_eq!(project.files("sub/golden"), ["g/_/in/a.txt.stdout"]);
    project.write("sub/ordcheck.toml", format!("{keys}golden = 'golden/{{input}}.out'"));
    project.run("bless --config sub/ordcheck.toml").exits(2).says("outside `golden`");
}

#[test]
fn links_never_lead_a_write_or_a_removal_out_of_the_folder() {
    let project = cat("golden = 'golden'")
        .file("outside/a.txt.stdout", "mine")
        .file("outside/b.stdout", "mine")
        .file("golden/g/.keep", "");
    symlink("../../outside", project.path("golden/g/in")).unwrap();
    project.run("bless").exits(2).says("`golden/g/in` is a link");

    std::fs::rename(project.path("golden/g/in"), project.path("golden/g/elsewhere")).unwrap();
    project.write("golden/g/in/.keep", "");
    symlink("../../../outside/a.txt.stdout", project.path("golden/g/in/a.txt.stdout")).unwrap();
    project.run("bless").exits(0);
    assert_eq!(project.read("golden/g/in/a.txt.stdout"), "one\ntwo\n");
    assert_eq!(
        [project.read("outside/a.txt.stdout"), project.read("outside/b.stdout")],
        ["mine"; 2]
    );
}

#[test]
fn inputs_and_other_files_are_never_overwritten_or_removed() {
    cat("golden = '{input}'").run("bless").exits(2).says("is or holds an input");
    cat("golden = '.'").run("bless").exits(2).says("a folder of their own");
    let project = cat("golden = 'golden'")
        .file("golden/README.md", "")
        .file("golden/g/notes.txt", "")
        .file("golden/other/x.stdout", "");
    project.run("bless").exits(0);
    assert_eq!(
        project.files("golden"),
        ["README.md", "g/in/a.txt.stdout", "g/notes.txt", "other/x.stdout"]
    );
}

#[test]
fn several_commands_at_once_do_not_disturb_each_other() {
    let body = r#"[ -z "$(ls $2)" ] || exit 9; cat $1 > $2/a; sleep 0.01; cat $1 >> $2/a"#;
    let project = script(body, "args = ['{input}', '{out}']\ninputs = ['in/*']\ngolden = 'golden'")
        .file("in/a", "a")
        .file("in/b", "b");
    for verbs in [["bless", "bless", "bless"], ["compare", "bless", "compare"]] {
        let start = |verb| {
            project.ordcheck(verb).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
        };
        for output in verbs.map(start).map(|child| child.wait_with_output().unwrap()) {
            assert!(output.status.success(), "{output:?}");
        }
    }
    assert_eq!(project.files("golden"), ["g/in/a.files/a", "g/in/b.files/a"]);
    assert_eq!(project.read("golden/g/in/b.files/a"), "bb");
}

#[test]
fn a_named_case_never_takes_the_golden_of_another() {
    let project = cat("golden = 'e/{stem}.h'").file("in/sub/a.txt", "other").file("e/a.h", "mine");
    project.run("bless g::in/sub/a.txt").exits(2).says("would share the golden");
    assert_eq!(project.read("e/a.h"), "mine");
}
