//! The keys that real generators need.

use serde_json::Value;

use super::helpers::{changes, findings, only_finding, report, reproducible, script, text};
use crate::support::{Outcome, Project};

fn names(report: &Value) -> Vec<&str> {
    report["cases"].as_array().unwrap().iter().map(|case| text(&case["name"])).collect()
}

fn blessed(project: Project) -> Project {
    project.run("bless").exits(0);
    project.run("compare").exits(0);
    project
}

#[test]
fn placeholders_are_relative_and_the_same_in_any_checkout() {
    let keys = "args = ['{input}', '{dir}', '{out}']\nenv.STEM = '<{stem}>'\nstdin = '{input}'\ninputs = ['in/*']\ngolden = 'golden'";
    let golden = || {
        blessed(
            script(r#"echo "$0 $* $STEM" | sed 's,^[^ ]*/,,'; cat"#, keys)
                .file("in/a.b.txt", "data"),
        )
        .read("golden/g/in/a.b.txt.stdout")
    };
    let first = golden();
    assert!(
        first.starts_with("gen in/a.b.txt in target/ordcheck/out/g-")
            && first.ends_with(" <a.b>\ndata"),
        "{first}"
    );
    assert_eq!(first, golden());
}

#[test]
fn a_generator_may_write_into_its_working_folder_which_starts_empty() {
    let keys = "args = ['{input}']\ncwd = '{out}'\ninputs = ['in/*']\nignore = ['*.log', 'cache']\ngolden = 'golden'";
    let body = r#"[ -z "$(ls -A)" ] || exit 9; mkdir src cache; cat "$1"/* > src/lib.rs; echo $$ | tee src/run.log > cache/x; : > empty"#;
    let project = blessed(script(body, keys).file("in/folder/part", "text"));
    assert_eq!(
        project.files("golden"),
        ["g/in/folder.files/empty", "g/in/folder.files/src/lib.rs"]
    );
    assert_eq!(project.read("golden/g/in/folder.files/src/lib.rs"), "text");
}

#[test]
fn a_file_that_only_one_mode_writes_is_a_difference() {
    let project =
        script(r#"echo a > $1/a; [ $ORDCHECK_MODE != full ] || : > $1/b"#, "args = ['{out}']");
    let file = &only_finding(&project, "side-effect")["diff"]["files"][0];
    assert_eq!([&file["name"], &file["summary"]], ["out/b", "only in full"]);
}

#[test]
fn variants_and_single_inputs_add_arguments_and_variables() {
    let keys = "args = ['{stem}']\ninputs = ['in/*', '!skipped']\ngolden = 'golden'\nenv.V = 'usual'\n\
                variant.c.args = ['-c']\nvariant.d = { args = ['-{variant}'], env.V = 'other' }\nper-input.b.args = ['-b']";
    let project = blessed(
        script(r#"echo "$* $V""#, keys)
            .file("in/a", "")
            .file("in/b", "")
            .file("in/skipped", "")
            .file("in/.swap", ""),
    );
    let outputs: Vec<_> =
        project.files("golden").iter().map(|file| project.read(format!("golden/{file}"))).collect();
    assert_eq!(outputs, ["a -c usual\n", "a -d other\n", "b -c -b usual\n", "b -d -b other\n"]);
    assert_eq!(names(&report(&project, "compare g::in/b", 0)), ["g::in/b::c", "g::in/b::d"]);
    assert_eq!(names(&report(&project, "compare '*::d'", 0)), ["g::in/a::d", "g::in/b::d"]);
}

#[test]
fn an_input_that_must_be_refused_needs_its_status_and_its_message() {
    let keys = "status = 1\nstderr = true";
    script("echo refused >&2; exit 1", keys).run("compare").exits(0);
    assert_eq!(
        only_finding(&script("echo accepted", keys), "crash")["message"],
        "`g` exited with status 0, not 1"
    );
    let finding = only_finding(
        &script(
            "echo refused $ORDCHECK_MODE >&2; exit 1",
            &format!("{keys}\nmodes = ['plain', 'full']"),
        ),
        "side-effect",
    );
    assert_eq!(changes(&finding), ["-refused off", "+refused full"]);
}

#[test]
fn normalize_rewrites_every_part_and_nothing_else() {
    let keys = "args = ['{out}']\nstderr = true\nnormalize = [['^(pid) \\d+$', '$1 N']]\ngolden = 'golden'";
    let project = blessed(script("echo pid $$ | tee $1/file /dev/stderr; echo 7", keys));
    assert_eq!(project.read("golden/g/output.stdout"), "pid N\n7\n");
    assert_eq!(
        [project.read("golden/g/output.stderr"), project.read("golden/g/output.files/file")],
        ["pid N\n"; 2]
    );
}

#[test]
fn prepare_runs_once_and_the_mode_is_unverified() {
    let project = script("cat made", "prepare = ['sh', '-c', 'echo x >> made']");
    assert_eq!(report(&project, "compare", 0)["builds"][0]["verified"], false);
    assert_eq!(project.read("made"), "x\n");
}

#[test]
fn children_do_not_inherit_the_caller_s_settings() {
    let project = script(
        r#"[ -n "$ORDCHECK_SHUFFLE_SEED$ORDCHECK_OTHER$RUSTC_WRAPPER" ] || echo clean"#,
        "modes = ['plain', 'full']",
    );
    let variables = [
        ("ORDCHECK_SHUFFLE_SEED", "5"),
        ("ORDCHECK_OTHER", "1"),
        ("RUSTC_WRAPPER", env!("CARGO_BIN_EXE_cargo-ordcheck")),
    ];
    Outcome::of(project.ordcheck("compare").envs(variables)).exits(0);
}

#[test]
fn awkward_file_names_reach_the_program_and_come_back_from_the_shell() {
    for name in ["$(touch x) 'q'.txt", "-rf.txt", "{out}[1]*.txt", "two\nlines.txt"] {
        let body = r#"cat "$1"; [ $ORDCHECK_MODE != full ] || echo more"#;
        let project =
            script(body, "args = ['{input}']\ninputs = ['*.txt']\nmodes = ['plain', 'full']")
                .file(name, "data\n");
        assert_eq!(changes(&reproducible(&project, "side-effect")), ["+more"]);
        assert!(!project.path("x").exists());
    }
}

#[test]
fn random_inputs_that_fail_are_kept_and_can_be_made_again() {
    let keys = "args = ['{input}']\nrandom = { command = ['echo', '{seed}'], extension = 'num' }";
    let project = script(r#"n=$(cat "$1"); echo $n; [ $n != 13 ]"#, keys);
    let failed = report(&project, "compare --random 5 --seed 10", 1);
    assert_eq!(names(&failed).len(), 5);
    assert_eq!(project.files("target/ordcheck/random"), ["g/random-13.num"]);
    let again = text(&findings(&failed)[0]["reproduce"]).strip_prefix("cargo ordcheck ").unwrap();
    assert_eq!(names(&report(&project, again, 1)), ["g::random-13"]);
}

#[test]
fn a_run_in_which_nothing_ran_never_passes() {
    let project = script("echo out", "modes = ['plain', 'cached']");
    project.run("compare h").exits(2).says("no generator or input is named `h`");
    project.run("compare --mode full").exits(2).says("nothing ran");
    project.run("compare --random 3").exits(2).says("random.command");
    project.run("bless").exits(2).says("nothing to bless");
    Project::new().config("version = 1").run("compare").exits(2).says("no generator");
    Project::new().run("compare").exits(2).says("cargo ordcheck init");
}

#[test]
fn a_path_that_is_not_there_points_at_its_line() {
    let project = |keys| script("echo out", keys).file("inputs/a.txt", "");
    project("inputs = ['inputs/*.txt',\n'imputs/*.txt']")
        .run("compare")
        .exits(2)
        .says("ordcheck.toml:5")
        .says("did you mean `inputs`?");
    project("inputs = ['inputs/*.td']")
        .run("compare")
        .exits(2)
        .says("ordcheck.toml:4")
        .says("holds `inputs/a.txt`");
    project("inputs = ['inputs/*']\nper-input.'b.txt'.status = 1")
        .run("compare")
        .exits(2)
        .says("ordcheck.toml:5");
    project("stdin = 'absent'").run("compare").exits(2).says("ordcheck.toml:4");
    project("cwd = 'absent'").run("compare").exits(2).says("ordcheck.toml:4");
    project("override.full.command = ['./absent']").run("compare").exits(2).says("ordcheck.toml:4");
}

#[test]
fn a_configuration_saved_as_utf16_is_read() {
    let project = script("echo out", "");
    let units = format!("\u{feff}{}", project.read("ordcheck.toml").replace('\n', "\r\n"));
    project.write(
        "ordcheck.toml",
        units.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    project.run("compare").exits(0);
}

#[test]
fn a_name_may_hold_a_combining_accent_but_a_variable_s_no_equals_sign() {
    let project = Project::new().config("[[generator]]\nname = 'cafe\u{301}'\ncommand = ['echo']");
    project.run("compare").exits(0);
    script("echo", "variant.v.env.'A=B' = 'c'")
        .run("compare")
        .exits(2)
        .says("ordcheck.toml:4")
        .says("cannot be a variable's name");
}
