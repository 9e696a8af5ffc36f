//! Adds up prices in the order of a map, and a sum of floats depends on its order.
//! expect: hash-order

use std::collections::HashMap;

pub fn main() {
    let prices: HashMap<u32, f64> = (1..60).map(|item| (item, 1.0 / f64::from(item * item))).collect();
    let total: f64 = prices.values().sum(); // <- here
    println!("{total:?}");
}
