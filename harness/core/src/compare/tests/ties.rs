//! A shuffle that changes the result is put down to the right sites, or to something else.

use std::time::Duration;

use super::simulation::{Process, allow, changes, project, steady};
use crate::report::Kind;
use crate::report::Severity::{Error, Warning};

/// Meets ties on lines 1 to 8, and prints which of `guilty` were shuffled.
fn leaks(guilty: &[u32]) -> impl Fn(&mut Process<'_>) + Sync {
    move |process| {
        let shown: Vec<u32> =
            (1..=8).filter(|line| process.tie(*line) && guilty.contains(line)).collect();
        process.print(format!("{shown:?}"));
    }
}

/// The control shuffles no site.
fn is_control(process: &Process<'_>) -> bool {
    process.sites.is_some_and(<[String]>::is_empty)
}

#[test]
fn each_site_is_blamed_once_and_with_its_own_diff() {
    let outcome = project("").compare(leaks(&[3, 6]));
    assert_eq!(outcome.row(), "ok ok ok ok tie-dependence");
    assert_eq!(
        outcome.findings(),
        ["tie-dependence src/main.rs:3", "tie-dependence src/main.rs:6"]
    );
    for (finding, added) in outcome.report.findings().iter().zip(["+[3]", "+[6]"]) {
        assert_eq!((changes(finding)[1].as_str(), finding.occurrences.len()), (added, 1));
        let reproduce = finding.reproduce.as_deref();
        assert_eq!(reproduce, Some("cargo ordcheck compare g --mode shuffle --seed 1"));
    }
}

#[test]
fn sites_that_matter_only_together_name_each_other() {
    let outcome = project("").compare(|process| {
        let [first, _, last] = [2, 4, 6].map(|line| process.tie(line));
        process.print(first && last);
    });
    let partners = outcome.report.findings().iter().map(|finding| {
        (finding.line.unwrap(), finding.together_with.iter().map(|place| place.line).collect())
    });
    assert_eq!(partners.collect::<Vec<_>>(), [(2, vec![6]), (6, vec![2])]);
}

#[test]
fn a_later_seed_may_blame_another_site() {
    let outcome =
        project("").compare(|process| leaks(&[process.seed.unwrap_or(0) as u32 * 2])(process));
    let blamed = outcome.report.findings().iter().map(|it| (it.line, it.occurrences[0].seed));
    assert!(blamed.eq([(Some(2), Some(1)), (Some(4), Some(2)), (Some(6), Some(3))]), "{outcome:?}");
}

#[test]
fn a_site_that_only_the_usual_order_reaches_is_a_suspect() {
    let outcome = project("").compare(|process| {
        let is_shuffled = process.run.setting.shuffles(&"4".to_owned());
        if !is_shuffled {
            process.tie(4);
        }
        process.print(is_shuffled);
    });
    outcome.only("tie-dependence src/main.rs:4");
}

#[test]
fn a_seed_whose_runs_differ_is_flaky_and_its_ties_are_not_cleared() {
    let outcome = project("repeat = 2").compare(|process| {
        let flips = process.tie(4) && process.repeats % 2 == 1;
        process.print(flips);
    });
    let notes = &outcome.only("nondeterministic ordcheck.toml:2").notes;
    assert_eq!(notes[0], "two runs differed with the same seed");
    assert!(notes[1].starts_with("ties cannot be judged") && notes[1].ends_with("src/main.rs:4"));
}

#[test]
fn a_crash_that_a_tie_causes_is_the_tie_s() {
    let outcome = project("").compare(|process| {
        let is_shuffled = process.tie(4);
        process.crash_if(is_shuffled);
        steady(process);
    });
    let finding = outcome.only("tie-dependence src/main.rs:4");
    assert!(finding.message.starts_with("whether the program succeeds"), "{finding:?}");
    assert_eq!(
        finding.notes,
        ["it exited with status 101 (shuffle, seed 1), but exited with status 0 (unshuffled)"]
    );
    assert_eq!(finding.stderr.as_deref(), Some("last words"));
}

#[test]
fn a_site_blamed_on_one_input_is_tried_first_on_the_next_and_needs_less_proof() {
    let project = project("inputs = ['a', 'b']\nseeds = 1\nmodes = ['plain', 'shuffle']");
    let outcome = project.having(&["a", "b"]).compare(leaks(&[3]));
    assert_eq!(outcome.only("tie-dependence src/main.rs:3").occurrences.len(), 2);
    let runs = outcome.log.iter().filter(|(case, _)| case == "g::b").map(|(_, run)| run).skip(2);
    let runs: Vec<_> = runs.map(|run| run.trim_start_matches("shuffle, seed 1")).collect();
    assert_eq!(runs, ["unshuffled at []", "", " at [3]", " but [3]"]);
}

#[test]
fn chance_that_lasts_through_a_short_search_blames_no_site() {
    let outcome = project("").compare(|process| {
        let is_odd = process.tie(4) || (is_control(process) && process.repeats == 1);
        process.print(is_odd);
    });
    assert_eq!(outcome.row(), "ok ok ok ok nondeterministic");
    assert_eq!(outcome.count("shuffle, seed 2 at [4]"), 0);
}

