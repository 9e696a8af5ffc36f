//! Known findings, and the views for code scanning and for editors.

use cargo_metadata::Message;
use serde_json::{Value, json};

use crate::support::{Outcome, Project};

const KNOWN: &str = "ordcheck-known.toml";

const CONFIG: &str = "[[generator]]\nname = 'tables'\ncommand = ['./generate']\n";
const GENERATOR: &str = r#"echo table; cp record "$ORDCHECK_REPORT_DIR/ordcheck-1-0.jsonl""#;
const FILE: &str = "src/a b.rs";

/// A generator that meets a fault in every mode, at the `sort` on each of these lines.
fn faulty_at(project: &Project, lines: &[u32]) {
    let record = |line| {
        let record = json!({
            "version": 1, "record": "finding", "site": "1", "file": FILE, "line": line, "column": 7,
            "operation": "sort", "kind": "comparator", "severity": "error", "message": "a cycle",
            "callers": [{ "file": FILE, "line": 1, "column": 4 }],
        });
        format!("{record}\n")
    };
    project.write("record", lines.iter().map(record).collect::<String>());
}

fn generator() -> Project {
    let project = Project::new().config(CONFIG).script("generate", GENERATOR);
    faulty_at(&project, &[2]);
    project
        .file("Cargo.toml", "[package]\nname = 'tables'\nedition = '2021'\n")
        .file("src/lib.rs", "")
        .file(FILE, "fn main() {\n    é.sort();\n    b.sort();\n}\n")
}

#[test]
fn only_new_findings_fail_a_crates_tests() {
    let source = "#[test] fn a() { assert!([5, 1, 3, 0].binary_search_by(|x| x.cmp(&2)).is_err()) }
#[test] fn b() { let v = [2, 1, 3]; let _ = v.binary_search(&3); }\n";
    let project = Project::new()
        .file("Cargo.toml", "[package]\nname = 'old'\nedition = '2021'\n[lib]\ndoctest = false\n")
        .file("src/lib.rs", source);
    Outcome::of(project.ordcheck("test --accept").current_dir(project.path("src")))
        .exits(0)
        .says("2 new findings recorded");

    let moved = source.replace("|x| x.cmp(&2)", "|x| {\nx.cmp(&2)\n},").replace("v.", "v\n\t.");
    project.write(
        "src/lib.rs",
        format!("\n#[test] fn c() {{ _ = [2, 1].binary_search(&3) }}\n{moved}"),
    );
    project.run("test").exits(1).says("--> src/lib.rs:2:").says("1 error, 2 known");

    let before = project.read(KNOWN);
    project.write("src/lib.rs", moved.replace("[2, 1, 3]", "[1, 2, 3]"));
    project.run("test --accept a").exits(0).says("1 known finding kept");
    project.run("test").exits(0).says("fixed: `unsorted` at `v.binary_search(&3)` in `b`");
    assert!(before.contains("\"b\"") && project.read(KNOWN).contains("\"b\""));
    project.run("test --accept").exits(0).says("1 dropped");
    assert!(!project.read(KNOWN).contains("\"b\""));
}

#[test]
fn a_build_scripts_finding_is_known_until_it_is_fixed() {
    let script = r#"fn main() {
    let names = std::collections::HashSet::from(["a", "b", "c"]);
    let list = Vec::from_iter(names).concat();
    println!("cargo:rustc-env=NAMES={list}");
}"#;
    let project = Project::new()
        .file("Cargo.toml", "[package]\nname = 'old'\nedition = '2021'\n")
        .file("src/lib.rs", "pub const NAMES: &str = env!(\"NAMES\");")
        .file("build.rs", script);
    project.run("build --accept").exits(0).says("1 new finding recorded");
    project.write("build.rs", format!("// New.\n{script}"));
    project.run("build").exits(0).says("1 known");
    project.write("build.rs", script.replace("Hash", "BTree"));
    project.run("build").exits(0).says("1 fixed");
}

#[test]
fn the_matrix_shows_a_finding_once_and_passes_when_it_is_known() {
    let project = generator();
    let outcome = project.run("trials").exits(101).says("5 failed").says("finding that `tables::");
    assert_eq!(outcome.stdout.matches("error[comparator]").count(), 1, "{outcome}");
    let shows = |test: &str, run: &str| {
        let mut command = project.ordcheck(&format!("trials -- --exact tables::{test}"));
        let outcome = Outcome::of(command.env("NEXTEST", "1").env("NEXTEST_RUN_ID", run));
        outcome.exits(101).stdout.contains("error[comparator]")
    };
    let runs = [("full", "1"), ("cached", "1"), ("full", "1"), ("cached", "2")];
    assert_eq!(runs.map(|(test, run)| shows(test, run)), [true, false, true, true]);

    project.run("compare --accept").exits(0).says("1 known");
    project.run("trials").exits(0).says("5 passed");
}

