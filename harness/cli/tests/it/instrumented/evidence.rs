//! A run passes only if the checks ran, and each failed test is accounted for.

use super::{findings, package};
use crate::support::{Outcome, checkout};

const COUNTS: &str = "#[test]
fn counts() {
    let mut calls = 0;
    [2, 1].sort_by(|a: &u8, b| { calls += 1; a.cmp(b) });
    assert_eq!(calls, 1);
}
";

const OTHERS: &str = r#"#[test]
fn counts() {
    assert!(std::fs::File::create_new("marker").is_err());
}
#[test]
fn leaks() {
    std::process::Command::new("sleep").arg("1").spawn().unwrap();
    panic!();
}
#[test]
fn flaky() {
    assert!(std::fs::File::create_new("flaky").is_err());
}
#[test]
fn aborts() {
    std::process::abort();
}
"#;

fn no_failure_hides_behind_an_excused_one(verb: &str, more: &[&str]) {
    let project = package("[lib]\ndoctest = false\n")
        .file("src/lib.rs", COUNTS)
        .file("tests/other.rs", OTHERS);
    for words in ["counts", "-- counts leaks", "-- counts aborts"].iter().chain(more) {
        project.run(&format!("{verb} {words}")).exits(1).never_says("counts as passed");
    }
    project.run(&format!("{verb} counts")).exits(0).says("counts as passed");
}

#[test]
fn under_test_no_failure_hides_behind_an_excused_one() {
    no_failure_hides_behind_an_excused_one("test", &[]);
}

#[test]
#[ignore = "needs cargo-nextest"]
fn under_nextest_no_failure_hides_behind_an_excused_one() {
    let flaky = "--retries 1 --flaky-result fail --final-status-level none counts flaky";
    no_failure_hides_behind_an_excused_one("nextest", &[flaky]);
}

#[test]
#[ignore = "needs cargo-nextest"]
fn tests_that_are_built_already_are_refused() {
    let project = package("").file("src/lib.rs", "");
    project.run("nextest --archive-file a.tar.zst").exits(2).says("cannot be given checks");
}

const UNSORTED: &str = r#"fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("clear") => {
            let mut child = std::process::Command::new(std::env::current_exe().unwrap());
            child.env_clear().status().unwrap();
        }
        Some("lose") => {
            let folder = std::env::var("ORDCHECK_REPORT_DIR").unwrap();
            std::fs::remove_file(folder + "/intact").unwrap();
        }
        _ => drop([5, 1, 3, 0].binary_search(&1)),
    }
}
"#;

#[test]
fn cargos_settings_cannot_turn_the_checks_off_and_a_lost_record_cannot_pass() {
    let project = package("")
        .file("src/main.rs", UNSORTED)
        .file(".cargo/config.toml", "env.ORDCHECK_MODE = { value = 'off', force = true }");
    let settings = r#"--config 'build.build-dir="elsewhere"' --config 'build.target-dir="other"'"#;
    project.run(&format!("run {settings}")).exits(1).says("1 found, 1 checked, 1 reached");
    let forced = r#"--config 'env.ORDCHECK_REPORT_DIR.value="."' --config env.ORDCHECK_REPORT_DIR.force=true"#;
    project.run(&format!("run {forced}")).exits(1).says("5 > 1");
    let mut hiding = project.ordcheck("run");
    Outcome::of(hiding.env("ORDCHECK_VALUES", "hide")).exits(1).never_says("5 > 1");
    project.run("run lose").exits(2).says("a record could not be written");
}

#[cfg(target_os = "linux")]
#[test]
fn the_library_checks_in_release_and_in_a_child_with_no_environment() {
    let main = UNSORTED.replace("].binary", "].checked().binary") + "use ordcheck::prelude::*;";
    let library = format!("[dependencies]\nordcheck.path = {:?}", checkout().join("checked"));
    let project = package(&format!("[profile.release]\nopt-level = 0\n{library}"));
    let project = project.file("src/main.rs", main);
    project.run("run -rp plain --json report.json clear").exits(1);
    assert_eq!(findings(&project), ["unsorted src/main.rs:11"]);
}

#[test]
fn a_member_whose_checks_cannot_be_added_is_status_two() {
    let project = package("")
        .file("src/main.rs", UNSORTED)
        .file(".cargo/config.toml", "build.rustc-wrapper = './wrap'")
        .script("wrap", r#"case "$*" in *--remap-path-prefix*) exit 1; esac; exec "$@""#)
        .config("[[generator]]\nname = 'g'\npackage = 'plain'\nprofile = 'dev'");
    for words in ["run", "compare"] {
        project.run(words).exits(2).says("the crate `plain` was built without its checks");
    }
}