#[test]
fn a_difference_that_does_not_repeat_is_chance_or_a_crash() {
    for (crashes, kind) in [(false, "nondeterministic"), (true, "crash")] {
        let outcome = project("seeds = 1").compare(|process| {
            let is_odd = process.tie(4) && process.repeats == 0;
            process.crash_if(is_odd && crashes);
            process.print(is_odd);
        });
        assert_eq!(outcome.only(&format!("{kind} ordcheck.toml:2")).diff.is_none(), crashes);
    }
}

#[test]
fn a_difference_with_no_site_shuffled_is_no_tie_s() {
    for (is_steady, row) in [(true, "ok side-effect"), (false, "ok nondeterministic")] {
        let outcome = project("modes = ['plain', 'shuffle']").compare(|process| {
            let is_odd = process.seed.is_some() && (is_steady || process.repeats == 0);
            process.tie(4);
            process.print(is_odd);
        });
        assert_eq!((outcome.row().as_str(), outcome.count("shuffle, seed 1")), (row, 1));
    }
}

#[test]
fn a_fault_that_only_the_control_shows_is_reported() {
    let outcome = project("modes = ['plain', 'shuffle']").compare(|process| {
        if is_control(process) {
            process.fault(9, Kind::Unsorted, Error);
        }
        process.print(process.mode);
    });
    outcome.only("unsorted src/main.rs:9");
}

#[test]
fn a_seed_that_matters_at_no_site_is_reported_at_the_generator() {
    let outcome =
        project("").of_a_command().with(|options| options.seed = Some(5)).compare(|process| {
            process.print(process.seed.unwrap_or(0));
        });
    let finding = outcome.only("tie-dependence ordcheck.toml:2");
    assert_eq!(finding.notes, ["no call site recorded a tie that explains it"]);
    assert_eq!(changes(finding), ["-0", "+5"]);
}

#[test]
fn a_crash_or_chance_under_a_seed_that_no_site_explains_is_just_that() {
    for (crashes, kind) in [(true, "crash"), (false, "nondeterministic")] {
        let outcome = project("").compare(|process| {
            let is_odd = process.seed.is_some() && process.sites.is_none();
            process.crash_if(is_odd && crashes);
            process.print(is_odd && !crashes && process.repeats == 0);
        });
        outcome.only(&format!("{kind} ordcheck.toml:2"));
    }
}

#[test]
fn the_control_of_a_command_has_a_seed_only_if_it_leaves_records() {
    for started in [0, 1] {
        project("")
            .of_a_command()
            .compare(|process| {
                process.run.records.started = started;
                assert!(!is_control(process) || process.seed.is_some() == (started == 1));
                process.print(process.seed.is_some() && process.sites.is_none());
            })
            .only("tie-dependence ordcheck.toml:2");
    }
}

#[test]
fn a_site_with_an_error_is_not_blamed_twice() {
    let (fault, tie) = ("comparator src/main.rs:3", "tie-dependence src/main.rs:3");
    let allowed = allow(Kind::Comparator, "src/main.rs");
    for (keys, severity, findings) in
        [("", Error, &[fault][..]), ("", Warning, &[fault, tie]), (&*allowed, Error, &[tie])]
    {
        let outcome = project(keys).compare(|process| {
            process.fault(3, Kind::Comparator, severity);
            leaks(&[3])(process);
        });
        assert_eq!(outcome.findings(), findings);
    }
}

#[test]
fn an_allowed_tie_passes_and_hides_neither_another_nor_chance() {
    let keys = allow(Kind::TieDependence, "src") + "line = 3";
    let outcome = project(&keys).compare(leaks(&[3]));
    assert_eq!((outcome.row().as_str(), outcome.passed()), ("ok ok ok ok ok", true));
    assert_eq!(outcome.count("shuffle, seed 1 at [3]"), 0);

    project(&keys).compare(leaks(&[3, 6])).only("tie-dependence src/main.rs:6");

    let outcome = project(&keys).compare(|process| {
        let is_odd = process.tie(3) && process.repeats == 0;
        process.print(is_odd);
    });
    outcome.only("nondeterministic ordcheck.toml:2");
}

#[test]
fn an_allow_is_in_use_if_its_tie_is_seen_at_all() {
    for (line, unused) in [(3, 0), (9, 1)] {
        let keys = format!("{}line = {line}", allow(Kind::TieDependence, "src/main.rs"));
        assert_eq!(project(&keys).compare(leaks(&[])).report.unused_allows.len(), unused);
    }
}

#[test]
fn a_search_out_of_time_fails_once_and_lists_its_suspects() {
    let mut project = project("");
    project.common.bisect_budget = Some(Duration::ZERO);
    let outcome = project.compare(leaks(&[3]));
    let finding = outcome.only("tie-dependence ordcheck.toml:2");
    assert!(
        finding.undecided && finding.notes[0].contains("src/main.rs:5 and 3 more"),
        "{finding:?}"
    );
    assert_eq!(finding.occurrences.len(), 1);
}
