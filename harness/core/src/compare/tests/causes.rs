//! Faults, crashes, side effects and chance are told apart.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::simulation::{Play, allow, changes, project, steady};
use crate::process::Ending;
use crate::report::Mode::{Cached, Full, Off, Plain, Shuffle};
use crate::report::Severity::{Error, Warning};
use crate::report::{Finding, Kind, Mode};

fn modes(finding: &Finding) -> Vec<Mode> {
    finding.occurrences.iter().map(|run| run.mode).collect()
}

fn differs_under_full(play: &mut Play<'_>) {
    play.print(play.mode == Full);
}

#[test]
fn a_fault_is_one_finding_and_fails_each_mode_that_saw_it() {
    let outcome = project("repeat = 2\nseeds = 1").compare(|play| {
        play.fault(7, Kind::Unsorted, Error);
        play.fault(9, Kind::Comparator, Error);
        steady(play);
    });
    assert_eq!(outcome.row(), "ok ok unsorted unsorted unsorted");
    assert_eq!(outcome.findings(), ["unsorted src/main.rs:7", "comparator src/main.rs:9"]);
    let finding = &outcome.report.findings[0];
    assert_eq!(modes(finding), [Cached, Full, Shuffle]);
    assert_eq!(finding.reproduce.as_deref(), Some("cargo ordcheck compare g --mode cached"));
}

