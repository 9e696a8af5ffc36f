//! What sorts and selections report.

use std::cell::Cell;
use std::cmp::Ordering::{self, Equal, Greater, Less};

use ordcheck::FaultKind::{Comparator, InconsistentTraits};
use ordcheck::prelude::*;
use ordcheck::{Finding, Mode, Severity};

use super::{fault, findings, scrambled};

fn sort_fault<T: Clone + std::fmt::Debug>(
    values: &[T],
    compare: impl Fn(&T, &T) -> Ordering + Copy,
) -> Finding {
    fault(Comparator, || values.to_vec().checked_mut().sort_unstable_by(compare));
    fault(Comparator, || {
        values.to_vec().checked_mut().select_nth_unstable_by(1, compare);
    });
    fault(Comparator, || values.to_vec().checked_mut().sort_by(compare))
}

fn with_flipped_pair(low: u32, high: u32) -> impl Fn(&u32, &u32) -> Ordering + Copy {
    move |a, b| if (*a.min(b), *a.max(b)) == (low, high) { b.cmp(a) } else { a.cmp(b) }
}

#[test]
fn a_cycle_of_three_is_its_own_witness() {
    for len in [3, 10, 65, 300] {
        let low = len / 2 - 1;
        let found = sort_fault(&scrambled(len), with_flipped_pair(low, low + 2));
        let mut witness: Vec<u32> =
            found.elements.iter().map(|e| e.text.as_ref().unwrap().parse().unwrap()).collect();
        assert_eq!(found.witness.matches(" < ").count(), 2, "{found}");
        witness.sort();
        assert_eq!(witness, [low, low + 1, low + 2]);
        assert!(found.help.starts_with("compare one key"));
    }
}

#[test]
fn full_finds_one_far_pair_and_so_does_cached_in_a_small_sort() {
    sort_fault(&scrambled(64), with_flipped_pair(3, 50));
    let found =
        findings(Mode::Full, || scrambled(400).checked_mut().sort_by(with_flipped_pair(3, 390)));
    assert_eq!(found[0].kind, Comparator);
}

#[test]
fn full_finds_a_cycle_past_the_size_for_all_pairs() {
    let found =
        findings(Mode::Full, || scrambled(6_000).checked_mut().sort_by(with_flipped_pair(70, 74)));
    assert_eq!(found[0].kind, Comparator);
}

#[test]
fn help_fits_the_cause() {
    let by_partial = |a: &f64, b: &f64| a.partial_cmp(b).unwrap_or(Equal);
    assert!(sort_fault(&[2.0, f64::NAN, 1.0], by_partial).help.starts_with("NaN"));
    let within_one = |a: &f64, b: &f64| if (a - b).abs() < 1.0 { Equal } else { a.total_cmp(b) };
    assert!(sort_fault(&[0.0, 0.6, 1.2, 9.0], within_one).help.contains("round each value"));
    let subtracted = |a: &i32, b: &i32| a.wrapping_sub(*b).cmp(&0);
    assert!(
        sort_fault(&[-2_000_000_000, 0, 2_000_000_000], subtracted)
            .help
            .contains("overflows or is truncated")
    );
    let never_equal = sort_fault(&[1, 2, 1], |a, b| if a <= b { Less } else { Greater });
    assert_eq!(never_equal.witness, "1 < 1, but 1 < 1   (elements 0 and 1 of 3)");
    assert!(never_equal.help.contains("return `Equal`"));
}

#[test]
fn no_element_is_compared_with_itself() {
    let never_equal = |a: &u32, b: &u32| if a < b { Less } else { Greater };
    assert_eq!(findings(Mode::Full, || scrambled(70).checked_mut().sort_by(never_equal)), []);
}

#[test]
fn a_changing_answer_is_reported_as_such() {
    let state = Cell::new(1u64);
    let random =
        || state.replace(state.get().wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1)) >> 40;
    let found = sort_fault(&scrambled(200), |_, _| if random() % 2 == 0 { Less } else { Greater });
    assert!(found.message.contains("different answers"), "{found}");
    fault(Comparator, || scrambled(200).checked_mut().sort_by_key(|_| random()));
}

#[test]
fn stds_own_panic_gets_a_witness_even_at_a_hot_site() {
    let by_partial = |a: &f64, b: &f64| a.partial_cmp(b).unwrap_or(Equal);
    let clean: Vec<f64> = scrambled(500).into_iter().map(f64::from).collect();
    let with_nan = |step| {
        clean.iter().map(|&n| if n % f64::from(step) == 0.0 { f64::NAN } else { n }).collect()
    };
    let trips_std = |values: &Vec<f64>| {
        std::panic::catch_unwind(|| values.clone().sort_by(by_partial)).is_err()
    };
    let dirty = (2..200).map(with_nan).find(trips_std).unwrap();
    let found = findings(Mode::Cached, || {
        for values in std::iter::repeat_n(&clean, 330).chain([&dirty]) {
            values.clone().checked_mut().sort_by(by_partial);
        }
    });
    assert_eq!((found.len(), found[0].elements.len()), (1, 3));
    assert!(found[0].witness.contains("NaN"));
}

#[derive(Debug, PartialEq, Eq, PartialOrd)]
struct Backwards(u32);

#[expect(clippy::derive_ord_xor_partial_ord, reason = "the fault under test")]
impl Ord for Backwards {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.cmp(&self.0)
    }
}

#[test]
fn disagreeing_with_partial_ord_is_an_error() {
    for found in [
        fault(InconsistentTraits, || [Backwards(1), Backwards(2)].checked_mut().sort()),
        fault(InconsistentTraits, || {
            scrambled(99).checked_mut().sort_unstable_by_key(|&n| Backwards(n))
        }),
        fault(InconsistentTraits, || {
            scrambled(99).checked_mut().sort_by_cached_key(|&n| Backwards(n))
        }),
    ] {
        assert_eq!(
            (found.severity, &*found.message),
            (Severity::Error, "`Ord` disagrees with `PartialOrd`")
        );
    }
}

#[derive(Debug, PartialEq, Eq)]
struct Job(u8, char);

impl Ord for Job {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl PartialOrd for Job {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[test]
fn tying_what_eq_tells_apart_only_warns() {
    let sort = || [Job(1, 'a'), Job(0, 'b'), Job(1, 'c')].checked_mut().sort();
    assert_eq!(fault(InconsistentTraits, sort).severity, Severity::Warning);
    ordcheck::Settings::new().scope(sort);
}

#[test]
fn a_cached_key_is_computed_once_for_each_element() {
    for (len, expected) in [(1, 0), (2, 2), (90, 90)] {
        let mut calls = 0;
        let counted = |&n: &u32| {
            calls += 1;
            (n % 5, 0)
        };
        assert_eq!(
            findings(Mode::Full, || scrambled(len).checked_mut().sort_by_cached_key(counted)),
            []
        );
        assert_eq!(calls, expected);
    }
}
