//! A bad input is refused with its file, its place and the cause.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use reginfo::{Members, RegisterFile, infer};

use crate::reginfo;

const EXAMPLE: &str = r#"{
"backend":"Example",
"registers":[{"name":"S0"},{"name":"S1"},{"name":"S2"},{"name":"S3"},{"name":"D0"},{"name":"D1"},{"name":"FLAGS"}],
"sub_reg_indices":[
{"name":"hi","runs":[[4,1,2,2]]},
{"name":"lo","runs":[[4,0,2,2]]}
],
"classes":[
{"name":"Low","reg_size":32,"spill_size":32,"spill_align":32,"members":[0,1]},
{"name":"Wide","reg_size":64,"spill_size":64,"spill_align":64,"members":[4,5,6]}
]
}
"#;

fn error(text: &str) -> String {
    RegisterFile::parse("in.json", text)
        .and_then(|file| infer(&file, Members::Set))
        .unwrap_err()
        .to_string()
}

#[test]
fn each_mistake_is_named_at_its_place() {
    for (right, wrong, expected) in [
        (
            "[4,5,6]",
            "[4,6,5]",
            r#"10:78: classes[1].members[2]: the members of class "Wide" are not sorted: 5 follows 6"#,
        ),
        ("[4,5,6]", "[4,4]", r#"10:76: classes[1].members[1]: class "Wide" lists member 4 twice"#),
        (
            "[4,5,6]",
            "[7]",
            r#"10:74: classes[1].members[0]: member 7 of class "Wide" is out of range"#,
        ),
        ("[4,5,6]", "[-4]", "10:75: invalid value: integer `-4`"),
        ("[4,5,6]", "[4,]", "10:76: this is not JSON: trailing comma"),
        ("Wide", "Low", r#"10:1: classes[1]: the name "Low" is already that of classes[0]"#),
        (
            "[4,0,2,2]",
            "[4,0,4,1]",
            r#"6:22: sub_reg_indices[1].runs[0]: this run of index "lo" reaches register 7"#,
        ),
        (
            "[4,0,2,2]",
            "[4,0,2,4294967295]",
            "6:22: sub_reg_indices[1].runs[0]: this run of index \"lo\" reaches register 4294967295",
        ),
        (
            "[4,0,2,2]",
            "[4,0,2,2],[5,0,1,0]",
            "6:32: sub_reg_indices[1].runs[1]: this run of index \"lo\" starts at register 5",
        ),
        (
            "[4,0,2,2]",
            "[4,0,0,2]",
            "6:22: sub_reg_indices[1].runs[0]: this run of index \"lo\" has a count of 0",
        ),
        (
            "[4,0,2,2]",
            "[1,4,1,0]",
            r#"5:22: sub_reg_indices[0].runs[0]: this run makes register 1 ("S1") a sub-register of itself"#,
        ),
        ("[4,0,2,2]", "[4,0,2]", "6:28: invalid length 3"),
        (r#""FLAGS""#, r#""FLAGS","artifical":true"#, "3:124: unknown field `artifical`"),
        (r#""reg_size":32,"#, "", "9:63: missing field `reg_size`"),
        ("\n]\n}\n", "", "10:80: EOF while parsing"),
    ] {
        let message = error(&EXAMPLE.replace(right, wrong));
        assert!(message.starts_with(&format!("in.json:{expected}")), "{wrong}: {message}");
    }
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let classes =
        |text: &str| infer(&RegisterFile::parse("in.json", text).unwrap(), Members::Set).unwrap();
    assert_eq!(classes(&format!("\u{feff}{}", EXAMPLE.replace('\n', "\r\n"))), classes(EXAMPLE));
}

#[test]
fn the_command_fails_with_the_file_name_and_no_output() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("latin1.json"), b"{\n\"backend\":\"\xe9\"").unwrap();
    fs::File::create(folder.path().join("huge.json")).unwrap().set_len(65 << 20).unwrap();
    for (name, expected) in [
        ("absent.json", "error: cannot read absent.json: "),
        ("latin1.json", "error: latin1.json:2:12: this is not UTF-8"),
        ("huge.json", "error: huge.json: the file is larger than the limit of 64 MiB"),
    ] {
        let output = reginfo().arg(name).current_dir(&folder).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.starts_with(expected), "{message}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    }
}

fn document(registers: usize, indices: &[String], classes: &[String]) -> String {
    let registers = vec![r#"{"name":"R"}"#; registers].join(",");
    let (indices, classes) = (indices.join(","), classes.join(","));
    format!(
        r#"{{"backend":"B","registers":[{registers}],"sub_reg_indices":[{indices}],"classes":[{classes}]}}"#
    )
}

#[test]
fn inputs_past_the_limits_are_refused() {
    assert!(error(&document(65_537, &[], &[])).contains("the limit is 65536"));

    let index = r#"{"name":"i","runs":[]}"#.to_owned();
    assert!(error(&document(1, &vec![index; 4_097], &[])).contains("the limit is 4096"));

    let wide = r#"{"name":"i","runs":[[1,0,9999,0]]}"#.to_owned();
    assert!(
        error(&document(10_000, &vec![wide; 2_000], &[]))
            .contains("limit of 16777216 sub-register pairs")
    );

    // Each class lacks a register of its own, so every subset of them has a different intersection.
    let all_but = |lacking| {
        let members: Vec<u32> = (0..40).filter(|&reg| reg != lacking).collect();
        format!(
            r#"{{"name":"C{lacking}","reg_size":8,"spill_size":8,"spill_align":8,"members":{members:?}}}"#
        )
    };
    assert!(
        error(&document(40, &[], &(0..40).map(all_but).collect::<Vec<_>>()))
            .contains("limit of 16384 classes")
    );
}

#[test]
fn a_chain_of_parts_as_long_as_the_file_is_read() {
    let chain = r#"{"name":"i","runs":[[0,1,65535,1]]}"#.to_owned();
    let file = RegisterFile::parse("in.json", &document(65_536, &[chain], &[])).unwrap();
    assert_eq!(infer(&file, Members::Set).unwrap(), []);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), cases: 1000, failure_persistence: None, ..Default::default() })]

    #[test]
    fn damaged_input_is_inferred_or_refused_with_a_place(at in 0..EXAMPLE.len(), cut in 0..3usize, insert in r#"[0-9]{0,2}|[\[\]{},"é-]"#) {
        let text = format!("{}{insert}{}", &EXAMPLE[..at], &EXAMPLE[EXAMPLE.len().min(at + cut)..]);
        match RegisterFile::parse("in.json", &text) {
            Ok(file) => prop_assert_eq!(infer(&file, Members::Set).unwrap(), infer(&file, Members::Slice).unwrap()),
            Err(error) => {
                let line = error.to_string().split(':').nth(1).unwrap().parse().unwrap();
                prop_assert!((1..=13).contains(&line), "{error}");
            }
        }
    }
}
