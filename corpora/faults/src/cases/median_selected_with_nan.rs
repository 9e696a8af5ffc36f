//! Selects a median, but the comparator treats NaN as equal to everything.
//! expect: comparator

use ordcheck::prelude::*;
use std::cmp::Ordering;

pub fn main() {
    let mut samples = vec![4.0, 9.0, f64::NAN, 1.0, 7.0, 3.0, 8.0];
    let order = |a: &f64, b: &f64| a.partial_cmp(b).unwrap_or(Ordering::Equal);
    let (_, median, _) = samples.checked_mut().select_nth_unstable_by(3, order); // <- here
    println!("median {median}");
}
