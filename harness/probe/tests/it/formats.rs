//! Stored files, whole and damaged, and the text made from them.

use std::fs;

use ordcheck_probe::{Definition, Definitions, Error, Snapshot};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::fixture;

const SNAPSHOT: &str = "formats/probe-v1.json";
const COVERAGE: &str = "formats/coverage-v1.json";

fn snapshot() -> Snapshot {
    Snapshot::read(fixture(SNAPSHOT)).unwrap()
}

fn rules(backend: &str) -> Definitions {
    let rule = |name| Definition::new(name, "arm.rules", 1);
    Definitions::new(backend, [rule("add").with_text("a"), rule("mul"), rule("sub")]).unwrap()
}

fn file_with(bytes: impl AsRef<[u8]>) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    file
}

#[test]
fn the_phase_table_has_llvms_layout() {
    let expected = "\
===-------------------------------------------------------------------------===
                                  Phase Timing
===-------------------------------------------------------------------------===
  Total Execution Time: 13.0000 seconds (15.0000 wall clock)

   ---User Time---   --System Time--   --User+System--   ---Wall Time---  --- Name ---
  11.5000 ( 95.8%)   0.2500 ( 25.0%)  11.7500 ( 90.4%)  12.0000 ( 80.0%)  Infer classes
   0.5000 (  4.2%)   0.7500 ( 75.0%)   1.2500 (  9.6%)   3.0000 ( 20.0%)  Generate
  12.0000 (100.0%)   1.0000 (100.0%)  13.0000 (100.0%)  15.0000 (100.0%)  Total

";
    assert_eq!(snapshot().phase_table(), expected);
    assert!(!Snapshot::default().phase_table().contains("NaN"));
}

#[test]
fn a_cpu_column_whose_total_is_zero_is_left_out() {
    let mut snapshot = snapshot();
    snapshot.phases.iter_mut().for_each(|phase| phase.system_seconds = 0.0);
    assert_eq!(
        snapshot.phase_table().lines().skip(5).take(2).collect::<Vec<_>>(),
        [
            "   ---User Time---   --User+System--   ---Wall Time---  --- Name ---",
            "  11.5000 ( 95.8%)  11.5000 ( 95.8%)  12.0000 ( 80.0%)  Infer classes"
        ]
    );
}

#[test]
fn the_tree_indents_inclusive_times() {
    let tree = snapshot().phase_tree();
    let rows: Vec<_> = tree.lines().skip(6).filter_map(|line| line.get(54..)).collect();
    assert_eq!(
        rows,
        [
            "  15.0000 (100.0%)  Generate",
            "  12.0000 ( 80.0%)    Infer classes (3 calls)",
            "  15.0000 (100.0%)  Total"
        ]
    );
}

#[test]
fn statistics_have_llvms_layouts() {
    let expected = "\
===-------------------------------------------------------------------------===
                          ... Statistics Collected ...
===-------------------------------------------------------------------------===

29796 infer    - Membership tests
    7 regalloc - Values spilled

";
    assert_eq!(snapshot().statistics_table(), expected);
    assert_eq!(
        snapshot().statistics_json(),
        "{\n  \"infer.tests\": 29796,\n  \"regalloc.spills\": 7\n}\n"
    );
}

#[test]
fn a_snapshot_survives_saving_with_a_bom_and_crlf() {
    let file = file_with(format!("\u{feff}{}", snapshot().to_json().replace('\n', "\r\n")));
    assert_eq!(Snapshot::read(&file).unwrap(), snapshot());
}

#[test]
fn a_generator_reads_its_own_backend_only() {
    let arm = rules("ARM").read_profile(fixture(COVERAGE)).unwrap();
    assert_eq!((arm.counts(), arm.records()), (&[3, 0, 40][..], 2));
    assert_eq!(arm.unused().map(Definition::name).collect::<Vec<_>>(), ["mul"]);
    assert_eq!(arm.hottest_first(), [2, 0, 1]);

    let absent = rules("Mips").read_profile(fixture(COVERAGE)).unwrap();
    assert_eq!((absent.records(), absent.hottest_first()), (0, vec![0, 1, 2]));
}

#[test]
fn a_file_cut_anywhere_is_called_cut_short() {
    let whole = fs::read_to_string(fixture(COVERAGE)).unwrap();
    for end in 0..whole.trim_end().len() {
        for padding in ["", "\r\n", "\0\0\0"] {
            let result = rules("ARM").read_profile(file_with([&whole[..end], padding].concat()));
            assert!(matches!(result, Err(Error::CutShort { .. })), "at {end}: {result:?}");
        }
    }
}

#[test]
fn a_later_version_and_an_oversized_file_are_refused() {
    let later = file_with(r#"{"version": 2, "phases": "reshaped"}"#);
    assert!(Snapshot::read(&later).unwrap_err().to_string().contains("format version 2"));
    later.as_file().set_len(257 << 20).unwrap();
    assert!(Snapshot::read(&later).unwrap_err().to_string().contains("over 256 MiB"));
}

#[test]
fn an_impossible_time_is_refused_at_its_line_and_the_greatest_add_up() {
    let with_time = |time| fs::read_to_string(fixture(SNAPSHOT)).unwrap().replace("11.5", time);
    for time in ["-1.0", "1e308"] {
        let error = Snapshot::read(file_with(with_time(time))).unwrap_err().to_string();
        assert!(error.contains(&format!("{time} is not a time in seconds at line 4")), "{error}");
    }

    let folder = tempfile::tempdir().unwrap();
    for name in ["probe-1-0.json", "probe-2-0.json"] {
        fs::write(folder.path().join(name), with_time("1e15")).unwrap();
    }
    let sum = Snapshot::read_records(&folder).unwrap();
    assert_eq!(Snapshot::read(file_with(sum.to_json())).unwrap(), sum);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damage_gives_a_value_or_an_error_that_names_the_file(
        name in prop::sample::select(&[SNAPSHOT, COVERAGE]),
        edits in prop::collection::vec((any::<Index>(), any::<u8>()), 1..4),
    ) {
        let mut bytes = fs::read(fixture(name)).unwrap();
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte;
        }
        let file = file_with(bytes);
        let snapshot = Snapshot::read(&file).map(|snapshot| snapshot.phase_tree());
        for error in [snapshot.err(), rules("ARM").read_profile(&file).err()].into_iter().flatten() {
            prop_assert!(error.to_string().contains(file.path().to_str().unwrap()));
        }
    }
}
