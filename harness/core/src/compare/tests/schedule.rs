//! Which runs are made, and in what order.

use std::sync::{Mutex, mpsc};
use std::time::Duration;

use super::simulation::{Process, project, steady};
use crate::report::Mode;
use crate::run::process::locked;

#[test]
fn the_first_seed_leads_and_the_slowest_modes_follow() {
    let outcome = project("").compare(steady);
    assert_eq!(outcome.runs(), ["shuffle, seed 1", "full", "cached", "off", "plain"]);
    assert_eq!((outcome.row().as_str(), outcome.passed()), ("ok ok ok ok ok", true));
}

#[test]
fn later_seeds_run_unless_the_first_proves_that_there_is_no_tie() {
    type Doubt = fn(&mut Process<'_>);
    let doubts: [(&str, Doubt); 4] = [
        ("", |process| _ = process.tie(7)),
        ("override.shuffle.command = ['other']", |process| {
            (process.run.records.started, process.run.records.ended) = (1, 1)
        }),
        ("", |process| process.run.records.ended = 0),
        ("repeat = 2", |_| ()),
    ];
    for (keys, doubt) in doubts {
        let outcome = project(keys).compare(|process| {
            doubt(process);
            steady(process);
        });
        assert_eq!(outcome.report.cases[0].cells[4].seeds, [1, 2, 3]);
    }
}

#[test]
fn a_needless_seed_that_had_started_counts_only_if_it_differs() {
    for (differs, seeds) in [(false, &[1][..]), (true, &[1, 2])] {
        let (started, wait) = mpsc::channel();
        let wait = Mutex::new(wait);
        let project = project("seeds = 2").with(|options| options.jobs = Some(2));
        let outcome = project.compare(|process| {
            match (process.seed.filter(|_| process.repeats == 0), process.sites) {
                (Some(1), None) => locked(&wait).recv_timeout(Duration::from_secs(10)).unwrap(),
                (Some(2), None) => started.send(()).unwrap(),
                _ => {}
            }
            process.print(differs && process.seed == Some(2));
        });
        assert_eq!(outcome.report.cases[0].cells[4].seeds, seeds);
        assert_eq!(outcome.passed(), !differs);
    }
}

#[test]
fn a_lone_mode_runs_twice_unless_there_is_a_golden_to_compare_it_with() {
    assert_eq!(project("modes = ['full']").compare(steady).runs(), ["full"; 2]);
    let project = project("modes = ['full']\ngolden = 'golden'");
    assert_eq!(project.bless(steady).runs(), ["full"; 2]);
    assert_eq!(project.compare(steady).runs(), ["full"]);
}

#[test]
fn the_baseline_runs_with_any_mode_that_is_asked_for() {
    let runs = |keys, mode| {
        project(keys).with(|options| options.modes = vec![mode]).compare(steady).runs().join("; ")
    };
    assert_eq!(runs("", Mode::Full), "full; plain");
    assert_eq!(runs("", Mode::Plain), "plain; plain");
    assert_eq!(runs("modes = ['shuffle']", Mode::Shuffle), "shuffle, seed 1; cached");
}

#[test]
fn more_seeds_than_could_ever_run_are_refused() {
    let project = project("").with(|options| options.seeds = Some(u32::MAX));
    project.fails_to_compare(steady, "can be at most 100000");
}

#[test]
fn each_random_input_is_made_once_and_kept_only_if_it_fails() {
    let keys = "modes = ['plain', 'full']\nargs = ['{input}']\nrandom.command = ['make', '{seed}']";
    let project = project(keys).with(|it| (it.random, it.seed) = (Some(3), Some(10)));
    let outcome = project.compare(|process| {
        let seed = process.case.random_seed.unwrap();
        process.crash_if(seed == 11 && process.mode == Mode::Full);
        process.print(seed);
    });
    let reproduce = outcome.only("crash ordcheck.toml:2").reproduce.as_deref();
    assert_eq!(reproduce, Some("cargo ordcheck compare g --random 1 --seed 11 --mode full"));
    assert_eq!(outcome.log.iter().filter(|(case, _)| case == "g").count(), 3);
    assert_eq!(project.files("target/ordcheck/random"), ["g/random-11.txt"]);
    assert_eq!(project.read("target/ordcheck/random/g/random-11.txt"), "11\n");

    project.with(|it| it.random = Some(1_000_001)).fails_to_compare(steady, "from 1 to 1000000");
}

#[test]
fn large_inputs_start_first_and_the_report_keeps_the_order_of_names() {
    for keys in ["", "args = ['{out}']"] {
        let project = project(&format!("modes = ['plain', 'full']\ninputs = ['in/*']\n{keys}"));
        let outcome = project.having(&["in/a", "in/big"]).compare(steady);
        let started: Vec<_> = outcome.log.iter().map(|(case, _)| case).collect();
        assert_eq!(started, ["g::in/big", "g::in/big", "g::in/a", "g::in/a"]);
        assert!(outcome.report.cases.iter().map(|case| &case.name).eq(["g::in/a", "g::in/big"]));
    }
}

#[test]
fn a_site_was_only_sampled_unless_full_ran_too() {
    for (modes, notes) in [("['plain', 'cached']", 1), ("['cached', 'full']", 0)] {
        let outcome = project(&format!("modes = {modes}")).compare(|process| {
            process.call(7, 5000);
            process.print("same");
        });
        let sampled = |note: &&String| note.starts_with("1 site only sampled: src/main.rs:7;");
        assert_eq!(outcome.report.notes.iter().filter(sampled).count(), notes);
    }
}
