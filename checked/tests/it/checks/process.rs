//! The environment variables and the records, seen from outside a process.

use std::process::Command;

use ordcheck::prelude::*;
use serde_json::{Value, json};

/// The program under test: it runs only when another test here starts it.
#[test]
fn child() {
    let search = |table: &[u32]| table.checked().binary_search(&7);
    assert_eq!(search(&[7]), Ok(0));
    match std::env::var("SCENARIO").as_deref() {
        Ok("fault") => (0..3).for_each(|_| _ = ["b\"\u{1}", "a"].checked().binary_search(&"a")),
        Ok("abort") => {
            let _ = std::panic::catch_unwind(|| search(&[2, 1]));
            std::process::abort();
        }
        Ok("ties") => {
            for mut rows in [[(1, 'a'), (1, 'a')], [(1, 'a'), (1, 'b')], [(2, 'c'), (2, 'd')]] {
                rows.checked_mut().sort_unstable_by(|a, b| a.0.cmp(&b.0));
            }
        }
        Ok("threads") => {
            let (done, finished) = std::sync::mpsc::channel();
            for stays in [false, false, true] {
                let done = done.clone();
                std::thread::spawn(move || {
                    (0..50_000).for_each(|_| _ = search(&[1, 7, 9]));
                    done.send(()).unwrap();
                    if stays {
                        std::thread::park();
                    }
                });
                finished.recv().unwrap();
            }
        }
        _ => {}
    }
}

struct Run {
    passed: bool,
    stderr: String,
    records: Vec<Value>,
}

impl Run {
    fn of(scenario: &str, variables: &[(&str, &str)], keeps_records: bool) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .args(["--exact", "checks::process::child", "--nocapture"])
            .env_remove("NEXTEST_TEST_NAME")
            .env("SCENARIO", scenario);
        for name in ["MODE", "ON_FAULT", "SHUFFLE_SEED", "SITES", "REPORT_DIR"] {
            command.env(format!("ORDCHECK_{name}"), "");
        }
        if keeps_records {
            command.env("ORDCHECK_REPORT_DIR", folder.path());
        }
        let output =
            command.env("RUST_BACKTRACE", "0").envs(variables.iter().copied()).output().unwrap();
        let files = folder
            .path()
            .read_dir()
            .unwrap()
            .map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
        let records = files
            .collect::<String>()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        Self {
            passed: output.status.success(),
            stderr: String::from_utf8_lossy(&output.stderr).into(),
            records,
        }
    }

    fn all(&self, name: &str) -> Vec<&Value> {
        self.records
            .iter()
            .filter(|record| record["record"] == name && record["version"] == 1)
            .collect()
    }
}

#[test]
fn a_fault_panics_at_the_callers_line_and_shows_it() {
    let run = Run::of("fault", &[], false);
    assert!(!run.passed);
    for expected in [
        &*format!("panicked at {}:14:", file!()),
        "error[unsorted]",
        "14 |         Ok(\"fault\")",
        " ^^^^^^^^^^^^^\n",
    ] {
        assert!(run.stderr.contains(expected), "{expected} in {}", run.stderr);
    }
}

#[test]
fn log_reports_a_site_once_and_goes_on() {
    let run = Run::of("fault", &[("ORDCHECK_ON_FAULT", "log"), ("ORDCHECK_MODE", "full")], false);
    assert_eq!((run.passed, run.stderr.matches("error[unsorted]").count()), (true, 1));
}

#[test]
fn off_checks_and_counts_nothing() {
    let run = Run::of("fault", &[("ORDCHECK_MODE", "off")], true);
    assert_eq!(
        (run.passed, run.records.len(), &run.all("start")[0]["mode"]),
        (true, 2, &json!("off"))
    );
}

#[test]
fn a_misspelt_value_is_an_error_that_lists_the_right_ones() {
    for (name, value, expected) in [
        ("ORDCHECK_MODE", "ful", "`off`, `cached`, `full`"),
        ("ORDCHECK_ON_FAULT", "warn", "`panic`, `log`"),
        ("ORDCHECK_SHUFFLE_SEED", "-1", "a whole number"),
        ("ORDCHECK_SITES", "every", "`all`, `none`"),
    ] {
        let run = Run::of("", &[(name, value)], false);
        assert!(
            !run.passed && run.stderr.contains(name) && run.stderr.contains(expected),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn a_finding_is_recorded_once_with_its_elements() {
    let run = Run::of("fault", &[("ORDCHECK_ON_FAULT", "log")], true);
    let [finding] = run.all("finding")[..] else { panic!("{:?}", run.records) };
    assert_eq!(
        (&finding["kind"], &finding["file"], &finding["line"]),
        (&json!("unsorted"), &json!(file!()), &json!(14))
    );
    assert_eq!(
        finding["elements"],
        json!([{"index": 0, "text": r#""b\"\u{1}""#}, {"index": 1, "text": "\"a\""}])
    );
    assert_eq!((&finding["thread"], run.stderr.as_str()), (&json!("checks::process::child"), ""));
    if cfg!(debug_assertions) {
        assert_eq!(finding["callers"][0]["line"], 14);
    }
}

#[test]
fn a_finding_survives_an_abort_which_leaves_no_end_record() {
    let run = Run::of("abort", &[], true);
    assert_eq!((run.all("finding").len(), run.all("end").len()), (1, 0));
}

#[test]
fn counts_are_exact_over_threads_that_ended_and_threads_that_did_not() {
    let run = Run::of("threads", &[], true);
    let [site] = run.all("site")[..] else { panic!("{:?}", run.records) };
    assert_eq!([&site["calls"], &site["total_len"], &site["max_len"]], [150_001, 450_001, 3]);
    assert_eq!(run.records.last().unwrap()["record"], "end");
}

#[test]
fn a_tie_is_recorded_until_its_elements_look_different() {
    let run = Run::of("ties", &[("ORDCHECK_SHUFFLE_SEED", "1"), ("ORDCHECK_SITES", "none")], true);
    let witnesses: Vec<_> =
        run.all("tie").iter().map(|tie| tie["witness"].as_str().unwrap()).collect();
    assert_eq!(
        witnesses,
        [
            "(1, 'a') == (1, 'a')   (elements 0 and 1 of 2)",
            "(1, 'a') == (1, 'b')   (elements 0 and 1 of 2)"
        ]
    );
}
