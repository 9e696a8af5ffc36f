//! The programs end with their own output, in each kind of build. Each test compiles the library once.

#![cfg(target_os = "linux")]

use harmless::{Build, PROGRAMS, Program, Run};

const WITH_CHECKS: &str = "--cfg=feature=\"expensive-checks\"";

#[track_caller]
fn run(build: &Build, program: &Program, variables: &[(&str, &str)]) -> Run {
    let run = build.program(program.name, program.flags).run(program.arguments, variables);
    assert!(
        run.passed && run.stdout.contains(program.prints),
        "{program:?} {variables:?} {run:#?}"
    );
    run
}

fn named(name: &str) -> impl Iterator<Item = &'static Program> {
    PROGRAMS.iter().filter(move |program| program.name == name)
}

#[test]
fn a_debug_build_breaks_nothing_and_still_finds_small_faults() {
    let build = Build::new(&[], |library| library);
    for program in PROGRAMS.iter().filter(|program| !program.needs_optimisation) {
        let Run { stderr, memory, .. } = run(&build, program, &[]);
        match program.name {
            "secret_leak" => assert!(stderr.contains("SECRET-s1"), "{stderr}"),
            // A search takes no lock, so it cannot keep a panic from the program's hook.
            "unread_elements" => assert_eq!(stderr.matches("that check is dropped").count(), 2),
            name => assert_eq!(stderr, "", "{name}"),
        }
        assert!(memory < 200 << 20, "{program:?} took {memory} bytes");
    }

    let records = tempfile::tempdir().unwrap();
    let folder = ("ORDCHECK_REPORT_DIR", records.path().to_str().unwrap());
    let shuffling = [folder, ("ORDCHECK_SHUFFLE_SEED", "1"), ("ORDCHECK_SITES", "all,-a.rs:1")];
    for variables in
        [&[("ORDCHECK_MODE", "Off")][..], &[("ORDCHECK_MODE", "FULL")], &[folder], &shuffling]
    {
        for program in
            named("alloc_search").chain(named("zst_search")).chain(named("eq_unimplemented"))
        {
            run(&build, program, variables);
        }
    }
    named("costly_predicate")
        .for_each(|program| _ = run(&build, program, &[folder, ("ORDCHECK_CLOCK", "on")]));
    for program in named("secret_leak") {
        assert!(!run(&build, program, &[("ORDCHECK_VALUES", "hide")]).stderr.contains("SECRET"));
    }

    for variables in [&[][..], &[("ORDCHECK_CLOCK", "off")]] {
        assert_eq!(
            build.program("late_small_fault", &[]).run(&[], variables).stdout,
            "true true\n"
        );
    }
    let outside_the_harness =
        build.program("cleared_environment", &[]).run(&[], &[("ORDCHECK_MODE", "off"), folder]);
    assert!(outside_the_harness.stderr.contains("error[unsorted]"), "{outside_the_harness:#?}");
}

#[test]
fn a_release_build_prints_values_only_when_asked() {
    let build = Build::new(&["-Cdebug-assertions=off"], |library| library.arg(WITH_CHECKS));
    for program in named("secret_leak") {
        let hidden = run(&build, program, &[]).stderr;
        assert!(!hidden.contains("SECRET"), "{hidden}");
        assert_eq!(hidden.matches("of type `secret_leak::").count(), 3, "{hidden}");
        assert!(run(&build, program, &[("ORDCHECK_VALUES", "Show")]).stderr.contains("SECRET-t3"));
    }
}

/// The three settings do not bear on each other, so they share a build.
#[test]
fn builds_that_abort_on_panic_that_fuzz_or_that_the_harness_makes() {
    let build = Build::new(&["-Cpanic=abort", "--cfg=fuzzing"], |library| {
        library.env("ORDCHECK_HARNESS", "1")
    });
    for name in ["eq_unimplemented", "chores_eq_unimplemented", "exit_on_panic"] {
        named(name).for_each(|program| {
            assert_eq!(run(&build, program, &[("ORDCHECK_MODE", "cached")]).stderr, "")
        });
    }

    let fuzzed = build.program("fuzzed_input", &[]);
    assert_eq!(fuzzed.run(&[], &[]).stdout, "1 finding\n");
    assert_eq!(fuzzed.run(&[], &[("ORDCHECK_MODE", "cached")]).stdout, "0 finding\n");

    let records = tempfile::tempdir().unwrap();
    let folder = ("ORDCHECK_REPORT_DIR", records.path().to_str().unwrap());
    let variables = [folder, ("ORDCHECK_MODE", "full"), ("ORDCHECK_ON_FAULT", "log")];
    assert_eq!(
        build.program("cleared_environment", &[]).run(&[], &variables).stdout,
        "full Err(4)\n"
    );
    let file = records.path().read_dir().unwrap().next().unwrap().unwrap().path();
    assert!(std::fs::read_to_string(file).unwrap().contains(r#""kind":"unsorted""#));
}