#[test]
fn accepting_leaves_a_missing_golden_to_bless_and_a_broken_file_to_its_owner() {
    let project = generator().config(&format!("{CONFIG}golden = 'golden'\n"));
    project.run("compare --accept").exits(1).says("golden-missing").says("1 finding not recorded");
    project.run("bless").exits(0);
    project.run("compare").exits(0);
    project.write(KNOWN, "version = 1\n[[finding]\n");
    project.run("compare --accept").exits(2).says("ordcheck-known.toml:2:");
    assert_eq!(project.read(KNOWN), "version = 1\n[[finding]\n");
}

#[test]
fn the_gate_compares_with_a_revision_that_has_a_known_finding() {
    let only_with_checks = GENERATOR.replace("cp ", "[ $ORDCHECK_MODE = off ] || cp ");
    let project = generator().file(".gitignore", "target").script("generate", &only_with_checks);
    project.run("compare --accept").exits(0);
    let commit = "git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm a";
    Outcome::of(&mut project.shell(commit)).exits(0);
    // The limit is wide, since it is not speed that is tested.
    project.write("ordcheck.toml", format!("{CONFIG}gate.tolerance.time = '9000%'\n"));
    project.run("gate --against HEAD --evidence time").exits(0).says("known or allowed fault");
}

#[test]
fn sarif_has_the_known_files_fingerprints_and_the_related_places() {
    let project = generator();
    project.run("compare --accept").exits(0);
    faulty_at(&project, &[2, 3]);
    project.run("compare --sarif r.sarif").exits(1);
    let run = &project.json("r.sarif")["runs"][0];
    let [new, known] = &run["results"].as_array().unwrap()[..] else { panic!("{run}") };
    assert_eq!(
        new["locations"][0]["physicalLocation"],
        json!({
            "artifactLocation": { "uri": "src/a%20b.rs", "uriBaseId": "%SRCROOT%" },
            "region": { "startLine": 3, "startColumn": 7, "endColumn": 11 },
        })
    );
    assert_eq!(new["relatedLocations"][0]["physicalLocation"]["region"]["startLine"], 1);
    let state = |result: &Value| {
        let fingerprint = result["partialFingerprints"]["ordcheck/v1"].as_str().unwrap();
        (project.read(KNOWN).contains(fingerprint), result["suppressions"].is_array())
    };
    assert_eq!([new, known].map(state), [(false, false), (true, true)]);

    // An empty list of results would close every alert.
    project.run("compare --sarif r.sarif nothing").exits(2);
    assert_eq!(project.json("r.sarif")["runs"][0].get("results"), None);
}

#[test]
fn an_editor_reads_each_finding_as_a_message_of_the_compiler() {
    let project = generator();
    let stdout = project.run("compare --message-format=json").exits(1).stdout;
    let Message::CompilerMessage(read) = serde_json::from_str(&stdout).unwrap() else { panic!() };
    assert_eq!(
        (&*read.target.name, read.message.code.unwrap().code),
        ("tables", "ordcheck::comparator".into())
    );
    let span = read.message.spans.iter().find(|span| span.is_primary).unwrap();
    assert_eq!((&*span.file_name, span.line_start, span.column_start), (FILE, 2, 7));
    assert_eq!(&project.read(FILE)[span.byte_start as usize..span.byte_end as usize], "sort");
    assert!(read.message.rendered.unwrap().starts_with("error[comparator]: a cycle\n"));

    std::fs::remove_file(project.path("Cargo.toml")).unwrap();
    let stdout = project.run("compare --message-format json-diagnostic-rendered-ansi").stdout;
    let Message::CompilerMessage(read) = serde_json::from_str(&stdout).unwrap() else { panic!() };
    assert!(read.message.rendered.unwrap().starts_with('\x1b'));
}

#[test]
fn each_command_finds_the_configuration_from_a_manifest() {
    let (project, elsewhere) = (generator(), Project::new());
    let run = |words: &str| {
        Outcome::of(
            elsewhere.ordcheck(words).arg("--manifest-path").arg(project.path("Cargo.toml")),
        )
    };
    run("compare").exits(1).says(&format!("--config {}", project.path("ordcheck.toml").display()));
    run("compare --accept").exits(0);
    assert!(project.path(KNOWN).exists() && elsewhere.files("").is_empty());
    for verb in ["bless", "gate", "profile", "coverage"] {
        run(&format!("{verb} tabels")).exits(2).says("`tables`");
    }
    elsewhere.run("compare --manifest-path a/Cargo.toml").exits(2).says("does not exist");
}
