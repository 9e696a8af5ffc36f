//! What searches report.

use std::cmp::Ordering;
use std::collections::VecDeque;

use ordcheck::FaultKind::{Comparator, InconsistentTraits, Unsorted};
use ordcheck::prelude::*;
use ordcheck::{Mode, Severity};

use super::{fault, findings};

#[test]
fn a_swapped_pair_is_named_at_the_callers_line() {
    let line = line!() + 1;
    let found = fault(Unsorted, || [10, 30, 20, 40].checked().binary_search(&40));
    assert_eq!((found.file.as_str(), found.line, found.column), (file!(), line, 63));
    assert_eq!(found.witness, "30 comes before 20, but 30 > 20   (elements 1 and 2 of 4)");
    assert_eq!((found.operation, found.severity), ("binary_search", Severity::Error));
}

#[test]
fn a_swap_at_any_place_is_found_by_every_search() {
    for place in 0..69 {
        let mut table: Vec<u32> = (0..70).collect();
        table.swap(place, place + 1);
        let ring = VecDeque::from(table.clone());
        let boundary = place as u32 + 1;
        for found in [
            fault(Unsorted, || table.checked().binary_search(&0)),
            fault(Unsorted, || table.checked().binary_search_by_key(&(0, 0), |&n| (n, 0))),
            fault(Unsorted, || table.checked().binary_search_by(|n| n.cmp(&boundary))),
            fault(Unsorted, || ring.checked().partition_point(|&n| n < boundary)),
        ] {
            assert_eq!(
                [found.elements[0].index, found.elements[1].index],
                [Some(place), Some(place + 1)]
            );
        }
    }
}

#[test]
fn elements_without_debug_are_given_by_key_or_by_position_and_type() {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    struct Secret(u8);
    let secrets = [Secret(2), Secret(1)];
    let found = fault(Unsorted, || secrets.checked().binary_search(&Secret(1)));
    assert!(
        found.witness.starts_with("element 0 comes before element 1")
            && found.witness.ends_with("Secret`)")
    );
    let found = fault(Unsorted, || secrets.checked().binary_search_by_key(&1, |secret| secret.0));
    assert!(found.witness.starts_with("key 2 comes before key 1"), "{found}");
}

#[test]
fn generic_code_still_prints_strings() {
    fn find<T: Ord>(table: &[T], wanted: &T) -> bool {
        table.checked().binary_search(wanted).is_ok()
    }
    let found = fault(Unsorted, || find(&["{1}", "a\n"], &"a"));
    assert!(found.witness.starts_with(r#""{1}" comes before "a\n", but "{1}" > "#), "{found}");
}

#[test]
fn long_elements_are_cut() {
    let found = fault(Unsorted, || [vec![2; 9_999], vec![1]].checked().binary_search(&vec![]));
    let text = found.elements[0].text.as_deref().unwrap();
    assert!(text.len() < 210 && text.ends_with('…'));
}

#[test]
fn help_tells_reversal_from_disorder() {
    let help = |found: ordcheck::Finding| found.help;
    assert!(help(fault(Unsorted, || [3, 2, 1].checked().binary_search(&1))).contains("in reverse"));
    assert!(help(fault(Unsorted, || [1, 3, 2].checked().binary_search(&1))).starts_with("sort it"));
    assert!(
        help(fault(Unsorted, || [1, 2, 3].checked().binary_search_by(|n| 2.cmp(n))))
            .contains("swapped")
    );
    assert!(
        help(fault(Unsorted, || [1, 3, 2].checked().binary_search_by(|n| n.cmp(&2))))
            .starts_with("sort the")
    );
    assert!(
        help(fault(Unsorted, || [1, 2, 3].checked().partition_point(|&n| n > 1)))
            .contains("negate")
    );
    assert!(
        help(fault(Unsorted, || [1.0, f32::NAN, 2.0].checked().partition_point(|&n| n < 3.0)))
            .contains("NaN")
    );
}

#[test]
fn a_partitioned_slice_is_enough_for_a_closure() {
    let sizes = [30, 10, 20, 50, 90, 70, 80];
    let search = || {
        (
            sizes.checked().binary_search_by(|size| size.cmp(&50)),
            sizes.checked().partition_point(|&n| n < 60),
        )
    };
    assert_eq!(findings(Mode::Full, search), []);
}

#[test]
fn a_closure_that_changes_its_mind_is_no_unsorted_slice() {
    fault(Comparator, || {
        let mut calls = 0;
        [1, 2, 3, 4].checked().partition_point(|_| {
            calls += 1;
            calls % 3 == 0
        })
    });
}

/// Ordered by `order`, and equal by `identity`.
#[derive(Debug)]
struct Split {
    order: u8,
    identity: u8,
}

impl Ord for Split {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.order.wrapping_sub(other.order) as i8).cmp(&0)
    }
}

impl PartialOrd for Split {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Split {
    fn eq(&self, other: &Self) -> bool {
        self.identity == other.identity
    }
}

impl Eq for Split {}

fn search_split(table: &[(u8, u8)], (order, identity): (u8, u8)) -> bool {
    let table: Vec<Split> =
        table.iter().map(|&(order, identity)| Split { order, identity }).collect();
    table.checked().binary_search(&Split { order, identity }).is_ok()
}

#[test]
fn disagreeing_with_eq_is_an_error_only_where_a_match_is_missed() {
    assert_eq!(
        fault(InconsistentTraits, || search_split(&[(1, 1), (2, 2)], (2, 9))).severity,
        Severity::Warning
    );
    assert_eq!(
        fault(InconsistentTraits, || search_split(&[(1, 1), (2, 2)], (3, 1))).severity,
        Severity::Error
    );
    assert_eq!(
        fault(InconsistentTraits, || search_split(&[(1, 1), (1, 2), (2, 2)], (9, 9))).severity,
        Severity::Error
    );
}

#[test]
fn an_order_that_wraps_around_is_a_comparator_fault() {
    fault(Comparator, || search_split(&[(0, 0), (80, 1), (160, 2), (240, 3)], (80, 1)));
    let with_query = fault(Comparator, || search_split(&[(0, 0), (100, 1)], (200, 2)));
    assert_eq!(with_query.elements.iter().filter(|element| element.index.is_none()).count(), 1);
}

#[test]
#[cfg(feature = "serde")]
fn a_finding_serialises_with_the_names_of_the_records() {
    let found = fault(Unsorted, || [2, 1].checked().binary_search(&1));
    let json = serde_json::to_value(&found).unwrap();
    assert_eq!(
        [&json["kind"], &json["severity"], &json["witness"]],
        ["unsorted", "error", &found.witness]
    );
    assert_eq!(
        json["elements"],
        serde_json::json!([{"index": 0, "text": "2"}, {"index": 1, "text": "1"}])
    );
}

#[test]
fn a_slice_too_large_to_read_is_audited_beside_the_result() {
    let mut table = Vec::from_iter(0..2_000_000u64);
    table.swap(900_020, 900_021);
    let places = |wanted| {
        let found = findings(Mode::Cached, || table.checked().binary_search(&wanted));
        Vec::from_iter(found.iter().map(|finding| finding.elements[0].index))
    };
    assert_eq!([places(900_000), places(5)], [vec![Some(900_020)], vec![]]);
}
