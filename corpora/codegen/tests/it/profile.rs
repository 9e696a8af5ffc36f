//! A profile changes the order in which rules are tried, and nothing else.

use std::fs;
use std::path::{Path, PathBuf};

use codegen::{Matcher, Program, Rules, Source, Unhandled, compile, random_program};
use proptest::prelude::*;

use crate::{MACHINES, codegen, printed, seeded};

fn record(folder: &Path, args: &str) -> PathBuf {
    printed(codegen(args).env("ORDCHECK_COVERAGE_DIR", folder));
    fs::read_dir(folder).unwrap().next().unwrap().unwrap().path()
}

#[test]
fn a_guided_matcher_gives_the_same_code_with_fewer_rules_tried() {
    // Every two of thumb's rules for one operator overlap, so none of them can move.
    for target in ["arm", "riscv32"] {
        let folder = tempfile::tempdir().unwrap();
        let args = format!("compile programs/random.prog --target {target} --stats");
        let profile = record(folder.path(), &args);
        let unguided = printed(&mut codegen(&args));
        let guided = printed(codegen(&args).arg("--profile").arg(profile));
        assert_eq!(guided.output, unguided.output);
        assert!(guided.count("Rules tried") < unguided.count("Rules tried"), "{target}");
    }
}

#[test]
fn a_profile_speaks_only_for_its_own_backend_and_rules() {
    let folder = tempfile::tempdir().unwrap();
    let profile = record(folder.path(), "compile programs/fibonacci.prog --target riscv32");
    let matcher = |args| printed(codegen(args).arg("--profile").arg(&profile));

    let warnings = matcher("matcher --target riscv32").reports;
    assert!(
        warnings.contains("RISCV.rules:6: no input used rule `sh1add`")
            && !warnings.contains("`add`"),
        "{warnings}"
    );
    let arm = matcher("matcher --target arm");
    assert_eq!(arm.reports, "warning: the profile has no records of ARM\n");
    assert_eq!(arm.output, printed(&mut codegen("matcher --target arm")).output);

    let edited = folder.path().join("edited.rules");
    fs::write(&edited, fs::read_to_string("rules/RISCV.rules").unwrap().replace("0..31", "0..15"))
        .unwrap();
    let run = codegen("matcher --target riscv32 --rules")
        .arg(edited)
        .arg("--profile")
        .arg(profile)
        .output()
        .unwrap();
    assert!(
        !run.status.success() && String::from_utf8_lossy(&run.stderr).contains("stale"),
        "{run:?}"
    );
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn no_profile_changes_the_code(seed: u64, target in 0..3usize, hits in prop::collection::vec(any::<prop::sample::Index>(), 0..60)) {
        let machine = &MACHINES[target];
        let rules = Rules::parse(&machine.rules(), machine).unwrap();
        let recorder = rules.definitions.recorder();
        hits.iter().for_each(|hit| recorder.hit(hit.index(rules.definitions.len())));
        let program = Program::parse(&Source::new("random", &random_program(seed, 80))).unwrap();
        let [unguided, guided] = [None, Some(&recorder.usage())].map(|profile| {
            let code = compile(&program, machine, &Matcher::generate(&rules, profile), Unhandled::default()).unwrap();
            code.iter().map(|instr| instr.display(machine).to_string()).collect::<Vec<_>>()
        });
        prop_assert_eq!(unguided, guided);
    }
}
