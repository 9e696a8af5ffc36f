//! The environment variables and the records, seen from outside a process.

use std::process::Command;

use ordcheck::prelude::*;
use serde_json::{Value, json};

/// The program under test: it runs only when another test here starts it.
#[test]
fn child() {
    let search = |table: &[u32]| table.checked().binary_search(&7);
    assert!(is_race() || search(&[7]) == Ok(0));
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
        Ok(scenario) => more_scenarios(scenario, search),
        _ => {}
    }
}

fn more_scenarios(scenario: &str, search: fn(&[u32]) -> Result<usize, usize>) {
    let folder = || std::path::PathBuf::from(std::env::var_os("ORDCHECK_REPORT_DIR").unwrap());
    match scenario {
        "hook" => {
            ordcheck::set_hook(|finding| {
                eprintln!("hook: {} {}", finding.operation, finding.witness)
            });
            for _ in 0..3 {
                std::thread::spawn(move || search(&[2, 1])).join().unwrap().unwrap_err();
            }
            [1, 2].checked_mut().sort_by(|_, _| std::cmp::Ordering::Less);
        }
        "race" => {
            let (table, start) = (Vec::from_iter(0..1_000), std::sync::Barrier::new(8));
            let searches = |seed: usize| {
                start.wait();
                // Each thread has its own mix of lengths, and gives its slots back at other times.
                let search =
                    |call: usize| table[..1 + call * seed % 1_000].checked().binary_search(&0);
                for calls in Vec::from_iter(0..20_000).chunks(100 * seed) {
                    let settings =
                        ordcheck::Settings::new().shuffle_seed((calls[0] % 7 == 3).then_some(1));
                    settings.scope(|| calls.iter().for_each(|&call| _ = search(call)));
                }
            };
            std::thread::scope(|scope| {
                (1..=8).for_each(|seed| _ = scope.spawn(move || searches(seed)))
            });
        }
        "sampled" => {
            assert_eq!(Vec::from_iter(0..3_000_000).checked().partition_point(|&n| n < 7), 7);
            let _ = [None, Some(1), Some(2)].checked().binary_search_by(|n| n.unwrap().cmp(&2));
        }
        "daemon" => {
            #[cfg(unix)]
            #[allow(unsafe_code)]
            // SAFETY: nothing in this process uses these descriptors again.
            (3..64).for_each(|number| unsafe { _ = close(number) });
            let own = tempfile::tempdir().unwrap();
            std::env::set_current_dir(&own).unwrap();
            let files = [(); 9].map(|()| tempfile::tempfile().unwrap());
            let _ = search(&[2, 1]);
            assert!(files.iter().all(|file| file.metadata().unwrap().len() == 0));
            assert_eq!(own.path().read_dir().unwrap().count(), 0);
        }
        "file removed" => {
            let is_ours = |file: &std::path::PathBuf| file.extension().is_some();
            let mut files = folder().read_dir().unwrap().map(|entry| entry.unwrap().path());
            std::fs::remove_file(files.find(is_ours).unwrap()).unwrap();
            let _ = search(&[2, 1]);
        }
        "folder out of reach" => {
            std::fs::rename(folder(), folder().with_extension("moved")).unwrap()
        }
        _ => {}
    }
}

/// Its threads also race to make the process's first checked call.
fn is_race() -> bool {
    std::env::var("SCENARIO").as_deref() == Ok("race")
}

#[cfg(unix)]
#[allow(unsafe_code)]
unsafe extern "C" {
    fn close(descriptor: i32) -> i32;
}

struct Run {
    passed: bool,
    is_intact: bool,
    stderr: String,
    records: Vec<Value>,
}

impl Run {
    fn of(scenario: &str, variables: &[(&str, &str)], keeps_records: bool) -> Self {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("records");
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("intact"), "").unwrap();
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .args(["--exact", "checks::process::child", "--nocapture"])
            .env_remove("NEXTEST_TEST_NAME")
            .env("SCENARIO", scenario);
        for name in ["MODE", "ON_FAULT", "SHUFFLE_SEED", "SITES", "REPORT_DIR", "VALUES", "CLOCK"] {
            command.env(format!("ORDCHECK_{name}"), "");
        }
        if keeps_records {
            command.current_dir(&home).env("ORDCHECK_REPORT_DIR", "records");
        }
        let output =
            command.env("RUST_BACKTRACE", "0").envs(variables.iter().copied()).output().unwrap();
        let files = folder.read_dir().into_iter().flatten();
        let files = files.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
        let records = files
            .collect::<String>()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        Self {
            passed: output.status.success(),
            is_intact: folder.join("intact").exists(),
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
    let run = Run::of("fault", &[("ORDCHECK_VALUES", "show")], false);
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
    let run = Run::of("fault", &[("ORDCHECK_ON_FAULT", "Log"), ("ORDCHECK_MODE", "FULL")], false);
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
        ("ORDCHECK_VALUES", "yes", "`show`, `hide`"),
        ("ORDCHECK_CLOCK", "1", "`on`, `off`"),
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

#[test]
fn a_hook_gets_each_finding_once_from_any_thread_in_place_of_the_panic() {
    let run = Run::of("hook", &[("ORDCHECK_VALUES", "hide")], true);
    let lines = Vec::from_iter(run.stderr.lines());
    assert!(run.passed && lines.len() == 2, "{}", run.stderr);
    assert!(lines[0].starts_with("hook: binary_search element 0 comes before element 1"));
    assert!(lines[1].starts_with("hook: sort_by "));
    assert_eq!(run.all("finding").len(), 2);
}

#[test]
fn a_sites_record_says_if_it_was_only_sampled_and_which_checks_were_dropped() {
    let run = Run::of("sampled", &[], true);
    let facts = |site: &Value| json!([site["operation"], site["sampled"], site["dropped_checks"]]);
    assert_eq!(
        Value::from_iter(run.all("site").into_iter().map(facts)),
        json!([
            ["binary_search", false, []],
            ["partition_point", true, []],
            ["binary_search_by", false, ["order"]]
        ])
    );
}

#[test]
fn records_stay_out_of_the_files_of_a_program_that_closes_descriptors_and_moves() {
    let run = Run::of("daemon", &[("ORDCHECK_ON_FAULT", "log")], true);
    assert!(run.passed && run.is_intact, "{}", run.stderr);
    assert_eq!((run.all("finding").len(), run.all("end").len()), (1, 1));
}

#[test]
fn a_lost_record_removes_the_mark_of_an_intact_run_or_else_fails_the_process() {
    let removed = Run::of("file removed", &[("ORDCHECK_ON_FAULT", "log")], true);
    assert!(removed.passed && !removed.is_intact);
    assert!(
        removed.stderr.contains("cannot write a record")
            && removed.stderr.contains("error[unsorted]")
    );
    let unreachable = Run::of("folder out of reach", &[], true);
    assert!(!unreachable.passed && unreachable.stderr.contains("cannot write a record"));
}

#[test]
fn threads_that_race_through_one_site_keep_exact_counts_and_share_one_allowance() {
    let run = Run::of("race", &[], true);
    let ([_], [site]) = (&run.all("start")[..], &run.all("site")[..]) else {
        panic!("{:?}", run.records)
    };
    let lengths = (1..=8).flat_map(|seed| (0..20_000).map(move |call| 1 + call * seed % 1_000));
    assert_eq!([&site["calls"], &site["total_len"]], [160_000, lengths.sum::<u64>()]);
    // The site's allowance, and what new threads and scopes add to it.
    assert!((1 << 20..6 << 20).contains(&site["work"].as_u64().unwrap()), "{site}");
}
