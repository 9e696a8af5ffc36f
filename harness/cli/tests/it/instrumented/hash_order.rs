//! The loop whose hash order escapes, under each command.

use super::{findings, package};
use crate::compare::workspace::sharing_builds;
use crate::support::{Outcome, Project};

const TESTS: &str = r#"use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, DefaultHasher};

pub fn names() -> Vec<&'static str> {
    let ages = HashMap::from([("ada", 36), ("bob", 41)]);
    assert_eq!(ages.values().sum::<u32>(), 77);
    ages.into_keys().collect()
}

#[test]
fn in_one_order() {
    assert_eq!(names(), ["ada", "bob"]);
}

#[test]
fn in_the_other() {
    assert_eq!(names(), ["bob", "ada"]);
}

/// The order that this toolchain gives is taken for the right one, and no sorting gives that.
#[test]
fn snapshot() {
    let set: HashSet<u32, BuildHasherDefault<DefaultHasher>> = (0..20).collect();
    let (firsts, seconds) = (Vec::from_iter(&set), Vec::from_iter(set.iter().copied()));
    assert!(firsts.into_iter().eq(&seconds));
    let shown = format!("{set:?}");
    let _ = std::fs::File::create_new("snapshot").map(|_| std::fs::write("snapshot", &shown));
    assert_eq!(std::fs::read_to_string("snapshot").unwrap(), shown);
}
"#;

fn tests_name_the_loop(verb: &str) {
    let project = package("[lib]\ndoctest = false\n").file("src/lib.rs", TESTS);
    // One of the first two tests fails in every run, and that is explained without being asked.
    project.run(&format!("{verb} --json report.json")).exits(1);
    assert_eq!(findings(&project), ["hash-order src/lib.rs:7"]);

    let outcome = project.run(&format!("{verb} --shuffle 1 --json report.json snapshot")).exits(0);
    outcome.says("warning[hash-order]").says("its hasher is fixed");
    assert_eq!(findings(&project), ["hash-order src/lib.rs:26"]);
}

#[test]
fn a_test_that_depends_on_a_hash_order_is_traced_to_the_loop() {
    tests_name_the_loop("test");
}

#[test]
#[ignore = "needs cargo-nextest"]
fn nextest_traces_it_too() {
    tests_name_the_loop("nextest");
}

const DEPENDENCY: &str = "use std::collections::HashMap;
use std::hash::{BuildHasher, DefaultHasher, Hasher, RandomState};
pub struct Salted(u64);
impl BuildHasher for Salted {
    type Hasher = DefaultHasher;
    fn build_hasher(&self) -> DefaultHasher {
        let mut hasher = DefaultHasher::new();
        hasher.write_u64(self.0);
        hasher
    }
}
pub fn render(words: &[&str]) -> String {
    let mut counts = HashMap::with_hasher(Salted(RandomState::new().hash_one(0)));
    words.iter().for_each(|word| *counts.entry(*word).or_insert(0) += 1);
    counts.keys().copied().collect()
}
";

#[test]
fn a_leak_in_a_dependency_with_a_random_hasher_of_its_own_shows_both_lines_and_replays() {
    // Cargo keeps what it fetches in such a folder.
    let vendor = "vendor/registry/src";
    let sources = format!("source.crates-io.replace-with = 'v'\nsource.v.directory = '{vendor}'\n");
    let project = package("[dependencies]\nwords = '1'\n")
        .file(".cargo/config.toml", sources)
        .file(format!("{vendor}/words/.cargo-checksum.json"), r#"{"files": {}}"#)
        .file(
            format!("{vendor}/words/Cargo.toml"),
            "[package]\nname = 'words'\nversion = '1.0.0'\nedition = '2021'\n",
        )
        .file(format!("{vendor}/words/src/lib.rs"), DEPENDENCY)
        .file(
            "src/main.rs",
            "fn main() {\n    print!(\"{}\", words::render(&[\"a\", \"b\", \"c\"]));\n}\n",
        );
    project.run("run --shuffle 8 --json report.json").exits(1).says("called from src/main.rs:2");
    let finding = project.json("report.json")["findings"][0].clone();
    assert!(finding["file"].as_str().unwrap().ends_with("words/src/lib.rs"), "{finding:#}");
    assert_eq!((&finding["line"], &finding["related"][0]["line"]), (&15.into(), &13.into()));
    assert_eq!(finding["user_line"]["line"], 2);
    assert!(finding["diff"].is_object(), "{finding:#}");
    let replay = Outcome::of(&mut project.shell(finding["reproduce"].as_str().unwrap()));
    replay.exits(1).says("words/src/lib.rs:15");
}

const WITH_LIBRARY: &str = r#"use std::collections::HashSet;
use ordcheck::collections::BTreeSet;
fn main() {
    // The program expects this fault, and only the library may see it.
    let cells = [1, 2].map(std::cell::Cell::new);
    let mut changed = BTreeSet::new();
    changed.extend(&cells);
    cells[0].set(3);
    ordcheck::Settings::new().capture(|| changed.contains(&&cells[1]));
    for flag in HashSet::from(["-a", "-b"]) {
        println!("{flag}");
    }
}
"#;

#[test]
fn compare_names_a_leak_of_two_entries_in_a_package_that_uses_the_library() {
    let project = sharing_builds(Project::new())
        .package("flags", WITH_LIBRARY)
        .config("[[generator]]\nname = 'g'\npackage = 'flags'\nprofile = 'dev'\ngolden = 'golden'");
    project.run("compare --json report.json").exits(1);
    assert_eq!(findings(&project), ["hash-order src/main.rs:10"]);
    project.run("bless").exits(1);
    assert_eq!(project.files("golden"), [""; 0]);
}

#[test]
#[ignore = "needs cargo-nextest"]
fn the_nextest_matrix_names_a_leak() {
    let main = "fn main() {\n    for flag in std::collections::HashSet::from([1, 2]) {\n        \
                println!(\"{flag}\");\n    }\n}\n";
    let project = package("")
        .file("src/main.rs", main)
        .config("[[generator]]\nname = 'g'\npackage = 'plain'\nprofile = 'dev'\n");
    // This test file has the command do what `ordcheck_harness::main()` does, and builds at once.
    project.run("init --no-dependency --no-workflow").exits(0);
    let nextest = ["nextest", "run", "--no-fail-fast", "-E", "test(=g::shuffle)"];
    let outcome = Outcome::of(project.command(env!("CARGO")).args(nextest)).exits(100);
    outcome.says("error[hash-order]").says("--> src/main.rs:2").never_says("nondeterministic");
}

#[test]
fn a_build_that_our_containers_break_is_made_without_them() {
    let main = "const _: () = assert!(size_of::<std::collections::hash_set::Iter<u8>>() <= 40);
        fn main() { let _ = [2, 1].binary_search(&2); }";
    let project = package("").file("src/main.rs", main);
    let outcome = project.run("run").exits(1).says("error[unsorted]").never_says("E0080");
    outcome.says("neither checked nor shuffled: `plain` does not compile with the checked ones");
}
