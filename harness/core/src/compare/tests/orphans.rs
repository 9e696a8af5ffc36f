//! Goldens of no input are found, and only our own are removed.

use super::goldens::{plain, writes};
use super::simulation::{Outcome, allow, steady};
use crate::report::Kind;

fn orphans(outcome: &Outcome) -> Vec<String> {
    let all = outcome.report.findings().iter().filter(|it| it.kind == Kind::GoldenOrphaned);
    all.map(|it| format!("{} {}", it.severity, it.place().unwrap().file)).collect()
}

#[test]
fn in_a_folder_what_bless_wrote_is_removed_and_the_rest_is_left() {
    let ours = ["g/a.files/x.stdout", "g/a.files/y", "g/b.stderr", "g/c.stdout.sha256"];
    let others = ["README.md", "g/.hidden", "g/d.stdout/x", "g/notes", "renamed/output.stdout"];
    let project = plain("golden = 'golden'\ninputs = ['a', 'b', 'c']\ndigest-over = 4");
    let project = project.having(&["a", "b", "c"]);
    project.bless(|process| match process.case.name.as_str() {
        "g::a" => writes("x.stdout y", "")(process),
        "g::b" => process.write("stderr", "text"),
        _ => process.write("stdout", "long text"),
    });
    assert_eq!(project.files("golden"), ours);
    project.configure("modes = ['plain']\ngolden = 'golden'");
    others.iter().for_each(|file| project.write(&format!("golden/{file}"), ""));

    let outcome = project.compare(writes("stdout f", "text"));
    let expected = [
        "error golden/g/a.files",
        "error golden/g/b.stderr",
        "error golden/g/c.stdout.sha256",
        "error golden/g/d.stdout/x",
        "error golden/g/notes",
        "warning golden/renamed/output.stdout",
    ];
    assert_eq!(orphans(&outcome), expected);
    let [first, .., last] = outcome.report.findings() else { panic!() };
    assert!(first.help.as_ref().unwrap().ends_with("`cargo ordcheck bless g`"));
    assert_eq!(first.reproduce.as_deref(), Some("cargo ordcheck compare g --mode plain"));
    assert!(last.reproduce.as_ref().unwrap().ends_with("--deny-warnings"));

    assert_eq!(project.bless(steady).report.notes.len(), 3);
    let mut left = project.files("golden");
    left.retain(|file| file != "g/output.stdout");
    assert_eq!(left, others);
}

#[test]
fn an_allowed_orphan_is_kept() {
    let keys = format!("golden = 'golden'\n{}", allow(Kind::GoldenOrphaned, "old.stdout"));
    let project = plain(&keys).having(&["golden/g/old.stdout"]);
    project.bless(steady);
    assert_eq!(project.files("golden/g"), ["old.stdout", "output.stdout"]);
    assert!(project.compare(steady).passed());
}

#[test]
fn another_generator_s_goldens_and_inputs_are_no_orphans_of_this_one() {
    let other = |name, keys| format!("[[generator]]\nname = '{name}'\ncommand = ['x']\n{keys}\n");
    let keys = [
        "golden = 'golden'\n".to_owned(),
        other("h", "golden = 'golden'"),
        other("i", "golden = 'golden/g/i.txt'"),
        other("j", "inputs = ['golden/g/input']"),
    ];
    let files = ["golden/g/input", "golden/h/old.stdout", "golden/renamed/output.stdout"];
    let of = |name: &str| {
        let project = plain(&keys.concat()).having(&files).having(&["golden/g/i.txt.sha256"]);
        orphans(&project.with(|options| options.names = vec![name.into()]).compare(steady))
    };
    assert_eq!(of("g"), ["warning golden/renamed/output.stdout"]);
    assert_eq!(of("h"), ["error golden/h/old.stdout"]);
}

#[test]
fn a_template_s_orphan_is_what_it_would_name_for_another_input() {
    // The template, the input, what lies there, and the orphans among that.
    for (template, input, present, expected) in [
        ("e/{stem}.h", "in/a.rs", "e/a.h e/b.h e/b.c.h e/b.txt e/sub/c.h e/d.h/x", "e/b.h"),
        ("e/{stem}.h", "in/a.x.rs", "e/a.x.h e/b.c.h", "e/b.c.h"),
        ("e/{input}.h", "in/a", "e/in/a.h e/in/sub/b.h", "e/in/sub/b.h"),
        ("in/{stem}.h", "in/a.rs", "in/a.h in/b.h", ""),
        ("{stem}.h", "in/a.rs", "a.h b.h", ""),
    ] {
        let project = plain(&format!("inputs = ['{input}']\ngolden = '{template}'"));
        let project = project.having(&[input]).having(&present.split(' ').collect::<Vec<_>>());
        let found = orphans(&project.compare(steady)).join(" ").replace("error ", "");
        assert_eq!(found, expected, "{template}");
        project.bless(steady);
        assert!(present.split(' ').all(|file| project.path(file).exists()));
    }
}

#[test]
fn a_template_for_folders_reports_each_folder_once() {
    let project = plain("inputs = ['a']\nargs = ['{out}']\ngolden = 'e/{stem}'");
    let project = project.having(&["a", "e/a/f", "e/b/f", "e/b/g"]);
    assert_eq!(orphans(&project.compare(writes("f", "e/a/f"))), ["error e/b"]);
}

#[test]
fn orphans_are_looked_for_only_when_all_of_a_generator_runs() {
    for (name, found) in [("g", 1), ("g::a", 0)] {
        let project =
            plain("inputs = ['a']\ngolden = 'golden'").having(&["a", "golden/g/b.stdout"]);
        let outcome = project.with(|options| options.names = vec![name.into()]).compare(steady);
        assert_eq!(orphans(&outcome).len(), found);
    }
}
