//! Instruction counts.

use super::{bare_package, commit_all, counter, shell_project};
use crate::support::{Outcome, Project};

fn program(membership: &str) -> String {
    format!(
        "use ordcheck::prelude::*;
fn is_member(table: &[u32], key: u32) -> bool {{
    {membership}
}}
fn main() {{
    let table: Vec<u32> = std::hint::black_box((0..60).map(|n| n * 3).collect());
    assert!([1].checked().binary_search(&1).is_ok());
    let count = || (0..20_000).filter(|key| is_member(&table, key % 400)).count();
    println!(\"{{}}\", std::thread::scope(|scope| scope.spawn(count).join().unwrap() + count()));
}}
"
    )
}

#[test]
#[ignore = "needs valgrind"]
fn an_inlined_scan_is_blamed_on_the_projects_own_line() {
    let project = Project::new()
        .package("demo", &program("table.binary_search(&key).is_ok()"))
        .config("[[generator]]\nname = 'demo'\npackage = 'demo'")
        .file(".gitignore", "target");
    project.run("gate --save").exits(0);
    commit_all(&project);
    project.run("gate").exits(0).says("callgrind");

    project.write(
        "src/main.rs",
        format!("\n\n{}", program("table.is_sorted() && table.binary_search(&key).is_ok()")),
    );
    for against in ["", "--against HEAD"] {
        project.run(&format!("gate {against} --json r.json")).exits(1);
        let finding = &project.json("r.json")["findings"][0];
        assert_eq!(
            (finding["file"].as_str(), finding["line"].as_u64()),
            (Some("src/main.rs"), Some(5))
        );
    }
}

#[test]
#[ignore = "needs valgrind"]
fn three_percent_more_instructions_in_a_child_process_fail() {
    let project = shell_project("gate.modes = []").file("in/a", "3000");
    project.write("count.sh", "sh inner.sh \"$1\"; true");
    project.write("inner.sh", counter("100 / 100"));
    project.run("gate --save").exits(0);
    project.run("gate").exits(0);
    project.write("inner.sh", counter("103 / 100"));
    project.run("gate").exits(1).says("instructions of");
}

#[test]
#[ignore = "needs valgrind"]
fn the_variables_that_ci_sets_are_no_regression() {
    let project = shell_project("gate.modes = []");
    let with_variables = |words: &str, count: u32| {
        let mut gate = project.ordcheck(words);
        gate.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        gate.envs((0..count).map(|n| (format!("GITHUB_VARIABLE_{n}"), "/home/runner/work/_temp")));
        Outcome::of(&mut gate)
    };
    with_variables("gate --save", 20).exits(0);
    with_variables("gate", 160).exits(0).says("callgrind");
}

/// The ratio of instructions in the report `r.json`.
fn ratio(project: &Project) -> f64 {
    let report = project.json("r.json");
    let mut checks = report["gate"]["checks"].as_array().unwrap().iter();
    checks.find(|check| check["evidence"] == "instructions").unwrap()["ratio"].as_f64().unwrap()
}

#[test]
#[ignore = "needs valgrind"]
fn work_before_an_exec_counts_except_against_a_baseline_of_version_1() {
    // The second program ends with `exec` too, and so writes a file of the first one's name.
    let script = |factor| format!("{}; exec sh -c 'exec true'", counter(factor));
    let project =
        shell_project("gate.modes = []").file("in/a", "1000").file("count.sh", script("1"));
    project.run("gate --save").exits(0);
    project.write("count.sh", script("3"));
    project.run("gate --json r.json").exits(1);
    assert!((2.7..3.0).contains(&ratio(&project)), "{}", ratio(&project));

    let old = project.read("ordcheck-baseline.toml").replace("version = 2", "version = 1");
    project.write("ordcheck-baseline.toml", old);
    project.write("count.sh", script("1"));
    project.run("gate").exits(0).says("a baseline of version 1").says("interleaved timing");
}

#[test]
#[ignore = "needs valgrind"]
fn a_failed_spawn_costs_little_and_split_debug_information_names_the_line() {
    let program = |rounds: u32, more: &str| {
        format!(
            "fn main() {{\n    let numbers = std::hint::black_box([1u8; 1000]);\n    \
             (0..{rounds}).for_each(|_| assert!(!std::hint::black_box(&numbers).iter().any(|n| *n == 0)));\n    \
             {more}\n    println!(\"done\");\n}}\n"
        )
    };
    let project = bare_package(&program(1000, ""))
        .file(".cargo/config.toml", "build.rustflags = ['-Csplit-debuginfo=unpacked']");
    commit_all(&project);
    let spawn = "let _ = std::process::Command::new(\"/nowhere\").status();";
    project.write("src/main.rs", program(1000, spawn));
    project.run("gate --against HEAD --json r.json").exits(0);
    assert!(ratio(&project) < 1.015);

    project.write("src/main.rs", program(2000, ""));
    project.run("gate --against HEAD --json r.json").exits(1).says("--> src/main.rs:3");
}
