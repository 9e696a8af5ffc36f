//! `cargo ordcheck run`.

use std::fs::File;

use super::{findings, package};
use crate::support::Outcome;

const PRIZES: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words: Vec<&str> = text.split_whitespace().collect();
    let mut unseen = words.clone();
    let mut calls = 0;
    unseen.sort_unstable_by_key(|word| (word.len(), calls += 1));
    words.sort_unstable_by_key(|word| word.len());
    match std::env::args().nth(1).as_deref() {
        Some("first") => println!("{}", words[0]),
        Some("calls") => println!("{calls}"),
        Some("clock") => println!("{:?}", std::time::Instant::now()),
        Some("fail") => std::process::exit(7),
        _ => [2, 1].binary_search(&1).map_or((), drop),
    }
}
"#;

#[test]
fn a_program_is_heard_once_and_its_ties_are_traced() {
    let project = package("").file("src/main.rs", PRIZES).file("input", "aa bb c d");
    let run = |words: &str| {
        let mut command = project.ordcheck(&format!("run --json report.json {words}"));
        Outcome::of(command.stdin(File::open(project.path("input")).unwrap()))
    };

    let tied = run("--shuffle 3 -- first").exits(1).says("-c").says("+d").says("--seed 1");
    assert_eq!(tied.stdout, "c\n");
    assert_eq!(findings(&project), ["tie-dependence src/main.rs:7"]);
    run("--seed 1 first").exits(1);
    run("first").exits(0).says("3 found, 3 checked, 2 reached, 0 skipped");

    // Neither the checks' own calls nor a program that differs from itself are blamed on a tie.
    run("--shuffle 3 calls").exits(0);
    assert_eq!(findings(&project), [""; 0]);
    run("--shuffle 3 clock").exits(0).says("flaky");
    assert_eq!(findings(&project), ["nondeterministic"]);

    run("fail").exits(1).says("exited with status 7");
    run("-v").exits(1).says("2 comes before 1").says("src/main.rs:13:21");
    run("--mode off").exits(0);

    let allow = |kind, line| {
        format!(
            "[[allow]]\nkind = {kind:?}\nfile = \"src/main.rs\"\nline = {line}\nreason = \"known\"\n"
        )
    };
    project.write("ordcheck.toml", allow("tie-dependence", 7) + &allow("unsorted", 13));
    run("--shuffle 3 first")
        .exits(0)
        .says("line 6 of the configuration matched nothing")
        .never_says("line 1 of");
    run("").exits(0).says("1 allowed").never_says("matched nothing");

    let mut files = project.files("");
    files.retain(|file| !file.starts_with("target/ordcheck/"));
    assert_eq!(
        files,
        [
            "Cargo.toml",
            "input",
            "ordcheck.toml",
            "report.json",
            "src/main.rs",
            "target/CACHEDIR.TAG"
        ]
    );
}

#[test]
fn a_fault_in_a_dependency_needs_deps_and_shows_the_users_line() {
    let library = "pub fn has(table: &[u8]) -> bool {\n    table.binary_search(&1).is_ok()\n}\n";
    let upstream = package("").file("src/lib.rs", library);
    upstream.write("Cargo.toml", upstream.read("Cargo.toml").replace("plain", "tables"));
    for words in
        ["init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -qm tables"]
    {
        Outcome::of(upstream.command("git").args(words.split(' '))).exits(0);
    }
    let project = package(&format!(
        "[profile.dev]\ndebug = false\nstrip = true\n[dependencies]\ntables = {{ git = \"file://{}\" }}\n",
        upstream.root().display()
    ))
    .file("src/main.rs", "fn main() {\n    println!(\"{}\", tables::has(&[2, 1]));\n}\n");
    // As on some CI services, cargo's home lies inside the project.
    let home = project.path("cargo-home");
    let run = |words| {
        Outcome::of(
            project.ordcheck(words).env("CARGO_HOME", &home).env_remove("CARGO_NET_OFFLINE"),
        )
    };
    run("run").exits(0).says("0 found").says("`--deps` checks dependencies");
    run("run --deps --json report.json")
        .exits(1)
        .says("src/lib.rs:2:11")
        .says("called from src/main.rs:2:20");
    let report = project.json("report.json");
    assert_eq!(report["findings"][0]["callers"][0]["file"], "src/main.rs");
    assert_eq!(report["findings"][0]["user_line"]["line"], 2);
    run("run --deps --github").says("::error file=src/main.rs,line=2,col=20,");

    for (keys, status) in [("file = 'src/main.rs'\nline = 2", 0), ("file = 'src/lib.rs'", 1)] {
        project.write("src/lib.rs", "");
        project
            .write("ordcheck.toml", format!("[[allow]]\nkind = 'unsorted'\nreason = ''\n{keys}"));
        run("run --deps").exits(status);
    }
}

#[test]
fn a_build_that_fails_is_status_two_with_the_compilers_words() {
    let project = package("")
        .file("src/main.rs", "fn main() {\n    [1].sort(missing);\n}\n")
        .file("Cargo.lock", "version = 4\n");
    let outcome = project.run("run").exits(2).says("[1].sort(missing);");
    assert_eq!(outcome.stderr.matches("cannot find value `missing`").count(), 1, "{outcome}");
    assert_eq!(project.read("Cargo.lock"), "version = 4\n");
}