#[test]
fn a_warning_fails_only_if_warnings_are_denied() {
    for (denied, row) in [(false, "ok ok"), (true, "ok comparator")] {
        let project = project("modes = ['plain', 'full']").with(|it| it.deny_warnings = denied);
        let outcome = project.compare(|play| {
            play.fault(7, Kind::Comparator, Warning);
            steady(play);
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
        let outcome = project(keys).compare(|play| {
            play.fault(7, Kind::Unsorted, severity);
            differs_under_full(play);
        });
        assert_eq!(outcome.row(), row);
        assert_eq!(outcome.report.findings.len(), if severity == Warning { 2 } else { 1 });
    }
}

#[test]
fn a_baseline_that_crashes_leaves_the_other_modes_unjudged() {
    let outcome = project("").compare(|play| {
        play.crash_if(play.mode == Plain);
        steady(play);
    });
    assert_eq!(outcome.row(), "crash skipped skipped skipped skipped");
}

#[test]
fn a_crash_is_reported_only_where_no_fault_explains_it() {
    let outcome = project("").compare(|play| {
        play.fault(7, Kind::Unsorted, Error);
        play.crash_if(true);
    });
    assert_eq!(outcome.row(), "crash crash unsorted unsorted unsorted");
    assert_eq!(modes(&outcome.report.findings[1]), [Plain, Off]);
}

#[test]
fn each_mode_that_differs_gets_its_own_cause() {
    let outcome = project("").compare(|play| {
        differs_under_full(play);
        play.crash_if(play.mode == Off);
        if play.mode == Cached {
            play.run.exit.ending = Ending::TimedOut;
        }
    });
    assert_eq!(outcome.row(), "ok crash timeout side-effect ok");
}

#[test]
fn a_side_effect_is_placed_at_the_only_call_whose_checks_did_work() {
    let project = project("").having(&["src/main.rs"]);
    let outcome = project.compare(|play| {
        play.call(3, 0);
        play.call(7, 10);
        differs_under_full(play);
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
        let outcome = project("").compare(|play| {
            (1..=calls).for_each(|line| play.call(line, 100 - u64::from(line)));
            differs_under_full(play);
        });
        let notes = &outcome.only("side-effect ordcheck.toml:2").notes;
        assert_eq!(notes, &[format!("checks made extra comparisons at {places}{rest}")]);
    }
}

#[test]
fn a_side_effect_with_no_extra_comparison_is_no_call_s() {
    let outcome = project("").compare(|play| {
        play.call(7, 0);
        differs_under_full(play);
    });
    let help = outcome.only("side-effect ordcheck.toml:2").help.as_ref().unwrap();
    assert!(help.starts_with("no check called your code"), "{help}");
}

#[test]
fn a_side_effect_that_shows_with_the_checks_off_is_no_call_s() {
    for (is_command, help) in [(false, "`expensive-checks` feature"), (true, "its `override`")] {
        let outcome = project("modes = ['plain', 'off', 'full']").compare(|play| {
            if is_command {
                play.become_command();
            }
            play.call(7, 10);
            play.print(play.mode == Plain);
        });
        let finding = outcome.only("side-effect ordcheck.toml:2");
        assert_eq!((modes(finding), finding.notes.len()), (vec![Off, Full], 0));
        assert!(finding.help.as_ref().unwrap().contains(help), "{finding:?}");
    }
}

#[test]
fn both_sides_run_until_seven_agree_or_five_seconds_are_spent() {
    // Under `off`, `cached` and `shuffle`, three more runs have agreed with the baseline.
    for (seconds, runs) in [(0, (4, 7)), (2, (4, 4)), (5, (2, 2))] {
        let outcome = project("").compare(|play| {
            play.run.exit.wall = Duration::from_secs(seconds);
            differs_under_full(play);
        });
        assert_eq!((outcome.count("plain"), outcome.count("full")), runs);
    }
}

#[test]
fn a_baseline_that_differs_from_itself_blames_no_mode() {
    let outcome = project("golden = 'golden'").compare(|play| {
        play.tie(7);
        play.print(format!("{} {}", play.mode, play.repeats));
    });
    assert_eq!(outcome.row(), "nondeterministic skipped skipped skipped skipped");
    let finding = outcome.only("nondeterministic ordcheck.toml:2");
    assert_eq!(changes(finding), ["-plain 0", "+plain 1"]);
    assert!(finding.notes[0].ends_with("were seen at src/main.rs:7"), "{finding:?}");
    assert_eq!(finding.reproduce.as_deref(), Some("cargo ordcheck compare g"));
}

#[test]
fn one_odd_run_is_chance_and_no_side_effect() {
    for (keys, odd) in [("", 0), ("repeat = 3", 1)] {
        let outcome =
            project(keys).compare(|play| play.print((play.mode, play.repeats) == (Full, odd)));
        assert_eq!(outcome.row(), "ok ok ok nondeterministic ok");
    }
}

#[test]
fn a_crash_in_some_runs_says_so() {
    let outcome = project("modes = ['plain']").compare(|play| {
        play.crash_if(play.repeats == 1);
        steady(play);
    });
    assert_eq!(outcome.only("crash ordcheck.toml:2").notes, ["this happens only in some runs"]);
}

#[test]
fn a_cell_costs_its_mean_time_against_plain_s() {
    let costs = |keys: &str, has_cpu_time: bool| {
        let outcome = project(&format!("repeat = 2\n{keys}")).compare(|play| {
            let (wall, cpu) = if play.mode == Plain { (2, 4) } else { (5, 6) };
            play.run.exit.wall = Duration::from_secs(wall + 4 * play.repeats as u64);
            play.run.exit.cpu = has_cpu_time.then_some(Duration::from_secs(cpu));
            play.call(7, 10);
            steady(play);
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
        let outcome = project(keys).compare(|play| {
            if is_command {
                play.become_command();
            }
            play.run.records.started = usize::from(play.mode == Off);
            steady(play);
        });
        (outcome.report.problems.len(), outcome.report.notes.len())
    };
    assert_eq!(complaints("", false), (1, 0));
    assert_eq!(complaints("expect-checks = false", false), (0, 1));
    assert_eq!(complaints("", true), (0, 0));
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// Each mode, the control, and the runs of a search each behave in any way at all.
    #[test]
    fn no_difference_ever_passes(habits in vec(prop_oneof![2 => Just(0u8), 1 => 0..32u8], 7)) {
        let outcome = project("seeds = 2").compare(|play| {
            let role = play.sites.map_or(play.mode as usize, |sites| 5 + sites.len().min(1));
            let has = |bit: u8| habits[role] >> bit & 1 == 1;
            play.tie(7);
            play.print(has(0) || (has(1) && play.repeats == 1));
            play.crash_if(has(2));
            if has(3) && has(4) {
                play.fault(9, Kind::Unsorted, Error);
            }
        });
        let differs = habits[1..5].iter().any(|habit| (habit ^ habits[0]) & 0b101 != 0);
        prop_assert!(!(differs && outcome.passed()), "{outcome:?}");
        prop_assert!(outcome.passed() || habits.iter().any(|&habit| habit > 0));
    }
}
