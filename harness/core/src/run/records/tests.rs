use proptest::prelude::*;

use super::Records;
use crate::report::{Finding, Kind};

const FIXTURE: &str = include_str!("../../../tests/fixtures/formats/records-v1.jsonl");

fn read(files: &[&str]) -> anyhow::Result<Records> {
    let mut records = Records::default();
    files.iter().try_for_each(|file| records.absorb(file.as_bytes()))?;
    Ok(records)
}

#[test]
fn two_processes_add_their_counts_and_share_their_findings() {
    let records = read(&[FIXTURE, FIXTURE]).unwrap();
    assert_eq!((records.calls(), records.work()), (Some(18), Some(162)));
    let [finding] = &records.findings[..] else { panic!("{:?}", records.findings) };
    assert_eq!(finding.kind, Kind::Unsorted);
    assert_eq!(finding.place().unwrap().to_string(), "src/main.rs:12:9");
    assert_eq!(records.unpromised["11cd11cd11cd11cd"].witness.as_deref(), Some(r#""ab" == "cd""#));
}

#[test]
fn a_file_cut_short_keeps_its_findings_and_has_unknown_counts() {
    let records = read(&[FIXTURE, &FIXTURE[..FIXTURE.len() - 40]]).unwrap();
    assert_eq!((records.findings.len(), records.calls()), (1, None));
}

#[test]
fn unknown_records_are_skipped_and_unknown_versions_refused() {
    assert!(read(&["{\"version\":1,\"record\":\"new\",\"line\":[]}\n"]).is_ok());
    let error = read(&["\n{\"version\":2,\"record\":\"end\"}\n"]).unwrap_err();
    assert!(format!("{error:#}").starts_with("line 2: the record has version 2"), "{error:#}");
}

#[test]
fn each_limit_is_named() {
    let refusal = |mut records: Records, file: &str| {
        format!("{:#}", records.absorb(file.as_bytes()).unwrap_err())
    };
    assert_eq!(refusal(Records::default(), &" ".repeat(4 << 20)), "line 1 is longer than 4 MiB");

    let deep =
        format!(r#"{{"version":1,"record":"tie","more":{}{}}}"#, "[".repeat(200), "]".repeat(200));
    assert!(refusal(Records::default(), &(deep + "\n")).starts_with("line 1: recursion limit"));

    let findings = vec![Finding::error(Kind::Comparator, ""); 10_000];
    let full = Records { findings, ..Records::default() };
    assert_eq!(refusal(full, FIXTURE), "line 2: there are more than 10000 faults");
}

#[cfg(unix)]
#[test]
fn a_huge_file_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    let file = std::fs::File::create(folder.path().join("ordcheck-1-0.jsonl")).unwrap();
    file.set_len((1 << 30) + 1).unwrap();
    let error = format!("{:#}", Records::read(folder.path()).unwrap_err());
    assert!(error.ends_with("ordcheck-1-0.jsonl`: it is larger than 1 GiB"), "{error}");
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn damage_is_refused_with_its_line_or_adds_no_finding(at in 0..FIXTURE.len(), byte: u8) {
        let mut damaged = FIXTURE.as_bytes().to_vec();
        damaged[at] = byte;
        let mut records = Records::default();
        match records.absorb(&damaged[..]) {
            Ok(()) => prop_assert!(records.findings.len() <= 1),
            Err(error) => prop_assert!(error.to_string().starts_with("line ")),
        }
    }
}

#[test]
fn a_site_of_a_dependency_is_kept_once_for_each_way_to_it() {
    let count = |file: &str| {
        let record = |line| {
            let record = serde_json::json!({
                "version": 1, "record": "finding", "kind": "comparator", "severity": "error",
                "message": "", "site": "1", "operation": "sort_by", "file": file, "line": 1,
                "callers": [{"file": "src/main.rs", "line": line}],
            });
            format!("{record}\n")
        };
        let mut records = Records::default();
        records.absorb([3, 4, 3].map(record).concat().as_bytes()).unwrap();
        records.findings.len()
    };
    assert_eq!([count(env!("CARGO_MANIFEST_DIR")), count("src/lib.rs")], [2, 1]);
}
