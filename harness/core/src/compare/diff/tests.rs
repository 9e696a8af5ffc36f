use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::diff;
use crate::report::{FileDiff, LineTag};
use crate::run::{Blob, Output};

fn of(left: impl Into<Vec<u8>>, right: impl Into<Vec<u8>>) -> FileDiff {
    let [left, right] =
        [left.into(), right.into()].map(|bytes| Output::from_stdout(Blob::from_bytes(bytes)));
    diff(("a", &left), ("b", &right)).unwrap().files.remove(0)
}

fn changed(file: &FileDiff) -> Vec<String> {
    let lines =
        file.hunks.iter().flat_map(|hunk| &hunk.lines).filter(|line| line.tag != LineTag::Context);
    lines.map(|line| format!("{}{}", line.tag.sign(), line.text)).collect()
}

#[test]
fn differences_that_print_as_nothing_are_made_visible() {
    let cases: [(&[u8], &str); 7] = [
        (b"x  \n", "+x··"),
        (b"x\r\n", "+x␍"),
        (b"x", "+x (no newline at the end)"),
        (b"\tx\n", "+→   x"),
        (b"\xef\xbb\xbfx\n", "+\\u{feff}x"),
        (b"x\xff\n", "+x\\xff"),
        (b"\x1b[2Jx\n", "+␛[2Jx"),
    ];
    for (right, shown) in cases {
        assert_eq!(changed(&of("x\n", right)), ["-x", shown]);
    }
}

#[test]
fn a_line_inserted_deep_in_a_long_output_is_the_only_change_shown() {
    let lines =
        |range: std::ops::Range<u32>| range.map(|n| format!("line {n}\n")).collect::<String>();
    let file = of(lines(1..90_000), format!("{}new\n{}", lines(1..30_000), lines(30_000..90_000)));
    assert_eq!(
        (file.summary.as_str(), changed(&file)),
        ("first differs at line 30000", vec!["+new".to_owned()])
    );
    assert_eq!(
        (file.hunks[0].left_line, file.hunks[0].lines[0].text.as_str()),
        (29_998, "line 29998")
    );
}

#[test]
fn a_long_line_is_clipped_to_where_it_differs() {
    let line = |middle| format!("{}{middle}{}\n", "é".repeat(50_000), "z".repeat(500_000));
    let shown = changed(&of(line("OLD"), line("NEW")));
    assert!(
        shown[0].starts_with("-…é") && shown[0].contains("éOLDz") && shown[1].contains("éNEWz"),
        "{shown:?}"
    );
    assert!(shown.iter().all(|line| line.len() < 200));
}

#[test]
fn binary_data_is_shown_in_hexadecimal() {
    let mut right = [0; 100];
    right[33] = b'A';
    let file = of([0; 100], right);
    assert_eq!(file.summary, "binary; first differs at byte 33, of 100 and 100 bytes");
    assert!(changed(&file)[1].starts_with("+00000020  00 41 00"), "{file:?}");
}

#[test]
fn both_sides_of_a_complete_rewrite_are_shown() {
    let file = of("old\n".repeat(5000), "new\n".repeat(5000));
    assert_eq!(changed(&file), [["-old"; 8], ["+new"; 8]].concat());
    assert!(file.truncated);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_difference_shows_a_change_and_no_control_character(
        [start, left, right] in [(); 3].map(|()| vec(prop_oneof![Just(b'\n'), Just(b'a'), any::<u8>()], 0..200)),
    ) {
        prop_assume!(left != right);
        let shown = changed(&of([&start[..], &left].concat(), [&start[..], &right].concat()));
        prop_assert!(!shown.is_empty() && !shown.concat().contains(char::is_control));
    }
}
