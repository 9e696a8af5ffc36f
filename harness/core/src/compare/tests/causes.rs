//! Faults, crashes, side effects and chance are told apart.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;

use super::simulation::{Process, allow, changes, project, steady};
use crate::report::Mode::{self, Cached, Full, Off, Plain, Shuffle};
use crate::report::Severity::{Error, Warning};
use crate::report::{Finding, Kind};
use crate::run::process::Ending;

fn modes(finding: &Finding) -> Vec<Mode> {
    finding.occurrences.iter().map(|run| run.mode).collect()
}

fn differs_under_full(process: &mut Process<'_>) {
    process.print(process.mode == Full);
}

#[test]
fn a_fault_is_one_finding_and_fails_each_mode_that_saw_it() {
    let outcome = project("repeat = 2\nseeds = 1").compare(|process| {
        process.fault(7, Kind::Unsorted, Error);
        process.fault(9, Kind::Comparator, Error);
        steady(process);
    });
    assert_eq!(outcome.row(), "ok ok unsorted unsorted unsorted");
    assert_eq!(outcome.findings(), ["unsorted src/main.rs:7", "comparator src/main.rs:9"]);
    let finding = &outcome.report.findings()[0];
    assert_eq!(modes(finding), [Cached, Full, Shuffle]);
    assert_eq!(finding.reproduce.as_deref(), Some("cargo ordcheck compare g --mode cached"));
}

#[test]
fn a_warning_fails_only_if_warnings_are_denied() {
    for (denied, row) in [(false, "ok ok"), (true, "ok comparator")] {
        let mut project = project("modes = ['plain', 'full']");
        project.common.deny_warnings = denied;
        let outcome = project.compare(|process| {
            process.fault(7, Kind::Comparator, Warning);
            steady(process);
        });
        assert_eq!((outcome.row().as_str(), outcome.passed()), (row, !denied));
        let reproduce = outcome.only("comparator src/main.rs:7").reproduce.as_deref();
        assert_eq!(reproduce, Some("cargo ordcheck compare g --mode full --deny-warnings"));
    }
}

#[test]
fn only_an_error_that_is_not_allowed_explains_a_difference() {
    let allowed = allow(Kind::Unsorted, "src/main.rs");
    for (keys, severity, row) in [
        ("", Error, "ok ok unsorted unsorted unsorted"),
        ("", Warning, "ok ok ok side-effect ok"),
        (&*allowed, Error, "ok ok allowed side-effect allowed"),
    ] {
        let outcome = project(keys).compare(|process| {
            process.fault(7, Kind::Unsorted, severity);
            differs_under_full(process);
        });
        assert_eq!(outcome.row(), row);
        assert_eq!(outcome.report.findings().len(), if severity == Warning { 2 } else { 1 });
    }
}

#[test]
fn a_baseline_that_crashes_leaves_the_other_modes_unjudged() {
    let outcome = project("").compare(|process| {
        process.crash_if(process.mode == Plain);
        steady(process);
    });
    assert_eq!(outcome.row(), "crash skipped skipped skipped skipped");
}

#[test]
fn a_crash_is_reported_only_where_no_fault_explains_it() {
    let outcome = project("").compare(|process| {
        process.fault(7, Kind::Unsorted, Error);
        process.crash_if(true);
    });
    assert_eq!(outcome.row(), "crash crash unsorted unsorted unsorted");
    assert_eq!(modes(&outcome.report.findings()[1]), [Plain, Off]);
}

#[test]
fn each_mode_that_differs_gets_its_own_cause() {
    let outcome = project("").compare(|process| {
        differs_under_full(process);
        process.crash_if(process.mode == Off);
        if process.mode == Cached {
            process.run.exit.ending = Ending::TimedOut;
        }
    });
    assert_eq!(outcome.row(), "ok crash timeout side-effect ok");
}

#[test]
fn a_side_effect_is_placed_at_the_only_call_whose_checks_did_work() {
    let project = project("").having(&["src/main.rs"]);
    let outcome = project.compare(|process| {
        process.call(3, 0);
        process.call(7, 10);
        differs_under_full(process);
    });
    let finding = outcome.only("side-effect src/main.rs:7");
    assert!(finding.path.as_ref().unwrap().ends_with("src/main.rs"));
    assert_eq!(changes(finding), ["-false", "+true"]);
    let saved = finding.diff.as_ref().unwrap().saved.as_ref().unwrap();
    assert_eq!(project.files(saved.to_str().unwrap()), ["full/stdout", "plain/stdout"]);
}

#[test]
fn a_side_effect_among_several_calls_lists_the_busiest() {
    let places = "src/main.rs:1, src/main.rs:2, src/main.rs:3, src/main.rs:4, src/main.rs:5";
    for (calls, rest) in [(5, ""), (7, " and 2 more")] {
        let outcome = project("").compare(|process| {
            (1..=calls).for_each(|line| process.call(line, 100 - u64::from(line)));
            differs_under_full(process);
        });
        let notes = &outcome.only("side-effect ordcheck.toml:2").notes;
        assert_eq!(notes, &[format!("checks made extra comparisons at {places}{rest}")]);
    }
}

