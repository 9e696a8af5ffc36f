use proptest::collection::vec;
use proptest::prelude::*;

use super::diff;
use super::visible::shown_line;
use crate::report::{FileDiff, LineTag};
use crate::run::output::{Blob, Output, Part};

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

/// Each hunk as its first lines' numbers and its lines, and then `…` if more may follow.
fn shown(file: &FileDiff) -> Vec<String> {
    let hunks = file.hunks.iter().map(|hunk| {
        let lines = hunk.lines.iter().map(|line| format!("{}{}", line.tag.sign(), line.text));
        format!("{}/{}:{}", hunk.left_line, hunk.right_line, lines.collect::<String>())
    });
    hunks.chain(file.truncated.then(|| "…".to_owned())).collect()
}

/// A line for each number.
fn numbers(numbers: impl IntoIterator<Item = u32>) -> String {
    numbers.into_iter().map(|number| format!("{number}\n")).collect()
}

#[test]
fn hunks_are_numbered_on_both_sides() {
    let file = of(numbers(1..=20), numbers((1..=4).chain([0]).chain(5..=19)));
    assert_eq!(shown(&file), ["3/3: 3 4+0 5 6", "18/19: 18 19-20"]);
}

#[test]
fn no_hunk_starts_after_thirty_lines() {
    let file = of(numbers(1..200), numbers((1..200).filter(|number| number % 10 != 0)));
    assert_eq!(shown(&file)[5..], ["58/53: 58 59-60 61 62", "…"]);
}

#[test]
fn a_run_of_over_eight_lines_ends_the_diff() {
    let without_first = |count: u32| shown(&of(numbers(1..30), numbers(count + 1..29)));
    assert_eq!(without_first(8), ["1/1:-1-2-3-4-5-6-7-8 9 10", "27/19: 27 28-29"]);
    assert_eq!(without_first(9), ["1/1:-1-2-3-4-5-6-7-8", "…"]);
}

#[test]
fn where_a_long_output_is_cut_off_is_no_change() {
    let whole = numbers(1..2500);
    let gaps = numbers((1..2500).filter(|number| ![5, 50].contains(number)));
    assert_eq!(shown(&of(&*whole, gaps)), ["3/3: 3 4-5 6 7", "48/47: 48 49-50 51 52", "…"]);
    assert_eq!(shown(&of(&*whole, whole.replacen('5', "x", 1))), ["3/3: 3 4-5+x 6 7", "…"]);
    assert_eq!(shown(&of(whole, numbers(1..5))), ["3/3: 3 4-5-6-7-8-9-10-11-12", "…"]);
}

#[test]
fn a_quarter_of_a_mebibyte_after_the_first_difference_is_compared() {
    for (after, truncated) in [(256 << 10, false), ((256 << 10) + 1, true)] {
        let text = |first| format!("head\n{first}\n{}", "x".repeat(after - 2));
        assert_eq!(of(text('a'), text('b')).truncated, truncated);
    }
}

#[test]
fn a_difference_far_into_a_file_has_its_line_and_its_byte() {
    let folder = tempfile::tempdir().unwrap();
    let compared = |left: &str, right: &str| {
        let [left, right] = [("a", left), ("b", right)].map(|(name, end)| {
            let path = folder.path().join(name);
            std::fs::write(&path, format!("{:99}\n", "").repeat(1400) + end).unwrap();
            Output::from_stdout(Blob::from_file(&path).unwrap())
        });
        diff(("a", &left), ("b", &right)).unwrap().files.remove(0)
    };
    let file = compared("x1\n", "x2\n");
    assert_eq!(
        (file.summary.as_str(), file.hunks[0].left_line),
        ("first differs at line 1401", 1399)
    );
    let summary = compared("x1", "x\0\0").summary;
    assert_eq!(summary, "binary; first differs at byte 140001, of 140002 and 140003 bytes");
}

