//! Law tests over values that the caller lists.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt::Debug;

use super::order::{Order, fail_on};
use crate::check::Pairs;
use crate::finding::Finding;

/// Tests the [laws](super) of `T`'s `Ord` on `values`.
///
/// Makes O(n²) comparisons up to 5,000 values, and O(n log n) beyond, with checks off or on.
///
/// # Panics
/// With a report and its witness, if a law is broken.
///
/// ```
/// ordcheck::laws::assert_ord([None, Some(1), Some(1), Some(-4)]);
/// ```
#[track_caller]
pub fn assert_ord<T: Ord + Debug>(values: impl IntoIterator<Item = T>) {
    fail_on(examine(&Order::natural("assert_ord"), values));
}

/// Tests the [laws](super) of `compare` on `values`, at the cost of [`assert_ord`].
///
/// # Panics
/// With a report and its witness, if a law is broken.
///
/// ```should_panic
/// // Panics: a difference overflows.
/// ordcheck::laws::assert_comparator([-100i8, 0, 100], |a, b| a.wrapping_sub(*b).cmp(&0));
/// ```
#[track_caller]
pub fn assert_comparator<T: Debug>(
    values: impl IntoIterator<Item = T>,
    compare: impl Fn(&T, &T) -> Ordering,
) {
    fail_on(examine(&Order::by("assert_comparator", &compare), values));
}

/// As [`assert_ord`], at the same cost, but returns a broken law as an error.
///
/// ```
/// assert!(ordcheck::laws::check_ord(0..10).is_ok());
/// ```
#[track_caller]
pub fn check_ord<T: Ord + Debug>(values: impl IntoIterator<Item = T>) -> Result<(), Box<Finding>> {
    examine(&Order::natural("check_ord"), values).map_or(Ok(()), |finding| Err(finding.into()))
}

/// As [`assert_comparator`], at the same cost, but returns a broken law as an error.
///
/// ```
/// use std::cmp::Ordering::Equal;
///
/// let lenient = |a: &f32, b: &f32| a.partial_cmp(b).unwrap_or(Equal);
/// let finding = ordcheck::laws::check_comparator([1.0, f32::NAN, 2.0], lenient).unwrap_err();
/// assert!(finding.help.contains("total_cmp"));
/// ```
#[track_caller]
pub fn check_comparator<T: Debug>(
    values: impl IntoIterator<Item = T>,
    compare: impl Fn(&T, &T) -> Ordering,
) -> Result<(), Box<Finding>> {
    examine(&Order::by("check_comparator", &compare), values)
        .map_or(Ok(()), |finding| Err(finding.into()))
}

fn examine<T: Debug>(order: &Order<'_, T>, values: impl IntoIterator<Item = T>) -> Option<Finding> {
    let values = Vec::from_iter(values);
    order.examine(&values, Pairs::for_sort(values.len(), true, 0))
}
