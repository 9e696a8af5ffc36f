//! The output is LLVM's own, and takes LLVM's number of membership tests.

use std::fs;
use std::path::Path;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::{input, reginfo, succeed};

const SMALL_BACKENDS: [(&str, u64); 7] = [
    ("AArch64", 459_701),
    ("ARM", 261_968),
    ("Mips", 26_358),
    ("PowerPC", 24_856),
    ("RISCV", 93_322),
    ("SystemZ", 3_774),
    ("X86", 29_796),
];

#[test]
fn small_backends_match_llvm_with_sets_and_with_slices() {
    for (backend, tests) in SMALL_BACKENDS {
        assert_matches_llvm(backend, "set", tests);
        assert_matches_llvm(backend, "slice", tests);
    }
}

#[test]
fn amdgpu_matches_llvm() {
    assert_matches_llvm("AMDGPU", "set", 131_648_234);
}

#[test]
fn probes_print_to_stderr_and_leave_the_output_alone() {
    let (quiet, nothing) = succeed(reginfo().arg(input("X86")));
    let (output, reports) = succeed(reginfo().arg(input("X86")).args(["--time-phases", "--stats"]));
    assert_eq!(nothing, "");
    assert_eq!(output, quiet);
    for expected in [
        "Total Execution Time",
        "Parse",
        "Shapes",
        "Rule 1",
        "Rule 2",
        "Rule 3",
        "Tables",
        "Emit",
        "Statistics Collected",
    ] {
        assert!(reports.contains(expected), "no {expected:?} in {reports}");
    }
}

fn assert_matches_llvm(backend: &str, members: &str, tests: u64) {
    let records = tempfile::tempdir().unwrap();
    let args = ["--emit", "json", "--members", members, "--stats"];
    let (json, stats) = succeed(
        reginfo().arg(input(backend)).args(args).env("ORDCHECK_REPORT_DIR", records.path()),
    );

    let digest: String = Sha256::digest(json).iter().map(|byte| format!("{byte:02x}")).collect();
    let line = format!("{digest}  {backend}.expected.json");
    assert!(
        include_str!("../oracles.sha256").contains(&line),
        "{backend} differs from LLVM's result"
    );

    let counted = format!("{tests} reginfo - Membership tests");
    assert!(stats.lines().any(|line| line.trim() == counted), "{backend}: {stats}");
    // The library counts its calls for itself, so this holds only if each test really reaches it.
    let expected = if ordcheck::CHECKS_COMPILED_IN { tests } else { 0 };
    assert_eq!(searches_in_members_rs(records.path()), expected, "{backend} with {members}");
}

fn searches_in_members_rs(records: &Path) -> u64 {
    let mut calls = 0;
    for file in fs::read_dir(records).unwrap().map(Result::unwrap) {
        if !file.file_name().to_string_lossy().starts_with("ordcheck-") {
            continue;
        }
        for line in fs::read_to_string(file.path()).unwrap().lines() {
            let record: Value = serde_json::from_str(line).unwrap();
            if record["record"] == "site"
                && record["file"].as_str().unwrap().ends_with("members.rs")
            {
                calls += record["calls"].as_u64().unwrap();
            }
        }
    }
    calls
}
