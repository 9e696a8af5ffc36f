//! Ranks services by error rate, but an idle service yields 0/0 and the comparator treats that NaN as equal to everything.
//! expect: comparator

use ordcheck::prelude::*;
use std::cmp::Ordering;

pub fn main() {
    let counters = [
        ("search", 12u32, 4_000u32),
        ("billing", 9, 300),
        ("archive", 0, 0),
        ("login", 80, 1_000),
        ("images", 1, 9_000),
        ("mail", 30, 600),
    ];
    let mut rates: Vec<(&str, f64)> = counters
        .iter()
        .map(|&(name, errors, calls)| (name, f64::from(errors) / f64::from(calls)))
        .collect();
    rates.checked_mut().sort_by(|a, b| b.1.partial_cmp(&a.1).unwrap_or(Ordering::Equal)); // <- here
    for (name, rate) in rates {
        println!("{name:<8} {rate:.4}");
    }
}
