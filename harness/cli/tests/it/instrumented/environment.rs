//! Generators and build scripts get the variables that cargo would give them.

use super::package;
use crate::support::{Outcome, Project};

/// An expression for the text of cargo's variables, except those that name a build folder.
const VARIABLES: &str = r#"{
    let starts = "CARGO_CFG CARGO_ENCODED CARGO_MANIFEST CARGO_PKG DEBUG HOST NUM_JOBS OPT_LEVEL \
        PROFILE RUSTC RUSTDOC RUSTFLAGS TARGET OWN_";
    let is_wanted = |name: &str| starts.split(' ').any(|start| name.starts_with(start));
    let wanted = std::env::vars().filter(|(name, _)| is_wanted(name));
    let mut lines: Vec<String> = wanted.map(|variable| format!("{variable:?}\n")).collect();
    lines.sort();
    lines.concat()
}"#;

const CARGO_CONFIG: &str = "build.rustflags = ['-Cprefer-dynamic']
target.'cfg(unix)'.linker = 'cc'
[env]
OWN_PLAIN = 'text'
OWN_RELATIVE = { value = 'src', relative = true }
OWN_FORCED = { value = 'forced', force = true }
";

fn run(project: &Project, words: &str) -> Outcome {
    let mut cargo = project.command(env!("CARGO"));
    Outcome::of(cargo.args(words.split(' ')).env("OWN_FORCED", "outer")).exits(0)
}

#[test]
fn a_generator_and_a_build_script_see_what_they_would_under_cargo() {
    let script = format!(
        r#"fn main() {{
            println!("cargo::rustc-env=OWN_FROM_SCRIPT=yes");
            let out = std::env::var("OUT_DIR").unwrap();
            std::fs::write(out + "/variables", {VARIABLES}).unwrap();
        }}"#
    );
    let main = format!(
        r#"fn main() {{
            print!("{{}}", {VARIABLES});
            eprint!("{{}}", include_str!(concat!(env!("OUT_DIR"), "/variables")));
        }}"#
    );
    let generator = "package = 'plain'\ngolden = 'golden'\nmodes = ['plain']";
    let project = package("[profile.quick]\ninherits = 'release'\nopt-level = 0\n")
        .file(".cargo/config.toml", CARGO_CONFIG)
        .file("build.rs", script)
        .file("src/main.rs", main)
        .config(&format!(
            "profile = 'quick'\n[[generator]]\nname = 'g'\n{generator}\n\
             [[generator]]\nname = 's'\nbuild-script = true\n{generator}"
        ));
    let cargos = run(&project, "run -q --profile quick");
    run(&project, "ordcheck bless");
    assert!(cargos.stdout.contains("OWN_FROM_SCRIPT") && cargos.stderr.contains("RUSTC_LINKER"));
    assert_eq!(project.read("golden/g/output.stdout"), cargos.stdout);
    assert_eq!(project.read("golden/s/output.files/variables"), cargos.stderr);
}

#[test]
fn each_mode_loads_its_own_build_of_a_dynamic_library() {
    let library = "pub fn first() -> char {
    let mut rows = [(1, 'a'), (1, 'b')];
    rows.sort_unstable_by_key(|row| row.0);
    rows[0].1
}";
    let project = package("[lib]\ncrate-type = ['dylib']\n")
        .file("src/lib.rs", library)
        .file("src/main.rs", "fn main() { println!(\"{}\", plain::first()) }")
        .file(".cargo/config.toml", "build.rustflags = ['-Cprefer-dynamic']")
        .config("[[generator]]\nname = 'g'\npackage = 'plain'\nprofile = 'dev'");
    project.run("compare --json report.json").exits(1);
    assert_eq!(super::findings(&project), ["tie-dependence src/lib.rs:3"]);
}

#[test]
fn a_cargo_that_a_test_starts_builds_where_it_would_and_without_checks() {
    let test = r#"#[test]
    fn fixture() {
        use std::process::Command;
        let built = Command::new(env!("CARGO")).arg("build").current_dir("fx").status();
        assert!(built.unwrap().success());
        assert!(Command::new("fx/target/debug/fx").status().unwrap().success());
    }"#;
    let project = package("exclude = ['fx']\n[lib]\ndoctest = false")
        .file("src/lib.rs", test)
        .file("fx/Cargo.toml", "[package]\nname = 'fx'\nedition = '2021'")
        .file("fx/src/main.rs", "fn main() { _ = [2, 1].binary_search(&1) }");
    project.run("test").exits(0);
}

#[test]
fn the_matrix_has_a_plain_build_even_inside_an_instrumented_run() {
    let main = "fn main() {
    let mut calls = 0;
    [2, 1].sort_by(|a: &u8, b| { calls += 1; a.cmp(b) });
    println!(\"{calls}\");
}";
    let project = package("").file("src/main.rs", main).script("wrap", "exec \"$@\"");
    project.run("init --no-dependency").exits(0);
    let mut test = project.ordcheck("test --test ordcheck -- ::plain");
    Outcome::of(test.env("RUSTC_WRAPPER", project.path("wrap"))).exits(0).says("1 passed");
    let is_the_plain_build = |file: &String| file.contains("programs/") && file.ends_with("/plain");
    let built = project.files("target").into_iter().find(is_the_plain_build).unwrap();
    let outcome = Outcome::of(&mut project.command(project.path("target").join(built)));
    assert_eq!(outcome.stdout, "1\n");
}
