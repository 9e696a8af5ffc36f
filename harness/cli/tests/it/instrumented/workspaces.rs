//! Which package and program are meant, and what is left behind.

use super::{findings, package};
use crate::support::{Outcome, Project};

const LIBRARY: &str = "/// ```
/// assert!(!tables::has(&[3, 2]));
/// ```
pub fn has(table: &[u8]) -> bool {
    table.binary_search(&9).is_ok()
}
#[test]
fn only_in_tests() {
    [1].sort();
}
";

fn workspace() -> Project {
    let member = |name: &str| format!("[package]\nname = {name:?}\nedition = \"2021\"\n");
    Project::new()
        .file("Cargo.toml", "[workspace]\nmembers = [\"app\", \"tables\"]\nresolver = \"2\"\n")
        .file("tables/Cargo.toml", member("tables"))
        .file("tables/src/lib.rs", LIBRARY)
        .file(
            "app/Cargo.toml",
            member("app") + "default-run = \"app\"\n[dependencies]\ntables.path = \"../tables\"\n",
        )
        .file("app/src/main.rs", "fn main() {\n    tables::has(&[2, 1]);\n}\n")
        .file("app/src/bin/unfinished.rs", "fn main() { missing }\n")
}

#[test]
fn only_what_cargo_would_run_is_built_and_counted() {
    let project = workspace();
    let counts = "1 found, 1 checked, 1 reached";
    let in_member = Outcome::of(project.ordcheck("run").current_dir(project.path("app")));
    in_member.exits(1).says(counts).says("app/src/main.rs:2").never_says("could not compile");
    for words in ["run -qp app", "run --manifest-path app/Cargo.toml", "test -p tables --doc"] {
        project.run(words).exits(1).says(counts).says("tables/src/lib.rs:5");
    }
}

#[test]
fn a_program_that_cargo_cannot_start_is_status_two() {
    let project = workspace();
    project.run("run -p tables").exits(2).says("a bin target must be available");
    project.run("run -p app --no-such-flag").exits(2).says("--no-such-flag");
}

#[test]
fn a_lock_file_that_changes_while_the_program_runs_is_kept() {
    let main = r##"fn main() { std::fs::write("Cargo.lock", "# edited").unwrap() }"##;
    let project = package("").file("src/main.rs", main);
    project.run("run").exits(0);
    assert_eq!(project.read("Cargo.lock"), "# edited");
}

#[test]
fn a_wrapper_in_cargos_own_configuration_file_is_used() {
    let project = package("")
        .file("src/main.rs", "fn main() { [1].sort(); print!(env!(\"WRAPPED\")) }")
        .file("settings/cargo.toml", "[build]\nrustc-wrapper = 'tools/wrap'\n")
        .script("tools/wrap", "WRAPPED=yes exec \"$@\"");
    let outcome = project.run("run --config settings/cargo.toml").exits(0).says("1 reached");
    assert_eq!(outcome.stdout, "yes");
}

const TIED: &str = r#"#[test]
fn tied() {
    let mut rows = [(1, 'a'), (1, 'b')];
    rows.sort_unstable_by_key(|row| row.0);
    if rows[0].1 == 'b' && std::env::var("INSTA_UPDATE").as_deref() != Ok("no") {
        std::fs::write("src/tied.snap.new", "b").unwrap();
    }
    assert_eq!(rows[0].1, 'a');
}
#[test]
fn fails_once() {
    assert!(std::fs::File::create_new("marker").is_err());
}
"#;

#[test]
fn shuffled_tests_record_nothing_and_are_flaky_only_if_they_are() {
    let project = package("[lib]\ndoctest = false\n").file("src/lib.rs", TIED);
    project.run("test --shuffle 1 --json report.json").exits(1);
    assert_eq!(findings(&project), ["nondeterministic", "tie-dependence src/lib.rs:4"]);
    assert_eq!(project.files("src"), ["lib.rs"]);

    let folder = "[[allow]]\nkind = \"tie-dependence\"\nfile = \"src\"\nreason = \"known\"\n";
    project.write("ordcheck.toml", folder);
    project.run("test --shuffle 1").exits(0).never_says("flaky").never_says("matched nothing");
}

#[test]
#[ignore = "needs cargo-nextest"]
fn nextests_junit_file_is_the_unshuffled_runs() {
    let project = package("")
        .file("src/lib.rs", TIED)
        .file("marker", "")
        .file(".config/nextest.toml", "store.dir = 'out'\nprofile.default.junit.path = 'junit.xml'")
        .config("bisect-budget = '1ms'");
    project.run("nextest --deps --shuffle 1").exits(1).says("time ran out");
    let junit = project.read("out/default/junit.xml");
    assert!(junit.contains("tests=\"2\"") && !junit.contains("<failure"), "{junit}");
}

#[test]
fn comparing_an_unmodified_generator_leaves_only_our_own_folder() {
    let project = package("")
        .file("src/main.rs", "fn main() { [1].sort(); println!(\"done\") }")
        .config("[[generator]]\nname = 'g'\npackage = 'plain'\nprofile = 'dev'\n");
    for color in ["always", "never"] {
        project.run(&format!("compare --mode cached --color {color}")).exits(0);
    }
    let mut files = project.files("");
    files.retain(|file| !file.starts_with("target/ordcheck/"));
    assert_eq!(files, ["Cargo.toml", "ordcheck.toml", "src/main.rs", "target/CACHEDIR.TAG"]);
}