#[test]
fn a_side_effect_with_no_extra_comparison_is_no_call_s() {
    let outcome = project("").compare(|process| {
        process.call(7, 0);
        differs_under_full(process);
    });
    let help = outcome.only("side-effect ordcheck.toml:2").help.as_ref().unwrap();
    assert!(help.starts_with("no check called your code"), "{help}");
}

#[test]
fn a_side_effect_that_shows_with_the_checks_off_is_no_call_s() {
    let outcome = project("modes = ['plain', 'off', 'full']").compare(|process| {
        process.call(7, 10);
        process.print(process.mode == Plain);
    });
    let finding = outcome.only("side-effect ordcheck.toml:2");
    assert_eq!((modes(finding), finding.notes.len()), (vec![Off, Full], 0));
    assert!(finding.help.as_ref().unwrap().contains("`expensive-checks` feature"), "{finding:?}");
}

#[test]
fn a_side_effect_is_proved_once_for_all_inputs() {
    let outcome = project("inputs = ['a', 'b']").having(&["a", "b"]).compare(differs_under_full);
    assert_eq!((outcome.count("plain"), outcome.count("full")), (2 + 8 + 1, 2 + 7 + 1));
    assert_eq!(outcome.only("side-effect ordcheck.toml:2").occurrences.len(), 2);
}

#[test]
fn a_baseline_that_differs_from_itself_blames_no_mode() {
    let outcome = project("golden = 'golden'").compare(|process| {
        process.tie(7);
        process.print(format!("{} {}", process.mode, process.repeats));
    });
    assert_eq!(outcome.row(), "nondeterministic skipped skipped skipped skipped");
    let finding = outcome.only("nondeterministic ordcheck.toml:2");
    assert_eq!(changes(finding), ["-plain 0", "+plain 1"]);
    assert!(finding.notes[1].ends_with("were seen at src/main.rs:7"), "{finding:?}");
    assert_eq!(finding.reproduce.as_deref(), Some("cargo ordcheck compare g"));
}

#[test]
fn one_odd_run_is_chance_and_no_side_effect() {
    for (keys, odd) in [("", 0), ("repeat = 3", 1)] {
        let outcome = project(keys)
            .compare(|process| process.print((process.mode, process.repeats) == (Full, odd)));
        assert_eq!(outcome.row(), "ok ok ok nondeterministic ok");
    }
}

#[test]
fn a_crash_in_some_runs_says_so() {
    let outcome = project("modes = ['plain']").compare(|process| {
        process.crash_if(process.repeats == 1);
        steady(process);
    });
    assert_eq!(outcome.only("crash ordcheck.toml:2").notes, ["this happens only in some runs"]);
}

#[test]
fn a_cell_costs_its_mean_time_against_plain_s() {
    let costs = |keys: &str, has_cpu_time: bool| {
        let outcome = project(&format!("repeat = 2\n{keys}")).compare(|process| {
            let (wall, cpu) = if process.mode == Plain { (2, 4) } else { (5, 6) };
            process.run.exit.wall = Duration::from_secs(wall + 4 * process.repeats as u64);
            process.run.exit.cpu = has_cpu_time.then_some(Duration::from_secs(cpu));
            process.call(7, 10);
            steady(process);
        });
        let cell = &outcome.report.cases[0].cells[1];
        assert_eq!((cell.runs, cell.checks, cell.check_work), (2, Some(1), Some(10)));
        (cell.seconds, cell.cpu_seconds, cell.cost)
    };
    assert_eq!(costs("modes = ['plain', 'full']", true), (7.0, Some(6.0), Some(1.5)));
    assert_eq!(costs("modes = ['plain', 'full']", false), (7.0, None, Some(1.75)));
    assert_eq!(costs("modes = ['off', 'full']", true), (7.0, Some(6.0), None));
}

#[test]
fn a_package_whose_checks_never_ran_proves_nothing() {
    let complaints = |keys, is_command: bool| {
        let project = if is_command { project(keys).of_a_command() } else { project(keys) };
        let outcome = project.compare(|process| {
            process.run.records.sites.retain(|_, _| process.mode == Off);
            steady(process);
        });
        (outcome.report.problems.len(), outcome.report.notes.len())
    };
    assert_eq!(complaints("", false), (1, 0));
    assert_eq!(complaints("expect-checks = false", false), (0, 1));
    assert_eq!(complaints("", true), (0, 0));
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    /// Each mode, the control, and the runs of a search each behave in any way at all.
    #[test]
    fn no_difference_ever_passes(habits in vec(prop_oneof![2 => Just(0u8), 1 => 0..32u8], 7)) {
        let outcome = project("seeds = 2").compare(|process| {
            let role = process.sites.map_or(process.mode as usize, |sites| 5 + sites.len().min(1));
            let has = |bit: u8| habits[role] >> bit & 1 == 1;
            process.tie(7);
            process.print(has(0) || (has(1) && process.repeats == 1));
            process.crash_if(has(2));
            if has(3) && has(4) {
                process.fault(9, Kind::Unsorted, Error);
            }
        });
        let differs = habits[1..5].iter().any(|habit| (habit ^ habits[0]) & 0b101 != 0);
        prop_assert!(!(differs && outcome.passed()), "{outcome:?}");
        prop_assert!(outcome.passed() || habits.iter().any(|&habit| habit > 0));
    }
}
