//! Which ties a seeded run records for the harness.

use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt;
use std::process::Command;

use crate::collections::BinaryHeap;
use crate::prelude::*;

const CHILD: &str = "tests::ties::child";

/// Records go to one file for the process, so the test below runs this in a process of its own.
#[test]
fn child() {
    let sort =
        |mut rows: [(u8, char); 4]| rows.checked_mut().sort_unstable_by(|a, b| a.0.cmp(&b.0));
    // The first tie is recorded, then the first whose elements look different, and no more.
    for last in ['a', 'a', 'b', 'c'] {
        sort([(0, 'x'), (1, 'x'), (2, 'a'), (2, last)]);
    }
    // A site stops looking after 256 ties.
    for call in 0..257 {
        [(7, 'a'), (7, if call < 256 { 'a' } else { 'b' })]
            .checked_mut()
            .sort_unstable_by(|a, b| a.0.cmp(&b.0));
    }
    // An unspecified order without a tie is recorded once, and leaves room for a tie.
    for mut rows in core::iter::repeat_n([1, 2, 3], 256).chain([[10, 20, 21]]) {
        rows.checked_mut().select_nth_unstable_by(2, |a, b| {
            if *a.max(b) > 9 { (a / 10).cmp(&(b / 10)) } else { a.cmp(b) }
        });
    }
    assert_eq!(
        BinaryHeap::from(alloc::collections::BinaryHeap::from([3, 2, 1])).into_vec().len(),
        3
    );
}

#[test]
fn a_site_records_its_first_choice_and_its_first_tie_that_shows() {
    let folder = tempfile::tempdir().unwrap();
    let run = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", CHILD])
        .envs([
            ("ORDCHECK_MODE", "off"),
            ("ORDCHECK_SHUFFLE_SEED", "1"),
            ("ORDCHECK_SITES", "none"),
        ])
        .env("ORDCHECK_REPORT_DIR", folder.path())
        .output();
    assert!(run.unwrap().status.success());
    let file = folder.path().read_dir().unwrap().next().unwrap().unwrap();
    let records = std::fs::read_to_string(file.path()).unwrap();
    let witnesses = records.split(r#""witness":""#).skip(1);
    let witnesses = Vec::from_iter(witnesses.map(|rest| rest.split('"').next().unwrap()));
    // Which element std's selection puts first is unspecified.
    let parts = [
        "(2, 'a') == (2, 'a')   (elements 2 and 3 of 4)",
        "(2, 'b')",
        "(7, 'a') == (7, 'a')   (elements 0 and 1 of 2)",
        "may come in either order   (elements 0 and 1 of 3)",
        "(elements 1 and 2 of 3)",
        "may come in either order   (elements 0 and 2 of 3)",
    ];
    assert_eq!(witnesses.len(), parts.len(), "{witnesses:#?}");
    assert!(witnesses.iter().zip(parts).all(|(text, part)| text.contains(part)), "{witnesses:#?}");
}

#[test]
fn without_records_no_tie_is_printed() {
    struct Watched<'a>(&'a Cell<bool>);
    impl fmt::Debug for Watched<'_> {
        fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0.set(true);
            Ok(())
        }
    }
    let is_printed = Cell::new(false);
    let mut ties = [Watched(&is_printed), Watched(&is_printed)];
    crate::Settings::new().shuffle_seed(1).scope(|| ties.checked_mut().sort_unstable_by_key(|_| 0));
    assert_eq!(is_printed.get(), crate::report::records::are_kept());
}
