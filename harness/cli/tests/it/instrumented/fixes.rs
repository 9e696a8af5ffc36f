//! What leads from a finding to its fix: the `impl`, the smallest input, and word of it in time.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::{findings, package};
use crate::support::Outcome;

const SIZES: &str = "use std::cmp::Ordering;
#[derive(Debug, PartialEq, Eq)]
pub struct Size(pub u8, pub u8);
impl Ord for Size {
    fn cmp(&self, other: &Self) -> Ordering { (self.0 * self.1).cmp(&(other.0 * other.1)) }
}
impl PartialOrd for Size {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> { Some(self.cmp(other)) }
}
#[derive(Debug, Hash)]
pub struct Name(pub &'static str);
impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool { self.0.eq_ignore_ascii_case(other.0) }
}
impl Eq for Name {}
";

const PROGRAM: &str = r#"use std::{cmp::Reverse, collections::*};
use sizes::{Name, Size};
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Tile { layer: u8, size: Box<Size> }
fn main() {
    let sizes = || [Size(2, 6), Size(3, 4)];
    sizes().map(Reverse).sort();
    BTreeSet::from(sizes().map(|size| Tile { layer: 1, size: size.into() }));
    HashSet::from([Name("a")]).contains(&Name("A"));
    sizes().sort_by(|_, _| std::cmp::Ordering::Less);
    println!("done");
}
"#;

#[test]
fn the_sites_that_an_impl_in_a_dependency_breaks_are_one_finding_which_shows_it() {
    let project = package("[dependencies]\nsizes.path = 'sizes'\n")
        .file("sizes/Cargo.toml", "[package]\nname = 'sizes'\nedition = '2021'\n")
        .file("sizes/src/lib.rs", SIZES)
        .file("src/main.rs", PROGRAM)
        .config("[[generator]]\nname = 'g'\npackage = 'plain'\nprofile = 'dev'\n");
    for command in ["run", "compare --mode cached"] {
        let outcome = project.run(&format!("{command} --json report.json")).exits(1);
        outcome.says("4 | impl Ord for Size {").never_says("impl PartialOrd");
        let report = project.json("report.json");
        let place =
            |it: &serde_json::Value| format!("{}:{}", it["file"].as_str().unwrap(), it["line"]);
        let places = report["findings"].as_array().unwrap().iter().map(|finding| {
            let all = [finding].into_iter().chain(finding["related"].as_array().unwrap());
            all.map(place).collect::<Vec<_>>().join(" ")
        });
        let expected = [
            "src/main.rs:8 sizes/src/lib.rs:4 src/main.rs:7",
            "src/main.rs:9 sizes/src/lib.rs:12",
            "src/main.rs:10",
        ];
        assert_eq!(places.collect::<Vec<_>>(), expected);
    }
}

const TWO_LEAKS: &str = r#"use std::collections::HashSet;
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let with = |first| HashSet::<&str>::from_iter(text.split_whitespace().filter(|it| it.starts_with(first)));
    for word in with('a') { println!("{word}") }
    for word in with('b') { println!("{word}") }
    println!("done");
}
"#;

#[test]
fn each_of_two_leaks_of_one_type_gets_its_own_smallest_input() {
    let input = "x a1\ny\na2 z\nb1\nb2\n";
    let project = package("").file("src/main.rs", TWO_LEAKS).file("in.txt", input).config(
        "[[generator]]\nname = 'g'\npackage = 'plain'\nprofile = 'dev'\ninputs = ['in.txt']\nstdin = '{input}'",
    );
    project.run("compare --shrink --json report.json").exits(1).says("is made at src/main.rs:4");
    let report = project.json("report.json");
    let mut kept = Vec::from_iter(report["findings"].as_array().unwrap().iter().map(|it| {
        format!("{}: {}", it["line"], project.read(it["smallest_input"].as_str().unwrap()))
    }));
    kept.sort();
    assert_eq!(kept, ["5: a1\na2\n", "6: b1\nb2\n"]);
    assert_eq!(project.read("in.txt"), input);
}

const WAITING: &str = r#"#[test]
fn waits() {
    let _ = [2, 1].binary_search(&9);
    let is_told = |_| { std::thread::sleep(std::time::Duration::from_millis(50)); std::fs::exists("told").unwrap() };
    assert!((0..1200).any(is_told));
}
#[test]
fn is_wrong() {
    assert_eq!([1, 2].binary_search(&2), Ok(0));
}
"#;

#[test]
fn a_fault_is_told_while_its_test_runs_and_the_last_line_gives_the_reason() {
    let project = package("[lib]\ndoctest = false\n").file("src/lib.rs", WAITING);
    let mut command = project.ordcheck("test waits");
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("Found unsorted error at src/lib.rs:3:")));
    project.write("told", "");
    let rest: Vec<String> = lines.collect();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!(rest.iter().filter(|line| line.contains("unsorted")).count(), 1, "{rest:#?}");
    assert!(rest.last().unwrap().starts_with("ordcheck test failed: 1 error"), "{rest:#?}");

    project.run("test is_wrong").exits(1).says("ordcheck test failed: 1 test failed, no findings");
    let with = |value| Outcome::of(project.ordcheck("test waits").env("ORDCHECK_ON_FAULT", value));
    with("panic").exits(1).says("test waits ... FAILED").says("1 test failed, 1 error");
    with("abort").exits(2).says("expected one of `panic`, `log`");
}

const PROPERTY: &str = "#[test]
fn finds() {
    fn property(values: Vec<u32>) {
        let _ = values.binary_search(&7);
    }
    quickcheck::quickcheck(property as fn(Vec<u32>));
}
";

#[test]
fn a_property_test_shrinks_its_input_unless_the_fault_is_allowed() {
    let more = "[lib]\ndoctest = false\n[dev-dependencies]\n\
                quickcheck = { version = '1.1', default-features = false }\n";
    let project = package(more).file("src/lib.rs", PROPERTY);
    let outcome = project.run("test --json report.json").exits(1);
    outcome.says("shrunk by quickcheck: Arguments: ([1, 0])").says("(elements 0 and 1 of 2)");
    assert_eq!(findings(&project), ["unsorted src/lib.rs:4"]);
    let project =
        project.config("[[allow]]\nkind = 'unsorted'\nfile = 'src/lib.rs'\nreason = 'known'");
    project.run("test").exits(0).says("test finds ... ok").never_says("Found");
}
