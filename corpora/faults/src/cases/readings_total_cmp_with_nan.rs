//! Sorts and searches floats that include NaN, infinities and both zeros using total_cmp, so nothing is wrong.
//! expect: clean

use ordcheck::prelude::*;

pub fn main() {
    let mut readings = vec![2.5, f64::NAN, -0.0, f64::INFINITY, 0.0, -7.25, f64::NEG_INFINITY, 1.0];
    let lowest = readings.iter().copied().min_by(f64::total_cmp);
    readings.checked_mut().sort_unstable_by(f64::total_cmp);
    println!("{readings:?}, lowest {lowest:?}");
    for wanted in [0.0, -0.0, f64::NAN, 3.0] {
        println!("{wanted:?}: {:?}", readings.checked().binary_search_by(|r| r.total_cmp(&wanted)));
    }

    // With the NaN gone, partial_cmp is a total order on what is left.
    readings.retain(|r| !r.is_nan());
    readings.checked_mut().sort_by(|a, b| b.partial_cmp(a).unwrap());
    println!("{readings:?}");
}