#[test]
fn five_parts_are_shown_and_a_file_on_one_side_is_named_as_such() {
    let output = |parts: &[(&str, &str)]| {
        let part = |&(name, text): &(&str, &str)| {
            let part = if name.is_empty() { Part::Stdout } else { Part::File(name.into()) };
            (part, Blob::from_bytes(text.into()))
        };
        Output { parts: parts.iter().map(part).collect() }
    };
    let left =
        output(&[("", "1"), ("a", "1"), ("b", ""), ("d", "1"), ("e", ""), ("f", ""), ("g", "")]);
    let right = output(&[("a", "2"), ("c", ""), ("d", "1")]);
    let diff = diff(("old", &left), ("new", &right)).unwrap();
    let files: Vec<_> = diff.files.iter().map(|it| format!("{} {}", it.name, it.summary)).collect();
    let expected = [
        "stdout first differs at line 1",
        "out/a first differs at line 1",
        "out/b only in old",
        "out/c only in new",
        "out/e only in old",
    ];
    assert_eq!((files, diff.more_files), (expected.map(String::from).into(), 2));
}

#[test]
fn a_digest_is_described_since_it_cannot_be_shown() {
    let stored = Blob::from_digest(Blob::from_bytes(b"hello\n".into()).digest, 6);
    let [left, right] = [stored, Blob::from_bytes(b"abc".into())].map(Output::from_stdout);
    assert_eq!(
        diff(("a", &left), ("b", &right)).unwrap().files[0].summary,
        "only a digest is stored: 6 bytes with SHA-256 5891b5b522d5 became \
         3 bytes with SHA-256 ba7816bf8f01"
    );
}

#[test]
fn differences_that_print_as_nothing_are_made_visible() {
    let cases: [(&[u8], &str); 9] = [
        (b"x  \n", "+x··"),
        (b"a \"b\" \n", "+a \"b\"·"),
        (b"xy\xff \n", "+xy\\xff·"),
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
    assert_eq!(shown(&of("1\nsame ", "2\nsame ")), ["1/1:-1+2 same "]);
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
fn a_line_is_clipped_only_if_it_is_long_and_never_inside_a_character() {
    let clipped =
        |line: &str, other: &str| shown_line(line.as_bytes(), other.as_bytes(), false, true);
    let a = |count| "a".repeat(count);
    assert_eq!(clipped(&a(160), &(a(159) + "b\n")), a(160));
    assert_eq!(clipped(&a(161), &(a(40) + "b")), a(160) + "…");
    assert_eq!(clipped(&a(100), &a(161)), format!("…{}", a(40)));
    assert_eq!(clipped(&a(400), &a(100)), format!("…{}…", a(160)));
    assert_eq!(clipped(&"€".repeat(60), ""), "€".repeat(54) + "…");
    let broken = b"\x80a".repeat(100);
    assert!(shown_line(&broken, &broken[..40], false, true).starts_with(r"\x80"));
}

#[test]
fn binary_data_is_shown_as_four_rows_of_hexadecimal() {
    let with = |length: usize, places: &[usize]| {
        let mut right = vec![0; length];
        places.iter().for_each(|&at| right[at..at + 2].copy_from_slice(b"A "));
        of(vec![0; length], right)
    };
    let zeros =
        |offset: u32| format!("{offset:08x}  {}  |{}|", ["00"; 16].join(" "), ".".repeat(16));
    let changed = format!("00001390  00 41 20 {}  |.A .............|", ["00"; 13].join(" "));
    let rows = [0x1380, 0x1390, 0x13a0, 0x13b0].map(zeros);
    let hunk = format!("313/313: {}-{}+{changed} {} {}", rows[0], rows[1], rows[2], rows[3]);
    assert_eq!(shown(&with(6000, &[0x1391])), [hunk]);
    assert!(with(6000, &[0x1391, 0x13c0]).truncated);
    assert!(with(300_000, &[0x1391]).truncated);
}

#[test]
fn both_sides_of_a_complete_rewrite_are_shown() {
    let file = of("old\n".repeat(5000), "new\n".repeat(5000));
    assert_eq!(changed(&file), [["-old"; 8], ["+new"; 8]].concat());
    assert!(file.truncated);
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn any_difference_shows_a_change_and_no_control_character(
        [start, left, right] in [(); 3].map(|()| vec(prop_oneof![Just(b'\n'), Just(b'a'), any::<u8>()], 0..200)),
    ) {
        prop_assume!(left != right);
        let shown = changed(&of([&start[..], &left].concat(), [&start[..], &right].concat()));
        prop_assert!(!shown.is_empty() && !shown.concat().contains(char::is_control));
    }
}
