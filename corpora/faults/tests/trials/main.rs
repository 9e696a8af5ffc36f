//! A trial for each case and mode, named `EXPECTED::CASE::MODE`.

mod run;

use faults::{CASES, Case};
use libtest_mimic::{Arguments, Trial};
use run::Run;
use serde_json::Value;

/// The faults that `cached` does not report. `docs/guarantees.md` says why.
const MISSED_BY_CACHED: &[&str] =
    &["counters_key_briefly_bumped", "offsets_briefly_swapped", "routes_one_far_pair_override"];

/// One seed exposes the shyest tie-dependent case in 28% of runs, so 40 leave a 1 in 500,000 chance.
const SEEDS_TO_EXPOSE_A_TIE: u32 = 40;

fn is_at_a_mark(case: &Case, record: &Value) -> bool {
    let file = record["file"].as_str().unwrap();
    file.ends_with(&format!("{}.rs", case.name))
        && case.marked_lines().iter().any(|line| record["line"] == *line)
}

fn stops_at_the_fault(case: &Case, mode: &str) {
    let run = Run::checked(case, &[("MODE", mode)]);
    let [error] = run.errors()[..] else {
        panic!("expected one error, got {:#?}\n{}", run.errors(), run.stderr);
    };
    assert_eq!(error["kind"], case.expected(), "{error:#}");
    assert!(is_at_a_mark(case, error), "not a marked line: {error:#}");
    let witnesses = error["elements"].as_array().unwrap().len();
    assert!((1..=3).contains(&witnesses), "{error:#}");
    assert_eq!(run.status, Some(101), "{}", run.stderr);
}

fn behaves_as_on_std(case: &Case, settings: &[(&str, &str)]) -> Run {
    let (run, plain) = (Run::checked(case, settings), Run::plain(case));
    assert!(run.errors().is_empty(), "{settings:?}: {:#?}", run.errors());
    assert_eq!(run.status, plain.status, "{settings:?}: {}", run.stderr);
    assert_eq!(run.stdout, plain.stdout, "{settings:?}");
    run
}

fn passes_its_checks(case: &Case, settings: &[(&str, &str)]) {
    let run = behaves_as_on_std(case, settings);
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    assert!(!run.records("site").is_empty(), "no check was reached");
}

fn varies_with_the_seed(case: &Case) {
    let plain = Run::plain(case).stdout;
    let (seed, run) = (1..=SEEDS_TO_EXPOSE_A_TIE)
        .map(|seed| seed.to_string())
        .find_map(|seed| {
            let run = Run::checked(case, &[("SHUFFLE_SEED", &seed)]);
            assert_eq!(run.status, Some(0), "seed {seed}: {}", run.stderr);
            (run.stdout != plain).then_some((seed, run))
        })
        .expect("no seed changed the output");

    let ties = run.records("tie");
    let marked = ties.iter().filter(|tie| is_at_a_mark(case, tie));
    let sites: Vec<&str> = marked.map(|tie| tie["site"].as_str().unwrap()).collect();
    assert!(!sites.is_empty(), "no tie at a marked line: {ties:#?}");
    let replay = Run::checked(case, &[("SHUFFLE_SEED", &seed), ("SITES", &sites.join(","))]);
    assert_eq!(replay.stdout, run.stdout, "the marked sites alone");
    behaves_as_on_std(case, &[("SHUFFLE_SEED", &seed), ("SITES", "none")]);
}

fn check(case: &Case, mode: &str) {
    let in_mode = [("MODE", mode)];
    match (case.expected(), mode) {
        (_, "off") => drop(behaves_as_on_std(case, &in_mode)),
        ("tie-dependence", "shuffle") => varies_with_the_seed(case),
        ("clean", "shuffle") => {
            for seed in ["1", "2", "3"] {
                passes_its_checks(case, &[("SHUFFLE_SEED", seed)]);
            }
        }
        ("clean" | "tie-dependence", _) => passes_its_checks(case, &in_mode),
        (_, "cached") if MISSED_BY_CACHED.contains(&case.name) => passes_its_checks(case, &in_mode),
        _ => stops_at_the_fault(case, mode),
    }
}

fn the_manual_names_the_misses() {
    let folder = std::env::var("CARGO_MANIFEST_DIR").unwrap();
    let manual = std::fs::read_to_string(format!("{folder}/../../docs/guarantees.md")).unwrap();
    let named = CASES.iter().map(|case| case.name);
    let named: Vec<_> = named.filter(|name| manual.contains(&format!("| `{name}` |"))).collect();
    assert_eq!(named, MISSED_BY_CACHED);
}

fn trial(name: String, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}

fn main() -> std::process::ExitCode {
    let mut trials = vec![trial("the_manual_names_the_misses".into(), the_manual_names_the_misses)];
    for case in CASES.iter().filter(|case| case.uses_the_library()) {
        let runs_to_its_end = matches!(case.expected(), "clean" | "tie-dependence");
        let modes = ["off", "cached", "full"].into_iter();
        for mode in modes.chain(runs_to_its_end.then_some("shuffle")) {
            let name = format!("{}::{}::{mode}", case.expected(), case.name);
            let needs_checks = mode != "off" && !ordcheck::CHECKS_COMPILED_IN;
            trials.push(trial(name, move || check(case, mode)).with_ignored_flag(needs_checks));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
